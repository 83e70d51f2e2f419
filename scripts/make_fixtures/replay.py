"""A simulated guild with fixed ids, which sends recorded interactions to the bot."""

from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager
from typing import Any
from unittest.mock import patch

import discord
from simcord import InteractionResult
from simcord.backend import serializers
from simcord.interactions import base_payload

from bot.demo.simulated_guild import SimulatedGuild
from bot.demo.simulated_user import CapturedResponse, SimulatedUser

type Json = dict[str, Any]

ADMIN = "admin"
"""The name of the one user who has Manage Server."""
REPLAY_SEED = 2
"""It differs from the recording's seed, so that new ids differ from the recorded ids."""
REPLAY_CLOCK_OFFSET_SECONDS = 86_400
"""Interaction ids derive from the clock, and the bot refuses an id that is in its journal."""
PLACEHOLDER = {
    "components": [{"type": discord.ComponentType.text_display.value, "content": "Placeholder"}],
    "flags": discord.MessageFlags(components_v2=True).value,
}
"""The content of the message that a replayed component belongs to."""


class FixtureGuild:
    """`ids` has the `guild` id, and the `channels` and `users` ids by name."""

    def __init__(self, guild: SimulatedGuild, ids: Json) -> None:
        self.simulation, self.env = guild, guild.env
        # SimCord has already reserved the guild id of 0.1.0 for the default guild.
        with patch.object(self.env.backend, "reserve_id", side_effect=lambda snowflake: snowflake):
            self.guild = self.env.create_guild("Fixtures", id=ids["guild"])
        permissions = discord.Permissions(manage_guild=True)
        admin_role = self.guild.create_role("Admin", permissions=permissions)
        self.channels, self.members = {}, {}
        for name, channel_id in ids["channels"].items():
            with self._fix_next_id(channel_id):
                self.channels[name] = self.guild.create_text_channel(name)
        for name, user_id in ids["users"].items():
            with self._fix_next_id(user_id):
                user = self.env.create_user(name)
            roles = [admin_role] if name == ADMIN else []
            self.members[name] = self.guild.add_member(user, roles=roles)

    def _fix_next_id(self, snowflake: int) -> AbstractContextManager[object]:
        """Make SimCord assign `snowflake`. It has no parameter for a user's or a channel's id."""
        return patch.object(self.env.backend, "snowflake", return_value=snowflake)

    def get_user(self, user_name: str, channel_name: str) -> SimulatedUser:
        return SimulatedUser(self.members[user_name], self.channels[channel_name])

    async def send_interaction(self, interaction: Json) -> CapturedResponse:
        """Deliver `interaction["data"]` unchanged, with a placeholder as its message."""
        backend, channel = self.env.backend, self.channels[interaction["channel"]]
        record, payload = base_payload(
            backend,
            type=interaction["type"],
            channel_id=channel.id,
            guild_id=self.guild.id,
            user_id=self.members[interaction["user"]].id,
            data=interaction["data"],
        )
        if (flags := interaction["message_flags"]) is not None:
            message = backend.create_message(channel.id, backend.bot_user.id, "", **PLACEHOLDER)
            record.source_message_id = message.id
            payload["message"] = {**serializers.message_payload(backend, message), "flags": flags}
        backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        return CapturedResponse(InteractionResult(self.env, record))


@asynccontextmanager
async def open_replay_guild(database_url: str, ids: Json) -> AsyncIterator[FixtureGuild]:
    """Start the bot on a recorded database, in the guild that the database refers to."""
    async with SimulatedGuild.open(database_url, REPLAY_SEED) as simulation:
        simulation.env.backend.advance_clock(REPLAY_CLOCK_OFFSET_SECONDS)
        guild = FixtureGuild(simulation, ids)
        with simulation.env.time_context():
            await simulation.bot.tree.sync()  # the bot skips its own, as the digest is stored
        await simulation.env.settle()
        yield guild


def list_controls(response: CapturedResponse) -> list[Json]:
    """Return the enabled buttons and selects of `response`."""
    return [
        part for part in response.components if "custom_id" in part and not part.get("disabled")
    ]


def list_modal_fields(modal: Json) -> list[Json]:
    return [label["component"] for label in modal["components"] if "component" in label]


def get_route(custom_id: str) -> str:
    return custom_id.split(":")[1]
