"""Read a SQLite file's rows without the bot's code."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

type DocumentKey = tuple[str, str, str]
"""The campaign id, the kind and the document id."""


def read_rows(database: Path, table: str) -> list[sqlite3.Row]:
    """Return every row of `table`. No bot may have `database` open."""
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return connection.execute(f"SELECT * FROM {table}").fetchall()  # noqa: S608


def read_documents(database: Path) -> dict[DocumentKey, Any]:
    return {
        (row["campaign_id"], row["kind"], row["id"]): json.loads(row["body"])
        for row in read_rows(database, "documents")
    }
