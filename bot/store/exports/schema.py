"""The export format, as docs/exports.md describes it. Every later release must read it."""

from typing import Annotated, Any

from msgspec import Meta, field

from bot.store.sizes import MB
from rules.characters import Character
from rules.documents import Document, Draft, PendingChoice
from rules.events import Event
from rules.game import Game
from rules.games import list_document_types
from rules.types import FrozenStruct, StoredStruct

FORMAT = "street-level-campaign"
VERSION = 2

MAX_RECORD_LENGTH = 1_000_000  # characters in one document or journal entry
MAX_SUBJECT_COUNT = 5_000  # documents that one journal entry is about, repeats included
OWNERSHIP_KEYS = {"owner", "seated", "author"}
"""The stored keys that link a character to users. Exports omit them and imports ignore them."""
SECRET_ACCESS_KEYS = {"is_unrestricted"}
"""The field that opens a document's secrets to members. An imported document is restricted."""


class ImportLimits(FrozenStruct):
    max_file_bytes: float = 10 * MB
    """Discord's default upload limit."""
    max_json_bytes: float = 100 * MB
    """The size after decompression."""
    max_entry_count: float = 250_000


IMPORT_LIMITS = ImportLimits()


class ExportHeader(StoredStruct):
    """The top-level object of a file, with its two arrays empty."""

    format: str
    version: int
    game: str
    name: str
    documents: list[Any]
    journal: list[Any]


class ExportedDocument(StoredStruct):
    kind: str
    version: int
    body: dict[str, Any]


class ExportedEntry(StoredStruct, omit_defaults=True):
    """A journal entry without its user id and undo data."""

    number: Annotated[int, Meta(ge=1, le=10**9)]  # leaves headroom in a 32-bit column
    created_at: Annotated[int, Meta(ge=0, le=10**11)] = field(name="at")
    rolled: bool = False
    undone: bool = False
    overruled: bool = False
    events: Annotated[tuple[Event, ...], Meta(min_length=1, max_length=2_500)] = field(name="facts")


def strip_access_keys(kind: type[Document], body: dict[str, Any]) -> dict[str, Any]:
    access_keys = OWNERSHIP_KEYS if issubclass(kind, Character) else SECRET_ACCESS_KEYS
    return {key: member for key, member in body.items() if key not in access_keys}


def get_exportable_kinds(game: Game) -> dict[str, type[Document]]:
    """Map `KIND` to class for the document types that an export includes."""
    kinds = list_document_types(game)
    return {kind.KIND: kind for kind in kinds if not issubclass(kind, PendingChoice | Draft)}
