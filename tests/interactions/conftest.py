import pytest

from bot import client
from bot.demo.simulated_guild import SimulatedGuild
from tests.interactions.scripted_cog import ScriptedCog, script


@pytest.fixture
async def guild(database_url, monkeypatch):
    """A simulated guild whose bot also has `ScriptedCog`, and may log errors."""
    monkeypatch.setattr(client, "COGS", (*client.COGS, ScriptedCog))
    script.clear()
    async with SimulatedGuild.open(database_url) as simulation:
        yield simulation
