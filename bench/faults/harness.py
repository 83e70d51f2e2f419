"""A bot in a temporary directory, a load generator, and a record of each action's outcome."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.fake_discord import BotProcess, BotResponse, FakeDiscord
from bench.fake_discord.server import BOT_COMMAND
from bench.faults.audit import AuditResult, audit_database
from bot.config import format_sqlite_url

GUILD_COUNT = 50
OWNER_INDEX = 0
CLICKS_PER_SEQUENCE = 6
LOAD_TIMEOUT_SECONDS = 120
DATABASE_ERROR_TEXT = "database is out of reach"
INTERNAL_ERROR_TEXT = "a bug of its own"


class FaultHarness:
    bot: BotProcess

    def __init__(self, fake_discord: FakeDiscord, directory: Path, url: str) -> None:
        self.fake_discord, self.directory, self.database_url = fake_discord, directory, url
        self.env = {"STREET_LEVEL_DATABASE_URL": url, "STREET_LEVEL_DAILY_BACKUPS": "0"}
        self.acknowledged_ids: set[int] = set()
        self.failed_ids: set[int] = set()
        self.outcome_counts: Counter[str] = Counter()
        self.latest_cards: dict[int, BotResponse] = {}
        """By guild index. A guild has none after an action fails or is cancelled."""

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str | None = None) -> AsyncIterator[FaultHarness]:
        with TemporaryDirectory(prefix="faults-") as name:
            async with FakeDiscord(GUILD_COUNT) as fake_discord:
                harness = cls(
                    fake_discord, Path(name), url or format_sqlite_url(Path(name, "city.db"))
                )
                harness.bot = await fake_discord.launch_bot(
                    (*BOT_COMMAND, "run", "--sync"), harness.directory, harness.env, 0
                )
                yield harness

    async def start_bot(self) -> None:
        self.bot = await self.fake_discord.start_bot(self.directory, self.env, ready_delay=0)

    async def record_outcome(self, outcome: str, request: Awaitable[BotResponse]) -> BotResponse:
        """Classify and count the response. In these scenarios, a public card means a commit."""
        response = await request
        if response.text == "Done.":  # a deferral's private placeholder
            response = await response.wait_for_follow_up()
        if not (response.ephemeral or response.is_modal):
            self.acknowledged_ids.add(response.interaction.id)
        elif DATABASE_ERROR_TEXT in response.text:
            self.failed_ids.add(response.interaction.id)
        else:
            outcome = "crash" if INTERNAL_ERROR_TEXT in response.text else "rejected"
        self.outcome_counts["not stored" if DATABASE_ERROR_TEXT in response.text else outcome] += 1
        return response

    async def slash(self, guild_index: int, command: str, **options: object) -> BotResponse:
        return await self.record_outcome(
            command, self.fake_discord.slash(guild_index, OWNER_INDEX, command, **options)
        )

    async def create_hero(self, guild_index: int) -> BotResponse:
        name = f"Mask {time.monotonic_ns() % 10**9}"
        return await self.slash(guild_index, "hero quick", archetype="brawler", name=name)

    async def resume_story(self, guild_index: int) -> BotResponse:
        """Return a card to continue from, whatever state an interrupted action has left.

        During a choice or a scene, /patrol reposts a public card without a commit, which the audit
        would count as a lost action. It is therefore sent only when there is neither.
        """
        pending_card = await self.fake_discord.slash(guild_index, OWNER_INDEX, "pending")
        if not pending_card.ephemeral:
            return pending_card
        scene_card = await self.slash(guild_index, "scene end")
        if not scene_card.ephemeral or DATABASE_ERROR_TEXT in scene_card.text:
            return scene_card
        card = await self.slash(guild_index, "patrol")
        return await self.create_hero(guild_index) if card.ephemeral else card

    async def play_story(self, guild_index: int) -> None:
        """Click up to `CLICKS_PER_SEQUENCE` of the buttons that the automatic GM advises."""
        card = self.latest_cards.pop(guild_index, None) or await self.resume_story(guild_index)
        for _ in range(CLICKS_PER_SEQUENCE):
            if card.ephemeral or not card.buttons:
                return
            button = card.primary_button or card.buttons[0]
            card = await self.record_outcome(
                "click", self.fake_discord.click(guild_index, OWNER_INDEX, card, button)
            )
        self.latest_cards[guild_index] = card

    @asynccontextmanager
    async def generate_load(self, *, abandon: bool = False) -> AsyncIterator[None]:
        """Play in all guilds. On exit, finish each click sequence, or cancel it if `abandon`."""
        deadline = time.monotonic() + LOAD_TIMEOUT_SECONDS

        async def run_play_loop(guild_index: int) -> None:
            while time.monotonic() < deadline:
                try:
                    await self.play_story(guild_index)
                except TimeoutError:
                    self.outcome_counts["unanswered"] += 1

        tasks = [
            asyncio.create_task(run_play_loop(guild_index)) for guild_index in range(GUILD_COUNT)
        ]
        try:
            yield
            deadline = 0
            if not abandon:
                await asyncio.gather(*tasks)
        finally:
            deadline = 0
            for task in tasks:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task

    async def wait_for_click_count(self, click_count: int) -> None:
        async with asyncio.timeout(LOAD_TIMEOUT_SECONDS):
            while self.outcome_counts["click"] < click_count:  # noqa: ASYNC110 - polls a counter
                await asyncio.sleep(0.1)

    async def check_normal_play(self, seconds: float = 1) -> None:
        """Generate load for at least `seconds`, and assert that every action succeeds."""
        initial_counts = self.outcome_counts.copy()
        async with self.generate_load():
            await asyncio.sleep(seconds)
            await self.wait_for_click_count(initial_counts["click"] + GUILD_COUNT)
        new_counts = self.outcome_counts - initial_counts
        assert new_counts["not stored"] + new_counts["unanswered"] == 0, new_counts

    async def stop_and_audit(self) -> AuditResult:
        """Assert that the cached state equals the state after a restart, and audit the database."""
        cached_responses = await self.capture_state_responses()
        assert await self.bot.stop() == 0, self.bot.log
        await self.start_bot()
        assert await self.capture_state_responses() == cached_responses
        await self.bot.stop()
        assert not self.outcome_counts["crash"], self.outcome_counts
        assert not any("Traceback" in process.log for process in self.fake_discord.processes)
        audit = await audit_database(self.database_url, self.acknowledged_ids)
        audit.assert_consistent()
        return audit

    async def capture_state_responses(self) -> list[str]:
        return [
            (await self.fake_discord.slash(guild_index, OWNER_INDEX, command)).text
            for guild_index in range(GUILD_COUNT)
            for command in ("sheet", "scene show", "pending", "journal")
        ]
