"""Parse and validate an export, which is untrusted input."""

import gzip
import io
import re
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import ValidationError, convert

from bot.store import serialization
from bot.store.exports import schema
from bot.store.exports.json_stream import (
    NOT_AN_EXPORT_MESSAGE,
    TOO_DEEP_MESSAGE,
    TRUNCATED_MESSAGE,
    JsonItem,
    build_duplicate_key_error,
    iter_json_items,
)
from bot.store.exports.schema import IMPORT_LIMITS, ImportLimits
from bot.store.import_staging import StagedImport
from bot.store.models import EntryStatus, JournalEntry
from bot.store.schema import documents, journal, mentions
from bot.store.sizes import MB
from bot.store.throttle import Throttle
from migrations.event_conversion import convert_events
from rules.document_index import DocumentIndex
from rules.documents import Document, NamedDocument, SingletonDocument
from rules.errors import ActionError
from rules.formatting import format_list
from rules.game import Game
from rules.games import GAMES
from rules.names import clean_name
from rules.state import StateReader
from rules.types import FrozenStruct, parse_validation_error

_NEWER_RELEASE_MESSAGE = "was written by a newer release. Ask the bot's host to upgrade."
_CORRUPT_GZIP_MESSAGE = "That gzip file is damaged. Download or export it again."

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_CHUNK_BYTES = 1_024  # decompresses to at most 1 MB
_MAX_MEMBER_COUNT = 20  # leaves room to read the version of a newer format
_INVALID_CHARACTERS = re.compile(r"[\x00\ud800-\udfff]")


class ParsedExport(FrozenStruct):
    """An export with validated documents. `iter_journal` validates the journal lazily."""

    game: Game
    name: str
    index: DocumentIndex
    entry_count: int
    content: bytes
    format_version: int

    async def iter_journal(self) -> AsyncIterator[JournalEntry]:
        previous_number = 0
        async for item in _iter_items(self.content):
            if item.key == "journal" and item.position:
                with _prefix_errors(f"Journal entry {item.position:,} of that file"):
                    entry = _parse_entry(item, previous_number, self.format_version)
                previous_number = entry.number
                yield entry

    async def stage_rows(self, staging: StagedImport, campaign_id: str) -> None:
        throttle = Throttle()
        for document in self.index.list_documents():
            await staging.add_rows(
                documents, [serialization.encode_document(campaign_id, document)]
            )
            await throttle.yield_control()
        async for entry in self.iter_journal():
            await staging.add_rows(journal, [serialization.encode_entry(campaign_id, entry)])
            await staging.add_rows(mentions, serialization.build_mention_rows(campaign_id, entry))


def require_file_size(size: int, limits: ImportLimits = IMPORT_LIMITS) -> None:
    if size > limits.max_file_bytes:
        raise ActionError(
            f"An import holds {limits.max_file_bytes / MB:.0f} MB, and that file is larger. "
            "Gzip it, or have the bot's host run street-level import --any-size."
        )


async def parse_export(content: bytes, limits: ImportLimits = IMPORT_LIMITS) -> ParsedExport:
    """Run the cheapest validations over the whole file first, so that errors surface early."""
    require_file_size(len(content), limits)
    if content.startswith(_GZIP_MAGIC):
        await _validate_gzip(content, limits)
    header, entry_count = await _parse_header(content, limits)
    if (game := GAMES.get(header.game)) is None:
        known_games = format_list(GAMES, "or")
        raise ActionError(
            f"That file's game is {header.game[:20]!a}, and this release plays {known_games}."
        )
    with _prefix_errors("The name in that file"):
        name = clean_name(header.name)
    index = await _parse_documents(content, game)
    with _prefix_errors("The campaign in that file"):
        game.validate_state(StateReader(index))
    return ParsedExport(game, name, index, entry_count, content, header.version)


async def _validate_gzip(content: bytes, limits: ImportLimits) -> None:
    """Require one complete gzip stream within `limits`, without keeping its output."""
    decompressor, throttle, size = zlib.decompressobj(zlib.MAX_WBITS | 16), Throttle(), 0
    for start in range(0, len(content), _GZIP_CHUNK_BYTES):
        try:
            size += len(decompressor.decompress(content[start : start + _GZIP_CHUNK_BYTES]))
        except zlib.error:
            raise ActionError(_CORRUPT_GZIP_MESSAGE) from None
        # `gzip` would read a very long header or further streams without yielding.
        if decompressor.unused_data or start > 2 * size + _GZIP_CHUNK_BYTES:
            raise ActionError(_CORRUPT_GZIP_MESSAGE)
        if size > limits.max_json_bytes:
            raise ActionError(
                f"That file unpacks to more than {limits.max_json_bytes / MB:.0f} MB."
            )
        await throttle.yield_control()
    if not decompressor.eof:
        raise ActionError(TRUNCATED_MESSAGE)


async def _parse_header(content: bytes, limits: ImportLimits) -> tuple[schema.ExportHeader, int]:
    """Return the top-level members, in any order, and the number of journal entries."""
    members: dict[str, Any] = {}
    entry_count = other_item_count = 0
    async for key, position, value, _ in _iter_items(content):
        if position:
            if key == "journal":
                entry_count += 1
            else:
                other_item_count += 1
            if max(entry_count, other_item_count) > limits.max_entry_count:
                raise ActionError(
                    f"A list in that file has more than {limits.max_entry_count:,} entries."
                )
        elif key in members:
            raise build_duplicate_key_error(key)
        else:
            members[key] = value
            _validate_format(members)
    if "format" not in members:
        raise ActionError(NOT_AN_EXPORT_MESSAGE)
    with _prefix_errors("That file"):
        header = convert(_require_valid_text(members), schema.ExportHeader)
        _validate_version(header.version, schema.VERSION)
    return header, entry_count


