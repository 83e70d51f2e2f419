"""The `export`, `import`, `purge` and `forget` commands, which are safe while the bot runs."""

from pathlib import Path

import click

from bot.cli.context import PATH_TYPE, config_option, run_with_store
lazy from bot.cli import deletion, import_export

MAX_SNOWFLAKE = 2**63 - 1
MIN_USER_ID = 10**15  # Discord's ids have 17 digits or more

server_option = click.option(
    "--server",
    type=click.IntRange(1, MAX_SNOWFLAKE),
    metavar="ID",
    help="A server's id, if the database has several.",
)
yes_option = click.option("--yes", is_flag=True, help="Delete without asking.")


@click.command("export")
@click.argument("file", type=PATH_TYPE, help="A new file. End it in .gz to compress it.")
@click.option("--campaign", help="Its name, if there are several.")
@server_option
@config_option
def export_command(
    file: Path, campaign: str | None, server: int | None, config: Path | None
) -> None:
    """Save a campaign as JSON, secrets and all."""
    run_with_store(
        config, lambda _, store: import_export.export_to_file(store, file, campaign, server)
    )


@click.command("import")
@click.argument("file", type=PATH_TYPE, help="An export, gzipped or not.")
@click.option("--name", help="Instead of the name in the file.")
@server_option
@click.option("--any-size", is_flag=True, help="Lift the size limits.")
@config_option
def import_command(
    file: Path, name: str | None, server: int | None, any_size: bool, config: Path | None
) -> None:
    """Make a new campaign from an export."""
    run_with_store(
        config, lambda _, store: import_export.import_from_file(store, file, name, server, any_size)
    )


@click.command("purge")
@yes_option
@click.option(
    "--all",
    "allow_all",
    is_flag=True,
    help="Go on even if the bot is in none of the stored servers.",
)
@config_option
def purge_command(yes: bool, allow_all: bool, config: Path | None) -> None:
    """Delete the data of servers that removed the bot.

    It lists them, asks, and takes a backup first. Servers active in the last 30 days are kept.
    """
    run_with_store(
        config, lambda settings, store: deletion.purge_servers(settings, store, yes, allow_all)
    )


@click.command("forget")
@click.argument("user", type=click.IntRange(MIN_USER_ID, MAX_SNOWFLAKE), help="Their Discord id.")
@yes_option
@config_option
def forget_command(user: int, yes: bool, config: Path | None) -> None:
    """Erase one person from every server, as /privacy does in one.

    A restore erases them again. It lists the backups and other copies that still contain them.
    """
    run_with_store(config, lambda settings, store: deletion.forget_user(settings, store, user, yes))
