"""The store: an in-memory cache of campaigns over the database."""

import asyncio
import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import bindparam, func, select

from bot.store import erasure_records, files, retention, serialization
from bot.store.backups import build_timestamped_path, create_backup
from bot.store.engine import build_upsert, create_engine, find_sqlite_path
from bot.store.errors import MissingDatabaseError, StoreError, WriteConflictError, translate_errors
from bot.store.executor import Parameters, Query, StatementBatch, create_executor
from bot.store.generation import GENERATION_NOTE
from bot.store.migrate import find_current_revision, list_known_revisions, migrate_database
from bot.store.models import CachedCampaign, ChangeSet, ServerCampaigns
from bot.store.schema import bindings, campaigns, documents, journal, notes
from bot.store.shard_lock import Shard, ShardLock, create_shard_lock
from bot.store.sizes import MB
from bot.store.writer import BatchWriter
from rules.document_index import DocumentIndex

log = logging.getLogger(__name__)

MAX_CACHED_DOCUMENTS = 17_000  # about 16 MB, and that much for every thousand servers
CAMPAIGN_WEIGHT = 8  # a campaign's indexes and last roll take the memory of this many documents
MAX_CACHED_SERVERS = 20_000
INVALIDATION_NOTE = "visit"  # the key of a token that changes when the caches must be cleared
DEFAULT_STORAGE_QUOTA = 500 * MB  # bytes for each server

_SELECT_SERVER = (
    select(campaigns, bindings.c.channel_id)
    .outerjoin(bindings)
    .where(campaigns.c.server_id == bindparam("server"))
)
LAST_ENTRY_NUMBER = (
    select(func.max(journal.c.number))
    .where(journal.c.campaign_id == bindparam("campaign"))
    .label("last_number")
)
_SELECT_CAMPAIGN = (
    select(LAST_ENTRY_NUMBER, documents.c.kind, documents.c.version, documents.c.body)
    .outerjoin_from(campaigns, documents)
    .where(campaigns.c.id == bindparam("campaign"))
)
_SELECT_NOTE = select(notes.c.value).where(notes.c.key == bindparam("key"))


