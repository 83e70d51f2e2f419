"""A fake Discord server on loopback, with a WebSocket gateway and an HTTP API.

It starts a discord.py bot as a subprocess, sends it interactions and times the responses. It is
for speed, memory and fault tests, so it validates few of Discord's rules; SimCord does that.

    async with FakeDiscord(guilds=10) as fake_discord:
        bot = await fake_discord.start_bot(directory)
        card = await fake_discord.slash(0, 1, "roll violence")
        await fake_discord.click(0, 1, card, card.buttons[0])
"""

from bench.fake_discord.measure import Metrics, measure_actions
from bench.fake_discord.options import Upload
from bench.fake_discord.payloads import Json, get_guild_id, get_role_id, get_user_id
from bench.fake_discord.process import BotProcess
from bench.fake_discord.responses import BotResponse
from bench.fake_discord.server import FakeDiscord

__all__ = [
    "BotProcess",
    "BotResponse",
    "FakeDiscord",
    "Json",
    "Metrics",
    "Upload",
    "get_guild_id",
    "get_role_id",
    "get_user_id",
    "measure_actions",
]
