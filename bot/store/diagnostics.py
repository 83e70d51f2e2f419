"""Check a database without creating or migrating it."""

import asyncio
import os
from pathlib import Path

from bot.store import files, retention, snapshots
from bot.store.backups import open_maintenance_engine
from bot.store.engine import find_sqlite_path
from bot.store.errors import StoreError, translate_errors
from bot.store.migrate import find_current_revision, list_known_revisions


async def describe_database_status(url: str, backup_dir: Path) -> str:
    """Return a predicate such as "is up to date". Raise `StoreError` for an unusable database."""
    with translate_errors():
        if file := find_sqlite_path(url):
            revision = await asyncio.to_thread(_find_file_revision, file)
        else:
            async with open_maintenance_engine(url) as engine:
                revision = await find_current_revision(engine)
        if revision is None:
            await asyncio.to_thread(retention.require_no_backup_with_data, backup_dir)
    if revision is None:
        return "will be set up at the first start"
    if revision != list_known_revisions()[-1]:
        return "will be backed up and migrated at the next start"
    return "is up to date"


def _find_file_revision(file: Path) -> str | None:
    files.require_writable(file.parent)
    if not files.has_content(file):
        return None
    if not os.access(file, os.R_OK | os.W_OK):
        raise StoreError(f"{file} is not writable. Make the bot's user its owner")
    return snapshots.verify_database(file)
