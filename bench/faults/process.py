"""Process termination by SIGKILL and SIGTERM."""

import asyncio
import random

from bench.faults.harness import GUILD_COUNT, FaultHarness
from bench.faults.storage import hold_write_lock


async def check_sigkill(harness: FaultHarness, kill_count: int) -> str:
    rng, in_flight_ids = random.Random(kill_count), set()
    for _ in range(kill_count):
        harness.fake_discord.rest.interactions.clear()
        async with harness.generate_load(abandon=True):
            # Without this wait, most kills would interrupt only `resume_story`.
            await harness.wait_for_click_count(harness.outcome_counts["click"] + 1)
            await asyncio.sleep(rng.uniform(0.1, 0.7))
            await harness.bot.kill()
            await asyncio.sleep(0.05)  # receive the responses that it had already sent
        records = list(harness.fake_discord.rest.interactions.values())
        in_flight_ids |= {record.id for record in records if record.acknowledge_latency is None}
        await harness.start_bot()
        # Redeliver acknowledged interactions, which the new process must detect as duplicates.
        for record in [r for r in records if r.id in harness.acknowledged_ids][-GUILD_COUNT:]:
            await harness.fake_discord.redeliver_interaction(record)
    await harness.check_normal_play()
    audit, counts = await harness.stop_and_audit(), harness.outcome_counts
    committed_ids = in_flight_ids & audit.stored_ids
    return (
        f"{kill_count} kills, {len(harness.acknowledged_ids):,} actions acknowledged "
        f"({counts['click']:,} clicks): "
        f"{len(audit.lost_ids)} lost, {len(audit.duplicate_ids)} applied twice, "
        f"{len(audit.inconsistencies)} partly applied. "
        f"Of {len(in_flight_ids):,} in flight, {len(committed_ids):,} had been committed"
    )


async def check_sigterm(harness: FaultHarness) -> str:
    await harness.check_normal_play()
    async with hold_write_lock(harness.database_url):
        rolls = asyncio.gather(
            *(harness.slash(guild_index, "dice") for guild_index in range(GUILD_COUNT))
        )
        await asyncio.sleep(0.5)
        stop_task = asyncio.create_task(harness.bot.stop())
        await asyncio.sleep(0.5)
    assert not any(card.ephemeral for card in await rolls)
    assert await stop_task == 0
    await harness.start_bot()
    await harness.stop_and_audit()
    return f"all {GUILD_COUNT} actions in flight were saved and answered before it exited with 0"
