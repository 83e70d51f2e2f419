"""Erasure records: which users were erased, kept outside the database so as to outlive a restore.

A record is a row of the `notes` table and a file in each erasure directory. The row is written
after the user's data is deleted, so a database without the row predates the erasure, and one with
the row holds only what the user has created since.
"""

import hmac
import logging
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from bot.store import files
from bot.store.errors import StoreError, translate_errors

log = logging.getLogger(__name__)

DIRECTORY_NAME = "erasures"
NOTE_PREFIX = "erasure:"


class ErasureRecord(msgspec.Struct, frozen=True):
    server_id: int | None
    """None means all servers."""
    key: bytes
    digest: str
    """The HMAC-SHA256 of the decimal user id under `key`."""
    erased_at_ns: int
    """Unix time. A later erasure of the same user and scope replaces the record."""

    @property
    def name(self) -> str:
        return f"{format_scope(self.server_id)}{self.digest}"

    def matches_user(self, user_id: int) -> bool:
        return _hash_user_id(self.key, user_id) == self.digest

    def encode_json(self) -> str:
        return msgspec.json.encode(self).decode()


def format_scope(server_id: int | None) -> str:
    """Return the prefix of the names of all records with this `server_id`."""
    return f"{server_id or 'all'}-"


def create_record(
    user_id: int, server_id: int | None, now_ns: int, records_in_scope: Iterable[ErasureRecord]
) -> ErasureRecord:
    """Reuse the key of an earlier record of `user_id`, so that repeated erasures add no files."""
    for earlier in records_in_scope:
        if earlier.matches_user(user_id):
            erased_at_ns = max(now_ns, earlier.erased_at_ns + 1)
            return msgspec.structs.replace(earlier, erased_at_ns=erased_at_ns)
    key = secrets.token_bytes(32)
    return ErasureRecord(server_id, key, _hash_user_id(key, user_id), now_ns)


def decode_record(content: str | bytes) -> ErasureRecord:
    return msgspec.json.decode(content, type=ErasureRecord)


def find_newer_records(
    directories: Iterable[Path], known_records: Iterable[ErasureRecord]
) -> list[ErasureRecord]:
    """Return the records in `directories` that `known_records` lacks, or has an older form of.

    Raise `StoreError` for an unreadable file, unless another copy of its record is readable.
    """
    known = {record.name: record for record in known_records}
    newer: dict[str, ErasureRecord] = {}
    unreadable_files = []
    with translate_errors():
        paths = [file for d in directories if d.is_dir() for file in d.iterdir()]
    for file in paths:
        if file.suffix != ".json" or file.name.startswith("."):
            continue
        if (record := _read_record(file)) is None:
            unreadable_files.append(file)
        elif _is_newer(record, newer.get(record.name) or known.get(record.name)):
            newer[record.name] = record
    for file in unreadable_files:
        if file.stem not in known and file.stem not in newer:
            raise StoreError(
                f"the erasure record {file} is unreadable. Repair its permissions or replace it "
                "with a copy. If it is lost, delete it and repeat that erasure"
            )
    return list(newer.values())


def write_records(directories: Sequence[Path], records: Sequence[ErasureRecord]) -> None:
    """Sync each record to every directory that lacks it. Raise if none of them is writable."""
    errors = []
    for directory in directories:
        try:
            with translate_errors():
                for record in records:
                    _write_record(directory, record)
        except StoreError as error:
            errors.append(error)
    if errors and len(errors) == len(directories):
        raise errors[0]
    for failure in errors:
        log.warning("One copy of the erasure records is out of date: %s", failure)


def _write_record(directory: Path, record: ErasureRecord) -> None:
    target = directory / f"{record.name}.json"
    if not _is_newer(record, _read_record(target)):
        return
    files.require_writable(directory.parent)
    with files.create_temporary_file(directory) as temporary_file:
        temporary_file.write_text(record.encode_json(), encoding="utf-8")
        files.replace_atomically(temporary_file, target)
    files.sync_directory(directory.parent)  # `directory` itself may be new


def _read_record(file: Path) -> ErasureRecord | None:
    try:
        return decode_record(file.read_bytes())
    except OSError, msgspec.DecodeError:
        return None


def _is_newer(record: ErasureRecord, other: ErasureRecord | None) -> bool:
    return other is None or record.erased_at_ns > other.erased_at_ns


def _hash_user_id(key: bytes, user_id: int) -> str:
    return hmac.digest(key, str(user_id).encode(), "sha256").hex()
