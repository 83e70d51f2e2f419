"""The writer of a command-line process that shares a database with a running bot."""

import asyncio
from collections.abc import Sequence
from time import perf_counter
from typing import override

from bot.store.executor import StatementBatch
from bot.store.writer import BatchWriter

MAX_SLEEP_SECONDS = 0.2  # twice the longest interval at which SQLite polls for the write lock


class ThrottledWriter(BatchWriter):
    """A writer that sleeps after each transaction for as long as it took.

    SQLite has no queue for its write lock, so consecutive transactions could starve the bot.
    """

    @override
    async def execute_transaction(self, statements: Sequence[StatementBatch]) -> None:
        start_time = perf_counter()
        await super().execute_transaction(statements)
        await asyncio.sleep(min(perf_counter() - start_time, MAX_SLEEP_SECONDS))
