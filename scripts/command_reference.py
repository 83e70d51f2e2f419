"""Generate docs/commands.md from the bot's command tree."""

import asyncio
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.client import Bot
from bot.store.store import Store

OUTPUT_PATH = Path(__file__).parents[1] / "docs" / "commands.md"
HEADER = """\
# Command reference

Generated from the bot's command tree by `python -m scripts.command_reference`.
Options in **bold** are required. Commands that share a row share their options.
"""

type Command = app_commands.Command[Any, ..., Any]


def format_reference() -> str:
    bot = Bot(Store("sqlite:///never-opened.db"))
    asyncio.run(bot.load_cogs())
    tree = bot.tree
    root_commands = sorted(
        tree.get_commands(type=discord.AppCommandType.chat_input), key=lambda c: c.name
    )
    return "\n".join((HEADER, *chain.from_iterable(map(_format_section, root_commands))))


def _format_section(root_command: Command | app_commands.Group) -> Iterator[str]:
    rows: list[tuple[list[Command], str]] = []
    for command in (
        root_command.commands if isinstance(root_command, app_commands.Group) else [root_command]
    ):
        assert isinstance(command, app_commands.Command)
        options = "<br>".join(map(_format_option, command.parameters))
        if rows and rows[-1][1] == options and len(command.parameters) > 3:
            rows[-1][0].append(command)
        else:
            rows.append(([command], options))
    yield from (f"## /{root_command.name}", "", "| Command | Options |", "|---|---|")
    for commands, options in rows:
        names = "<br>".join(f"`/{c.qualified_name}`: {c.description}" for c in commands)
        yield f"| {names} | {options} |"
    yield ""


def _format_option(parameter: app_commands.Parameter) -> str:
    name = f"**`{parameter.name}`**" if parameter.required else f"`{parameter.name}`"
    choices = ", ".join(choice.name for choice in parameter.choices)
    text = f"{name}: {parameter.description}"
    return f"{text} ({choices})" if choices else text


if __name__ == "__main__":
    OUTPUT_PATH.write_text(format_reference(), encoding="utf-8")
