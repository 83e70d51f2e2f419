"""Convert campaigns, documents and journal entries to and from table rows."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Raw, json

from bot.store.errors import StoreError
from bot.store.models import Campaign, ChangeSet, EntryStatus, JournalEntry
from rules.characters import Character
from rules.document_index import Changes, DocumentKey
from rules.documents import Document
from rules.events import Event
from rules.games import DOCUMENT_TYPES, GAMES
from rules.names import fold_name

type RowValues = dict[str, Any]

decode_events = json.Decoder(tuple[Event, ...]).decode
_decode_before_images = json.Decoder(list[tuple[str, int, str, Raw]]).decode


class ChangeSetRows(NamedTuple):
    """The parameter rows of one change set, for each statement of `BatchWriter`."""

    entries: list[RowValues]
    mentions: list[RowValues]
    upserted_documents: list[RowValues]
    deleted_documents: list[RowValues]
    removed_characters: list[RowValues]
    status_updates: list[RowValues]


def encode_change_set(change_set: ChangeSet) -> tuple[ChangeSetRows, Changes]:
    """Return the rows, and the changes decoded from them. Raise if any value fails to decode."""
    campaign_id = change_set.campaign_id
    entry_row = encode_entry(campaign_id, change_set.entry)
    decode_events(entry_row["facts"])  # raises if an event is invalid
    upserted, deleted, removed, changes = [], [], [], dict(change_set.changes)
    for (kind, id_), document in change_set.changes.items():
        if document is None:
            deleted.append({"campaign": campaign_id, "document_kind": kind.KIND, "document": id_})
            if isinstance(old := change_set.entry.before.get((kind, id_)), Character):
                removed.append(build_removed_row(campaign_id, id_, old.erased_with))
        else:
            upserted.append(row := encode_document(campaign_id, document))
            changes[kind, id_] = json.decode(row["body"], type=kind)
    status_updates = [
        {"campaign": campaign_id, "entry": number, "new_status": status.value}
        for number, status in change_set.new_statuses.items()
    ]
    mention_rows = build_mention_rows(campaign_id, change_set.entry)
    rows = ChangeSetRows([entry_row], mention_rows, upserted, deleted, removed, status_updates)
    return rows, changes


def build_removed_row(campaign_id: str, character_id: str, user_id: int | None) -> RowValues:
    return {"campaign_id": campaign_id, "id": character_id, "user_id": user_id}


def get_document_class(name: str, version: int) -> type[Document]:
    kind = DOCUMENT_TYPES.get(name)
    if kind is None or version != kind.VERSION:
        raise StoreError(f"this release cannot read version {version} of a stored {name}")
    return kind


def encode_campaign(campaign: Campaign) -> RowValues:
    return {
        "id": campaign.id,
        "server_id": campaign.server_id,
        "name": campaign.name,
        "folded_name": fold_name(campaign.name),
        "game": campaign.game.key,
        "is_default": campaign.is_default,
        "gm_user_id": campaign.gm_user_id,
        "gm_role_id": campaign.gm_role_id,
    }


def decode_campaign(row: Any) -> Campaign:
    return Campaign(
        row.id,
        row.server_id,
        row.name,
        GAMES[row.game],
        row.is_default,
        row.gm_user_id,
        row.gm_role_id,
    )


def encode_document(campaign_id: str, document: Document) -> RowValues:
    return {
        "campaign_id": campaign_id,
        "kind": document.KIND,
        "id": document.id,
        "version": document.VERSION,
        "user_id": document.user_id,
        "body": json.encode(document).decode(),
    }


def decode_document(kind: str, version: int, body: str) -> Document:
    return json.decode(body, type=get_document_class(kind, version))


def encode_entry(campaign_id: str, entry: JournalEntry) -> RowValues:
    return {
        "campaign_id": campaign_id,
        "number": entry.number,
        "interaction_id": entry.interaction_id,
        "user_id": entry.user_id,
        "at": entry.created_at,
        "status": entry.status.value,
        "audience": entry.visibility.value,
        "rolled": entry.rolled,
        "facts": json.encode(entry.events).decode(),
        "reads": "\n".join(entry.reads),
        "writes": "\n".join(entry.writes),
        "before": encode_before_images(entry.before),
        "reverses": entry.reverses,
        "overrules": " ".join(map(str, entry.overrules)),
    }


def build_mention_rows(campaign_id: str, entry: JournalEntry) -> list[RowValues]:
    return [
        {"campaign_id": campaign_id, "subject_id": subject_id, "number": entry.number}
        for subject_id in entry.subject_ids
    ]


def decode_entry(row: Any) -> JournalEntry:
    """Decode `row`. The undo data is empty if the query did not select it."""
    return JournalEntry(
        number=row.number,
        user_id=row.user_id,
        created_at=row.at,
        status=EntryStatus(row.status),
        events=decode_events(row.facts),
        rolled=row.rolled,
        interaction_id=getattr(row, "interaction_id", None),
        reads=frozenset(getattr(row, "reads", "").splitlines()),
        writes=frozenset(getattr(row, "writes", "").splitlines()),
        before=_BeforeImages(getattr(row, "before", "[]")),
        reverses=getattr(row, "reverses", None),
        overrules=tuple(map(int, getattr(row, "overrules", "").split())),
    )


def encode_before_images(images: Changes) -> str:
    rows = [(kind.KIND, kind.VERSION, id_, body) for (kind, id_), body in images.items()]
    return json.encode(rows).decode()


class _BeforeImages(Mapping[DocumentKey, Document | None]):
    """An entry's before-images, decoded lazily, since an undo needs none of a later entry's."""

    def __init__(self, text: str) -> None:
        self._bodies = {
            (get_document_class(name, version), id_): body
            for name, version, id_, body in _decode_before_images(text)
        }

    def __getitem__(self, key: DocumentKey) -> Document | None:
        image: Document | None = json.decode(self._bodies[key], type=key[0] | None)
        return image

    def __iter__(self) -> Iterator[DocumentKey]:
        return iter(self._bodies)

    def __len__(self) -> int:
        return len(self._bodies)
