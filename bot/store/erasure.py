"""Erase one user from a campaign: from its documents, its before-images and its journal.

Every before-image gets the same treatment as the stored documents. An undo therefore restores what
the erasure would have left at that time, so entries stay undoable and none restores the user.
"""

import re
import time
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import bindparam, null, select

from bot.store import serialization
from bot.store.executor import StatementBatch
from bot.store.journal import get_oldest_undoable_number, list_changes_after
from bot.store.models import Campaign, ChangeSet, EntryStatus, JournalEntry, Visibility
from bot.store.schema import campaigns, journal, mentions, removed_characters
from bot.store.store import Store
from bot.store.throttle import BATCH_SIZE, Throttle
from rules.characters import Character
from rules.document_index import Changes
from rules.documents import Document, Draft, NamedDocument, PendingChoice
from rules.events import Event
from rules.formatting import format_list
from rules.types import FrozenStruct, replace

# Keeps an emptied write set non-empty, so that no older entry becomes undoable again.
_ERASED_WRITES = frozenset({"erased"})
# What precedes the id, name or tag value in a key of a read or write set.
_KEY_PREFIX = re.compile(r"^\w+(?:[/@]|#\w+:)")

_IN_CAMPAIGN = journal.c.campaign_id == bindparam("campaign")
_REWRITE_ENTRY = journal.update().where(_IN_CAMPAIGN, journal.c.number == bindparam("entry"))
_DELETE_MENTION = mentions.delete().where(
    mentions.c.campaign_id == bindparam("campaign"),
    mentions.c.subject_id == bindparam("subject"),
    mentions.c.number == bindparam("entry"),
)
_SELECT_BATCH = (
    select(journal)
    .where(
        _IN_CAMPAIGN, journal.c.number > bindparam("after"), journal.c.number <= bindparam("last")
    )
    .order_by(journal.c.number)
    .limit(BATCH_SIZE)
)
_CLEAR_GM = (
    campaigns.update()
    .where(campaigns.c.id == bindparam("campaign"), campaigns.c.gm_user_id == bindparam("user"))
    .values(gm_user_id=null())
)
_REMOVED_BY_USER = (
    removed_characters.c.campaign_id == bindparam("campaign"),
    removed_characters.c.user_id == bindparam("user"),
)
SELECT_REMOVED = select(removed_characters.c.id).where(*_REMOVED_BY_USER)
_DELETE_REMOVED = removed_characters.delete().where(*_REMOVED_BY_USER)


class Erasure(FrozenStruct):
    """The user and the characters to erase from one campaign."""

    campaign_id: str
    user_id: int
    character_ids: frozenset[str]
    character_names: frozenset[str]
    """The folded names of those of the characters that have not been removed."""
    last_number: int
    """The journal's last entry when the erasure began."""

    def is_in_text(self, text: str) -> bool:
        return str(self.user_id) in text or any(id_ in text for id_ in self.character_ids)

    def erase_document(self, document: Document | None) -> Document | None:
        """Return what remains of `document`, or None if it is deleted."""
        if isinstance(document, Character):
            if document.id in self.character_ids:
                return None
            if document.owner == self.user_id:
                document = replace(document, owner=None, is_active=False)
            return replace(document, author=None) if document.author == self.user_id else document
        if isinstance(document, PendingChoice | Draft):  # it cannot be completed without them
            body = json.encode(document).decode()
            if str(self.user_id) in body or any(f'"{id_}"' in body for id_ in self.character_ids):
                return None
        if document and document.is_erased_with(self.character_ids, self.character_names):
            return None
        return document

    def erase_events(self, entry: JournalEntry) -> JournalEntry:
        """Return `entry` without the user's id, and with no event by or about them."""
        if entry.user_id == self.user_id:
            return replace(entry, user_id=None, interaction_id=None, events=())
        events = (
            event
            for event in entry.events
            if str(self.user_id) not in event.text
            and self.character_ids.isdisjoint(event.subject_ids)
        )
        return replace(entry, events=tuple(events))

    def erase_undoable_entry(self, entry: JournalEntry, erased_names: set[str]) -> JournalEntry:
        """Return `entry` without the user, still undoable if it changed anything that remains."""
        erased_values = self.character_ids | erased_names

        def filter_keys(keys: frozenset[str]) -> frozenset[str]:
            return frozenset(
                key
                for key in keys
                if str(self.user_id) not in key
                and _KEY_PREFIX.sub("", key, count=1) not in erased_values
            )

        before = {
            (kind, id_): self.erase_document(image)
            for (kind, id_), image in entry.before.items()
            if id_ not in self.character_ids
        }
        erased = self.erase_events(entry)
        if not before:
            return replace(_finalize_entry(erased), writes=_ERASED_WRITES)
        return replace(
            erased,
            events=erased.events or _describe_changes(entry, before),
            before=before,
            reads=filter_keys(entry.reads),
            writes=filter_keys(entry.writes) or _ERASED_WRITES,
        )


