"""Remove deleted data from SQLite's database file and WAL.

PostgreSQL has no equivalent that does not lock its tables: see docs/privacy.md.
"""

import asyncio
import logging
import secrets

from bot.store.engine import LOCK_TIMEOUT_MS, find_sqlite_path
from bot.store.schema import notes
from bot.store.shard_lock import list_locked_shards
from bot.store.sizes import MB
from bot.store.store import Store

ONLINE_VACUUM_LIMIT = 32 * MB  # bytes; every write waits for a VACUUM
VACUUM_NOTE = "vacuum"
MAX_CHECKPOINT_ATTEMPTS = 50


async def request_vacuum(store: Store) -> None:
    """Record that rows were erased, for `vacuum_if_requested` in this process or a later one."""
    if find_sqlite_path(store.engine.url):
        await store.set_note(VACUUM_NOTE, secrets.token_hex(8))


async def vacuum_if_requested(store: Store, *, is_serving: bool = False) -> bool:
    """Run a requested VACUUM and truncate the WAL. Return whether the VACUUM was postponed.

    Deleted rows are zeroed in any case. Only a VACUUM also clears the fragments that SQLite can
    leave in a page's free space when it moves rows. Above `ONLINE_VACUUM_LIMIT` it is postponed
    while this process `is_serving` players, or another process has locked a shard.
    """
    path = find_sqlite_path(store.engine.url)
    if not (path and (request := await store.find_note(VACUUM_NOTE))):
        return False
    await truncate_wal(store)  # first, so that the file's size includes what was in the WAL
    is_large = path.stat().st_size > ONLINE_VACUUM_LIMIT
    if is_large and (is_serving or list_locked_shards(path, store.shards)):
        return True
    async with store.writer.pause_writes() as connection:
        await connection.exec_driver_sql("VACUUM")
        is_this_request = (notes.c.key == VACUUM_NOTE, notes.c.value == request)
        await connection.execute(notes.delete().where(*is_this_request))
        await connection.commit()
    await truncate_wal(store)
    return False


async def truncate_wal(store: Store) -> None:
    """Truncate the write-ahead log, which contains earlier versions of pages."""
    if not find_sqlite_path(store.engine.url):
        return
    for _ in range(MAX_CHECKPOINT_ATTEMPTS):
        if await _try_truncate_wal(store):
            return
        await asyncio.sleep(0.1)
    logging.getLogger(__name__).warning(
        "A long read, such as a backup, kept deleted data in the database's -wal file. "
        "It is removed as the file is reused, or when the bot stops."
    )


async def _try_truncate_wal(store: Store) -> bool:
    """Return False if a reader is active. Waiting for it would block every write."""
    async with store.writer.pause_writes() as connection:
        await connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            return not result.one().busy
        finally:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_MS}")
