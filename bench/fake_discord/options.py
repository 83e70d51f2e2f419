"""Build the interaction data that a client sends for a command or a modal submission."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bench.fake_discord import payloads
from bench.fake_discord.payloads import Json
from bench.fake_discord.responses import BotResponse

SUBCOMMAND, SUBCOMMAND_GROUP, USER, ROLE, ATTACHMENT = 1, 2, 6, 8, 11
TEXT_INPUT = 4


@dataclass(frozen=True, slots=True)
class Upload:
    """The value of an attachment option."""

    name: str
    content: bytes


def flatten_commands(commands: list[Json], prefix: str = "") -> dict[str, list[Json]]:
    """Return the options of each command and subcommand, by qualified name."""
    options_by_name: dict[str, list[Json]] = {}
    for command in commands:
        name, options = prefix + command["name"], command.get("options", [])
        if any(option["type"] in (SUBCOMMAND, SUBCOMMAND_GROUP) for option in options):
            options_by_name |= flatten_commands(options, f"{name} ")
        else:
            options_by_name[name] = options
    return options_by_name


def build_command_data(
    path: str,
    declared_options: list[Json],
    values: Mapping[str, Any],
    host_attachment: Callable[[Upload], Json],
    focused: str | None = None,
) -> Json:
    """Build a command's `data`. Users and roles are ids, and `host_attachment` serves an upload."""
    types = {option["name"]: option["type"] for option in declared_options}
    options: list[Json] = []
    resolved: Json = {}
    for name, value in values.items():
        option = {"name": name, "type": types[name], "value": value}
        if objects := _resolve_option(types[name], value, host_attachment):
            option["value"] = id_ = next(iter(objects.values()))["id"]
            for kind, resolved_object in objects.items():
                resolved.setdefault(kind, {})[id_] = resolved_object
        options.append(option | {"focused": True} if name == focused else option)
    root_name, *groups = path.split()
    for depth, group in enumerate(reversed(groups)):
        options = [
            {"name": group, "type": SUBCOMMAND_GROUP if depth else SUBCOMMAND, "options": options}
        ]
    return {"id": "1", "name": root_name, "type": 1, "options": options, "resolved": resolved}


def build_modal_submit_data(modal: BotResponse, values: Mapping[str, str | list[str]]) -> Json:
    """Build a modal submission's `data`. A field that is not in `values` keeps its default."""
    labels = []
    for field in modal.fields:
        key = field["custom_id"]
        if field["type"] == TEXT_INPUT:
            field_value = {"value": values.get(key, field.get("value") or "")}
        else:
            default_values = [item["value"] for item in field["options"] if item.get("default")]
            field_value = {"values": values.get(key, default_values)}
        component = {"type": field["type"], "id": field["id"], "custom_id": key} | field_value
        labels.append({"type": 18, "component": component})
    return {"custom_id": modal.data["custom_id"], "components": labels}


def _resolve_option(
    type_: int, value: Any, host_attachment: Callable[[Upload], Json]
) -> dict[str, Json]:
    if type_ == USER:
        return {"users": payloads.build_user(value), "members": payloads.build_member(value)}
    if type_ == ROLE:
        return {"roles": payloads.build_role(value, "Referees")}
    if type_ == ATTACHMENT:
        return {"attachments": host_attachment(value)}
    return {}
