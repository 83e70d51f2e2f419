"""Run the CLI commands as child processes against `FakeDiscord`."""

import asyncio
import sys

from bench.fake_discord import get_guild_id
from bot.store import campaigns
from bot.store.models import Campaign
from rules.street.game import STREET
from tests.store.helpers import open_test_store


class Host:
    def __init__(self, discord, directory, url):
        self.discord, self.directory, self.url = discord, directory, url
        self.env = {"STREET_LEVEL_DATABASE_URL": url}
        self.backup_dir = directory / "data" / "backups"

    async def run_cli(self, *arguments):
        process = await self.discord.run_cli(self.directory, *map(str, arguments), env=self.env)
        assert "Traceback" not in process.log
        return process

    async def start_bot(self, **settings):
        return await self.discord.start_bot(
            self.directory, self._build_env(settings), ready_delay=0
        )

    async def start_refused_bot(self, **settings):
        """Start the bot, and assert that it exits without connecting to the gateway."""
        self.discord.gateway.identified.clear()
        command = (sys.executable, "-m", "bot")
        process = await self.discord.spawn_process(
            command, self.directory, self._build_env(settings)
        )
        await wait_until(
            lambda: process.exit_code is not None or self.discord.gateway.identified.is_set()
        )
        assert not self.discord.gateway.identified.is_set()
        return process

    async def add_servers(self, indexes):
        """Create the database if it is missing, and add one campaign for each server index."""
        async with open_test_store(self.url) as store:
            for index in indexes:
                campaign = Campaign(f"c{index}", get_guild_id(index), f"City {index}", STREET)
                await campaigns.add_campaign(store, campaign)

    async def list_server_ids(self):
        async with open_test_store(self.url) as store:
            return [campaign.server_id for campaign in await campaigns.list_all_campaigns(store)]

    def _build_env(self, settings):
        return self.env | {f"STREET_LEVEL_{k.upper()}": str(v) for k, v in settings.items()}


async def wait_until(condition):
    """Poll `condition`, a function or coroutine function, for up to 30 seconds."""
    async with asyncio.timeout(30):
        while not (await result if asyncio.iscoroutine(result := condition()) else result):  # noqa: ASYNC110 - another process has no event to wait on
            await asyncio.sleep(0.1)
