"""Migrate a database to this release's schema."""

from importlib.resources import files

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncEngine
lazy from alembic import command
lazy from alembic.config import Config

from bot.store.errors import StoreError

MIGRATION_LOCK_KEY = 0x5374_4C76  # the key of PostgreSQL's advisory lock


def list_known_revisions() -> list[str]:
    """Parse the migration file names, which avoids importing Alembic at every start."""
    names = (file.name for file in files("migrations").joinpath("versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name[0].isdigit())


def read_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def require_known_revision(revision: str | None) -> None:
    if revision is not None and revision not in list_known_revisions():
        raise StoreError("it was written by a newer release. Upgrade the bot")


async def find_current_revision(engine: AsyncEngine) -> str | None:
    """Return the schema revision, or None if the database is new."""
    async with engine.connect() as connection:
        revision = await connection.run_sync(read_revision)
    require_known_revision(revision)
    return revision


async def migrate_database(engine: AsyncEngine, target: str | None = None) -> None:
    """Upgrade to the revision `target`, by default the latest, in one transaction."""
    target = target or list_known_revisions()[-1]
    if await find_current_revision(engine) != target:
        async with engine.connect() as connection:
            try:
                await connection.run_sync(_run_upgrade, target)
            finally:
                await connection.invalidate()  # its foreign keys are off


def _run_upgrade(connection: Connection, target: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # Rebuilding a table with foreign keys on would empty its child tables,
        # and the driver opens no transaction for DDL by itself.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:  # if processes start together, one migrates while the others wait
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK_KEY})")
    command.upgrade(config, target)
    if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StoreError("a migration would have left orphaned rows, and was rolled back")
    connection.commit()
