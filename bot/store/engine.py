"""Parse database URLs, and create engines with the required connection settings."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, event, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.sql.dml import Insert
lazy from sqlalchemy.dialects import postgresql

from bot.store import postgres
from bot.store.errors import StoreError

LOCK_TIMEOUT_MS = 10_000  # exceeds Discord's deadline, so the response is deferred
APPLICATION_NAME = "street-level"  # identifies a store's connections in pg_stat_activity
EXAMPLE_URLS = "sqlite:///data/street-level.db or postgresql://user:password@host/database"


def parse_url(url: str | URL) -> URL:
    """Validate `url`, and return it with the async driver for its backend."""
    try:
        parsed = make_url(url)
    except ArgumentError, ValueError:
        raise StoreError(f"database_url should look like {EXAMPLE_URLS}") from None
    backend = parsed.get_backend_name().lower()
    if backend == "sqlite":
        if parsed.database in (None, "", ":memory:") or parsed.host:
            raise StoreError("database_url must name a file, as in sqlite:///data/street-level.db")
        return parsed.set(drivername="sqlite+aiosqlite")
    if backend not in ("postgres", "postgresql"):
        raise StoreError(f"database_url should look like {EXAMPLE_URLS}")
    return postgres.normalize_url(parsed)


def find_sqlite_path(url: str | URL) -> Path | None:
    """Return the path of a SQLite database, or None for PostgreSQL."""
    parsed = parse_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def build_sqlite_url(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file))


def describe_database(url: str | URL) -> str:
    """Return the path or URL for use in messages, with the password masked."""
    return str(find_sqlite_path(url) or parse_url(url).set(drivername="postgresql", query={}))


def create_engine(
    url: str | URL, application_name: str = APPLICATION_NAME, *, pre_ping: bool = False
) -> AsyncEngine:
    """Create an engine. With `pre_ping`, test each PostgreSQL connection at checkout."""
    parsed = parse_url(url)
    if parsed.get_backend_name() == "sqlite":
        engine = create_async_engine(parsed, hide_parameters=True)
        event.listen(engine.sync_engine, "connect", _configure_sqlite_connection)
        return engine
    if find_spec("asyncpg") is None:
        raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"')
    connector = postgres.PostgresConnector(parsed, application_name, LOCK_TIMEOUT_MS)
    return create_async_engine(
        parsed, hide_parameters=True, pool_pre_ping=pre_ping, async_creator=connector.connect
    )


def build_upsert(engine: AsyncEngine, table: Table) -> Insert:
    """Build an INSERT that replaces the row with the same primary key."""
    if engine.dialect.name == "sqlite":
        insert: Any = sqlite.insert(table)
    else:
        insert = postgresql.insert(table)
    updates = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    statement: Insert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=updates)
    return statement


def _configure_sqlite_connection(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_MS}")
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")  # every commit reaches the disk before the reply
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA cache_size = -1000")  # kilobytes; `Store` has its own cache
    cursor.execute("PRAGMA secure_delete = ON")  # overwrite deleted rows with zeros
    cursor.execute("PRAGMA wal_autocheckpoint = 4000")  # pages, or 16 MB; each blocks commits
    cursor.execute(f"PRAGMA journal_size_limit = {20 << 20}")  # a backup makes the WAL grow
    cursor.close()
