"""Read the caller and a modal's submitted values from an interaction."""

from typing import Any

import discord

from bot.services.context import Caller
from bot.views.modal import ModalValues


def parse_caller(interaction: discord.Interaction) -> Caller:
    """Return who sent `interaction`, and where. The commands are registered for guilds only."""
    guild_id, permissions = interaction.guild_id or 0, interaction.permissions
    channel = interaction.channel
    return Caller(
        server_id=guild_id,
        channel_id=interaction.channel_id or 0,
        user_id=interaction.user.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=_get_role_ids(interaction.user) | {guild_id},  # @everyone has the guild's id
        can_manage_server=permissions.manage_guild or permissions.administrator,
        interaction_id=interaction.id,
    )


def _get_role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """Return the role ids in the interaction's payload.

    `Member.roles` and `Member.get_role` read the guild cache, which is empty without the guilds
    intent. This is the only use of a private attribute of discord.py.
    """
    return frozenset(user._roles if isinstance(user, discord.Member) else ())  # noqa: SLF001


def parse_modal_values(data: Any, digests: frozenset[str]) -> ModalValues:
    fields = [label["component"] for label in data["components"] if "component" in label]
    return ModalValues(
        {field["custom_id"]: field["value"] or "" for field in fields if "value" in field},
        {field["custom_id"]: field["values"] for field in fields if "values" in field},
        digests,
    )
