"""Frozen struct base classes, and constrained types for stored fields."""

from typing import TYPE_CHECKING, Annotated, Any, dataclass_transform

from msgspec import Meta, Struct, StructMeta, ValidationError

if TYPE_CHECKING:
    from dataclasses import replace as replace  # noqa: PLC0414 - so that mypy checks the fields
else:
    from msgspec.structs import replace as replace  # noqa: PLC0414

NAME_LIMIT = 60
NOTE_LIMIT = 1_000
NUMBER_LIMIT = 1_000_000

type Id = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,20}\Z")]
type Name = Annotated[str, Meta(max_length=NAME_LIMIT, pattern=r"^[^\x00-\x1f]+\Z")]
type Note = Annotated[str, Meta(max_length=NOTE_LIMIT, pattern=r"^[^\x00]*\Z")]
type Count = Annotated[int, Meta(ge=0, le=NUMBER_LIMIT)]
type Amount = Annotated[int, Meta(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT)]
type Snowflake = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class _KeywordOnlyMeta(StructMeta):
    """Set `kw_only` on every subclass, because msgspec does not inherit that option."""

    def __new__(cls, *definition: Any, **options: Any) -> _KeywordOnlyMeta:
        return super().__new__(cls, *definition, kw_only=True, **options)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class StoredStruct(
    Struct, metaclass=_KeywordOnlyMeta, frozen=True, forbid_unknown_fields=True, gc=False
):
    """A struct that is stored or loaded. Constraints are checked on decoding, not construction.

    It contains only immutable values and cannot be in a reference cycle, so `gc` is disabled.
    """


@dataclass_transform(frozen_default=True)
class FrozenStruct(Struct, frozen=True):
    """An immutable in-memory value, such as the result that a service returns to a view."""


def parse_validation_error(error: ValidationError) -> tuple[str, str]:
    """Return the path of the invalid field, such as `gimmicks[0].name`, and the reason."""
    reason, _, path = str(error).partition(" - at `$")
    return path.strip(".`"), reason.replace("`", "")