async def erase_current_state(store: Store, campaign: Campaign, user_id: int) -> Erasure:
    """Erase the user from the documents and from every undoable entry, in one transaction.

    The caller holds the server's lock, and calls `erase_history` after releasing it. The erased
    characters stay in `removed_characters` until then, so another attempt can finish the erasure.
    """
    cached, key = await store.load_campaign(campaign.id), {"campaign": campaign.id, "user": user_id}
    documents = cached.index.list_documents()
    characters = {d.id: d for d in documents if isinstance(d, Character)}
    removed_rows = await store.fetch_rows(SELECT_REMOVED, key)
    character_ids = {row.id for row in removed_rows} - characters.keys()
    character_ids |= {id_ for id_, c in characters.items() if c.erased_with == user_id}
    names = frozenset(c.folded_name for id_, c in characters.items() if id_ in character_ids)
    erasure = Erasure(
        campaign.id, user_id, frozenset(character_ids), names, cached.last_entry_number
    )

    oldest_undoable = await get_oldest_undoable_number(store, campaign.id)
    entries, throttle = [], Throttle()
    for entry in await list_changes_after(store, campaign.id, oldest_undoable - 1):
        entries.append(replace(entry, before=dict(entry.before)))
        await throttle.yield_control()
    images = (image for entry in entries for image in entry.before.values())
    erased_names = _find_erased_names(erasure, (*documents, *images))
    edits = []
    for entry in entries:
        edits.append((entry, erasure.erase_undoable_entry(entry, erased_names)))
        await throttle.yield_control()

    erased_pairs = [(document, erasure.erase_document(document)) for document in documents]
    changes = {(type(old), old.id): new for old, new in erased_pairs if new != old}
    # A running bot that has cached the campaign fails its next write on this entry's number.
    fence = JournalEntry(
        cached.last_entry_number + 1, None, int(time.time()), EntryStatus.FINAL, ()
    )
    change_set_rows, _ = serialization.encode_change_set(ChangeSet(campaign.id, fence, changes))
    change_set_rows.removed_characters.extend(
        serialization.build_removed_row(campaign.id, id_, user_id) for id_ in character_ids
    )
    statements = [
        *store.writer.build_statements([change_set_rows]),
        *_build_rewrite_statements(campaign.id, edits),
        (_CLEAR_GM, [key]),
    ]
    await store.write_and_evict(campaign.server_id, statements)
    return erasure


async def erase_history(store: Store, erasure: Erasure) -> None:
    """Erase the user from the entries that are not undoable. It needs no lock."""
    bounds = {"campaign": erasure.campaign_id, "after": 0, "last": erasure.last_number}
    throttle = Throttle()
    oldest_undoable = await get_oldest_undoable_number(store, erasure.campaign_id)
    while batch := await store.fetch_rows(_SELECT_BATCH, bounds):
        bounds["after"], edits = batch[-1].number, []
        for row in batch:
            if not (row.writes and row.number >= oldest_undoable) and _is_in_row(erasure, row):
                entry = serialization.decode_entry(row)
                edits.append((entry, _finalize_entry(erasure.erase_events(entry))))
            await throttle.yield_control()
        if edits:
            statements = _build_rewrite_statements(erasure.campaign_id, edits)
            await store.writer.execute_transaction(statements)
    key = {"campaign": erasure.campaign_id, "user": erasure.user_id}
    await store.writer.execute_transaction([(_DELETE_REMOVED, [key])])


def _is_in_row(erasure: Erasure, row: Any) -> bool:
    return erasure.is_in_text(f"{row.user_id} {row.facts} {row.reads} {row.writes} {row.before}")


def _find_erased_names(erasure: Erasure, documents: Iterable[Document | None]) -> set[str]:
    """Return the folded names that only erased characters have had."""
    named = [document for document in documents if isinstance(document, NamedDocument)]
    erased_names = {d.folded_name for d in named if d.id in erasure.character_ids}
    return erased_names - {d.folded_name for d in named if d.id not in erasure.character_ids}


def _finalize_entry(entry: JournalEntry) -> JournalEntry:
    """Return `entry` without the data that undo and redo need."""
    keeps_status = entry.events and entry.is_void
    return JournalEntry(
        number=entry.number,
        user_id=entry.user_id,
        created_at=entry.created_at if entry.events else 0,
        status=entry.status if keeps_status else EntryStatus.FINAL,
        events=entry.events,
        rolled=entry.rolled and bool(entry.events),
        interaction_id=entry.interaction_id,
    )


def _describe_changes(entry: JournalEntry, before: Changes) -> tuple[Event, ...]:
    """Return the event that replaces all the erased events of an undoable entry."""
    nouns = format_list(sorted({kind.NOUN for kind, _ in before}))
    text = f"An erased action changed: {nouns}."
    return (Event(text=text, is_secret=entry.visibility is Visibility.GM),)


def _build_rewrite_statements(
    campaign_id: str, edits: Sequence[tuple[JournalEntry, JournalEntry]]
) -> list[StatementBatch]:
    """Return the statements that replace each old entry in `edits` with its new one."""
    entry_rows, mention_keys = [], []
    for old, new in edits:
        if new != old:
            key = {"campaign": campaign_id, "entry": old.number}
            entry_rows.append(key | serialization.encode_entry(campaign_id, new))
            mention_keys += [key | {"subject": id_} for id_ in old.subject_ids - new.subject_ids]
    return [(_REWRITE_ENTRY, entry_rows), (_DELETE_MENTION, mention_keys)]
