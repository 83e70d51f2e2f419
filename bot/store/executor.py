"""Execute statements through SQLAlchemy, or directly on the SQLite driver.

With aiosqlite, SQLAlchemy switches to the database thread three times per statement, which takes
longer than the disk I/O. On SQLite, SQLAlchemy therefore only compiles each statement and converts
its values, and the driver executes it. The statements are the same on every database.
"""

import asyncio
import sqlite3
import threading
from collections import namedtuple
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, override

from sqlalchemy import Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError, StatementError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.errors import translate_errors

TRANSACTION_TIMEOUT_SECONDS = 15  # an unreachable server never closes its connections
# The row count of one statement from which the event loop blocks, to give the database thread
# the GIL. A single action usually has fewer rows.
BLOCKING_ROW_COUNT = 6
MAX_BLOCK_SECONDS = 0.005  # reached if another process holds the write lock

type Parameters = Mapping[str, Any]
type Query = Select[*tuple[Any, ...]]
type Statement = Insert | Update | Delete
type StatementBatch = tuple[Statement, Sequence[Parameters]]
type _BoundBatch = tuple[str, list[list[Any]]]

_SQLITE = sqlite.dialect()


class StatementExecutor:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine

    async def fetch_rows(self, query: Query, parameters: Parameters) -> Sequence[Any]:
        """Return named tuples. `query` must have no IN list, which SQLite would not expand."""

        async def fetch_all(connection: AsyncConnection) -> Sequence[Any]:
            return (await connection.execute(query, parameters)).all()

        return await self._run_in_transaction(fetch_all)

    async def execute_transaction(self, statements: Sequence[StatementBatch]) -> None:
        """Execute each statement with its rows of parameters, in one transaction."""

        async def execute_all(connection: AsyncConnection) -> None:
            for statement, rows in statements:
                await connection.execute(statement, rows)

        await self._run_in_transaction(execute_all)

    async def close(self) -> None:
        """Return any held connection to the pool."""

    async def _run_in_transaction[T](
        self, operation: Callable[[AsyncConnection], Awaitable[T]]
    ) -> T:
        """Retry `operation` once if the pooled connection was closed. Never retry a commit."""
        with translate_errors():
            async with (
                asyncio.timeout(TRANSACTION_TIMEOUT_SECONDS),
                self.engine.connect() as connection,
            ):
                try:
                    result = await operation(connection)
                except DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    await connection.rollback()
                    result = await operation(connection)
                await connection.commit()
                return result


class SqliteExecutor(StatementExecutor):
    """An executor that holds one connection. Use separate instances for reads and writes."""

    def __init__(self, engine: AsyncEngine) -> None:
        super().__init__(engine)
        self._connect_lock = asyncio.Lock()
        self._connection: AsyncConnection | None = None
        self._driver: Any = None

    @override
    async def fetch_rows(self, query: Query, parameters: Parameters) -> Sequence[Any]:
        with translate_errors():
            sql, (arguments,) = _bind_parameters(query, [parameters])
            driver = self._driver or await self._connect()
            rows = await driver.execute_fetchall(sql, arguments)
            return list(map(_create_row_factory(query), rows))

    @override
    async def execute_transaction(self, statements: Sequence[StatementBatch]) -> None:
        with translate_errors():
            bound = [_bind_parameters(statement, rows) for statement, rows in statements]
            driver = self._driver or await self._connect()
            executed = threading.Event()
            if any(len(rows) >= BLOCKING_ROW_COUNT for _, rows in bound):
                # The database thread reacquires the GIL after every row, so a busy event loop
                # would starve it. Block the loop until only the commit is left.
                asyncio.get_running_loop().call_soon(executed.wait, MAX_BLOCK_SECONDS)
            # aiosqlite has no public way to run a whole transaction with one thread switch.
            await driver._execute(_execute_and_commit, driver._conn, bound, executed)  # noqa: SLF001

    @override
    async def close(self) -> None:
        connection, self._connection, self._driver = self._connection, None, None
        if connection:
            await connection.close()

    async def _connect(self) -> Any:
        async with self._connect_lock:
            if self._driver is None:
                self._connection = await self.engine.connect()
                self._driver = (await self._connection.get_raw_connection()).driver_connection
        return self._driver


def create_executor(engine: AsyncEngine) -> StatementExecutor:
    return SqliteExecutor(engine) if engine.dialect.name == "sqlite" else StatementExecutor(engine)


def _execute_and_commit(
    connection: sqlite3.Connection, statements: Sequence[_BoundBatch], executed: threading.Event
) -> None:
    with connection:  # begins at the first statement, then commits or rolls back
        for sql, rows in statements:
            connection.executemany(sql, rows)
        executed.set()


def _bind_parameters(statement: Query | Statement, rows: Sequence[Parameters]) -> _BoundBatch:
    """Return the SQL and each row's positional arguments. Raise for a missing or invalid value."""
    # As in SQLAlchemy, the first row's keys select the columns of an INSERT or UPDATE.
    sql, convert_row = _compile_statement(statement, tuple(rows[0]))
    try:
        return sql, list(map(convert_row, rows))
    except (TypeError, ValueError) as error:
        raise StatementError(str(error), sql, None, error) from error


@lru_cache(maxsize=128)
def _compile_statement(
    statement: Query | Statement, keys: tuple[str, ...]
) -> tuple[str, Callable[[Parameters], list[Any]]]:
    compiled = statement.compile(dialect=_SQLITE, column_keys=keys)
    names = compiled.positiontup or ()
    types = (compiled.binds[name].type.dialect_impl(_SQLITE) for name in names)
    convert_values = _combine_processors(type_.bind_processor(_SQLITE) for type_ in types)

    def convert_row(parameters: Parameters) -> list[Any]:
        values = compiled.construct_params(parameters, escape_names=False)
        return convert_values(map(values.__getitem__, names))

    return compiled.string, convert_row


@lru_cache(maxsize=64)
def _create_row_factory(query: Query) -> Callable[[Sequence[Any]], Any]:
    row_class: Any = namedtuple("Row", query.selected_columns.keys(), rename=True)  # type: ignore[misc]
    types = (column.type.dialect_impl(_SQLITE) for column in query.selected_columns)
    convert_values = _combine_processors(type_.result_processor(_SQLITE, None) for type_ in types)
    return lambda row: row_class(*convert_values(row))


def _combine_processors(
    processors: Iterable[Callable[[Any], Any] | None],
) -> Callable[[Iterable[Any]], list[Any]]:
    """Return a function that applies each type processor to the value at the same index."""
    indexed = [(index, processor) for index, processor in enumerate(processors) if processor]

    def convert_values(values: Iterable[Any]) -> list[Any]:
        converted = list(values)
        for index, processor in indexed:
            converted[index] = processor(converted[index])
        return converted

    return convert_values
