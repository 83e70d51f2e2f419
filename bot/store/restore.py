"""Replace the configured database with a backup, or copy a SQLite database to PostgreSQL."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import func, or_, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import erasure_records, files, serialization, snapshots
from bot.store.backups import (
    build_timestamped_path,
    copy_rows,
    create_backup,
    is_database_file,
    open_maintenance_engine,
)
from bot.store.engine import APPLICATION_NAME, build_sqlite_url, build_upsert, find_sqlite_path
from bot.store.errors import StoreError, translate_errors
from bot.store.generation import GENERATION_NOTE, create_generation
from bot.store.migrate import find_current_revision, migrate_database
from bot.store.schema import campaigns, documents, metadata, notes
from bot.store.vacuum import VACUUM_NOTE

MOVED_FROM_NOTE = "moved_from"  # the path of the SQLite file that `copy_to_postgres` copied

# These notes describe the data. The others, such as the digest of the synced commands, go stale.
_IS_DURABLE_NOTE = or_(
    notes.c.key.in_((GENERATION_NOTE, MOVED_FROM_NOTE, VACUUM_NOTE)),
    notes.c.key.startswith(erasure_records.NOTE_PREFIX),
)
_COUNT_BOT_CONNECTIONS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = :name"
).bindparams(name=APPLICATION_NAME)


async def restore_backup(url: str, backup: Path, backup_dir: Path) -> Path | None:
    """Restore `backup`, and return the copy of the replaced data, if there was any.

    The erasure records in `backup_dir` are brought up to date. The caller then applies them.
    """
    replaced = build_timestamped_path(backup_dir, "replaced")
    new_notes = {GENERATION_NOTE: create_generation()}
    with translate_errors():
        if database := find_sqlite_path(url):
            await _restore_file(database, backup, replaced, new_notes)
        else:
            async with (
                open_maintenance_engine(url) as engine,
                _create_validated_copy(backup, backup_dir, new_notes) as copy,
            ):
                await _require_bot_stopped(engine)
                if await find_current_revision(engine):
                    await create_backup(url, replaced)
                await asyncio.to_thread(_collect_erasure_records, backup, replaced)
                await _replace_postgres_rows(copy, engine)
    return replaced if replaced.exists() else None


async def copy_to_postgres(url: str, database: Path, backup_dir: Path) -> int:
    """Copy the SQLite `database` to an empty PostgreSQL one, and return the campaign count."""
    if find_sqlite_path(url):
        raise StoreError("database_url is not PostgreSQL's. Set it to the new database first")
    with translate_errors():
        await asyncio.to_thread(snapshots.verify_database, database)
        new_notes = {MOVED_FROM_NOTE: str(await asyncio.to_thread(database.resolve))}
        with files.lock_database(database, exclusive=True):
            async with (
                open_maintenance_engine(url) as engine,
                _create_validated_copy(database, backup_dir, new_notes) as copy,
            ):
                await _require_bot_stopped(engine)
                if await find_current_revision(engine) and await _count_campaigns(engine):
                    raise StoreError("PostgreSQL has campaigns already. `restore` replaces them")
                await _replace_postgres_rows(copy, engine)
                return await _count_campaigns(engine)


async def _restore_file(
    database: Path, backup: Path, replaced: Path, new_notes: Mapping[str, str]
) -> None:
    if is_database_file(database, backup):
        raise StoreError("that file is the database itself")
    await asyncio.to_thread(snapshots.require_file, backup)  # before any directory is created
    database = await asyncio.to_thread(database.resolve)  # keep a symbolic link valid
    with files.lock_database(database, exclusive=True):
        async with _create_validated_copy(backup, database.parent, new_notes) as copy:
            if database.exists():
                try:
                    await create_backup(build_sqlite_url(database), replaced)
                except StoreError:  # damaged, or a newer release's
                    _copy_raw_files(database, replaced)
            await asyncio.to_thread(_collect_erasure_records, backup, replaced)
            for suffix in files.SIDECAR_SUFFIXES:  # the old WAL would be replayed into the new file
                await asyncio.to_thread(Path(f"{database}{suffix}").unlink, missing_ok=True)
            files.replace_atomically(copy, database)


def _collect_erasure_records(backup: Path, replaced: Path) -> None:
    """Save, beside `replaced`, the records that it contains and those that are beside `backup`."""
    values = snapshots.read_notes(replaced, erasure_records.NOTE_PREFIX)
    records = [erasure_records.decode_record(value) for value in values]
    source, target = (file.parent / erasure_records.DIRECTORY_NAME for file in (backup, replaced))
    if source.resolve() != target.resolve():
        records += erasure_records.find_newer_records([source], records)
    erasure_records.write_records([target], records)


def _copy_raw_files(database: Path, replaced: Path) -> None:
    for suffix in ("", *files.SIDECAR_SUFFIXES):
        if (file := Path(f"{database}{suffix}")).exists():
            with files.create_temporary_file(replaced.parent) as copy:
                shutil.copyfile(file, copy)
                files.replace_atomically(copy, Path(f"{replaced}{suffix}"))


@asynccontextmanager
async def _create_validated_copy(
    backup: Path, directory: Path, new_notes: Mapping[str, str]
) -> AsyncIterator[Path]:
    """Yield a copy of `backup` on the latest schema, after decoding every document in it."""
    await asyncio.to_thread(snapshots.verify_database, backup)
    with files.create_temporary_file(directory) as copy:
        await asyncio.to_thread(snapshots.copy_database, backup, copy)
        async with open_maintenance_engine(build_sqlite_url(copy)) as engine:
            await migrate_database(engine)
            async with engine.begin() as connection:
                for table in metadata.sorted_tables:  # fails on a missing table or column
                    await connection.execute(table.select().limit(1))
                async with connection.stream(documents.select()) as result:
                    async for row in result:
                        _require_readable(row.kind, row.version, row.body)
                await connection.execute(notes.delete().where(~_IS_DURABLE_NOTE))
                values = [{"key": key, "value": value} for key, value in new_notes.items()]
                await connection.execute(build_upsert(engine, notes), values)
        yield copy


def _require_readable(kind: str, version: int, body: str) -> None:
    try:
        serialization.decode_document(kind, version, body)
    except ValueError as error:
        raise StoreError(f"it is damaged: a stored {kind} cannot be read") from error


async def _require_bot_stopped(engine: AsyncEngine) -> None:
    async with engine.connect() as connection:
        if await connection.scalar(_COUNT_BOT_CONNECTIONS):
            raise StoreError("the bot is running. Stop it first")


async def _count_campaigns(engine: AsyncEngine) -> int:
    async with engine.connect() as connection:
        return await connection.scalar(select(func.count()).select_from(campaigns)) or 0


async def _replace_postgres_rows(file: Path, engine: AsyncEngine) -> None:
    """Replace all rows with those of `file`, in one transaction."""
    await migrate_database(engine)
    async with (
        open_maintenance_engine(build_sqlite_url(file)) as sqlite_engine,
        sqlite_engine.connect() as source,
        engine.begin() as target,
    ):
        await target.exec_driver_sql(f"TRUNCATE {', '.join(metadata.tables)}")
        await copy_rows(source, target, metadata.sorted_tables)
        await _require_bot_stopped(engine)  # a bot that started meanwhile has cached the old rows
