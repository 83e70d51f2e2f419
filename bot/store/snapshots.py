"""Copy and verify SQLite files. These functions block, so call them in a thread."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from bot.store.engine import LOCK_TIMEOUT_MS
from bot.store.errors import StoreError
from bot.store.migrate import require_known_revision

PAGES_PER_STEP = 256  # 1 MB


def copy_database(source: Path, target: Path) -> None:
    """Copy a consistent snapshot of `source`, without blocking its writers."""
    with (
        target.open("rb+") as target_file,
        closing(_connect_read_only(source)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        # Without a transaction held open, every commit by the bot would restart the copy.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        # Sync after each step, since one large fsync would delay the bot's commits.
        original.backup(
            copy, pages=PAGES_PER_STEP, progress=lambda *_: os.fsync(target_file.fileno())
        )
        copy.execute("PRAGMA journal_mode = DELETE")  # a single file, with no WAL


def verify_database(file: Path) -> str:
    """Return the schema revision of `file`. Raise `StoreError` if it is not a valid database."""
    try:
        with closing(_connect_read_only(file)) as connection:
            (integrity,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if integrity != "ok" or connection.execute("PRAGMA foreign_key_check").fetchone():
                raise StoreError("it is damaged: its tables do not agree with each other")
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"alembic_version", "campaigns", "documents", "journal"}:
                raise StoreError("it is not a Street Level database")
            versions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
    except sqlite3.DatabaseError as error:
        raise StoreError(f"it is damaged, or not a database ({error})") from error
    if len(versions) != 1:
        raise StoreError("it is damaged: it does not say which release wrote it")
    revision: str = versions[0][0]
    require_known_revision(revision)
    return revision


def has_campaigns(file: Path) -> bool:
    """Return whether `file` is a readable database with a campaign that is not deleted."""
    return bool(_query_if_readable(file, "SELECT 1 FROM campaigns WHERE server_id > 0 LIMIT 1"))


def read_notes(file: Path, key_prefix: str) -> list[str]:
    """Return the values of the notes with `key_prefix`, or none if `file` is unreadable."""
    query = "SELECT value FROM notes WHERE key LIKE ? || '%'"
    return [value for (value,) in _query_if_readable(file, query, key_prefix)]


def write_note(file: Path, key: str, value: str) -> None:
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("INSERT OR REPLACE INTO notes (key, value) VALUES (?, ?)", (key, value))


def _query_if_readable(file: Path, query: str, *parameters: str) -> list[Any]:
    try:
        with closing(_connect_read_only(file)) as connection:
            return connection.execute(query, parameters).fetchall()
    except sqlite3.DatabaseError, StoreError:
        return []


def require_file(file: Path) -> None:
    if not file.is_file():
        raise StoreError(f"there is no file at {file.absolute()}")


def _connect_read_only(file: Path) -> sqlite3.Connection:
    require_file(file)
    uri = format_read_only_uri(file.absolute())
    return sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT_MS / 1000, isolation_level=None)


def format_read_only_uri(file: PurePath) -> str:
    """Return the SQLite URI of the absolute path `file`.

    `Path.as_uri` puts the host of a UNC path in the URI's authority, which SQLite rejects.
    """
    path = quote(os.fsencode(file.as_posix().removeprefix("/")), safe="/:")
    return f"file:///{path}?mode=ro"
