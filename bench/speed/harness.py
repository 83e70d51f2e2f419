"""Run the bot and the baseline bot, each on a fake Discord server with the same guild count."""

import statistics
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.fake_discord import BotProcess, BotResponse, FakeDiscord, Metrics, measure_actions
from bench.fake_discord.server import BOT_COMMAND
from bench.speed.workload import HEROES_PER_GUILD, Workload

RESERVED_GUILD_COUNT = 7
"""The first guilds are reserved for the crawler, and the workload uses the rest."""
CONCURRENCY = 64
UNLIMITED_BOT_COMMAND = (sys.executable, "-m", "bench.speed.unlimited_bot")
BOT_ENVIRONMENT = {"STREET_LEVEL_DAILY_BACKUPS": "0", "PYTHONDONTWRITEBYTECODE": ""}
"""Backups are timed separately, and an installed bot has cached bytecode."""


@dataclass
class BenchmarkHarness:
    directory: Path
    fake_discord: FakeDiscord
    bot: BotProcess
    baseline_discord: FakeDiscord
    baseline: BotProcess
    workload: Workload

    def __post_init__(self) -> None:
        self._ping_counter = count()

    @classmethod
    @asynccontextmanager
    async def open(cls, guild_count: int) -> AsyncIterator[BenchmarkHarness]:
        """Start both bots, create four heroes in each workload guild, and restart the bot."""
        with TemporaryDirectory(prefix="street-level-bench-") as name:
            directory = Path(name)
            async with (
                FakeDiscord(guild_count) as fake_discord,
                FakeDiscord(guild_count) as baseline_discord,
            ):
                baseline = await baseline_discord.start_baseline(directory)
                bot = await fake_discord.start_bot(directory, BOT_ENVIRONMENT)
                workload = Workload(fake_discord, range(RESERVED_GUILD_COUNT, guild_count))
                harness = cls(directory, fake_discord, bot, baseline_discord, baseline, workload)
                hero_count = HEROES_PER_GUILD * len(workload.guild_indexes)
                concurrency = min(CONCURRENCY, hero_count)
                await measure_actions(
                    fake_discord, [bot.pid], workload.add_hero, hero_count, concurrency
                )
                await harness.restart_bot()
                yield harness

    @property
    def database_path(self) -> Path:
        return self.directory / "data" / "street-level.db"

    async def restart_bot(self, command: Sequence[str] = BOT_COMMAND) -> None:
        await self.bot.stop()
        self.bot = await self.fake_discord.launch_bot(command, self.directory, BOT_ENVIRONMENT)

    async def ping_baseline(self, _number: int = 0) -> BotResponse:
        guild_index = next(self._ping_counter) % len(self.baseline_discord.guilds)
        return await self.baseline_discord.slash(guild_index, 1, "roll violence")

    async def measure_workload(self, action_count: int, concurrency: int = 1) -> Metrics:
        action = self.workload.run_next_action
        return await measure_actions(
            self.fake_discord, [self.bot.pid], action, action_count, concurrency
        )

    async def measure_baseline(self, action_count: int, concurrency: int = 1) -> Metrics:
        pids, action = [self.baseline.pid], self.ping_baseline
        return await measure_actions(self.baseline_discord, pids, action, action_count, concurrency)


def compute_median_ms(latencies: list[float]) -> float:
    return statistics.median(latencies) * 1000


def format_goal_result(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} **missed**"


def format_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
