"""Synchronize the erasure records in the `notes` table with those in the erasure directories."""

import asyncio
import re
import time
from collections.abc import Sequence

from sqlalchemy import select

from bot.store import erasure_records
from bot.store.erasure_records import NOTE_PREFIX, ErasureRecord
from bot.store.errors import translate_errors
from bot.store.models import Campaign
from bot.store.schema import documents, journal, notes, removed_characters
from bot.store.store import Store

SCAN_BATCH_SIZE = 1_000  # rows
SNOWFLAKE = re.compile(r"[0-9]{15,}")


async def record_erasure(store: Store, user_id: int, server_id: int | None) -> None:
    """Record a finished erasure, and return once it is synced. No `server_id` means all servers."""
    in_scope = await _list_applied(store, erasure_records.format_scope(server_id))
    record = erasure_records.create_record(user_id, server_id, time.time_ns(), in_scope)
    await mark_applied(store, [record])
    await asyncio.to_thread(erasure_records.write_records, store.erasure_directories, [record])


async def mark_applied(store: Store, records: Sequence[ErasureRecord]) -> None:
    await store.set_notes({NOTE_PREFIX + record.name: record.encode_json() for record in records})


async def list_pending(store: Store) -> list[ErasureRecord]:
    """Return the recorded erasures that the database predates."""
    applied = await _list_applied(store)
    directories = store.erasure_directories
    return await asyncio.to_thread(erasure_records.find_newer_records, directories, applied)


async def replicate_records(store: Store) -> None:
    """Write the records that the directories lack, such as those made on another machine."""
    applied = await _list_applied(store)
    await asyncio.to_thread(erasure_records.write_records, store.erasure_directories, applied)


async def list_candidate_user_ids(store: Store, campaign: Campaign) -> set[int]:
    """Return every snowflake stored in `campaign`: a digest can only be tested against an id."""
    user_ids = {campaign.gm_user_id} if campaign.gm_user_id else set()
    with translate_errors():
        async with store.engine.connect() as connection:
            for table in (documents, journal, removed_characters):
                columns = (column for column in table.c if column is not journal.c.interaction_id)
                query = select(*columns).where(table.c.campaign_id == campaign.id)
                async with connection.stream(query) as result:
                    async for batch in result.partitions(SCAN_BATCH_SIZE):
                        content = " ".join(str(value) for row in batch for value in row)
                        user_ids.update(int(n) for n in SNOWFLAKE.findall(content) if len(n) < 20)
    return user_ids


async def _list_applied(store: Store, scope: str = "") -> list[ErasureRecord]:
    query = select(notes.c.value).where(notes.c.key.startswith(NOTE_PREFIX + scope))
    return [
        erasure_records.decode_record(value) for (value,) in await store.fetch_rows_pooled(query)
    ]
