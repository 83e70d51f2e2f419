"""Group commit: write all pending change sets in one transaction."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import chain

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.engine import build_upsert
from bot.store.errors import DatabaseUnavailableError, translate_errors
from bot.store.executor import Statement, StatementBatch, create_executor
from bot.store.models import EntryStatus
from bot.store.schema import documents, journal, mentions, removed_characters
from bot.store.serialization import ChangeSetRows

type _PendingCommit = tuple[ChangeSetRows, asyncio.Future[None]]

_DELETE_DOCUMENT = documents.delete().where(
    documents.c.campaign_id == bindparam("campaign"),
    documents.c.kind == bindparam("document_kind"),
    documents.c.id == bindparam("document"),
)
_SET_STATUS = (
    journal.update()
    .where(
        journal.c.campaign_id == bindparam("campaign"),
        journal.c.number == bindparam("entry"),
        journal.c.status != EntryStatus.FINAL.value,  # an erasure can finalize an overruled entry
    )
    .values(status=bindparam("new_status"))
)


class BatchWriter:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._executor = create_executor(engine)
        self._statements: list[Statement] = [  # in the order of the fields of ChangeSetRows
            journal.insert(),
            mentions.insert(),
            build_upsert(engine, documents),
            _DELETE_DOCUMENT,
            build_upsert(engine, removed_characters),
            _SET_STATUS,
        ]
        self._write_lock = asyncio.Lock()
        self._pending: list[_PendingCommit] = []
        self._flush_task: asyncio.Task[None] | None = None

    async def commit(self, rows: ChangeSetRows) -> None:
        """Return once `rows` are committed and synced."""
        future: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._pending.append((rows, future))
        if self._flush_task is None:
            self._flush_task = asyncio.create_task(self._flush_pending())
        await future  # cancellation does not cancel the write

    async def execute_transaction(self, statements: Sequence[StatementBatch]) -> None:
        """Commit each statement with its rows, if it has any, in one transaction."""
        async with self._write_lock:
            await self._executor.execute_transaction([batch for batch in statements if batch[1]])

    @asynccontextmanager
    async def pause_writes(self) -> AsyncIterator[AsyncConnection]:
        """Block all writes, and yield a connection for statements that forbid a transaction."""
        async with self._write_lock:
            with translate_errors():
                async with self._engine.connect() as connection:
                    yield connection

    async def close(self) -> None:
        """Wait for the pending commits, then release the connection."""
        if self._flush_task:
            await self._flush_task
        await self._executor.close()

    async def _flush_pending(self) -> None:
        try:
            while self._pending:
                batch, self._pending = self._pending, []
                await self._commit_batch(batch)
        finally:
            self._flush_task = None

    async def _commit_batch(self, batch: Sequence[_PendingCommit]) -> None:
        try:
            await self.execute_transaction(self.build_statements([rows for rows, _ in batch]))
        except Exception as error:  # noqa: BLE001 - raised by each `commit` call
            if len(batch) > 1 and not isinstance(error, DatabaseUnavailableError):
                for pending in batch:  # isolate the change set that failed
                    await self._commit_batch([pending])
            else:
                for future in _list_uncancelled_futures(batch):
                    future.set_exception(error)
        else:
            for future in _list_uncancelled_futures(batch):
                future.set_result(None)

    def build_statements(self, change_sets: Sequence[ChangeSetRows]) -> list[StatementBatch]:
        columns = ([*chain(*column)] for column in zip(*change_sets, strict=True))
        return [*zip(self._statements, columns, strict=True)]


def _list_uncancelled_futures(batch: Sequence[_PendingCommit]) -> list[asyncio.Future[None]]:
    return [future for _, future in batch if not future.cancelled()]