def _validate_format(members: dict[str, Any]) -> None:
    if members.get("format", schema.FORMAT) != schema.FORMAT or len(members) > _MAX_MEMBER_COUNT:
        raise ActionError(NOT_AN_EXPORT_MESSAGE)
    version = members.get("version")
    if "format" in members and isinstance(version, int) and version > schema.VERSION:
        raise ActionError(f"That file {_NEWER_RELEASE_MESSAGE}")


def _validate_version(version: int, latest_version: int) -> None:
    if version > latest_version:
        raise ActionError(f"It {_NEWER_RELEASE_MESSAGE}")
    if version < 1:
        raise ActionError(
            f"No release wrote that version. This one writes version {latest_version}."
        )


async def _parse_documents(content: bytes, game: Game) -> DocumentIndex:
    index, kinds, is_in_documents = DocumentIndex(), schema.get_exportable_kinds(game), False
    async for item in _iter_items(content):
        if is_in_documents and not item.position:
            break
        is_in_documents = item.key == "documents"
        if is_in_documents and item.position:
            with _prefix_errors(f"Document {item.position:,} of that file"):
                document = _parse_document(item, game, kinds)
                _validate_insertion(index, document)
            index.apply_changes({(type(document), document.id): document})
    return index


def _parse_document(item: JsonItem, game: Game, kinds: dict[str, type[Document]]) -> Document:
    exported = convert(_require_valid_text(item.value), schema.ExportedDocument)
    if (kind := kinds.get(exported.kind)) is None:
        raise ActionError(
            f"In this release, exports of {game.title} hold no {exported.kind[:30]!a}. "
            "If a newer one wrote it, ask the bot's host to upgrade."
        )
    _validate_version(exported.version, kind.VERSION)
    document = convert(_clean_names(schema.strip_access_keys(kind, exported.body)), kind)
    if document.user_id is not None:
        raise ActionError("It names a Discord user, and a file may not.")
    return document


def _validate_insertion(index: DocumentIndex, document: Document) -> None:
    collection, noun = index.get_collection(type(document)), document.NOUN
    if document.id in collection.by_id:
        raise ActionError(f"Another {noun} has the id {document.id}.")
    if isinstance(document, SingletonDocument) and document.id != SingletonDocument.ID:
        raise ActionError(f"A campaign has one {noun}, and its id is {SingletonDocument.ID}.")
    if isinstance(document, NamedDocument) and document.folded_name in collection.by_name:
        raise ActionError(f"The name {document.name} is taken by another {noun}.")
    if len(collection.by_id) >= document.LIMIT:
        raise ActionError(f"A campaign's limit for that ({noun}) is {document.LIMIT:,}.")


def _parse_entry(item: JsonItem, previous_number: int, format_version: int) -> JournalEntry:
    if "\\u" in item.text:  # only an escape can encode an invalid character
        _require_valid_text(item.value)
    value = item.value
    if format_version == 1 and isinstance(value, dict) and "facts" in value:
        value = value | {"facts": convert_events(value["facts"])}
    exported = convert(value, schema.ExportedEntry)
    if exported.number <= previous_number:
        raise ActionError(f"Numbers must rise, and #{exported.number} follows #{previous_number}.")
    if sum(len(event.subject_ids) for event in exported.events) > schema.MAX_SUBJECT_COUNT:
        raise ActionError(f"An entry is about at most {schema.MAX_SUBJECT_COUNT:,} things.")
    status = EntryStatus.OVERRULED if exported.overruled else EntryStatus.FINAL
    if exported.undone:
        status = EntryStatus.UNDONE
    return JournalEntry(
        exported.number, None, exported.created_at, status, exported.events, exported.rolled
    )


def _require_valid_text(value: Any) -> Any:
    """Return `value`, or raise if a string at any depth has a NUL or a lone surrogate."""
    if isinstance(value, str) and _INVALID_CHARACTERS.search(value):
        raise ActionError("It holds a NUL or half of a surrogate pair, which is not text.")
    if isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_valid_text(part)
    return value


def _clean_names(value: Any, key: str = "") -> Any:
    """Apply `clean_name` to the names and blank strings at any depth of `value`."""
    if isinstance(value, dict):
        return {key: _clean_names(member, key) for key, member in value.items()}
    if isinstance(value, list):
        return [_clean_names(item) for item in value]
    if isinstance(value, str) and value and (key == "name" or value.isspace()):
        return clean_name(value)
    return value


async def _iter_items(content: bytes) -> AsyncIterator[JsonItem]:
    throttle, raw = Throttle(), io.BytesIO(content)
    file = gzip.GzipFile(fileobj=raw) if content.startswith(_GZIP_MAGIC) else raw
    try:
        for item in iter_json_items(io.TextIOWrapper(file, encoding="utf-8-sig").read):
            yield item
            await throttle.yield_control()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise ActionError(TRUNCATED_MESSAGE) from None
        raise ActionError("That file is not UTF-8 text. Use an export, saved as UTF-8.") from None


@contextmanager
def _prefix_errors(location: str) -> Iterator[None]:
    """Add `location` to the message of a validation error."""
    try:
        yield
    except ActionError as error:
        raise ActionError(f"{location} can't be used. {error}") from None
    except RecursionError:
        raise ActionError(TOO_DEEP_MESSAGE) from None
    except ValidationError as error:
        field, reason = parse_validation_error(error)
        prefix = f"{location} can't be used{f', in its field {field[:100]}' if field else ''}"
        raise ActionError(f"{prefix}. {reason[:200].removesuffix('.')}.") from None
