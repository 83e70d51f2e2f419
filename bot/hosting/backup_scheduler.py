"""Create daily backups in a child process, and delete expired ones."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.config import ENVIRONMENT_PREFIX, Settings
from bot.store import retention
from bot.store.engine import find_sqlite_path

log = logging.getLogger(__name__)

INITIAL_DELAY_SECONDS = 300  # so that a restart loop creates no backup
CHECK_INTERVAL_SECONDS = 3_600
SECONDS_PER_DAY = 86_400


async def run_backup_schedule(settings: Settings) -> None:
    await asyncio.sleep(INITIAL_DELAY_SECONDS)
    while True:
        await maintain_backups(settings, datetime.now(UTC))
        await asyncio.sleep(CHECK_INTERVAL_SECONDS)


async def maintain_backups(settings: Settings, now: datetime) -> None:
    """Take the daily backup if this process is responsible for it, then delete expired backups."""
    try:
        if settings.is_primary_process and settings.daily_backups:
            await create_daily_backup(settings, now.date())
    except OSError as error:
        log.warning("The daily backup failed, and will be tried in an hour: %s", error)
    try:
        await asyncio.to_thread(_delete_expired_files, settings, now)
    except OSError as error:
        log.warning("Deleting expired backups failed, and will be tried in an hour: %s", error)


async def create_daily_backup(settings: Settings, today: date) -> None:
    """Take today's backup if there is none. Only a success rotates out older ones."""
    target = settings.backup_dir / f"daily-{today}.db"
    if not target.exists():
        await _run_backup_process(settings.database_url, target)
        log.info("Backed up to %s", target)
        _rotate_backups(target, settings.daily_backups)


def list_daily_backups(directory: Path) -> list[Path]:
    """Return the daily backups in `directory`, oldest first."""
    return sorted(directory.glob("daily-????-??-??.db"))


async def _run_backup_process(url: str, target: Path) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot", "backup", str(target), "--config", os.devnull),
        env=os.environ | {f"{ENVIRONMENT_PREFIX}DATABASE_URL": url},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, 19)
        _, stderr = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise OSError(stderr.decode(errors="replace").strip() or f"exit code {child.returncode}")


def _rotate_backups(newest: Path, keep_count: int) -> None:
    others = [file for file in list_daily_backups(newest.parent) if file != newest]
    for file in others[::-1][keep_count - 1 :]:
        file.unlink(missing_ok=True)


def _delete_expired_files(settings: Settings, now: datetime) -> None:
    retention_days = retention.get_retention_days(settings.daily_backups)
    for file in retention.delete_expired_backups(settings.backup_dir, retention_days, now):
        log.info("Deleted %s, which was over %d days old.", file, retention_days)
    retention.delete_temporary_files(settings.backup_dir, now)
    if database := find_sqlite_path(settings.database_url):
        retention.delete_temporary_files(database.resolve().parent, now)
