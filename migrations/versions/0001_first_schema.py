"""Campaigns, their documents and their journals."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _create_child_table(
    name: str, key: list[str], *schema_items: sa.schema.SchemaItem, rowid: bool = True
) -> None:
    op.create_table(
        name,
        sa.Column("campaign_id", sa.Text, nullable=False),
        *schema_items,
        sa.PrimaryKeyConstraint("campaign_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=f"fk_{name}_campaign_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=rowid,
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded_name", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("is_default", sa.Boolean, nullable=False),
        sa.Column("gm_user_id", sa.BigInteger),
        sa.Column("gm_role_id", sa.BigInteger),
        sa.Column("limbo_until", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sa.UniqueConstraint("server_id", "folded_name", name="uq_campaigns_server_id_folded_name"),
    )
    _create_child_table(
        "bindings",
        ["channel_id"],
        sa.Column("channel_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.UniqueConstraint("channel_id", name="uq_bindings_channel_id"),
    )
    _create_child_table(
        "documents",
        ["kind", "id"],
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("body", sa.Text, nullable=False),
    )
    _create_child_table(
        "journal",
        ["number"],
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("audience", sa.Text, nullable=False),
        sa.Column("rolled", sa.Boolean, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("reads", sa.Text, nullable=False),
        sa.Column("writes", sa.Text, nullable=False),
        sa.Column("before", sa.Text, nullable=False),
        sa.UniqueConstraint("interaction_id", name="uq_journal_interaction_id"),
    )
    _create_child_table(
        "mentions",
        ["subject_id", "number"],
        sa.Column("subject_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        rowid=False,
    )
    op.create_table(
        "notes",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_notes"),
    )
