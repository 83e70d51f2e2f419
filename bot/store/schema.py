"""The SQL tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    literal_column,
)

# SQLite alters a table by rebuilding it, and loses the constraints that have no name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _build_campaign_id_column() -> Column[str]:
    foreign_key = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Text, foreign_key, primary_key=True)


# A campaign whose `server_id` is NULL is partly imported or partly deleted, and no query lists it.
# After the Unix time `limbo_until`, any process may delete it.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("server_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("is_default", Boolean, nullable=False),
    Column("gm_user_id", BigInteger),
    Column("gm_role_id", BigInteger),
    Column("limbo_until", BigInteger),
    UniqueConstraint("server_id", "folded_name"),
)

bindings = Table(
    "bindings",
    metadata,
    _build_campaign_id_column(),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    UniqueConstraint("channel_id"),
)

documents = Table(
    "documents",
    metadata,
    _build_campaign_id_column(),
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("user_id", BigInteger),
    Column("body", Text, nullable=False),
)

# The primary key stops the bot from overwriting a CLI process's change, and the unique
# `interaction_id` makes a repeated delivery idempotent.
journal = Table(
    "journal",
    metadata,
    _build_campaign_id_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("interaction_id", BigInteger, unique=True),
    Column("user_id", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("rolled", Boolean, nullable=False),
    Column("facts", Text, nullable=False),
    Column("reads", Text, nullable=False),
    Column("writes", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("reverses", Integer),
    Column("overrules", Text, nullable=False, server_default=""),
)

# A query can use a partial index only if it repeats the condition with no bound parameter.
# The index is partial on PostgreSQL too, by its migration. `postgresql_where` here would import
# that dialect, which takes 2 MB, into every process.
HAS_WRITES = journal.c.writes != literal_column("''")
Index(
    "ix_journal_changes",
    journal.c.campaign_id,
    journal.c.number,
    sqlite_where=HAS_WRITES,
)

# Each deleted character, and the user whose erasure also erases the journal's events about it.
removed_characters = Table(
    "removed_characters",
    metadata,
    _build_campaign_id_column(),
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger),
)

# An index of journal entries by subject, so that one subject's history needs no full scan.
mentions = Table(
    "mentions",
    metadata,
    _build_campaign_id_column(),
    Column("subject_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

# Key-value metadata, such as the digest of the last synced commands.
notes = Table(
    "notes", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False)
)
