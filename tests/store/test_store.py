import asyncio
import os

import pytest
from msgspec import ValidationError

from bot.store.engine import APPLICATION_NAME, find_sqlite_path
from bot.store.errors import StoreError, WriteConflictError
from bot.store.exports.writer import export_campaign
from bot.store.quota import measure_usage
from bot.store.schema import documents
from rules.events import Event
from tests.database import dump_tables, execute_sql, postgres_only, sqlite_only
from tests.store.helpers import (
    SERVER_ID,
    commit_action,
    create_campaign,
    get_points,
    open_test_store,
)


@pytest.fixture
async def store(database_url):
    async with open_test_store(database_url) as store:
        await create_campaign(store)
        yield store


@pytest.fixture
async def second_store(store, database_url):
    """Open the database again, as a second process would."""
    async with open_test_store(database_url) as second_store:
        yield second_store


async def test_a_second_process_cannot_overwrite_the_first(store, second_store):
    await second_store.load_campaign("city")
    await commit_action(store, "city", points=25)
    with pytest.raises(WriteConflictError):
        await commit_action(second_store, "city", points=50)
    assert await get_points(second_store, "city") == await get_points(store, "city") == 25


@pytest.mark.parametrize("invalid_fields", [{"number": 1}, {"user_id": 2**64}])
async def test_one_invalid_change_set_does_not_fail_its_batch(store, database_url, invalid_fields):
    await create_campaign(store, "docks")
    await store.load_campaign("city")
    invalid_result, valid_result = await asyncio.gather(
        commit_action(store, "city", 25, **invalid_fields),
        commit_action(store, "docks", 25),
        return_exceptions=True,
    )
    assert (isinstance(invalid_result, Exception), valid_result) == (True, None)
    assert (await get_points(store, "city"), await get_points(store, "docks")) == (50, 25)
    assert len((await dump_tables(database_url))["journal"]) == 3


async def test_a_failed_commit_is_rolled_back(store, database_url):
    before = await dump_tables(database_url)
    await execute_sql(database_url, "ALTER TABLE documents RENAME TO hidden")
    with pytest.raises(StoreError):
        await commit_action(store, "city", points=25)
    await execute_sql(database_url, "ALTER TABLE hidden RENAME TO documents")
    assert await dump_tables(database_url) == before
    assert await get_points(store, "city") == 50
    await commit_action(store, "city", points=25)


async def test_a_campaign_deleted_externally_is_evicted_at_the_next_write(store, database_url):
    assert (await store.load_server(SERVER_ID)).campaigns
    await execute_sql(database_url, "DELETE FROM campaigns")
    with pytest.raises(WriteConflictError):
        await commit_action(store, "city")
    assert not (await store.load_server(SERVER_ID)).campaigns


async def test_a_cli_write_invalidates_the_bots_cache(store, second_store):
    await store.load_server(SERVER_ID)
    second_store.is_cli_process = True
    await create_campaign(second_store, "docks")
    await store.poll_invalidation()
    assert set((await store.load_server(SERVER_ID)).campaigns) == {"city", "docks"}
    await store.poll_invalidation()
    assert store.find_cached_server(SERVER_ID)


async def test_a_write_evicts_the_campaigns_of_an_uncached_server(store):
    assert store.find_cached_campaign("city")
    assert not store.find_cached_server(SERVER_ID)
    await store.write_and_evict(SERVER_ID, [(documents.delete(), [{}])])
    await store.load_server(SERVER_ID)
    assert not (await store.load_campaign("city")).index.list_documents()


async def test_a_corrupt_document_raises_store_error(second_store, database_url):
    await execute_sql(database_url, "UPDATE documents SET body = '[]'")
    with pytest.raises(StoreError, match="damaged"):
        await second_store.load_campaign("city")


@postgres_only
async def test_statements_are_retried_after_idle_connections_are_dropped(store, database_url):
    terminate_connections = (
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        f"WHERE datname = current_database() AND application_name = '{APPLICATION_NAME}'"
    )
    assert await execute_sql(database_url, terminate_connections)
    await commit_action(store, "city", points=25)
    assert await execute_sql(database_url, terminate_connections)
    campaign = (await store.load_server(SERVER_ID)).campaigns["city"]
    for _ in range(2):
        assert await execute_sql(database_url, terminate_connections)
        assert (await export_campaign(store, campaign)).entry_count == 2
    assert await execute_sql(database_url, terminate_connections)
    assert (await measure_usage(store, SERVER_ID)).used_bytes > 0


@sqlite_only
@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_data_files_are_accessible_only_to_their_owner(store, database_url):
    database = find_sqlite_path(database_url)
    modes = [file.stat().st_mode & 0o777 for file in database.parent.glob(f"{database.name}*")]
    assert modes == [0o600] * 4


@pytest.mark.parametrize("invalid_fields", [{"points": -1}, {"events": (Event(text=""),)}])
async def test_a_value_that_cannot_be_decoded_is_never_stored(store, database_url, invalid_fields):
    before = await dump_tables(database_url)
    with pytest.raises(ValidationError):
        await commit_action(store, "city", **invalid_fields)
    assert await dump_tables(database_url) == before
    assert (await store.load_campaign("city")).last_entry_number == 1
