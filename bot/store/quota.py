"""Measure stored data, and enforce each server's storage quota on imports."""

from sqlalchemy import LargeBinary, Table, Text, bindparam, cast, func, select

from bot.store.executor import Parameters, Query
from bot.store.schema import campaigns, documents, journal, mentions
from bot.store.sizes import format_size
from bot.store.store import Store
from rules.errors import ActionError
from rules.types import FrozenStruct

ROW_OVERHEAD_BYTES = 32  # an estimate of a row's header, integer columns and index entries


class StorageUsage(FrozenStruct):
    used_bytes: int
    quota_bytes: float

    def has_capacity(self, import_bytes: int) -> bool:
        return self.used_bytes + import_bytes <= self.quota_bytes

    def require_capacity(self, import_bytes: int) -> None:
        if not self.has_capacity(import_bytes):
            raise ActionError(
                f"That import needs {format_size(import_bytes)}, and this server already uses "
                f"{format_size(self.used_bytes)} of its {format_size(self.quota_bytes)} "
                "storage quota. Nothing was imported. Free space with /campaign delete, or ask the "
                "bot's host to raise server_storage_mb or to run street-level import --any-size."
            )


async def measure_usage(store: Store, server_id: int) -> StorageUsage:
    """Sum the sizes of a server's rows. This scans its journals, so call it only in a long job."""
    used_bytes = 0
    for table in (documents, journal, mentions):
        query = _build_size_query(table, store.engine.dialect.name)
        ((table_bytes,),) = await store.fetch_rows_pooled(query, {"server": server_id})
        used_bytes += table_bytes or 0
    return StorageUsage(used_bytes, store.storage_quota)


def measure_row(row: Parameters) -> int:
    """Return the bytes that `measure_usage` counts for `row` once it is stored."""
    return ROW_OVERHEAD_BYTES + sum(len(v.encode()) for v in row.values() if isinstance(v, str))


def _build_size_query(table: Table, dialect_name: str) -> Query:
    byte_counts = (
        # SQLite has octet_length only from version 3.43.
        func.length(cast(column, LargeBinary))
        if dialect_name == "sqlite"
        else func.octet_length(column)
        for column in table.columns
        if isinstance(column.type, Text)
    )
    row_bytes = sum((func.coalesce(count, 0) for count in byte_counts), ROW_OVERHEAD_BYTES)
    campaign_ids = select(campaigns.c.id).where(campaigns.c.server_id == bindparam("server"))
    return select(func.sum(row_bytes)).where(table.c.campaign_id.in_(campaign_ids))