class Store:
    """Load and write a server's data only while holding `get_server_lock(server_id)`.

    A server belongs to one shard and a shard is locked by one process, so that process's cache is
    authoritative. If a CLI process changes a campaign, the bot's next write to it raises
    `WriteConflictError`, and `poll_invalidation` clears the cache.
    """

    def __init__(self, url: str, storage_quota: int = DEFAULT_STORAGE_QUOTA) -> None:
        self.engine = create_engine(url, pre_ping=True)
        # The executors retry on a closed connection, which saves each action the ping.
        self._executor_engine = create_engine(url)
        self.writer = BatchWriter(self._executor_engine)
        self._upsert_note = build_upsert(self.engine, notes)
        self.storage_quota = storage_quota
        """The bytes that one server's campaigns may occupy."""
        self.generation = ""
        """A random token that each restore replaces. Components carry it in their `custom_id`."""
        self.is_cli_process = False
        """Whether writes must invalidate a running bot's caches."""
        self.is_new = False
        """Whether `open` created the database."""
        self.erasure_directories: list[Path] = []
        self.shards: Sequence[Shard] = ()
        """The shards that this process has locked."""
        self._shard_lock: ShardLock | None = None
        self._invalidation_token: str | None = None
        self._database_lock = ExitStack()
        self._reader = create_executor(self._executor_engine)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: LRUCache[int, ServerCampaigns] = LRUCache(MAX_CACHED_SERVERS)
        self._campaigns: LRUCache[str, CachedCampaign] = LRUCache(
            MAX_CACHED_DOCUMENTS, getsizeof=_get_cache_weight
        )

    async def open(
        self,
        backup_dir: Path | None = None,
        *,
        data_dir: Path | None = None,
        shards: Sequence[Shard] = (),
        create: bool = True,
    ) -> None:
        """Lock `shards`, then create the database, or back it up to `backup_dir` and migrate it.

        Raise `MissingDatabaseError` instead of creating it if `create` is false or `backup_dir`
        has a backup with campaigns. Erasure records are written to both directories.
        """
        directories = dict.fromkeys(filter(None, (data_dir, backup_dir)))
        self.erasure_directories = [path / erasure_records.DIRECTORY_NAME for path in directories]
        with translate_errors():
            if file := find_sqlite_path(self.engine.url):
                if not files.has_content(file):
                    _require_creatable(backup_dir, create=create)
                files.require_writable(file.parent)
                self._database_lock.enter_context(files.lock_database(file))
                files.create_private_file(file)
            if shards:
                self.shards, self._shard_lock = shards, create_shard_lock(self.engine, shards)
                await self._shard_lock.acquire()
            revision, latest = await find_current_revision(self.engine), list_known_revisions()[-1]
            self.is_new = revision is None
            if self.is_new:
                _require_creatable(backup_dir, create=create)
            if revision and revision != latest and backup_dir:
                backup = build_timestamped_path(backup_dir, f"before-{latest}")
                await create_backup(self.engine.url, backup)
                log.info("Backed up to %s before migrating.", backup)
            if revision != latest:
                await migrate_database(self.engine)
            self.generation = await self.find_note(GENERATION_NOTE) or ""

    async def close(self) -> None:
        await self.writer.close()
        await self._reader.close()
        if self._shard_lock:
            await self._shard_lock.release()
        await self.engine.dispose()
        await self._executor_engine.dispose()
        self._database_lock.close()

    def resize_cache(self, server_count: int) -> None:
        """Grow the campaign cache in proportion to `server_count`."""
        if (size := MAX_CACHED_DOCUMENTS * server_count // 1_000) > self._campaigns.maxsize:
            self._campaigns = LRUCache(size, getsizeof=_get_cache_weight)

    def get_server_lock(self, server_id: int) -> asyncio.Lock:
        if (lock := self._locks.get(server_id)) is None:
            lock = self._locks[server_id] = asyncio.Lock()
        return lock

    def find_cached_server(self, server_id: int) -> ServerCampaigns | None:
        return self._servers.get(server_id)

    def find_cached_campaign(self, campaign_id: str) -> CachedCampaign | None:
        return self._campaigns.get(campaign_id)

    async def load_server(self, server_id: int) -> ServerCampaigns:
        if (server := self._servers.get(server_id)) is None:
            rows = await self.fetch_rows(_SELECT_SERVER, {"server": server_id})
            server = self._servers[server_id] = ServerCampaigns(
                campaigns={row.id: serialization.decode_campaign(row) for row in rows},
                bindings={row.channel_id: row.id for row in rows if row.channel_id},
            )
            self._evict_campaigns(server)  # they may have been cached before a change
        return server

    async def load_campaign(self, campaign_id: str) -> CachedCampaign:
        if (cached := self._campaigns.get(campaign_id)) is None:
            rows = await self.fetch_rows(_SELECT_CAMPAIGN, {"campaign": campaign_id})
            last_number = rows[0].last_number if rows else None
            try:
                index = DocumentIndex(
                    serialization.decode_document(*row[1:]) for row in rows if row.kind
                )
            except ValueError as error:
                raise StoreError(f"campaign {campaign_id} has a damaged document") from error
            cached = self._campaigns[campaign_id] = CachedCampaign(index, last_number or 0)
        return cached

    async def commit(self, cached: CachedCampaign, change_set: ChangeSet) -> None:
        """Commit `change_set` to the database, and then apply it to `cached`."""
        rows, changes = serialization.encode_change_set(change_set)
        try:
            await self.writer.commit(rows)
        except BaseException as error:
            self._campaigns.pop(change_set.campaign_id, None)  # the write may have committed
            # `purge` or `forget` may have changed the campaign's row.
            if isinstance(error, WriteConflictError):
                self._evict_server_by_campaign(change_set.campaign_id)
            raise
        cached.index.apply_changes(changes)
        cached.last_entry_number = change_set.entry.number
        self._campaigns[change_set.campaign_id] = cached

    async def fetch_rows(self, query: Query, parameters: Parameters | None = None) -> Sequence[Any]:
        """Run a short query without IN lists on the shared read connection."""
        return await self._reader.fetch_rows(query, parameters or {})

    async def fetch_rows_pooled(
        self, query: Query, parameters: Parameters | None = None
    ) -> Sequence[Any]:
        """Run a long query on a separate connection, so that it does not delay `fetch_rows`."""
        with translate_errors():
            async with self.engine.connect() as connection:
                return (await connection.execute(query, parameters)).all()

    async def write_and_evict(self, server_id: int, statements: Sequence[StatementBatch]) -> None:
        """Execute `statements` in one transaction, then evict the server from the cache."""
        try:
            await self.writer.execute_transaction(
                [*statements, *self.build_invalidation_statements()]
            )
        finally:
            self.evict_server(server_id)

    def build_invalidation_statements(self) -> list[StatementBatch]:
        """Return the statement that invalidates a running bot's caches, if `is_cli_process`."""
        if not self.is_cli_process:
            return []
        return [self._build_note_statement(INVALIDATION_NOTE, secrets.token_hex(8))]

    def evict_server(self, server_id: int) -> None:
        if server := self._servers.pop(server_id, None):
            self._evict_campaigns(server)

    def clear_caches(self) -> None:
        self._servers.clear()
        self._campaigns.clear()

    async def invalidate_caches(self) -> None:
        """Make every bot process clear its caches at its next `poll_invalidation`."""
        await self.set_note(INVALIDATION_NOTE, secrets.token_hex(8))

    async def poll_invalidation(self) -> bool:
        """Clear the caches and return True if a CLI process has written since the last call."""
        token = await self.find_note(INVALIDATION_NOTE)
        if has_changed := token != self._invalidation_token:
            self._invalidation_token = token
            self.clear_caches()
        return has_changed

    async def renew_shard_lock(self) -> None:
        """Reacquire a lost shard lock. Raise `ShardInUseError` if another process has taken it."""
        if self._shard_lock and not await self._shard_lock.is_held():
            try:
                await self._shard_lock.acquire()
            finally:
                self.clear_caches()  # another process may have written while it was not held

    async def find_note(self, key: str) -> str | None:
        rows = await self.fetch_rows(_SELECT_NOTE, {"key": key})
        return rows[0].value if rows else None

    async def set_note(self, key: str, value: str) -> None:
        await self.set_notes({key: value})

    async def set_notes(self, values: Mapping[str, str]) -> None:
        statements = [self._build_note_statement(key, value) for key, value in values.items()]
        await self.writer.execute_transaction([*statements, *self.build_invalidation_statements()])

    def _build_note_statement(self, key: str, value: str) -> StatementBatch:
        return self._upsert_note, [{"key": key, "value": value}]

    def _evict_campaigns(self, server: ServerCampaigns) -> None:
        for campaign_id in server.campaigns:
            self._campaigns.pop(campaign_id, None)

    def _evict_server_by_campaign(self, campaign_id: str) -> None:
        for server_id, server in list(self._servers.items()):
            if campaign_id in server.campaigns:
                self.evict_server(server_id)


def _require_creatable(backup_dir: Path | None, *, create: bool) -> None:
    if not create:
        raise MissingDatabaseError(
            "it does not exist, or the bot has never run on it. "
            "Run this command in the bot's working directory, or pass its --config"
        )
    if backup_dir:
        retention.require_no_backup_with_data(backup_dir)


def _get_cache_weight(cached: CachedCampaign) -> int:
    return min(CAMPAIGN_WEIGHT + len(cached.index), MAX_CACHED_DOCUMENTS)
