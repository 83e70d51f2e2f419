"""Record who created each character, and which journal entries an undo or an adjustment revises."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

UNDO_DEPTH = 500
CHARACTER_KINDS = ("hero", "spy_agent", "gutter_punk")
ADJUSTMENT_TEXT = "Recalculated with the same dice."
FIRST_OWNER = re.compile(r"#owner:(\d+)$", re.MULTILINE)


def upgrade() -> None:
    op.add_column("journal", sa.Column("reverses", sa.Integer))
    op.add_column("journal", sa.Column("overrules", sa.Text, nullable=False, server_default=""))
    has_writes = sa.text("writes <> ''")
    op.create_index(
        "ix_journal_changes",
        "journal",
        ["campaign_id", "number"],
        sqlite_where=has_writes,
        postgresql_where=has_writes,
    )
    op.create_table(
        "removed_characters",
        sa.Column("campaign_id", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("campaign_id", "id", name="pk_removed_characters"),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name="fk_removed_characters_campaign_id",
            ondelete="CASCADE",
        ),
    )
    for (campaign_id,) in _execute_sql("SELECT id FROM campaigns").all():
        _mark_overruled_entries(campaign_id)
        _record_authors(campaign_id)
        _finalize_expired_entries(campaign_id)


def _execute_sql(sql: str, **parameters: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(sql), parameters)


def _select_entries(campaign_id: str, text: str) -> list[Any]:
    """Return the entries whose events contain `text`, oldest first."""
    sql = "SELECT * FROM journal WHERE campaign_id = :id AND facts LIKE :pattern ORDER BY number"
    return list(_execute_sql(sql, id=campaign_id, pattern=f"%{text}%"))


def _update_entry(campaign_id: str, number: int, column: str, value: str) -> None:
    sql = f'UPDATE journal SET "{column}" = :value WHERE campaign_id = :id AND number = :number'  # noqa: S608
    _execute_sql(sql, id=campaign_id, number=number, value=value)


def _encode_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _mark_overruled_entries(campaign_id: str) -> None:
    """Mark the entries that the roll in each adjustment's before-image lists."""
    overruled: set[int] = set()
    for entry in _select_entries(campaign_id, ADJUSTMENT_TEXT):
        hero_ids = [f["about"][0] for f in json.loads(entry.facts) if f["text"] == ADJUSTMENT_TEXT]
        for kind, _, document_id, body in json.loads(entry.before):
            if kind == "roll" and document_id in hero_ids and body:
                targets = sorted(set(body["entries"]) - overruled)
                overruled.update(targets)
                _update_entry(campaign_id, entry.number, "overrules", " ".join(map(str, targets)))
    for number in overruled:
        _update_entry(campaign_id, number, "status", "overruled")


def _find_authors(campaign_id: str) -> dict[str, int]:
    """Map character ids to their first owners. A GM who approves a build is not its author."""
    authors = {}
    for entry in _select_entries(campaign_id, '"debut"'):
        first_owner = FIRST_OWNER.search(entry.writes)
        author = int(first_owner[1]) if first_owner else entry.user_id
        for event in json.loads(entry.facts):
            if event.get("topic") == "debut" and author is not None:
                authors[event["about"][0]] = author
    return authors


def _record_authors(campaign_id: str) -> None:
    authors = _find_authors(campaign_id)
    for character_id, author in authors.items():
        key = {"campaign": campaign_id, "id": character_id}
        where = f"campaign_id = :campaign AND id = :id AND kind IN {CHARACTER_KINDS}"
        if body := _execute_sql(f"SELECT body FROM documents WHERE {where}", **key).scalar():  # noqa: S608
            new_body = _encode_json(json.loads(body) | {"author": author})
            _execute_sql(f"UPDATE documents SET body = :body WHERE {where}", body=new_body, **key)  # noqa: S608
        else:
            is_erased_with_author = _find_last_owner(campaign_id, character_id) in (None, author)
            sql = "INSERT INTO removed_characters VALUES (:campaign, :id, :user)"
            _execute_sql(sql, user=author if is_erased_with_author else None, **key)

    sql = "SELECT * FROM journal WHERE campaign_id = :id ORDER BY number DESC LIMIT :depth"
    for entry in _execute_sql(sql, id=campaign_id, depth=UNDO_DEPTH).all():
        images = json.loads(entry.before)
        for kind, _, document_id, body in images:
            if kind in CHARACTER_KINDS and body and document_id in authors:
                body["author"] = authors[document_id]
                _update_entry(campaign_id, entry.number, "before", _encode_json(images))


def _find_last_owner(campaign_id: str, character_id: str) -> int | None:
    """Return the owner in a removed character's latest before-image."""
    sql = (
        'SELECT journal."before" FROM mentions JOIN journal USING (campaign_id, number) '
        "WHERE campaign_id = :campaign AND subject_id = :id ORDER BY number DESC LIMIT 1"
    )
    images = json.loads(_execute_sql(sql, campaign=campaign_id, id=character_id).scalar() or "[]")
    bodies = (b for kind, _, id_, b in images if kind in CHARACTER_KINDS and id_ == character_id)
    owner: int | None = (next(bodies, None) or {}).get("owner")
    return owner


def _finalize_expired_entries(campaign_id: str) -> None:
    """Finalize the entries that were too old to undo, so that they do not become undoable again.

    Schema 0001 counted every entry toward the depth, and 0002 counts only those with writes.
    """
    _execute_sql(
        "UPDATE journal SET status = 'final' WHERE campaign_id = :id AND status = 'standing' "
        "AND number <= (SELECT max(number) FROM journal WHERE campaign_id = :id) - :depth "
        "AND number IN (SELECT number FROM journal WHERE campaign_id = :id AND writes <> '' "
        "ORDER BY number DESC LIMIT :depth)",
        id=campaign_id,
        depth=UNDO_DEPTH,
    )
