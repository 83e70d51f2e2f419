"""Provide each test's database: a SQLite file, or a new database on a PostgreSQL server.

To use a server, set TEST_POSTGRES_URL to a database on it whose user may create others.
"""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from bot.store.backups import open_maintenance_engine
from bot.store.engine import parse_url
from bot.store.schema import metadata

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")

sqlite_only = pytest.mark.skipif(bool(POSTGRES_URL), reason="it tests SQLite's files")
postgres_only = pytest.mark.skipif(not POSTGRES_URL, reason="TEST_POSTGRES_URL is not set")


@pytest.fixture
def database_url(tmp_path):
    if not POSTGRES_URL:
        yield f"sqlite+aiosqlite:///{tmp_path / 'test.db'}"
        return
    name = f"test_{secrets.token_hex(8)}"
    with ThreadPoolExecutor(1) as executor:  # asyncio.run must not replace the test's event loop
        executor.submit(asyncio.run, execute_sql(POSTGRES_URL, f"CREATE DATABASE {name}")).result()
        yield parse_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
        drop_database = execute_sql(POSTGRES_URL, f"DROP DATABASE {name} WITH (FORCE)")
        executor.submit(asyncio.run, drop_database).result()


async def execute_sql(url, statement):
    async with open_maintenance_engine(url) as engine, engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        result = await connection.execute(text(statement))
        return result.all() if result.returns_rows else None


async def dump_tables(url):
    """Return the rows of every table except `notes`."""
    async with open_maintenance_engine(url) as engine, engine.connect() as connection:
        return {
            table.name: set(map(tuple, await connection.execute(table.select())))
            for table in metadata.sorted_tables
            if table.name != "notes"
        }
