"""Find the backup files that have expired or that contain data. These functions block."""

import mmap
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store import files, snapshots
from bot.store.errors import MissingDatabaseError, StoreError

MIN_RETENTION_DAYS = 7

_DAILY_NAME = re.compile(r"daily-(\d{4}-\d\d-\d\d)\.db")
_TIMESTAMPED_NAME = re.compile(r"(?:before-\w+|replaced)-(\d{4}-\d\d-\d\d-\d{6})(?:-\d+)?\.db")


def get_retention_days(daily_backups: int) -> int:
    return max(daily_backups, MIN_RETENTION_DAYS)


def get_creation_time(file: Path) -> datetime | None:
    """Parse the name of an automatic backup, since copying changes mtime. Others give None."""
    with suppress(ValueError):
        if match := _DAILY_NAME.fullmatch(file.name):
            return datetime.strptime(match[1], "%Y-%m-%d").replace(tzinfo=UTC)
        if match := _TIMESTAMPED_NAME.fullmatch(file.name):
            return datetime.strptime(match[1], "%Y-%m-%d-%H%M%S").replace(tzinfo=UTC)
    return None


def delete_expired_backups(backup_dir: Path, retention_days: int, now: datetime) -> list[Path]:
    """Delete automatic backups older than `retention_days`, except the newest valid one.

    If no backup is valid, nothing is deleted. Return the deleted files.
    """
    created = {file: time for file in backup_dir.glob("*.db") if (time := get_creation_time(file))}
    newest_first = sorted(created, key=created.__getitem__, reverse=True)
    expired = [file for file in newest_first if now - created[file] >= timedelta(retention_days)]
    if not expired or len(created) == 1:
        return []
    if (last_valid := next(filter(_is_valid_backup, newest_first), None)) is None:
        return []
    deleted = [file for file in expired if file != last_valid]
    for file in deleted:
        for suffix in (*files.SIDECAR_SUFFIXES, ""):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
    return deleted


def delete_temporary_files(directory: Path, now: datetime) -> None:
    """Delete the partial copies of backups and restores that were killed over a day ago."""
    for temporary_directory in directory.glob(f"{files.TEMPORARY_PREFIX}*"):
        if now.timestamp() - temporary_directory.stat().st_mtime > timedelta(1).total_seconds():
            shutil.rmtree(temporary_directory)


def require_no_backup_with_data(backup_dir: Path) -> None:
    """Call before creating a database. Raise `MissingDatabaseError` if a backup has campaigns."""

    def get_sort_key(file: Path) -> float:
        return time.timestamp() if (time := get_creation_time(file)) else file.stat().st_mtime

    if backups := [file for file in backup_dir.glob("*.db") if snapshots.has_campaigns(file)]:
        raise MissingDatabaseError(
            f"it is missing or empty, but the backups in {backup_dir} have campaigns. "
            "Check data_dir and database_url, or restore the newest with "
            f"`street-level restore {max(backups, key=get_sort_key)}`. "
            "To start afresh, move the .db files out of that directory"
        )


def contains_user_id(file: Path, user_id: int) -> bool:
    """Search the bytes of a SQLite file and its sidecars, which works on a damaged file too.

    Never pass an open database: closing the file would drop this process's locks on it.
    """
    encodings = (str(user_id).encode(), user_id.to_bytes(8))  # in text, and in an integer column
    paths = (Path(f"{file}{suffix}") for suffix in ("", *files.SIDECAR_SUFFIXES))
    for path in filter(files.has_content, paths):
        with (
            path.open("rb") as stream,
            mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content,
        ):
            if any(content.find(encoding) >= 0 for encoding in encodings):
                return True
    return False


def _is_valid_backup(file: Path) -> bool:
    try:
        snapshots.verify_database(file)
    except StoreError:
        return False
    return True
