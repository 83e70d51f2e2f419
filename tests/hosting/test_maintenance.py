import logging
from datetime import date

import pytest

from bench.fake_discord import FakeDiscord
from bench.fake_discord.process import build_redirect_environment
from bot.config import Settings
from bot.hosting import backup_scheduler, login
from bot.hosting.logs import RedactingFormatter
from bot.store.engine import build_sqlite_url
from tests.database import dump_tables
from tests.store.helpers import populate_database

SECONDS_PER_DAY = 86_400
TODAY = date(2027, 1, 9)


@pytest.fixture
async def settings(database_url, tmp_path, monkeypatch):
    (directory := tmp_path / "backups").mkdir()
    for name in ("daily-2027-01-01", "daily-2027-01-02", "daily-2027-01-03", "daily-mine"):
        (directory / f"{name}.db").touch()
    async with FakeDiscord() as discord:  # a child process creates each backup
        for name, value in build_redirect_environment(discord.port).items():
            monkeypatch.setenv(name, value)
        yield Settings(database_url=database_url, backup_dir=directory, daily_backups=2)


def list_backup_dates(settings):
    return sorted(file.stem.removeprefix("daily-") for file in settings.backup_dir.iterdir())


async def test_one_backup_is_created_per_day_and_the_oldest_are_deleted(settings):
    await populate_database(settings.database_url)
    expected = await dump_tables(settings.database_url)
    await backup_scheduler.create_daily_backup(settings, TODAY)
    await populate_database(settings.database_url, "docks")
    await backup_scheduler.create_daily_backup(settings, TODAY)
    assert list_backup_dates(settings) == ["2027-01-03", "2027-01-09", "mine"]
    newest = backup_scheduler.list_daily_backups(settings.backup_dir)[-1]
    assert await dump_tables(build_sqlite_url(newest)) == expected


async def test_a_failed_backup_deletes_no_older_one(settings):
    before = list_backup_dates(settings)
    with pytest.raises(OSError, match="Cannot back up"):
        await backup_scheduler.create_daily_backup(settings, TODAY)
    assert list_backup_dates(settings) == before


@pytest.mark.parametrize("shard_count", [1, 3, 16])
def test_a_day_long_restart_loop_keeps_the_reserved_session_starts(shard_count):
    reset_after, remaining = SECONDS_PER_DAY, 1000
    while True:
        reset_after -= 1 + login.calculate_login_delay(1000, remaining, reset_after, shard_count)
        if reset_after <= 0:
            break
        remaining -= shard_count
    assert login.RESERVED_SESSION_STARTS <= remaining < 500


def test_an_ordinary_restart_does_not_wait():
    assert login.calculate_login_delay(1000, 900, SECONDS_PER_DAY, 1) == 0


def test_no_secret_reaches_the_log_even_in_a_traceback():
    message = "s3cret at /webhooks/12/aW50-ZXJh/messages for postgresql://ann:hunter2@db/city"
    error = OSError(message)
    record = logging.makeLogRecord({"msg": message, "exc_info": (OSError, error, None)})
    redacted = "*** at /webhooks/12/***/messages for postgresql://ann:***@db/city"
    assert RedactingFormatter(["s3cret"]).format(record).count(redacted) == 2
