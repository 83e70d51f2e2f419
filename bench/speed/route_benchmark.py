"""Time every command, component, modal and autocomplete, on a new and on a large campaign."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable

import psutil

from bench.fake_discord import Upload
from bench.speed import campaigns
from bench.speed.crawler import RouteCrawler, Timings
from bench.speed.harness import (
    UNLIMITED_BOT_COMMAND,
    BenchmarkHarness,
    format_goal_result,
    format_row,
)
from bench.speed.scenarios import SCENARIOS_BY_GAME
from bench.speed.summary import format_summary, list_unvisited_routes
from bench.speed.user import BenchmarkUser

ADMIN_GUILD_INDEX = 2 * len(SCENARIOS_BY_GAME)
"""The guild for the actions that cannot be undone: create, import, delete and erase."""


async def run_route_benchmark(
    guild_count: int, passes: int, *, verbose: bool
) -> AsyncIterator[str]:
    async with BenchmarkHarness.open(guild_count) as harness:
        gms = {
            (game, is_large): BenchmarkUser(harness.fake_discord, 2 * index + is_large)
            for index, game in enumerate(SCENARIOS_BY_GAME)
            for is_large in (False, True)
        }
        await asyncio.gather(*(campaigns.create_campaign(gm, *key) for key, gm in gms.items()))
        await harness.bot.stop()
        for game in SCENARIOS_BY_GAME:
            campaigns.pad_journal(harness.database_path, gms[game, True].guild_index)

        first_latencies_ms = []
        for game in SCENARIOS_BY_GAME:
            await harness.restart_bot(UNLIMITED_BOT_COMMAND)
            first_latencies_ms.append(
                (await gms[game, True].run_command_checked("sheet")).latency * 1000
            )
        await harness.measure_workload(2 * len(harness.workload.guild_indexes))

        cold, new, largest = Timings(), Timings(), Timings()
        for number in range(1 + passes):
            for (game, is_large), gm in gms.items():
                timings = (largest if is_large else new) if number else cold
                await RouteCrawler(
                    gm, harness.database_path, timings, harness.ping_baseline
                ).run_scenarios(SCENARIOS_BY_GAME[game])
        # This runs last: erasure truncates SQLite's WAL, and commits are slower until it regrows.
        for number in range(1 + passes):
            admin = BenchmarkUser(harness.fake_discord, ADMIN_GUILD_INDEX)
            await RouteCrawler(
                admin, harness.database_path, new if number else cold, harness.ping_baseline
            ).run_campaign_lifecycle()

        yield f"### {guild_count:,} servers\n"
        unvisited = await list_unvisited_routes(harness, {*new.latencies, *largest.latencies})
        for line in format_summary(
            unvisited, cold, new, largest, max(first_latencies_ms), verbose=verbose
        ):
            yield line
        for name, job in _build_background_jobs(harness, gms["street", True]).items():
            yield await _measure_latency_during(harness, name, job)
        rss_mb = psutil.Process(harness.bot.pid).memory_info().rss / 2**20
        yield format_row("Memory after all of that", f"{rss_mb:.0f} MB", "")


def _build_background_jobs(
    harness: BenchmarkHarness, gm: BenchmarkUser
) -> dict[str, Callable[[], Awaitable[object]]]:
    exports: list[Upload] = []

    async def render_images() -> None:
        for command in ("badguy list", "recap", "city show") * 8:
            await gm.run_command_checked(command)

    async def export_campaign() -> None:
        exports.extend(
            Upload(*file)
            for file in (await gm.run_command_checked("campaign export")).files.items()
        )

    return {
        "images": render_images,
        "an export": export_campaign,
        "an import": lambda: BenchmarkUser(
            harness.fake_discord, ADMIN_GUILD_INDEX
        ).run_command_checked("campaign import", file=exports[0]),
        "a backup": lambda: harness.fake_discord.run_cli(
            harness.directory, "backup", "bench-backup.db"
        ),
    }


async def _measure_latency_during(
    harness: BenchmarkHarness, name: str, job: Callable[[], Awaitable[object]]
) -> str:
    """Run the workload at 100 actions per second during `job`, and report the 99th percentile."""
    job_task, tasks = asyncio.ensure_future(job()), []
    while not job_task.done():
        tasks.append(asyncio.create_task(harness.workload.run_next_action()))
        await asyncio.sleep(0.01)
    await job_task
    latencies = [response.latency for response in await asyncio.gather(*tasks)]
    p99 = statistics.quantiles(latencies, n=100, method="inclusive")[-1] * 1000
    label = f"Play elsewhere during {name}, 99% of {len(latencies):,} responses"
    return format_row(label, format_goal_result(f"{p99:.0f} ms", p99 < 50), "50 ms")
