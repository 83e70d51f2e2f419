"""Test that automatic backups expire by age, except the newest valid one."""

import os
import shutil
from datetime import UTC, datetime

import pytest

from bot.config import Settings
from bot.hosting import backup_scheduler
from bot.store.backups import create_backup
from tests.store.helpers import populate_database

NOW = datetime(2027, 3, 20, 12, tzinfo=UTC)
EXPIRED_NAMES = [
    "daily-2027-01-01.db",
    "before-0002-2027-01-02-101500.db",
    "replaced-2027-01-03-101500-2.db",
]


@pytest.fixture
async def expire_backups(database_url, tmp_path):
    """Return a function that creates backups, runs the hourly job and lists what is left."""
    await populate_database(database_url)
    await create_backup(database_url, valid := tmp_path / "valid.db")
    (backup_dir := tmp_path / "backups").mkdir()

    async def run_job(valid_names, damaged_names=(), daily_backups=0):
        for name in valid_names:
            shutil.copyfile(valid, backup_dir / name)
        for name in damaged_names:
            (backup_dir / name).write_text("damaged" * 99)
        settings = Settings(
            database_url=database_url, backup_dir=backup_dir, daily_backups=daily_backups
        )
        await backup_scheduler.maintain_backups(settings, NOW)
        return {file.name for file in backup_dir.iterdir()}

    return run_job


@pytest.mark.parametrize("daily_backups", [0, 2, 7])
async def test_every_kind_expires_after_seven_days_and_other_files_stay(
    expire_backups, daily_backups
):
    kept = ["daily-2027-03-20.db", "daily-2027-03-14.db", "before-purge-2027-03-13-120001.db"]
    kept += ["mine.db", "daily-mine.db", "before-the-finale.db", "daily-2027-99-99.db"]
    expired = [
        *EXPIRED_NAMES,
        "daily-2027-03-13.db",
        "before-purge-2027-03-13-120000.db",
        f"{EXPIRED_NAMES[2]}-wal",
    ]
    assert await expire_backups(kept + expired, daily_backups=daily_backups) == set(kept)


async def test_more_daily_backups_are_kept_for_more_days(expire_backups):
    kept = ["daily-2027-03-20.db", "daily-2027-02-19.db"]
    assert await expire_backups([*kept, "daily-2027-02-18.db"], daily_backups=30) == set(kept)


async def test_the_last_valid_backup_never_expires(expire_backups):
    damaged = ["replaced-2027-02-01-000000.db", "replaced-2027-03-19-000000.db"]
    assert await expire_backups(EXPIRED_NAMES, damaged) == {EXPIRED_NAMES[-1], damaged[-1]}
    assert await expire_backups([]) == {EXPIRED_NAMES[-1], damaged[-1]}


async def test_nothing_expires_if_no_backup_is_valid(expire_backups):
    assert await expire_backups([], EXPIRED_NAMES) == set(EXPIRED_NAMES)


async def test_the_partial_copy_of_a_killed_backup_expires(expire_backups, tmp_path):
    for name, age_hours in ((".unfinished-old", 25), (".unfinished-running", 1)):
        (directory := tmp_path / "backups" / name).mkdir()
        os.utime(directory, (0, NOW.timestamp() - age_hours * 3600))
    assert await expire_backups([]) == {".unfinished-running"}
