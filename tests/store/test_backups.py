import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from bot.config import format_sqlite_url
from bot.store import files
from bot.store.backups import create_backup
from bot.store.engine import build_sqlite_url, find_sqlite_path
from bot.store.errors import StoreError
from bot.store.restore import copy_to_postgres, restore_backup
from bot.store.snapshots import format_read_only_uri
from tests.database import dump_tables, postgres_only, sqlite_only
from tests.store.helpers import (
    commit_action,
    create_campaign,
    get_points,
    open_test_store,
    populate_database,
)


@pytest.fixture
def backup_dir(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
async def backup(database_url, tmp_path):
    await populate_database(database_url)
    await create_backup(database_url, file := tmp_path / "my backup #1?.db")
    return file


async def test_a_backup_during_writes_is_a_consistent_snapshot(database_url, backup_dir):
    async with open_test_store(database_url) as store:
        await create_campaign(store)
        backup_task = asyncio.create_task(create_backup(database_url, backup_dir / "copy.db"))
        while not backup_task.done():
            is_odd = (await store.load_campaign("city")).last_entry_number % 2
            await commit_action(store, "city", points=25 if is_odd else 50)
        await backup_task
    assert [file.name for file in backup_dir.iterdir()] == ["copy.db"]
    assert os.name != "posix" or (backup_dir / "copy.db").stat().st_mode & 0o777 == 0o600
    async with open_test_store(format_sqlite_url(backup_dir / "copy.db")) as copy:
        is_odd = (await copy.load_campaign("city")).last_entry_number % 2
        assert await get_points(copy, "city") == (50 if is_odd else 25)


async def test_restore_replaces_all_rows_and_backs_up_the_old_ones(
    database_url, backup, backup_dir
):
    original_rows, original_bytes = await dump_tables(database_url), backup.read_bytes()
    await populate_database(database_url, "docks")
    newer_rows = await dump_tables(database_url)
    replaced_file = await restore_backup(database_url, backup, backup_dir)
    assert await dump_tables(database_url) == original_rows != newer_rows
    assert await dump_tables(build_sqlite_url(replaced_file)) == newer_rows
    assert backup.read_bytes() == original_bytes
    await populate_database(database_url, "uptown")


async def test_restoring_is_refused_while_the_bot_runs(database_url, backup, backup_dir):
    async with open_test_store(database_url):
        with pytest.raises(StoreError, match="the bot is running"):
            await restore_backup(database_url, backup, backup_dir)


def build_sql_mutator(statement):
    def mutate_file(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.execute(statement)

    return mutate_file


@pytest.mark.parametrize(
    ("corrupt_file", "cause"),
    [
        (lambda file: file.unlink(), "no file at"),
        (lambda file: file.write_bytes(b""), "not a Street Level database"),
        (lambda file: file.write_text('{"campaign": 1}' * 99), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "damaged"),
        (build_sql_mutator("DELETE FROM campaigns"), "do not agree"),
        (build_sql_mutator("UPDATE documents SET body = '[]'"), "cannot be read"),
        (build_sql_mutator("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (build_sql_mutator("DROP TABLE mentions"), "mentions"),
    ],
)
async def test_an_invalid_backup_is_refused_and_nothing_changes(
    database_url, backup, backup_dir, corrupt_file, cause
):
    before = await dump_tables(database_url)
    corrupt_file(backup)
    with pytest.raises(StoreError, match=cause):
        await restore_backup(database_url, backup, backup_dir)
    assert await dump_tables(database_url) == before


@sqlite_only
async def test_a_corrupt_database_is_replaced_and_copied_byte_for_byte(
    database_url, backup, backup_dir
):
    before = await dump_tables(database_url)
    find_sqlite_path(database_url).write_bytes(invalid_content := b"random" * 999)
    replaced_file = await restore_backup(database_url, backup, backup_dir)
    assert replaced_file.read_bytes() == invalid_content
    assert await dump_tables(database_url) == before


@sqlite_only
async def test_the_database_is_never_its_own_backup(database_url, backup, backup_dir):
    with pytest.raises(StoreError, match="the database itself"):
        await create_backup(database_url, find_sqlite_path(database_url))
    with pytest.raises(StoreError, match="the database itself"):
        await restore_backup(database_url, find_sqlite_path(database_url), backup_dir)


@sqlite_only
async def test_the_bot_does_not_start_during_a_restore(database_url):
    restore_lock = files.lock_database(find_sqlite_path(database_url), exclusive=True)
    with restore_lock, pytest.raises(StoreError, match="restore is under way"):
        await populate_database(database_url)


async def test_a_database_that_does_not_exist_has_no_backup(database_url, backup_dir):
    with pytest.raises(StoreError, match=r"no file at|never run"):
        await create_backup(database_url, backup_dir / "copy.db")
    assert not list(backup_dir.glob("*"))


@postgres_only
async def test_copy_to_postgres_copies_every_row_once(database_url, tmp_path, backup_dir):
    sqlite_url = format_sqlite_url(file := tmp_path / "old.db")
    await populate_database(sqlite_url, "city", "docks")
    async with open_test_store(sqlite_url):
        with pytest.raises(StoreError, match="the bot is running"):
            await copy_to_postgres(database_url, file, backup_dir)
    assert await copy_to_postgres(database_url, file, backup_dir) == 2
    assert await dump_tables(database_url) == await dump_tables(sqlite_url)
    with pytest.raises(StoreError, match="has campaigns already"):
        await copy_to_postgres(database_url, file, backup_dir)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"\\nas\share\my backup.db", "file:////nas/share/my%20backup.db?mode=ro"),
        (r"C:\backups\1#.db", "file:///C:/backups/1%23.db?mode=ro"),
    ],
)
def test_the_uri_of_a_windows_path_has_no_authority(path, expected):
    assert format_read_only_uri(PureWindowsPath(path)) == expected


@pytest.mark.skipif(os.name != "posix", reason="it relies on POSIX resolving //a/b as /a/b")
def test_sqlite_opens_the_uri_of_a_unc_path(backup):
    unc_path = PureWindowsPath(f"/{backup}")
    assert unc_path.drive.startswith("\\\\")
    with closing(sqlite3.connect(format_read_only_uri(unc_path), uri=True)) as connection:
        assert connection.execute("SELECT id FROM campaigns").fetchall() == [("city",)]
