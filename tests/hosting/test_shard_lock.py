"""Test that only one process can lock each shard."""

import signal
from itertools import product

import pytest

from bot.store.errors import ShardInUseError
from bot.store.shard_lock import Shard
from bot.store.store import Store
from tests.database import execute_sql, postgres_only
from tests.store.helpers import SERVER_ID, create_campaign

TERMINATE_LOCK_SESSIONS = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory' "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


@pytest.fixture
async def open_store(database_url):
    stores = []

    async def open_with_shards(*shards):
        stores.append(store := Store(database_url))
        try:
            await store.open(shards=[Shard(*shard) for shard in shards])
        except ShardInUseError:
            await store.close()
            raise
        return store

    yield open_with_shards
    for store in stores:
        await store.close()


def test_shards_overlap_exactly_when_a_server_maps_to_both():
    shards = [Shard(index, count) for count in range(1, 9) for index in range(count)]
    for pair in product(shards, repeat=2):
        expected = any(all(n % count == index for index, count in pair) for n in range(64))
        assert pair[0].overlaps(pair[1]) == expected


@pytest.mark.parametrize("shards", [[(1, 4)], [(0, 4), (1, 4)], [(0, 1)], [(1, 2)], [(0, 3)]])
async def test_overlapping_shards_are_refused_and_stay_unlocked(open_store, shards):
    first = await open_store((1, 4))
    with pytest.raises(ShardInUseError, match="shard 1 of 4"):
        await open_store(*shards)
    await open_store((0, 4), (2, 4))
    await first.close()
    await open_store((1, 2))


@postgres_only
async def test_a_lost_lock_is_reacquired_and_the_cache_cleared(open_store, database_url):
    store = await open_store((0, 1))
    await create_campaign(store)
    await store.load_server(SERVER_ID)
    await store.renew_shard_lock()
    assert store.find_cached_server(SERVER_ID)
    assert await execute_sql(database_url, TERMINATE_LOCK_SESSIONS)
    await store.renew_shard_lock()
    assert not store.find_cached_server(SERVER_ID)
    with pytest.raises(ShardInUseError):
        await open_store((0, 1))


@postgres_only
async def test_the_bot_exits_if_another_process_takes_its_lost_lock(host, open_store):
    bot = await host.start_bot()
    bot.subprocess.send_signal(signal.SIGSTOP)  # so that it cannot reacquire the lock first
    assert await execute_sql(host.url, TERMINATE_LOCK_SESSIONS)
    await open_store((0, 1))
    bot.subprocess.send_signal(signal.SIGCONT)
    assert await bot.wait() == 1
    assert "another bot process" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
