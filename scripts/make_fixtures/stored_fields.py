"""List the stored field names and enum values, including those that no scenario stores."""

from collections.abc import Iterator, Mapping

from msgspec import inspect as types


def list_stored_fields(struct_types: Mapping[str, type]) -> dict[str, list[str]]:
    """Return each struct's paths, such as `.gimmicks.name`, and values, such as `.fate=killed`."""
    return {
        name: sorted(set(_iter_paths(types.type_info(struct_type), "")))
        for name, struct_type in sorted(struct_types.items())
    }


def _iter_paths(info: types.Type, path: str) -> Iterator[str]:
    match info:
        case types.StructType():
            for field in info.fields:
                yield (field_path := f"{path}.{field.encode_name}")
                yield from _iter_paths(field.type, field_path)
        case types.EnumType():
            yield from (f"{path}={member.value}" for member in info.cls)
        case types.LiteralType():
            yield from (f"{path}={value}" for value in info.values)
        case types.Metadata():
            yield from _iter_paths(info.type, path)
        case types.CollectionType():
            yield from _iter_paths(info.item_type, path)
        case types.DictType():
            yield from _iter_paths(info.key_type, path)
            yield from _iter_paths(info.value_type, path)
        case types.UnionType(types=members) | types.TupleType(item_types=members):
            for member in members:
                yield from _iter_paths(member, path)
