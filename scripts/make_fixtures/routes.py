"""List the component routes. Only `list_routes` depends on the router's implementation."""

from typing import Any, get_args

from msgspec import inspect as types

from bot.client import Bot

SCALAR_NAMES = {types.StrType: "str", types.IntType: "int", types.BoolType: "bool"}


def list_routes(bot: Bot) -> dict[str, dict[str, Any]]:
    """Return, for each route, whether a modal submits to it and its arguments in order."""
    return {
        route: {
            "is_modal": handler.is_modal,
            "arguments": [describe_argument(type_) for type_ in get_args(handler.argument_types)],
        }
        for route, handler in sorted(bot.dispatcher.router.handlers.items())
    }


def describe_argument(annotation: Any) -> dict[str, Any]:
    """Return the type of `annotation`, whether it accepts None and, for an enum, its values."""
    info = types.type_info(annotation)
    members = info.types if isinstance(info, types.UnionType) else (info,)
    (member,) = (each for each in members if not isinstance(each, types.NoneType))
    description = {"nullable": len(members) > 1}
    if isinstance(member, types.EnumType):
        return description | {"type": "enum", "values": [each.value for each in member.cls]}
    return description | {"type": SCALAR_NAMES[type(member)]}
