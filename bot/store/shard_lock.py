"""Lock shards, so that one process runs each shard of a database.

A process locks its own shards first and then lists the other processes' locks, so two that start
together cannot both miss each other.
"""

import asyncio
import glob
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from math import gcd
from pathlib import Path
from typing import NamedTuple, override

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import files
from bot.store.engine import LOCK_TIMEOUT_MS, find_sqlite_path
from bot.store.errors import DatabaseUnavailableError, ShardInUseError, StoreError, translate_errors

ADVISORY_NAMESPACE = 0x534C  # a key is 16 bits of namespace, 24 of shard count and 24 of shard id
FIELD_BITS = 24
FIELD_MASK = (1 << FIELD_BITS) - 1

_ADVISORY_LOCKS = text(
    "SELECT pid, (classid::bigint << 32) | objid::bigint FROM pg_locks "
    "WHERE locktype = 'advisory' AND objsubid = 1 AND granted AND pid <> pg_backend_pid() "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
# PostgreSQL releases the locks of an unreachable client after 25 seconds, not the default 2 hours.
_KEEPALIVE_SETTINGS = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "25000",
}


class Shard(NamedTuple):
    shard_id: int
    shard_count: int

    def overlaps(self, other: Shard) -> bool:
        """Return whether some server id maps to both shards, whatever their `shard_count`."""
        return (self.shard_id - other.shard_id) % gcd(self.shard_count, other.shard_count) == 0


def list_shards(shard_count: int | None, shard_ids: Sequence[int] | None) -> list[Shard]:
    """Return the shards to lock. Without `shard_ids`, that is shard 0 of 1: every server."""
    if shard_count is None or shard_ids is None:
        return [Shard(0, 1)]
    return [Shard(shard_id, shard_count) for shard_id in shard_ids]


class ShardLock(ABC):
    def __init__(self, shards: Sequence[Shard]) -> None:
        self.shards = shards

    @abstractmethod
    async def acquire(self) -> None:
        """Lock `shards`, or raise `ShardInUseError` if another process overlaps them."""

    @abstractmethod
    async def is_held(self) -> bool:
        """Return whether the lock has been held without interruption since `acquire`."""

    @abstractmethod
    async def release(self) -> None:
        """Release whatever is held."""

    def _require_disjoint(self, other_shards: Iterable[Shard]) -> None:
        for other in other_shards:
            if any(shard.overlaps(other) for shard in self.shards):
                raise _build_in_use_error(other)


class FileShardLock(ShardLock):
    """One lock file for each shard, beside the SQLite database."""

    def __init__(self, database: Path, shards: Sequence[Shard]) -> None:
        super().__init__(shards)
        self._database = database
        self._locks: ExitStack | None = None

    @override
    async def acquire(self) -> None:
        with ExitStack() as locks:
            for shard in self.shards:
                file = _get_lock_file(self._database, shard)
                if not locks.enter_context(files.try_lock(file, exclusive=True)):
                    raise _build_in_use_error(shard)
            self._require_disjoint(list_locked_shards(self._database, self.shards))
            self._locks = locks.pop_all()

    @override
    async def is_held(self) -> bool:
        return self._locks is not None

    @override
    async def release(self) -> None:
        locks, self._locks = self._locks, None
        if locks:
            locks.close()


class AdvisoryShardLock(ShardLock):
    """PostgreSQL's session-level advisory locks, on a dedicated connection."""

    def __init__(self, engine: AsyncEngine, shards: Sequence[Shard]) -> None:
        super().__init__(shards)
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._backend_pid: int | None = None

    @override
    async def acquire(self) -> None:
        await self.release()
        try:
            with translate_errors():
                async with asyncio.timeout(LOCK_TIMEOUT_MS / 1000):
                    self._connection = await self._engine.connect()
                    await self._lock_shards(self._connection)
        except BaseException:
            await self.release()
            raise

    @override
    async def is_held(self) -> bool:
        if self._connection is None:
            return False
        try:
            with translate_errors():
                async with asyncio.timeout(LOCK_TIMEOUT_MS / 1000):
                    pid = await self._connection.scalar(select(func.pg_backend_pid()))
        except StoreError:
            return False
        return bool(pid == self._backend_pid)

    @override
    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()  # a connection returned to the pool would keep its locks
            await connection.close()

    async def _lock_shards(self, connection: AsyncConnection) -> None:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        for name, value in _KEEPALIVE_SETTINGS.items():
            await connection.execute(select(func.set_config(name, value, False)))
        if any(pid == self._backend_pid for pid, _ in await connection.execute(_ADVISORY_LOCKS)):
            raise DatabaseUnavailableError(
                "this process's disconnected session still holds its shard lock"
            )
        for shard in self.shards:
            key = (ADVISORY_NAMESPACE << FIELD_BITS | shard.shard_count) << FIELD_BITS
            if not await connection.scalar(select(func.pg_try_advisory_lock(key | shard.shard_id))):
                raise _build_in_use_error(shard)
        self._require_disjoint(
            Shard(key & FIELD_MASK, key >> FIELD_BITS & FIELD_MASK)
            for _, key in await connection.execute(_ADVISORY_LOCKS)
            if key >> 2 * FIELD_BITS == ADVISORY_NAMESPACE
        )
        self._backend_pid = await connection.scalar(select(func.pg_backend_pid()))


def create_shard_lock(engine: AsyncEngine, shards: Sequence[Shard]) -> ShardLock:
    database = find_sqlite_path(engine.url)
    return FileShardLock(database, shards) if database else AdvisoryShardLock(engine, shards)


def list_locked_shards(database: Path, own_shards: Sequence[Shard]) -> list[Shard]:
    """Return the shards of a SQLite `database` that are locked, other than `own_shards`."""
    database, locked_shards = database.resolve(), []
    for file in database.parent.glob(f"{glob.escape(database.name)}.shard-*.lock"):
        match = re.search(r"\.shard-(\d+)-of-(\d+)\.lock$", file.name)
        if match and (shard := Shard(*map(int, match.groups()))) not in own_shards:
            with files.try_lock(file, exclusive=False) as is_acquired:
                if not is_acquired:
                    locked_shards.append(shard)
    return locked_shards


def _get_lock_file(database: Path, shard: Shard) -> Path:
    return Path(f"{database.resolve()}.shard-{shard.shard_id}-of-{shard.shard_count}.lock")


def _build_in_use_error(shard: Shard) -> ShardInUseError:
    scope = f"shard {shard.shard_id} of {shard.shard_count}"
    return ShardInUseError(
        f"another bot process is running {'every shard' if shard.shard_count == 1 else scope}. "
        "Stop it first, or give all processes one shard_count and different shard_ids"
    )
