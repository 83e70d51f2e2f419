"""Gateway behavior of the real bot that SimCord does not model: intents and session resumption."""

import asyncio
import json

import pytest

from bench.fake_discord import FakeDiscord, get_guild_id

MINIMAL_CHANNEL = {"id": str(get_guild_id(0) + 9), "type": 0, "guild_id": str(get_guild_id(0))}


def list_dispatched_events(fake_discord):
    return [json.loads(frame)["t"] for _, frame in fake_discord.gateway.sessions[0].replay_buffer]


async def test_a_minimal_channel_create_is_not_delivered_and_the_bot_keeps_serving(tmp_path):
    async with FakeDiscord() as fake_discord:
        bot = await fake_discord.start_bot(tmp_path, ready_delay=0)
        await fake_discord.gateway.dispatch(0, "CHANNEL_CREATE", MINIMAL_CHANNEL)

        assert not (await fake_discord.slash(0, 1, "dice")).ephemeral
        assert fake_discord.gateway.intents == 0
        assert list_dispatched_events(fake_discord) == ["READY", "INTERACTION_CREATE"]
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log


async def test_a_replayed_interaction_applies_only_before_its_deadline(tmp_path):
    async with FakeDiscord() as fake_discord:
        gateway = fake_discord.gateway
        bot = await fake_discord.start_bot(tmp_path, ready_delay=0)
        await fake_discord.slash(0, 0, "hero quick")

        gateway.resume_allowed.clear()
        await gateway.drop_connections()
        pending = asyncio.create_task(fake_discord.slash(0, 0, "dice", dice="d991"))
        await asyncio.sleep(0)
        gateway.resume_allowed.set()
        assert "d991" in (await pending).text
        journal_before = (await fake_discord.slash(0, 0, "journal")).text

        gateway.resume_allowed.clear()
        await gateway.drop_connections()
        with pytest.raises(TimeoutError):
            await fake_discord.slash(0, 0, "gm heat", to=9)
        await asyncio.sleep(1)  # the bot's estimate of an interaction's age is a lower bound
        gateway.resume_allowed.set()
        async with asyncio.timeout(30):
            while "Dropped an expired interaction" not in bot.log:  # noqa: ASYNC110 - polls a file
                await asyncio.sleep(0.05)

        assert (await fake_discord.slash(0, 0, "journal")).text == journal_before
        assert (gateway.identify_count, gateway.resume_count) == (1, 2)
