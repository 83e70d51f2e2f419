"""Format the crawler's timings as Markdown."""

import statistics
from collections.abc import Iterator, Mapping

from bench.speed.core_benchmark import MAX_LATENCY_RATIO
from bench.speed.crawler import Timings
from bench.speed.harness import BenchmarkHarness, compute_median_ms, format_goal_result, format_row
from bench.speed.scenarios import SKIPPED_ROUTES
from bot.client import Bot
from bot.store.store import Store


def format_summary(
    unvisited: list[str],
    cold: Timings,
    new: Timings,
    largest: Timings,
    first_ms: float,
    *,
    verbose: bool,
) -> Iterator[str]:
    baseline_ms = compute_median_ms(new.baseline_latencies + largest.baseline_latencies)
    file_names = new.names_with_files | largest.names_with_files | cold.names_with_files
    small, large = (
        {n: compute_median_ms(s) for n, s in t.latencies.items()} for t in (new, largest)
    )
    ratios = {
        n: max(small.get(n, 0), large.get(n, 0)) / baseline_ms
        for n in (small | large).keys() - file_names
    }
    growth = {name: large[name] / small[name] for name in ratios if name in small and name in large}
    cold_latencies = {
        n: latencies[0] * 1000 for n, latencies in cold.latencies.items() if n not in file_names
    }
    slowest_name, max_growth_name, slowest_cold_name = (
        max(values, key=values.__getitem__) for values in (ratios, growth, cold_latencies)
    )

    def format_medians(name: str, digits: int) -> str:
        return " and ".join(f"{t[name]:.{digits}f}" for t in (small, large) if name in t) + " ms"

    yield f"Timed {len(ratios)} kinds of text response, with a baseline of {baseline_ms:.2f} ms."
    yield f"Not reached: {', '.join(unvisited) or 'nothing'}."
    yield from (f"Skipped: {route}, which {reason}." for route, reason in SKIPPED_ROUTES.items())
    slow_responses = _format_ratios_above(ratios, MAX_LATENCY_RATIO)
    yield f"Over {MAX_LATENCY_RATIO}× the baseline: {slow_responses}."
    yield f"Over 2× on the largest campaign: {_format_ratios_above(growth, 2)}.\n"
    yield "| Measure | Figure | Goal |\n|---|---|---|"
    yield format_row(
        "Median of the medians", f"{statistics.median(ratios.values()):.1f}× the baseline", ""
    )
    yield format_row(
        f"Slowest median: {slowest_name}",
        format_goal_result(
            f"{ratios[slowest_name]:.1f}×", ratios[slowest_name] <= MAX_LATENCY_RATIO
        ),
        f"{MAX_LATENCY_RATIO}×",
    )
    result = format_goal_result(f"{growth[max_growth_name]:.1f}×", growth[max_growth_name] <= 2)
    yield format_row(f"Largest against new, at worst: {max_growth_name}", result, "2×")
    result = format_goal_result(f"{first_ms:.0f} ms", first_ms < 100)
    yield format_row("First command on the largest campaign after a restart", result, "100 ms")
    yield format_row(
        f"Slowest first use of anything else: {slowest_cold_name}",
        f"{cold_latencies[slowest_cold_name]:.0f} ms",
        "",
    )
    yield from (
        format_row(f"{name}, new and largest", format_medians(name, 0), "")
        for name in sorted(file_names)
    )
    if verbose:
        slowest_first = sorted(ratios, key=ratios.__getitem__, reverse=True)
        yield from (format_row(name, format_medians(name, 2), "") for name in slowest_first)
        errors = {name.partition(" ")[2]: message for name, message in new.errors.items()}
        yield from (
            format_row(name, f"failed: {errors[name]!r}", "")
            for name in unvisited
            if name in errors
        )


def _format_ratios_above(ratios: Mapping[str, float], threshold: float) -> str:
    worst_first = sorted(ratios.items(), key=lambda pair: pair[1], reverse=True)
    return (
        ", ".join(f"{name} {ratio:.1f}×" for name, ratio in worst_first if ratio > threshold)
        or "none"
    )


async def list_unvisited_routes(harness: BenchmarkHarness, timed_names: set[str]) -> list[str]:
    """Return the commands and routes that are neither in `timed_names` nor skipped on purpose."""
    bot = Bot(Store("sqlite:///never-opened.db"))
    await bot.load_cogs()
    names = {name.removesuffix(" with a file") for name in timed_names}
    visited_routes = {
        name.partition(" ")[2] for name in names if name.startswith(("button", "modal"))
    }
    return [
        *(
            f"/{command}"
            for command in harness.fake_discord.rest.command_options
            if f"/{command}" not in names
        ),
        *sorted(bot.dispatcher.router.handlers.keys() - visited_routes - SKIPPED_ROUTES.keys()),
    ]
