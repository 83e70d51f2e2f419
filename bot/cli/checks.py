"""`street-level doctor` and `street-level health`."""

import asyncio
from pathlib import Path

import click

from bot.cli.context import EXIT_FAILURE, config_option, exit_with_error, load_settings_or_exit
lazy from bot.hosting.doctor import run_checks
lazy from bot.hosting.health import is_healthy


@click.command("doctor")
@config_option
def doctor_command(config: Path | None) -> None:
    """Find what is wrong with the set-up. It checks settings, database, token and commands."""
    settings = load_settings_or_exit(config)

    async def print_results() -> bool:
        is_ok = True
        async for status, subject, text in run_checks(settings, config or Path("config.toml")):
            click.echo(f"{status:<5}{subject:<10}{text}")
            is_ok &= status != "FIX"
        return is_ok

    if not asyncio.run(print_results()):
        raise SystemExit(EXIT_FAILURE)


@click.command("health")
@config_option
def health_command(config: Path | None) -> None:
    """Say whether the bot is up. It exits with 0 if it reaches Discord and its database."""
    if not is_healthy(load_settings_or_exit(config)):
        exit_with_error("The bot is stopped, or cannot reach Discord or its database.")
    click.echo("The bot is up.")
