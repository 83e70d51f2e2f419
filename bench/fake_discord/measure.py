"""Measure the latency, throughput, CPU time and memory of repeated actions."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

lazy import psutil  # only the benchmarks need it

from bench.fake_discord.responses import BotResponse
from bench.fake_discord.server import FakeDiscord


@dataclass(frozen=True, slots=True)
class Metrics:
    latencies: list[float]
    """The seconds until each response, in order of arrival."""
    timeout_count: int
    """The number of actions that missed Discord's deadline."""
    throughput: float
    cpu_ms: float
    """The mean CPU time of one action."""
    requests_per_action: float
    rss_mb: float


async def measure_actions(
    fake_discord: FakeDiscord,
    pids: Sequence[int],
    action: Callable[[int], Awaitable[BotResponse]],
    count: int,
    concurrency: int = 1,
) -> Metrics:
    """Call `action` with 0 to `count` - 1, and sum the CPU time and memory of `pids`."""
    processes = [psutil.Process(pid) for pid in pids]
    numbers = iter(range(count))
    latencies: list[float] = []
    timeout_count = 0

    def get_cpu_seconds() -> float:
        return sum(times.user + times.system for times in (p.cpu_times() for p in processes))

    async def run_worker() -> None:
        nonlocal timeout_count
        for number in numbers:
            try:
                response = await action(number)
            except TimeoutError:
                timeout_count += 1
            else:
                latencies.append(response.latency)

    cpu_before = get_cpu_seconds()
    requests_before = fake_discord.rest.request_count
    start_time = time.perf_counter()
    await asyncio.gather(*(run_worker() for _ in range(concurrency)))
    elapsed_seconds = time.perf_counter() - start_time
    await asyncio.sleep(0.5)  # include the work that follows a response
    return Metrics(
        latencies=latencies,
        timeout_count=timeout_count,
        throughput=len(latencies) / elapsed_seconds,
        cpu_ms=(get_cpu_seconds() - cpu_before) * 1000 / count,
        requests_per_action=(fake_discord.rest.request_count - requests_before) / count,
        rss_mb=sum(p.memory_info().rss for p in processes) / 2**20,
    )
