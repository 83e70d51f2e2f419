"""Track the crawled campaign's journal, so that the crawler can undo its actions."""

import sqlite3
from bisect import insort
from pathlib import Path
from typing import Any

from bench.fake_discord import get_guild_id

_CAMPAIGN_ID_QUERY = "SELECT id FROM campaigns WHERE server_id = ? AND name = 'Bench'"
_NEW_ENTRIES_QUERY = "SELECT number, reverses FROM journal WHERE campaign_id = ? AND number > ?"
_LATEST_NUMBER_QUERY = "SELECT max(number) FROM journal WHERE campaign_id = ?"
_IS_ACTIVE_QUERY = (
    "SELECT 1 FROM journal WHERE campaign_id = ? AND number = ? AND status = 'standing'"
)


class JournalTracker:
    """Uses only indexed queries, because a scan would evict the CPU caches between timings."""

    def __init__(self, database: Path, guild_index: int) -> None:
        self._connection = sqlite3.connect(f"file:{database}?mode=ro", uri=True)
        self._campaign_id = self._query_scalar(_CAMPAIGN_ID_QUERY, get_guild_id(guild_index))
        self._last_seen_number = self._query_scalar(_LATEST_NUMBER_QUERY, self._campaign_id)
        self._candidate_numbers: list[int] = []

    def get_latest_active_number(self) -> int:
        """Return the latest active entry's number, or 0 if none was added since construction."""
        parameters = (self._campaign_id, self._last_seen_number)
        for number, reversed_number in self._connection.execute(_NEW_ENTRIES_QUERY, parameters):
            self._last_seen_number = max(self._last_seen_number, number)
            insort(self._candidate_numbers, reversed_number or number)  # a redo reactivates it
        while self._candidate_numbers and not self._query_scalar(
            _IS_ACTIVE_QUERY, self._campaign_id, self._candidate_numbers[-1]
        ):
            self._candidate_numbers.pop()
        return self._candidate_numbers[-1] if self._candidate_numbers else 0

    def close(self) -> None:
        self._connection.close()

    def _query_scalar(self, query: str, *values: object) -> Any:
        row = self._connection.execute(query, values).fetchone()
        return (row[0] if row else None) or 0
