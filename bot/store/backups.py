"""Create backups. A backup is a single SQLite file, also when the source is PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL, MetaData, Table
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import files, snapshots
from bot.store.engine import (
    APPLICATION_NAME,
    build_sqlite_url,
    create_engine,
    describe_database,
    find_sqlite_path,
)
from bot.store.errors import MissingDatabaseError, StoreError, translate_errors
from bot.store.generation import GENERATION_NOTE, create_generation
from bot.store.migrate import find_current_revision, migrate_database

COPY_BATCH_SIZE = 2_000  # rows


async def create_backup(url: str | URL, target: Path) -> None:
    """Write `target` atomically, after verifying it. This is safe while the bot runs."""
    source = find_sqlite_path(url)
    if source and is_database_file(source, target):
        raise StoreError("that file is the database itself")
    with translate_errors():
        if source and not files.has_content(source):
            raise MissingDatabaseError(f"there is no file at {source.absolute()}, or it is empty")
    with translate_errors(), files.create_temporary_file(target.parent) as copy:
        if source:
            await asyncio.to_thread(snapshots.copy_database, source, copy)
        else:
            await _copy_from_postgres(url, copy)
        await asyncio.to_thread(snapshots.verify_database, copy)
        # A backup that is copied into place without `restore` also reuses entry numbers.
        await asyncio.to_thread(snapshots.write_note, copy, GENERATION_NOTE, create_generation())
        files.replace_atomically(copy, target)


def is_database_file(database: Path, file: Path) -> bool:
    paths = (f"{database.resolve()}{suffix}" for suffix in ("", ".lock", *files.SIDECAR_SUFFIXES))
    return str(file.resolve()) in paths


def build_timestamped_path(directory: Path, label: str) -> Path:
    """Return an unused path in `directory`, named after `label` and the current time."""
    stem = f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = (directory / (f"{stem}-{n}.db" if n > 1 else f"{stem}.db") for n in count(1))
    return next(name for name in names if not name.exists())


@asynccontextmanager
async def open_maintenance_engine(url: str | URL) -> AsyncIterator[AsyncEngine]:
    """Yield an engine whose `application_name` differs from a running bot's."""
    engine = create_engine(url, f"{APPLICATION_NAME} maintenance")
    try:
        yield engine
    finally:
        await engine.dispose()


async def copy_rows(
    source: AsyncConnection, target: AsyncConnection, tables: Iterable[Table]
) -> None:
    for table in tables:
        async with source.stream(table.select()) as result:
            async for batch in result.mappings().partitions(COPY_BATCH_SIZE):
                await target.execute(table.insert(), [dict(row) for row in batch])


async def _copy_from_postgres(url: str | URL, file: Path) -> None:
    """Migrate `file` to the source's revision, and copy the rows of one snapshot into it."""
    async with (
        open_maintenance_engine(url) as postgres_engine,
        open_maintenance_engine(build_sqlite_url(file)) as sqlite_engine,
    ):
        if (revision := await find_current_revision(postgres_engine)) is None:
            raise MissingDatabaseError(f"the bot has never run on {describe_database(url)}")
        await migrate_database(sqlite_engine, revision)
        async with postgres_engine.connect() as source, sqlite_engine.connect() as target:
            await source.execution_options(isolation_level="REPEATABLE READ")
            await target.exec_driver_sql("PRAGMA journal_mode = DELETE")
            await target.run_sync((schema := MetaData()).reflect)
            tables = [table for table in schema.sorted_tables if table.name != "alembic_version"]
            await copy_rows(source, target, tables)
            await target.commit()
