"""Write a campaign export from one database snapshot."""

import gzip
import io
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from msgspec import json, to_builtins
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import serialization
from bot.store.errors import translate_errors
from bot.store.executor import Query
from bot.store.exports import schema
from bot.store.models import Campaign, EntryStatus, Visibility
from bot.store.schema import campaigns, documents, journal
from bot.store.store import LAST_ENTRY_NUMBER, Store
from bot.store.throttle import BATCH_SIZE, Throttle
from rules.errors import ActionError
from rules.types import FrozenStruct

_SELECT_LAST_NUMBER = select(LAST_ENTRY_NUMBER).where(
    campaigns.c.id == bindparam("campaign"), campaigns.c.server_id.is_not(None)
)


class CampaignExport(FrozenStruct):
    campaign: Campaign
    compressed_json: bytes
    json_size: int
    """The uncompressed size in bytes."""
    entry_count: int
    last_exported_number: int
    """The journal's last number at the time. Any later action makes this export stale."""

    @property
    def is_importable(self) -> bool:
        limits = schema.IMPORT_LIMITS
        return (
            len(self.compressed_json) <= limits.max_file_bytes
            and self.json_size <= limits.max_json_bytes
            and self.entry_count <= limits.max_entry_count
        )

    def decompress_json(self) -> bytes:
        return gzip.decompress(self.compressed_json)


async def export_campaign(store: Store, campaign: Campaign) -> CampaignExport:
    """Export `campaign` from a snapshot, which needs no lock and excludes concurrent writes."""
    header = {
        "format": schema.FORMAT,
        "version": schema.VERSION,
        "game": campaign.game.key,
        "name": campaign.name,
    }
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=6, mtime=0) as file:
        async with _open_snapshot(store) as connection:
            result = await connection.execute(_SELECT_LAST_NUMBER, {"campaign": campaign.id})
            last_number = _get_last_number(campaign, result.all())
            file.write(json.format(json.encode(header)).removesuffix(b"\n}"))
            query = _build_documents_query(campaign)
            await _write_array(file, "documents", connection, query, _encode_document)
            query = _build_journal_query(campaign)
            entry_count = await _write_array(file, "journal", connection, query, _encode_entry)
        file.write(b"\n}\n")
        size = file.tell()
    return CampaignExport(campaign, buffer.getvalue(), size, entry_count, last_number)


async def is_export_current(store: Store, campaign: Campaign, last_number: int) -> bool:
    """Return whether `last_number` is still the last journal entry of `campaign`."""
    rows = await store.fetch_rows(_SELECT_LAST_NUMBER, {"campaign": campaign.id})
    return _get_last_number(campaign, rows) == last_number


@asynccontextmanager
async def _open_snapshot(store: Store) -> AsyncIterator[AsyncConnection]:
    with translate_errors():
        async with store.engine.connect() as connection:
            if connection.dialect.name == "sqlite":
                await connection.exec_driver_sql("BEGIN")  # the driver sends no BEGIN for reads
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection


def _get_last_number(campaign: Campaign, rows: Sequence[Any]) -> int:
    if not rows:
        raise ActionError(f"{campaign.name} has just been deleted. See /campaign list.")
    return rows[0].last_number or 0


async def _write_array(
    file: gzip.GzipFile,
    key: str,
    connection: AsyncConnection,
    query: Query,
    encode_row: Callable[[Any], bytes],
) -> int:
    """Write the rows of `query` as a JSON array, one per line, and return the row count."""
    row_count, throttle = 0, Throttle()
    file.write(f',\n  "{key}": ['.encode())
    async with connection.stream(query) as result:
        async for batch in result.partitions(BATCH_SIZE):
            for row in batch:
                file.write((b",\n    " if row_count else b"\n    ") + encode_row(row))
                row_count += 1
                await throttle.yield_control()
    file.write(b"\n  ]")
    return row_count


def _build_documents_query(campaign: Campaign) -> Query:
    kinds = list(schema.get_exportable_kinds(campaign.game))
    return (
        select(documents.c.kind, documents.c.version, documents.c.body)
        .where(documents.c.campaign_id == campaign.id, documents.c.kind.in_(kinds))
        .order_by(documents.c.kind, documents.c.id)
    )


def _build_journal_query(campaign: Campaign) -> Query:
    return (
        select(*journal.c["number", "at", "rolled", "status", "facts"])
        .where(journal.c.campaign_id == campaign.id, journal.c.audience != Visibility.HIDDEN.value)
        .order_by(journal.c.number)
    )


def _encode_document(row: Any) -> bytes:
    document = serialization.decode_document(row.kind, row.version, row.body)
    body = schema.strip_access_keys(type(document), to_builtins(document))
    return json.encode(
        schema.ExportedDocument(kind=document.KIND, version=document.VERSION, body=body)
    )


def _encode_entry(row: Any) -> bytes:
    entry = schema.ExportedEntry(
        number=row.number,
        created_at=row.at,
        rolled=row.rolled,
        undone=row.status == EntryStatus.UNDONE,
        overruled=row.status == EntryStatus.OVERRULED,
        events=serialization.decode_events(row.facts),
    )
    return json.encode(entry)
