"""Report the latency, throughput, memory and startup time of common actions, in Markdown.

A shared host's speed drifts, so the processes that are compared are measured in alternating rounds.
"""

import statistics
from collections.abc import AsyncIterator

from bench.speed.harness import (
    CONCURRENCY,
    BenchmarkHarness,
    compute_median_ms,
    format_goal_result,
    format_row,
)

REPORTED_ACTIONS = ("/roll violence", "a click", "/patrol", "/sheet")
MAX_LATENCY_RATIO, MIN_THROUGHPUT_RATIO, MAX_MEMORY_MB = 5, 0.35, 120
ROUND_COUNT = 20
STARTUP_SAMPLE_COUNT = 5


async def run_core_benchmark(scale: float, *, scaling: bool) -> AsyncIterator[str]:
    yield "| Measure | Street Level | Baseline | Ratio | Goal |\n|---|---|---|---|---|"
    async with BenchmarkHarness.open(1_000) as harness:
        (medians,), baseline = await _measure_latencies([harness], int(20_000 * scale))
        for name, ms in medians.items():
            ratio = format_goal_result(f"{ms / baseline:.1f}×", ms <= MAX_LATENCY_RATIO * baseline)
            yield format_row(
                f"{name}, median",
                f"{ms:.2f} ms",
                f"{baseline:.2f} ms",
                ratio,
                f"{MAX_LATENCY_RATIO}×",
            )
        async for line in _measure_throughput(harness, int(100_000 * scale)):
            yield line
        yield await _measure_startup(harness)
    if scaling:
        yield await _measure_scaling(int(10_000 * scale), int(30_000 * scale))


async def _measure_latencies(
    harnesses: list[BenchmarkHarness], action_count: int
) -> tuple[list[dict[str, float]], float]:
    """Return each harness's median milliseconds by action, and the baseline's median."""
    for harness in harnesses:
        await harness.measure_workload(
            2 * len(harness.workload.guild_indexes),
            min(CONCURRENCY, len(harness.workload.guild_indexes)),
        )
        harness.workload.latencies.clear()
    baseline_latencies = []
    for harness in harnesses * ROUND_COUNT:
        baseline_latencies += (
            await harness.measure_baseline(action_count // ROUND_COUNT)
        ).latencies
        metrics = await harness.measure_workload(action_count // ROUND_COUNT)
        assert metrics.requests_per_action == 1, "a response took more than one HTTP call"
    latencies_by_harness = [harness.workload.latencies for harness in harnesses]
    return [
        {name: compute_median_ms(latencies[name]) for name in REPORTED_ACTIONS}
        for latencies in latencies_by_harness
    ], compute_median_ms(baseline_latencies)


async def _measure_throughput(harness: BenchmarkHarness, action_count: int) -> AsyncIterator[str]:
    bot_metrics, baseline = [], []
    for _ in range(ROUND_COUNT):
        bot_metrics.append(await harness.measure_workload(action_count // ROUND_COUNT, CONCURRENCY))
        baseline.append(await harness.measure_baseline(action_count // ROUND_COUNT, CONCURRENCY))
    rate, baseline_rate = (
        statistics.median(m.throughput for m in samples) for samples in (bot_metrics, baseline)
    )
    ratio = format_goal_result(
        f"{rate / baseline_rate:.2f}×", rate >= MIN_THROUGHPUT_RATIO * baseline_rate
    )
    yield format_row(
        "Mixed play, 64 at once",
        f"{rate:,.0f}/s",
        f"{baseline_rate:,.0f}/s",
        ratio,
        f"{MIN_THROUGHPUT_RATIO}×",
    )

    max_latency = max(max(metrics.latencies) for metrics in bot_metrics)
    is_within_deadline = max_latency < 3 and not any(
        metrics.timeout_count for metrics in bot_metrics
    )
    result = format_goal_result(f"{max_latency * 1000:.0f} ms", is_within_deadline)
    yield format_row("Its slowest response", result, "", "", "3 s")

    sizes, step = [metrics.rss_mb for metrics in bot_metrics], ROUND_COUNT // 5
    formatted_sizes = ", ".join(f"{size:.0f}" for size in sizes[step - 1 :: step])
    yield format_row(
        f"Memory, every {action_count // 5:,} interactions",
        format_goal_result(f"{formatted_sizes} MB", max(sizes) < MAX_MEMORY_MB),
        f"{baseline[-1].rss_mb:.0f} MB",
        "",
        f"{MAX_MEMORY_MB} MB",
    )


async def _measure_startup(harness: BenchmarkHarness) -> str:
    startup_times, baseline_times = [], []
    for _ in range(STARTUP_SAMPLE_COUNT):
        await harness.restart_bot()
        await harness.baseline.stop()
        harness.baseline = await harness.baseline_discord.start_baseline(
            harness.directory, ready_delay=0
        )
        startup_times.append(harness.bot.startup_seconds)
        baseline_times.append(harness.baseline.startup_seconds)
    startup_time, baseline = statistics.median(startup_times), statistics.median(baseline_times)
    ratio = format_goal_result(f"{startup_time / baseline:.1f}×", startup_time <= 3 * baseline)
    return format_row("Start to gateway", f"{startup_time:.2f} s", f"{baseline:.2f} s", ratio, "3×")


async def _measure_scaling(guild_count: int, action_count: int) -> str:
    async with BenchmarkHarness.open(1_000) as small, BenchmarkHarness.open(guild_count) as large:
        (small_medians, large_medians), baseline = await _measure_latencies(
            [small, large], action_count
        )
    name = max(REPORTED_ACTIONS, key=lambda name: large_medians[name] / small_medians[name])
    growth = large_medians[name] / small_medians[name]
    return format_row(
        f"{guild_count:,} servers against 1,000, at worst: {name}",
        f"{large_medians[name]:.2f} and {small_medians[name]:.2f} ms",
        f"{baseline:.2f} ms",
        format_goal_result(f"{growth:.2f}×", growth <= 1.3),
        "1.3×",
    )
