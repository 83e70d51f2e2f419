import asyncio
import shutil
import sys
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.store import migrate
from bot.store.backups import open_maintenance_engine
from bot.store.engine import build_sqlite_url
from bot.store.errors import StoreError
from bot.store.schema import campaigns, metadata
from bot.store.snapshots import verify_database
from tests.database import dump_tables, execute_sql, postgres_only, sqlite_only
from tests.store.helpers import open_test_store, populate_database

REBUILD_TABLE = """
    sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("campaigns", recreate="always" if sqlite else "auto") as table:
        table.add_column(sa.Column("motto", sa.Text))
"""


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Return a function that adds revision 9999 with the given `upgrade` body."""

    def write_migration(body):
        scripts = shutil.copytree(str(files("migrations")), tmp_path / "migrations")
        (scripts / "versions" / "9999_next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9999', '{migrate.list_known_revisions()[-1]}'\n"
            f"def upgrade():{body}"
        )
        monkeypatch.setattr(migrate, "files", lambda _package: scripts)

    return write_migration


def inspect_keys(connection):
    """Return the keys and table options, which Alembic's comparison omits."""
    inspector = inspect(connection)
    return {
        name: (inspector.get_pk_constraint(name), inspector.get_foreign_keys(name))
        + ((inspector.get_table_options(name),) if connection.dialect.name == "sqlite" else ())
        for name in metadata.tables
    }


async def test_the_migrations_build_exactly_the_schema(database_url):
    async with open_test_store(database_url) as store, store.engine.begin() as connection:
        context = await connection.run_sync(MigrationContext.configure)
        assert await connection.run_sync(lambda _: compare_metadata(context, metadata)) == []
        migrated_keys = await connection.run_sync(inspect_keys)
        await connection.run_sync(metadata.drop_all)
        await connection.run_sync(metadata.create_all)
        assert await connection.run_sync(inspect_keys) == migrated_keys


async def test_rebuilding_a_table_loses_nothing_and_is_backed_up_first(
    database_url, tmp_path, add_migration
):
    await populate_database(database_url)
    before, old_revision = await dump_tables(database_url), migrate.list_known_revisions()[-1]
    assert all(before.values())
    add_migration(REBUILD_TABLE)
    async with open_test_store(database_url, tmp_path / "backups") as store:
        assert await dump_tables(database_url) == before
        assert await store.find_note("weather") == "rain"
        await store.writer.execute_transaction(
            [(campaigns.delete().where(text("motto IS NULL")), [{}])]
        )
    assert not any((await dump_tables(database_url)).values()), "deletes no longer cascade"
    (backup,) = (tmp_path / "backups").glob("before-9999-*.db")
    assert verify_database(backup) == old_revision
    assert await dump_tables(build_sqlite_url(backup)) == before


@pytest.mark.parametrize(
    "last_step",
    ["SELECT * FROM nowhere", pytest.param("DELETE FROM campaigns", marks=sqlite_only)],
)
async def test_a_failed_migration_changes_nothing(database_url, add_migration, last_step):
    await populate_database(database_url)
    before = await dump_tables(database_url)
    add_migration(f"{REBUILD_TABLE}    op.execute({last_step!r})")
    with pytest.raises(StoreError, match=r"nowhere|orphaned"):
        await populate_database(database_url)
    assert await dump_tables(database_url) == before
    assert "motto" not in (await execute_sql(database_url, "SELECT * FROM campaigns"))[0]._fields


async def test_a_failed_backup_prevents_the_migration(database_url, tmp_path, add_migration):
    await populate_database(database_url)
    add_migration(REBUILD_TABLE)
    (tmp_path / "backups").touch()
    with pytest.raises(StoreError, match="cannot write in"):
        await open_test_store(database_url, tmp_path / "backups").__aenter__()
    async with open_maintenance_engine(database_url) as engine:
        assert await migrate.find_current_revision(engine) != "9999"


async def test_a_newer_releases_database_is_refused(database_url):
    await populate_database(database_url)
    await execute_sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer release"):
        await populate_database(database_url)


@postgres_only
async def test_processes_that_start_together_migrate_once(database_url):
    script = (
        "import asyncio, sys; from tests.store.helpers import populate_database; "
        "asyncio.run(populate_database(*sys.argv[1:]))"
    )
    children = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", script, database_url, name)
        for name in "abc"
    ]
    assert [await child.wait() for child in children] == [0, 0, 0]
