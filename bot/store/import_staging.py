"""Write an import's rows in batches to a campaign that has no server yet.

One transaction over a long journal would block every server's writes. Instead, a final small
transaction assigns the campaign to its server, so the import is still atomic.
"""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Table, bindparam

from bot.store.campaigns import build_binding_statements, delete_orphaned_campaigns
from bot.store.errors import StoreError
from bot.store.executor import StatementBatch
from bot.store.models import Campaign
from bot.store.quota import StorageUsage, measure_row
from bot.store.schema import campaigns, metadata
from bot.store.serialization import RowValues, encode_campaign
from bot.store.store import Store
from bot.store.throttle import BATCH_SIZE

IMPORT_TIMEOUT_SECONDS = 3_600  # after this, an unfinished import may be deleted
TIMEOUT_MARGIN_SECONDS = 300  # allows for lock waits and for clock skew between hosts
MAX_BATCH_TEXT_LENGTH = 200_000  # characters

_INSERTS = {table: table.insert() for table in metadata.sorted_tables}
_UPDATE_CAMPAIGN = campaigns.update().where(campaigns.c.id == bindparam("campaign"))
_MARK_EXPIRED = _UPDATE_CAMPAIGN.where(campaigns.c.server_id.is_(None)).values(limbo_until=0)


class StagedImport:
    """A buffer that writes an imported campaign's rows in batches."""

    def __init__(self, store: Store, campaign: Campaign, usage: StorageUsage | None) -> None:
        self._store = store
        self._usage = usage
        self._import_bytes = 0
        self._expires_at = int(time.time()) + IMPORT_TIMEOUT_SECONDS
        campaign_row = encode_campaign(campaign)
        campaign_row |= {"server_id": None, "limbo_until": self._expires_at}
        self._pending_rows: dict[Table, list[RowValues]] = {campaigns: [campaign_row]}
        self._row_count = self._text_length = 0

    async def add_rows(self, table: Table, rows: Sequence[RowValues]) -> None:
        for row in rows:
            self._import_bytes += measure_row(row)
            if self._usage and not self._usage.has_capacity(self._import_bytes):
                continue  # only measure, so that `publish_campaign` reports the total
            self._pending_rows.setdefault(table, []).append(row)
            self._row_count += 1
            self._text_length += len(row.get("body") or row.get("facts") or "")
            if self._row_count >= BATCH_SIZE or self._text_length >= MAX_BATCH_TEXT_LENGTH:
                await self.flush()

    async def flush(self) -> None:
        await self._store.writer.execute_transaction(self._drain_statements())

    async def publish_campaign(self, campaign: Campaign, channel_id: int | None) -> None:
        """Assign `campaign` to its server in one transaction. The caller holds the server lock."""
        if self._usage:
            self._usage.require_capacity(self._import_bytes)
        if time.time() > self._expires_at - TIMEOUT_MARGIN_SECONDS:
            raise StoreError("the import exceeded its 55-minute timeout, and was aborted")
        row = encode_campaign(campaign) | {"campaign": campaign.id, "limbo_until": None}
        statements = [*self._drain_statements(), (_UPDATE_CAMPAIGN, [row])]
        statements += build_binding_statements(campaign, channel_id)
        await self._store.write_and_evict(campaign.server_id, statements)

    def _drain_statements(self) -> list[StatementBatch]:
        pending, self._pending_rows = self._pending_rows, {}
        self._row_count = self._text_length = 0
        return [(_INSERTS[table], rows) for table, rows in pending.items()]


@asynccontextmanager
async def stage_import(
    store: Store, campaign: Campaign, usage: StorageUsage | None = None
) -> AsyncIterator[StagedImport]:
    """Yield a `StagedImport` for `campaign`, and delete its rows if the block raises.

    If `usage` is given, an import past its quota stops writing rows and cannot be published.
    """
    await delete_orphaned_campaigns(store)
    try:
        yield StagedImport(store, campaign, usage)
    except Exception:
        with suppress(StoreError):  # a later `delete_orphaned_campaigns` deletes the rows
            await store.writer.execute_transaction([(_MARK_EXPIRED, [{"campaign": campaign.id}])])
            await delete_orphaned_campaigns(store)
        raise
