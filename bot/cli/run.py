"""`street-level run`."""

import asyncio
import sys
from pathlib import Path

import click
lazy import uvloop

from bot.cli.context import (
    EXIT_MISCONFIGURED,
    config_option,
    exit_on_store_error,
    exit_with_error,
    load_settings_or_exit,
    open_store,
)
lazy from bot.client import COMMANDS_DIGEST_NOTE
lazy from bot.config import ConfigurationError
lazy from bot.hosting import login, logs
lazy from bot.hosting.serve import configure_garbage_collector, run_bot
lazy from bot.store.files import require_writable
lazy from bot.store.shard_lock import list_shards

SETUP_INSTRUCTIONS = """\
The bot needs a Discord token.
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Set DISCORD_TOKEN to it, or put token = "..." in config.toml.
To try the bot first, with no token: street-level demo"""


@click.command("run")
@click.option("--sync", is_flag=True, help="Send Discord the commands even if unchanged.")
@config_option
def run_command(config: Path | None, sync: bool) -> None:
    """Connect to Discord and referee."""
    settings = load_settings_or_exit(config)
    if settings.token is None:
        exit_with_error(SETUP_INSTRUCTIONS, EXIT_MISCONFIGURED)
    token = settings.token

    configure_garbage_collector()

    async def open_and_run() -> None:
        shards = list_shards(settings.shard_count, settings.shard_ids)
        async with open_store(settings, shards) as store:
            if sync:
                await store.set_note(COMMANDS_DIGEST_NOTE, "")
            await run_bot(settings, store, token)

    logs.configure_logging(settings)
    with exit_on_store_error("start"):
        require_writable(settings.data_dir)
        if settings.daily_backups:
            require_writable(settings.backup_dir)
    try:
        if sys.platform == "win32":
            asyncio.run(open_and_run())
        else:
            uvloop.run(open_and_run())
    except ConfigurationError as error:
        exit_with_error(error, EXIT_MISCONFIGURED)
    except login.DiscordUnavailableError as error:
        exit_with_error(error)
