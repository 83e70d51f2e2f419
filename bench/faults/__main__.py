"""Usage: `python -m bench.faults [--short] [NAME...]`. It stops at the first failed scenario."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bench.faults import network, process, storage
from bench.faults.harness import FaultHarness
from bench.postgres import Cluster, run_temporary_cluster

type Scenario = Callable[[FaultHarness], Awaitable[str]]


def build_sqlite_scenarios(*, short: bool) -> dict[str, Scenario]:
    return {
        "kill": partial(process.check_sigkill, kill_count=5 if short else 200),
        "sigterm": process.check_sigterm,
        "full": storage.check_disk_full,
        "locked": storage.check_locked_database,
        "backup": partial(storage.check_concurrent_backup, megabytes=10 if short else 500),
        "errors": network.check_http_errors,
        "gateway": network.check_gateway_disconnects,
        "repeats": network.check_duplicate_interactions,
    }


def build_postgres_scenarios(cluster: Cluster, *, short: bool) -> dict[str, Scenario]:
    return {
        "postgres-kill": partial(process.check_sigkill, kill_count=2 if short else 50),
        "postgres-crash": partial(
            storage.check_postgres_crash, cluster=cluster, crash_count=1 if short else 5
        ),
        "postgres-backup": partial(storage.check_concurrent_backup, megabytes=2 if short else 100),
    }


async def run_scenario(name: str, scenario: Scenario, url: str | None = None) -> None:
    async with FaultHarness.open(url) as harness:
        try:
            print(f"{name}: {await scenario(harness)}.", flush=True)
        except Exception:
            print(f"{name} failed. The bot's log ends:\n{harness.bot.log[-3000:]}")
            raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="fewer kills, smaller databases")
    parser.add_argument("names", nargs="*", help="scenarios to run; by default, all")
    arguments = parser.parse_args()
    with run_temporary_cluster() as cluster:
        postgres_scenarios = build_postgres_scenarios(cluster, short=arguments.short)
        scenarios = build_sqlite_scenarios(short=arguments.short) | postgres_scenarios
        if unknown := set(arguments.names) - set(scenarios):
            parser.error(f"no scenario {min(unknown)}: there are {', '.join(scenarios)}")
        for name in arguments.names or scenarios:
            url = cluster.create_database() if name in postgres_scenarios else None
            asyncio.run(run_scenario(name, scenarios[name], url))


main()
