import sys
from pathlib import Path

import pytest

from bench.fake_discord import FakeDiscord, Upload, get_role_id, get_user_id, measure_actions

ECHO_BOT_COMMAND = (sys.executable, str(Path(__file__).with_name("echo_bot.py")))


async def test_discord_py_parses_every_interaction_type(tmp_path):
    async with FakeDiscord(guilds=450) as fake_discord:
        await fake_discord.launch_bot(ECHO_BOT_COMMAND, tmp_path, ready_delay=0)
        member_id, role_id = get_user_id(3, 2), get_role_id(3)
        response = await fake_discord.slash(
            3, 1, "echo", member=member_id, role=role_id, file=Upload("a.txt", b"pow")
        )
        assert (response.text, response.files, response.ephemeral) == (
            f"{member_id} {role_id}",
            {"a.txt": b"pow"},
            True,
        )
        assert (await response.wait_for_follow_up()).text == "and more"

        assert (await fake_discord.autocomplete(0, 1, "ask", "about", "ed")).suggestions == ["ED"]
        card = await fake_discord.submit(0, 1, await fake_discord.slash(0, 1, "ask"), name="Eddie")
        assert card.data["content"] == "Eddie"
        await fake_discord.slash(0, 1, "servers")  # lets the bot register the view
        edited = await fake_discord.select(0, 1, card, card.selects[0], "left")
        assert (edited.text, edited.message["id"]) == ("left", card.message["id"])

        fake_discord.guilds.remove(7)
        assert (await fake_discord.slash(0, 1, "servers")).text == "449"
        assert not fake_discord.rest.unknown_routes

        session = fake_discord.gateway.sessions[0]  # this bot has the guilds intent
        assert any('"GUILD_CREATE"' in frame for _, frame in session.replay_buffer)


async def test_the_bot_and_the_baseline_respond_in_one_request(tmp_path):
    pytest.importorskip("psutil")
    async with FakeDiscord() as fake_discord:
        baseline = await fake_discord.start_baseline(tmp_path, ready_delay=0)
        metrics = await measure_actions(
            fake_discord, [baseline.pid], lambda _: fake_discord.slash(0, 1, "roll violence"), 5
        )
        assert (len(metrics.latencies), metrics.timeout_count, metrics.requests_per_action) == (
            5,
            0,
            1,
        )
        await baseline.kill()

        bot = await fake_discord.start_bot(tmp_path, ready_delay=0)
        metrics = await measure_actions(
            fake_discord, [bot.pid], lambda _: fake_discord.slash(0, 1, "dice"), 5
        )
        assert (len(metrics.latencies), metrics.timeout_count, metrics.requests_per_action) == (
            5,
            0,
            1,
        )
