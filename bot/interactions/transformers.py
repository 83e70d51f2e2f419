"""Option types for application commands: bounded text, autocompleted text and enum choices."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from bot.services.context import ReadContext
from bot.services.unit_of_work import GuildContext
from bot.store.errors import StoreError
from rules.errors import ActionError
from rules.types import FrozenStruct

MAX_OPTION_LENGTH = 1_000
MAX_CHOICES, MAX_CHOICE_LENGTH = 25, 100

TextOption = app_commands.Range[str, None, MAX_OPTION_LENGTH]


class AutocompleteContext(FrozenStruct):
    """What an autocomplete callback receives."""

    reader: ReadContext
    text: str
    """What the user has typed in the focused option."""
    options: Mapping[str, Any]
    """The command's other options, which Discord has not validated."""
    command_name: str
    """The command's name, without its group's."""
    campaign_names: Iterable[str] = ()


class Autocomplete(app_commands.Transformer):
    """A text option whose suggestions come from `callback`: `Transform[str, Autocomplete(f)]`."""

    def __init__(
        self,
        callback: Callable[[AutocompleteContext], Iterable[str]],
        max_length: int = MAX_OPTION_LENGTH,
    ) -> None:
        self._callback, self._max_length = callback, max_length

    @property
    def max_value(self) -> int:
        return self._max_length

    async def transform(self, _interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        guild_context: GuildContext = interaction.extras["guild_context"]
        command: Any = interaction.command
        try:
            reader = await guild_context.get_read_context()
            if command.extras["game"] not in (None, reader.campaign.game):
                return []
            server = guild_context.store.find_cached_server(reader.caller.server_id)
            campaign_names = (c.name for c in server.campaigns.values()) if server else ()
            options = dict(iter(interaction.namespace))
            names = self._callback(
                AutocompleteContext(reader, str(value), options, command.name, campaign_names)
            )
            names = (name for name in names if len(name) <= MAX_CHOICE_LENGTH)
            # A client can submit a choice's name in place of its value, so they are equal.
            return [app_commands.Choice(name=str(n), value=n) for n in islice(names, MAX_CHOICES)]
        except ActionError, StoreError:
            return []


class EnumValues(app_commands.Transformer):
    """An enum option that shows the members' values. discord.py's own shows their names."""

    def __init__(self, enum_type: type[Enum]) -> None:
        self._enum_type = enum_type

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=m.value, value=m.value) for m in self._enum_type]

    async def transform(self, _interaction: discord.Interaction, value: str, /) -> Enum:
        return self._enum_type(value)
