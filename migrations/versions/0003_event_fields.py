"""Add fields to the events in journal entries, before-images and documents."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.event_conversion import convert_events

revision = "0003"
down_revision = "0002"

BATCH_SIZE = 200  # rows


def upgrade() -> None:
    _convert_column("journal", ("campaign_id", "number"), "facts", convert_events)
    _convert_column(
        "journal",
        ("campaign_id", "number"),
        "before",
        _convert_images,
        sa.column("before", sa.Text).contains('"facts"'),
    )
    _convert_column(
        "documents",
        ("campaign_id", "kind", "id"),
        "body",
        lambda body: _convert_document("roll", body),
        sa.column("kind") == "roll",
    )


def _convert_document(kind: str, body: dict[str, Any] | None) -> dict[str, Any] | None:
    """Return `body` with its events converted. Only the kind "roll" embeds events."""
    if kind == "roll" and body and "facts" in body:
        return body | {"facts": convert_events(body["facts"])}
    return body


def _convert_images(images: list[Any]) -> list[Any]:
    return [
        [kind, version, id_, _convert_document(kind, body)] for kind, version, id_, body in images
    ]


def _convert_column(
    table_name: str,
    key_names: tuple[str, ...],
    column_name: str,
    convert_value: Callable[[Any], Any],
    *conditions: sa.ColumnElement[bool],
) -> None:
    """Apply `convert_value` to a JSON column, in batches ordered by the primary key `key_names`."""
    connection = op.get_bind()
    table = sa.table(table_name, *map(sa.column, (*key_names, column_name)))
    key_columns = [table.c[name] for name in key_names]
    query = sa.select(table).where(*conditions).order_by(*key_columns).limit(BATCH_SIZE)
    update = table.update().where(*(c == sa.bindparam(f"key_{c.name}") for c in key_columns))
    batch_query = query
    while batch := connection.execute(batch_query).all():
        changed_rows = []
        for *key, text in batch:
            old_value = json.loads(text)
            if (new_value := convert_value(old_value)) != old_value:
                row = {f"key_{name}": value for name, value in zip(key_names, key, strict=True)}
                row[column_name] = json.dumps(new_value, ensure_ascii=False, separators=(",", ":"))
                changed_rows.append(row)
        if changed_rows:
            connection.execute(update, changed_rows)
        batch_query = query.where(sa.tuple_(*key_columns) > sa.tuple_(*batch[-1][:-1]))
