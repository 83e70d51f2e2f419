"""Translate login errors, and delay start-up to stay within the session start limit.

Discord resets the token of a bot that identifies 1,000 times in a day. It reports how many session
starts remain, so the delay needs no stored state and covers every process.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

import aiohttp
import discord

from bot.config import ConfigurationError, Settings

log = logging.getLogger(__name__)

RESERVED_SESSION_STARTS = 50  # left for the reconnections of a running bot
IDENTIFY_INTERVAL_SECONDS = 5  # Discord's rate limit for each `max_concurrency` shards
GUILDS_PER_SHARD = 1_000  # approximates Discord's recommended shard count

INVALID_TOKEN_MESSAGE = (
    "Discord rejected the token. On the application's Bot page, "  # noqa: S105
    "press Reset Token, and use that one (not the client secret or the public key)."
)
CLOSE_CODE_MESSAGES = {
    4004: INVALID_TOKEN_MESSAGE,
    4010: "Discord rejected the shard settings. Check shard_count and shard_ids.",
    4011: "The bot is in too many servers for its shard_count. Raise it, or leave it out.",
}


class DiscordUnavailableError(Exception):
    """Discord is unreachable or returned an error, so a later restart may succeed."""


@contextmanager
def translate_login_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise ConfigurationError(INVALID_TOKEN_MESSAGE) from error
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODE_MESSAGES:
            raise ConfigurationError(CLOSE_CODE_MESSAGES[error.code]) from error
        raise DiscordUnavailableError(
            f"Discord closed the connection with code {error.code}."
        ) from error
    except discord.HTTPException as error:
        raise DiscordUnavailableError(
            f"Discord answered with HTTP {error.status}. Try again soon."
        ) from error
    except (discord.GatewayNotFound, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        reason = str(error).rstrip(".") or type(error).__name__
        raise DiscordUnavailableError(
            f"Cannot reach Discord: {reason}. Check the network."
        ) from error


def calculate_login_delay(
    total: int, remaining: int, reset_after: float, shard_count: int
) -> float:
    """Return the delay in seconds. Below half of `total`, spread `remaining` over `reset_after`."""
    if remaining - shard_count >= total / 2:
        return 0
    return reset_after / max((remaining - RESERVED_SESSION_STARTS) // shard_count, 1)


async def wait_for_session_start(client: discord.AutoShardedClient, settings: Settings) -> None:
    """Sleep until the logged-in `client` may identify."""
    limits = await client.fetch_session_start_limits()
    # discord.py exposes the recommended shard count only after it has connected.
    guild_count = client.application.approximate_guild_count if client.application else 0
    estimated_count = max(ceil(guild_count / GUILDS_PER_SHARD), 1)
    shard_count = len(settings.shard_ids or ()) or settings.shard_count or estimated_count
    reset_after = limits.reset_after / 1000
    if delay := calculate_login_delay(limits.total, limits.remaining, reset_after, shard_count):
        log.warning(
            "Only %d of today's logins are left, so the bot has been restarting in a loop. "
            "Waiting %d seconds, so that Discord does not reset the token.",
            limits.remaining,
            delay,
        )
    # Processes that start together identify in shard order.
    earlier_batch_count = min(settings.shard_ids or [0]) // limits.max_concurrency
    await asyncio.sleep(delay + earlier_batch_count * IDENTIFY_INTERVAL_SECONDS)
