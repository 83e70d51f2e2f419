"""Time the bot and the baseline bot on the fake Discord server, and print Markdown."""

import asyncio

import click

from bench.speed.core_benchmark import run_core_benchmark
from bench.speed.route_benchmark import run_route_benchmark


@click.command(context_settings={"show_default": True})
@click.option("--core/--no-core", default=True, help="Common actions: latency, throughput, memory.")
@click.option("--scaling/--no-scaling", default=True, help="Compare with ten times the guilds.")
@click.option("--crawl", multiple=True, default=(10, 1_000), type=int, help="Guilds; 0 skips it.")
@click.option("--passes", default=15, type=click.IntRange(1), help="Warm passes of the crawl.")
@click.option("--scale", default=1, type=click.FloatRange(0.05), help="Scales the core benchmark.")
@click.option("--verbose", is_flag=True, help="List every median of the crawl.")
def main(
    *, core: bool, scaling: bool, crawl: tuple[int, ...], passes: int, scale: float, verbose: bool
) -> None:
    """Run the core benchmark and the route crawl."""

    async def run_benchmarks() -> None:
        benchmarks = [run_core_benchmark(scale, scaling=scaling)] if core else []
        benchmarks += [run_route_benchmark(n, passes, verbose=verbose) for n in crawl if n]
        for benchmark in benchmarks:
            async for line in benchmark:
                print(line, flush=True)
            print()

    asyncio.run(run_benchmarks())


main()
