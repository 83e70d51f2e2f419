"""Failures of Discord: HTTP errors, rate limits, disconnects and duplicate deliveries."""

import asyncio
from contextlib import suppress

from cachetools import FIFOCache

from bench.faults.harness import GUILD_COUNT, OWNER_INDEX, FaultHarness

CALLBACK_ROUTE = "POST interactions/"


async def check_http_errors(harness: FaultHarness) -> str:
    rest, failure_count = harness.fake_discord.rest, GUILD_COUNT // 2
    # A retry arrives a second later, so its interaction must not be evicted by then.
    rest.interactions = FIFOCache(100_000)
    for status, after in ((500, False), (502, True), (429, False)):
        rest.inject_failure(CALLBACK_ROUTE, status, times=failure_count, after=after)
        await harness.check_normal_play(1.5)
    assert not any(failure.remaining_count for failure in rest.failures)

    rest.inject_failure(CALLBACK_ROUTE, 503, times=3)  # the retries then exceed the deadline
    with suppress(TimeoutError):
        await harness.fake_discord.slash(0, OWNER_INDEX, "dice", dice="d997")
        raise AssertionError("a response was delivered during the outage")
    rest.failures.clear()
    assert (await harness.fake_discord.slash(0, OWNER_INDEX, "journal")).text.count("d997") == 1
    await harness.stop_and_audit()
    return (
        f"{failure_count} each of 500, 429, and 502 after delivery: every card was shown. "
        "A roll whose response was never delivered was in /journal once"
    )


async def check_gateway_disconnects(harness: FaultHarness) -> str:
    gateway = harness.fake_discord.gateway
    async with harness.generate_load():
        for _ in range(5):
            await asyncio.sleep(0.5)
            await gateway.drop_connections()
    assert (gateway.resume_count, gateway.identify_count) == (5, 1)
    assert not harness.outcome_counts["unanswered"]
    gateway.identified.clear()
    await gateway.drop_connections(resumable=False)
    await harness.fake_discord.wait_until_connected(harness.bot)
    await harness.check_normal_play()
    await harness.stop_and_audit()
    return (
        "5 disconnects under load resumed with every action answered; a lost session was replaced"
    )


async def check_duplicate_interactions(harness: FaultHarness) -> str:
    fake_discord, redelivery_count = harness.fake_discord, 0
    async with harness.generate_load():
        for _ in range(20):
            await asyncio.sleep(0.1)
            # The latest are in flight. Rejected ones are excluded, because they could now succeed.
            for record in list(fake_discord.rest.interactions.values())[-2 * GUILD_COUNT :]:
                if record.id in harness.acknowledged_ids or record.acknowledge_latency is None:
                    await fake_discord.redeliver_interaction(record)
                    redelivery_count += 1
    audit = await harness.stop_and_audit()
    return f"{redelivery_count} interactions redelivered: {len(audit.duplicate_ids)} applied twice"
