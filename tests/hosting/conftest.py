import pytest

from bench.fake_discord import FakeDiscord
from tests.hosting.helpers import Host


@pytest.fixture
async def host(tmp_path, database_url):
    async with FakeDiscord(guilds=2) as discord:
        yield Host(discord, tmp_path, database_url)
