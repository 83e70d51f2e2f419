"""Prepare the demo's channel: a welcome message, followed by the last message of the opening."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from bot.demo.simulated_guild import SimulatedGuild


def synchronize_clock(guild: SimulatedGuild) -> None:
    """Advance SimCord's clock, which starts at a fixed date and does not tick, to the present."""
    lag_seconds = (datetime.now(UTC) - guild.env.now()).total_seconds()
    guild.env.backend.advance_clock(max(lag_seconds, 0))


async def prepare_channel(
    guild: SimulatedGuild, welcome: str, play_opening: Callable[[SimulatedGuild], Awaitable[None]]
) -> None:
    """Post `welcome`, run `play_opening`, and delete every message of it except the last."""
    synchronize_clock(guild)
    await guild.handle.create_webhook(guild.channel, "Welcome").send(welcome)
    await play_opening(guild)
    message_ids = {
        message.id
        for user in (guild.ann, guild.bob, guild.gm)
        for message in guild.channel.history(viewer=user.actor)
    }
    for message_id in sorted(message_ids)[1:-1]:
        guild.env.backend.delete_message(guild.channel.id, message_id)
    await guild.env.settle()
