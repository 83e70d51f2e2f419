"""The `backup`, `restore` and `to-postgres` commands."""

import asyncio
from pathlib import Path

import click

from bot.cli.context import (
    PATH_TYPE,
    config_option,
    exit_on_store_error,
    exit_with_error,
    load_settings_or_exit,
    run_with_store,
)
lazy from bot.config import DATABASE_FILE, Settings
lazy from bot.store import erasure_log, vacuum
lazy from bot.store.backups import create_backup
lazy from bot.store.engine import describe_database
lazy from bot.store.restore import copy_to_postgres, restore_backup
lazy from bot.store.store import Store


@click.command("backup")
@click.argument("file", type=PATH_TYPE, help="Where to write it.")
@click.option("--overwrite", is_flag=True, help="Replace FILE.")
@config_option
def backup_command(file: Path, overwrite: bool, config: Path | None) -> None:
    """Copy the whole database into one file. It is safe while the bot runs."""
    settings = load_settings_or_exit(config)
    if file.exists() and not file.is_file():
        exit_with_error(f"{file} is not a file. Name one, such as street-level-backup.db.")
    if file.exists() and not overwrite:
        exit_with_error(f"{file} exists already. Choose another name, or add --overwrite.")
    with exit_on_store_error("back up the database"):
        asyncio.run(create_backup(settings.database_url, file))
    click.echo(f"Backed up {describe_database(settings.database_url)} to {file.absolute()}.")


@click.command("restore")
@click.argument("file", type=PATH_TYPE, help="A backup.")
@config_option
def restore_command(file: Path, config: Path | None) -> None:
    """Replace the whole database with a backup. Stop the bot first.

    The replaced data is kept as a backup, and people who were erased since are erased again.
    """
    settings = load_settings_or_exit(config)
    with exit_on_store_error(f"restore {file}"):
        replaced = asyncio.run(restore_backup(settings.database_url, file, settings.backup_dir))
    outcome = (
        f"What it replaced is kept in {replaced}."
        if replaced
        else "No database was there. If the bot uses another, repeat this with the bot's --config."
    )
    click.echo(f"Restored {file} to {describe_database(settings.database_url)}. {outcome}")
    run_with_store(config, _finish_restore)


async def _finish_restore(_settings: Settings, store: Store) -> None:
    """Clean up after the erasures that opening `store` has applied."""
    await erasure_log.replicate_records(store)
    await vacuum.vacuum_if_requested(store)


@click.command("to-postgres")
@click.argument("file", type=PATH_TYPE, required=False, help="If not the one in data_dir.")
@config_option
def to_postgres_command(file: Path | None, config: Path | None) -> None:
    """Copy the SQLite database to PostgreSQL. The one that database_url names must be empty."""
    settings = load_settings_or_exit(config)
    source = file or settings.data_dir / DATABASE_FILE
    with exit_on_store_error(f"move {source}"):
        campaign_count = asyncio.run(
            copy_to_postgres(settings.database_url, source, settings.backup_dir)
        )
    click.echo(
        f"Campaigns now in PostgreSQL: {campaign_count}. {source} is unchanged and no longer used. "
        "Delete it once the bot works on PostgreSQL."
    )
