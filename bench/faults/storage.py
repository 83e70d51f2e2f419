"""Database failures: a full disk, a held lock, a server crash and a concurrent backup."""

import asyncio
import resource
import statistics
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import func, select

from bench.fake_discord.responses import ACKNOWLEDGE_TIMEOUT_SECONDS
from bench.faults.harness import DATABASE_ERROR_TEXT, GUILD_COUNT, FaultHarness
from bench.postgres import Cluster
from bot.config import format_sqlite_url
from bot.store.backups import create_backup, open_maintenance_engine
from bot.store.engine import LOCK_TIMEOUT_MS
from bot.store.schema import journal, metadata


@asynccontextmanager
async def hold_write_lock(url: str) -> AsyncIterator[None]:
    async with open_maintenance_engine(url) as engine, engine.connect() as connection:
        postgres_statement = f"LOCK {', '.join(metadata.tables)} IN SHARE MODE"
        is_sqlite = engine.dialect.name == "sqlite"
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else postgres_statement)
        yield


async def check_disk_full(harness: FaultHarness) -> str:
    """Simulate a full disk by lowering the process's RLIMIT_FSIZE."""
    await harness.check_normal_play()
    original_limits = resource.prlimit(harness.bot.pid, resource.RLIMIT_FSIZE)
    size_limit = (harness.directory / "city.db-wal").stat().st_size // 2
    resource.prlimit(harness.bot.pid, resource.RLIMIT_FSIZE, (size_limit, original_limits[1]))
    async with harness.generate_load(), asyncio.timeout(60):
        while len(harness.failed_ids) < 200:  # noqa: ASYNC110 - polls a counter
            await asyncio.sleep(0.1)
    responses_while_full = await harness.capture_state_responses()
    resource.prlimit(harness.bot.pid, resource.RLIMIT_FSIZE, original_limits)
    copy_path = harness.directory / "copy.db"  # the running bot holds the original's shard lock
    await create_backup(harness.database_url, copy_path)
    async with FaultHarness.open(format_sqlite_url(copy_path)) as copy_harness:
        assert await copy_harness.capture_state_responses() == responses_while_full
    await harness.check_normal_play()
    audit = await harness.stop_and_audit()
    assert not harness.failed_ids & audit.stored_ids
    assert not harness.outcome_counts["unanswered"]
    return (
        f"{len(harness.failed_ids):,} actions reported the failure, and none of them was saved. "
        "Memory matched the database, and play resumed once the limit was lifted"
    )


async def check_locked_database(harness: FaultHarness) -> str:
    await harness.check_normal_play()
    async with hold_write_lock(harness.database_url):
        rolls = asyncio.gather(
            *(harness.slash(guild_index, "dice") for guild_index in range(GUILD_COUNT))
        )
        await asyncio.sleep(4)
    assert not any(card.ephemeral for card in await rolls)
    max_latency = max(
        card.interaction.acknowledge_latency or ACKNOWLEDGE_TIMEOUT_SECONDS for card in await rolls
    )
    async with hold_write_lock(harness.database_url):
        error_response = await harness.slash(0, "dice")
    assert DATABASE_ERROR_TEXT in error_response.text
    assert error_response.latency < LOCK_TIMEOUT_MS / 1000 + ACKNOWLEDGE_TIMEOUT_SECONDS
    await harness.check_normal_play()
    assert error_response.interaction.id not in (await harness.stop_and_audit()).stored_ids
    return (
        f"for 4 s: {GUILD_COUNT} rolls acknowledged within {max_latency:.1f} s, then saved. "
        f"Indefinitely: an error after {error_response.latency:.0f} s, and nothing was saved"
    )


async def check_postgres_crash(harness: FaultHarness, cluster: Cluster, crash_count: int) -> str:
    for _ in range(crash_count):
        async with harness.generate_load():
            await asyncio.sleep(1)
            await asyncio.to_thread(cluster.crash)
            await asyncio.sleep(0.5)
            await asyncio.to_thread(cluster.start)
        await harness.check_normal_play()
    audit = await harness.stop_and_audit()
    assert harness.failed_ids
    assert not harness.outcome_counts["unanswered"]
    return (
        f"{crash_count} crashes, {len(harness.acknowledged_ids):,} actions acknowledged: "
        f"{len(audit.lost_ids)} lost. {len(harness.failed_ids):,} reported an error, "
        f"and {len(harness.failed_ids & audit.stored_ids)} of those had been saved"
    )


async def check_concurrent_backup(harness: FaultHarness, megabytes: int) -> str:
    await harness.check_normal_play()
    await harness.bot.stop()
    await _pad_journal(harness.database_url, megabytes)
    await harness.start_bot()
    await harness.check_normal_play()
    deadline = time.monotonic() + 3
    idle_latencies = await _measure_roll_latencies(harness, lambda: time.monotonic() < deadline)
    start_time = time.monotonic()
    backup_task = asyncio.create_task(
        harness.fake_discord.run_cli(harness.directory, "backup", "b.db", env=harness.env)
    )
    backup_latencies = await _measure_roll_latencies(harness, lambda: not backup_task.done())
    assert (await backup_task).exit_code == 0, (await backup_task).log
    size_mb = (harness.directory / "b.db").stat().st_size >> 20
    return (
        f"{size_mb:,} MB in {time.monotonic() - start_time:.0f} s. "
        f"Rolls took {_format_latencies(backup_latencies)} meanwhile, "
        f"and {_format_latencies(idle_latencies)} before"
    )


async def _pad_journal(url: str, megabytes: int) -> None:
    """Append about `megabytes` of entries to one campaign's journal."""
    async with open_maintenance_engine(url) as engine, engine.begin() as connection:
        entry = (await connection.execute(journal.select().limit(1))).mappings().one()
        template = {**entry, "interaction_id": None, "status": "final", "reads": "x" * 900}
        first_number = (await connection.scalar(select(func.max(journal.c.number))) or 0) + 1
        for start in range(first_number, first_number + megabytes * 700, 700):
            rows = [template | {"number": number} for number in range(start, start + 700)]
            await connection.execute(journal.insert(), rows)


async def _measure_roll_latencies(
    harness: FaultHarness, should_continue: Callable[[], bool]
) -> list[float]:
    latencies: list[float] = []
    while should_continue():
        card = await harness.slash(len(latencies) % GUILD_COUNT, "dice")
        assert not card.ephemeral
        latencies.append(card.latency)
        await asyncio.sleep(0.005)
    return latencies


def _format_latencies(latencies: list[float]) -> str:
    percentiles = [
        percentile * 1000
        for percentile in statistics.quantiles(latencies, n=100, method="inclusive")
    ]
    return (
        f"{percentiles[49]:.1f} ms (p99 {percentiles[98]:.0f}, worst {max(latencies) * 1000:.0f})"
    )
