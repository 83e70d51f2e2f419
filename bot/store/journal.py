"""Query the journal. Each query scans a bounded index range, whatever the journal's length."""

from functools import cache

from sqlalchemy import and_, bindparam, select

from bot.store import serialization
from bot.store.executor import Parameters, Query
from bot.store.models import EntryStatus, JournalEntry, Visibility
from bot.store.schema import HAS_WRITES, journal, mentions
from bot.store.store import Store

UNDO_DEPTH = 500  # entries that changed a document; it bounds the cost of an undo

_DISPLAY_COLUMNS = [
    journal.c[name] for name in ("number", "user_id", "at", "status", "rolled", "facts")
]
_IN_CAMPAIGN = journal.c.campaign_id == bindparam("campaign")
_SELECT_ENTRY = select(journal).where(_IN_CAMPAIGN, journal.c.number == bindparam("entry"))
_SELECT_AFTER = select(journal).where(_IN_CAMPAIGN, journal.c.number > bindparam("after"))
_SELECT_CHANGES = (
    _SELECT_AFTER.where(HAS_WRITES).order_by(journal.c.number).limit(bindparam("size"))
)
_SELECT_LAST = _SELECT_AFTER.order_by(journal.c.number.desc()).limit(1)
_SELECT_LAST_UNDO = _SELECT_LAST.where(journal.c.status == EntryStatus.UNDO.value)
_SELECT_OLDEST_UNDOABLE = (
    select(journal.c.number)
    .where(_IN_CAMPAIGN, HAS_WRITES)
    .order_by(journal.c.number.desc())
    .offset(bindparam("skipped"))
    .limit(1)
)
_SELECT_BY_INTERACTION = select(journal.c.number).where(
    journal.c.interaction_id == bindparam("interaction")
)


async def find_entry(store: Store, campaign_id: str, number: int) -> JournalEntry | None:
    return await _fetch_entry(store, _SELECT_ENTRY, {"campaign": campaign_id, "entry": number})


async def list_changes_after(store: Store, campaign_id: str, number: int) -> list[JournalEntry]:
    """Return up to `UNDO_DEPTH` entries after `number` that changed a document, oldest first."""
    parameters = {"campaign": campaign_id, "after": number, "size": UNDO_DEPTH}
    rows = await store.fetch_rows(_SELECT_CHANGES, parameters)
    return [serialization.decode_entry(row) for row in rows]


async def get_oldest_undoable_number(store: Store, campaign_id: str) -> int:
    """Return the lowest entry number that can be undone."""
    parameters = {"campaign": campaign_id, "skipped": UNDO_DEPTH - 1}
    rows = await store.fetch_rows(_SELECT_OLDEST_UNDOABLE, parameters)
    return rows[0].number if rows else 1


async def find_last_active_entry(
    store: Store, campaign_id: str, next_number: int, user_id: int | None
) -> JournalEntry | None:
    """Return the latest active, undoable entry by `user_id`, or by anyone if it is None.

    An entry that changed no document is found only among the last `UNDO_DEPTH` entries.
    """
    parameters = {"campaign": campaign_id, "after": next_number - UNDO_DEPTH}
    parameters |= {} if user_id is None else {"user": user_id}
    query = _build_last_active_query(by_user=user_id is not None, changes_only=False)
    if entry := await _fetch_entry(store, query, parameters):
        return entry
    parameters["after"] = await get_oldest_undoable_number(store, campaign_id) - 1
    query = _build_last_active_query(by_user=user_id is not None, changes_only=True)
    return await _fetch_entry(store, query, parameters)


async def find_last_undo(store: Store, campaign_id: str, after: int) -> JournalEntry | None:
    """Return the latest undo after entry number `after` that has not been redone."""
    return await _fetch_entry(store, _SELECT_LAST_UNDO, {"campaign": campaign_id, "after": after})


async def _fetch_entry(store: Store, query: Query, parameters: Parameters) -> JournalEntry | None:
    rows = await store.fetch_rows(query, parameters)
    return serialization.decode_entry(rows[0]) if rows else None


@cache
def _build_last_active_query(*, by_user: bool, changes_only: bool) -> Query:
    query = _SELECT_LAST.where(journal.c.status == EntryStatus.ACTIVE.value)
    query = query.where(journal.c.user_id == bindparam("user")) if by_user else query
    return query.where(HAS_WRITES) if changes_only else query


async def has_interaction(store: Store, interaction_id: int) -> bool:
    return bool(await store.fetch_rows(_SELECT_BY_INTERACTION, {"interaction": interaction_id}))


async def list_entries(
    store: Store,
    campaign_id: str,
    *,
    before_number: int,
    limit: int,
    include_secrets: bool = False,
    subject_id: str | None = None,
) -> list[JournalEntry]:
    """Return up to `limit` entries before `before_number`, newest first, without undo data.

    Entries with only secret events are omitted unless `include_secrets` is true. The caller filters
    the secret events of the other entries.
    """
    parameters = {"campaign": campaign_id, "below": before_number, "size": limit}
    if subject_id is not None:
        parameters["subject"] = subject_id
    query = _build_page_query(include_secrets, by_subject=subject_id is not None)
    return [serialization.decode_entry(row) for row in await store.fetch_rows(query, parameters)]


@cache
def _build_page_query(include_secrets: bool, by_subject: bool) -> Query:
    visibility = journal.c.audience
    is_visible = (
        visibility != Visibility.HIDDEN.value
        if include_secrets
        else visibility == Visibility.PUBLIC.value
    )
    query = select(*_DISPLAY_COLUMNS).where(_IN_CAMPAIGN, is_visible).limit(bindparam("size"))
    number = journal.c.number
    if by_subject:
        is_same_entry = and_(
            mentions.c.campaign_id == journal.c.campaign_id, mentions.c.number == number
        )
        query = query.join(mentions, is_same_entry).where(
            mentions.c.subject_id == bindparam("subject")
        )
        number = mentions.c.number
    return query.where(number < bindparam("below")).order_by(number.desc())
