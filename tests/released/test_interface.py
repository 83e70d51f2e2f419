"""Every released command, option, route and modal field still exists. Additions are allowed."""

import math

import pytest

from scripts.make_fixtures.replay import get_route, list_modal_fields, open_replay_guild
from scripts.make_fixtures.routes import list_routes
from tests.database import sqlite_only
from tests.released.fixtures import MANIFEST_DIRECTORIES, copy_database, format_path, read_json

pytestmark = pytest.mark.parametrize("directory", MANIFEST_DIRECTORIES, ids=format_path)

SUBCOMMAND_TYPES = (1, 2)


def flatten_commands(commands, prefix=""):
    """Return the options of each invocable command, by the command's and the option's name."""
    flattened = {}
    for command in commands:
        name, options = f"{prefix}{command['name']}", command.get("options", [])
        if any(option["type"] in SUBCOMMAND_TYPES for option in options):
            flattened |= flatten_commands(options, f"{name} ")
        else:
            flattened[name] = {option["name"]: option for option in options}
    return flattened


def assert_option_compatible(actual, released, context):
    """Assert that the option `actual` accepts every input that `released` accepted."""
    assert actual["type"] == released["type"], context
    assert released.get("required") or not actual.get("required"), context
    assert actual.get("autocomplete") or not released.get("autocomplete"), context
    for bound in ("min_value", "min_length"):
        assert actual.get(bound, -math.inf) <= released.get(bound, -math.inf), context
    for bound in ("max_value", "max_length"):
        assert actual.get(bound, math.inf) >= released.get(bound, math.inf), context
    actual_values = {choice["value"] for choice in actual.get("choices", ())}
    released_values = {choice["value"] for choice in released.get("choices", ())}
    assert bool(actual_values) == bool(released_values), context
    assert actual_values >= released_values, context


def assert_argument_compatible(actual, released, context):
    """Assert that the route argument `actual` accepts every value that `released` accepted."""
    assert actual["type"] == released["type"], context
    assert actual["nullable"] or not released["nullable"], context
    assert set(actual.get("values", ())) >= set(released.get("values", ())), context


async def test_commands_accept_the_released_options(guild, directory):
    tree = guild.bot.tree
    commands = flatten_commands(command.to_dict(tree) for command in tree.get_commands())
    released_commands = flatten_commands(read_json(directory / "interface.json")["commands"])
    assert not released_commands.keys() - commands.keys()
    for name, released_options in released_commands.items():
        options = commands[name]
        assert not released_options.keys() - options.keys(), f"/{name}"
        for option_name, option in options.items():
            context = f"/{name} {option_name}"
            if option_name in released_options:
                assert_option_compatible(option, released_options[option_name], context)
            else:
                assert not option.get("required"), context


async def test_routes_accept_the_released_arguments(guild, directory):
    routes = list_routes(guild.bot)
    released_routes = read_json(directory / "interface.json")["routes"]
    assert not released_routes.keys() - routes.keys()
    for name, released in released_routes.items():
        assert routes[name]["is_modal"] == released["is_modal"], name
        assert len(routes[name]["arguments"]) == len(released["arguments"]), name
        for index, argument in enumerate(routes[name]["arguments"]):
            assert_argument_compatible(argument, released["arguments"][index], f"{name}[{index}]")


@sqlite_only
async def test_modals_have_the_released_fields(directory, tmp_path):
    database_url = copy_database(directory / "live.db", tmp_path)
    ids = read_json(directory / "manifest.json")["ids"]
    async with open_replay_guild(database_url, ids) as guild:
        for released in read_json(directory / "interface.json")["modals"]:
            response = await guild.send_interaction(released["opener"])
            assert response.modal, (released["route"], response)
            assert get_route(response.modal["custom_id"]) == released["route"]
            fields = {field["custom_id"]: field for field in list_modal_fields(response.modal)}
            assert not released["fields"].keys() - fields.keys(), released["route"]
            for key, released_field in released["fields"].items():
                values = {option["value"] for option in fields[key].get("options", ())}
                assert fields[key]["type"] == released_field["type"], (released["route"], key)
                assert values >= set(released_field["values"]), (released["route"], key)
