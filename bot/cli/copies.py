"""Report the copies of the database that still contain an erased user."""

from pathlib import Path

import click

from bot.config import Settings
from bot.store import retention
from bot.store.engine import find_sqlite_path


def report_copies(settings: Settings, user_id: int, moved_from: str | None) -> None:
    """Search `backup_dir`, `data_dir`, the database's directory and the file `moved_from`."""
    database = find_sqlite_path(settings.database_url)
    directories = {settings.backup_dir, settings.data_dir, *([database.parent] if database else [])}
    copies = {file.resolve() for directory in directories for file in directory.glob("*.db")}
    if moved_from:
        copies.add(Path(moved_from))
    lines = []
    for file in sorted(copies):
        try:
            is_copy = file.is_file() and not (database and file.samefile(database))
            if is_copy and retention.contains_user_id(file, user_id):
                lines.append(f"  {file}  {_describe_expiry(settings, file)}")
        except OSError as error:
            lines.append(f"  {file}  could not be searched: {error.strerror}")
    if lines:
        click.echo("These copies still contain the user. Restoring one erases the user again.")
        click.echo("\n".join(lines))
    click.echo("Backups and exports that you keep in other directories were not searched.")


def _describe_expiry(settings: Settings, file: Path) -> str:
    if file.parent != settings.backup_dir.resolve() or not retention.get_creation_time(file):
        return "never expires: delete it yourself"
    retention_days = retention.get_retention_days(settings.daily_backups)
    return f"expires when it is {retention_days} days old and a newer backup exists"
