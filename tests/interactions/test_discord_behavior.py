"""Discord's deadlines, size limits and optional fields, and its clients' caching."""

import asyncio
import time

import pytest
from simcord import InteractionResult
from simcord.interactions import base_payload

from bot.client import COMMANDS_DIGEST_NOTE
from bot.demo.simulated_user import CapturedResponse
from bot.interactions.clock import DiscordClock
from bot.views.message import Button, Card, FileAttachment, Select, SelectOption
from tests.interactions.scripted_cog import (
    MODAL,
    click_scripted_button,
    count_scripted_entries,
    post_button_card,
    run_scripted_command,
    script,
)

MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
SELECT = Select("Pick", ("test.select",), [SelectOption("Only", "only")])


def get_last_callback_type(guild):
    return [call for call in guild.env.http_requests if "callback" in call.path][-1].json["type"]


def create_command_payload(guild, name):
    data = {"id": "1", "name": name, "type": 1}
    ids = {"channel_id": guild.channel.id, "guild_id": guild.handle.id, "user_id": guild.ann.id}
    return base_payload(guild.env.backend, type=2, data=data, **ids)


async def deliver_interaction(guild, record, payload):
    guild.env.backend.emit("INTERACTION_CREATE", payload)
    await asyncio.sleep(0)
    await guild.env.settle()
    return CapturedResponse(InteractionResult(guild.env, record))


@pytest.mark.parametrize("private", [False, True])
async def test_a_large_upload_is_deferred_first(guild, private):
    small = await run_scripted_command(
        guild, Card("Small", ephemeral=private, file=FileAttachment("a.txt", b"x" * 1_000))
    )
    assert (get_last_callback_type(guild), small.ephemeral) == (MESSAGE, private)

    card = Card("Large", ephemeral=private, file=FileAttachment("a.txt", b"x" * 843_000))
    large = await run_scripted_command(guild, card)
    assert (get_last_callback_type(guild), large.ephemeral) == (DEFERRED_MESSAGE, private)
    assert [file.size for file in large.message.attachments] == [843_000]

    old = await post_button_card(guild, private=private)
    edited = await click_scripted_button(guild, old, card.as_edit())
    assert (get_last_callback_type(guild), edited.message.id) == (DEFERRED_UPDATE, old.message.id)


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("response", [Card("New"), KeyError("x"), MODAL], ids=type)
async def test_every_response_to_a_select_edits_its_message(guild, private, response):
    old = await run_scripted_command(guild, Card("Old", rows=[SELECT], ephemeral=private))
    script.append(response)
    new = await guild.ann.select(old, "Only")
    if response is MODAL:
        script.append(Card("New"))
        new = await guild.ann.submit(new, name="Nightjar")
    assert "Old" not in new.text
    message = guild.env.backend.get_message(guild.channel.id, old.message.id)
    assert message.edited_timestamp
    assert "Old" in str(message.components)
    assert "test.select" in str(message.components)


async def test_a_modal_has_a_new_custom_id_each_time(guild):
    first, second = (
        await run_scripted_command(guild, MODAL),
        await run_scripted_command(guild, MODAL),
    )
    assert first.modal["custom_id"] != second.modal["custom_id"]
    script.append(Card("New"))
    assert "New" in (await guild.ann.submit(first, name="Nightjar")).text


@pytest.mark.parametrize(("age", "expected_count"), [(2, 1), (30, 0)])
async def test_a_replayed_interaction_is_deferred_or_dropped_by_age(guild, age, expected_count):
    await guild.ann.slash("help")
    record, payload = create_command_payload(guild, "perform")
    await guild.env.advance_time(age)
    script.append(Card("New"))
    await deliver_interaction(guild, record, payload)
    assert get_last_callback_type(guild) == DEFERRED_MESSAGE
    assert await count_scripted_entries(guild) == expected_count


async def test_a_wrong_age_estimate_drops_nothing_and_is_corrected(guild):
    guild.bot.dispatcher.clock.observe_timestamp(time.time() + 10**9)
    assert "New" in (await run_scripted_command(guild, Card("New"))).text
    assert (await run_scripted_command(guild, MODAL)).modal


def test_the_age_estimate_ignores_the_hosts_wall_clock(monkeypatch):
    clock, discord_time = DiscordClock(), 5_000.0
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    assert clock.observe_timestamp(discord_time) == 0
    monkeypatch.setattr(time, "monotonic", lambda: 160.0)
    assert clock.observe_timestamp(discord_time + 20) == pytest.approx(40, abs=0.1)
    assert clock.observe_timestamp(discord_time + 60) == 0


async def test_a_rejected_command_sync_is_logged_and_the_bot_keeps_serving(guild, caplog):
    await guild.bot.store.set_note(COMMANDS_DIGEST_NOTE, "outdated")
    reason = "Maximum number of application commands reached"
    guild.env.inject_error("PUT", "/applications/*", status=400, code=30032, message=reason)
    await guild.restart()
    assert reason in caplog.text
    assert await guild.bot.store.find_note(COMMANDS_DIGEST_NOTE) == "outdated"
    assert "New" in (await run_scripted_command(guild, Card("New"))).text


async def test_an_interaction_without_a_channel_works_unless_it_is_ambiguous(guild):
    async def run_without_channel():
        record, payload = create_command_payload(guild, "perform")
        del payload["channel"]
        script[:] = [Card("New")]
        return await deliver_interaction(guild, record, payload)

    assert "New" in (await run_without_channel()).text
    assert "New" in (await run_without_channel()).text
    assert await count_scripted_entries(guild) == 2
    await guild.gm.slash("campaign new", name="Second")
    assert "did not say which channel" in (await run_without_channel()).text


async def test_a_card_is_limited_to_40_components_with_unique_custom_ids(guild):
    buttons = [Button(f"B{number}", ("test.select", number)) for number in range(50)]
    card = await run_scripted_command(guild, Card("New", rows=[buttons[:2], buttons]))
    assert len(card.components) <= 40
    assert card.buttons == [f"B{number}" for number in range(27)]
    assert "more than fits" in card.text
