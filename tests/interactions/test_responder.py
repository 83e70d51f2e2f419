"""Each response type, both immediate and deferred, and with injected Discord errors."""

import time
from functools import partial

import aiohttp
import discord
import pytest

from bot.views.message import Button, Card, FileAttachment, ImageAttachment, Mention
from rules.errors import ActionError
from tests.helpers import click_concurrently
from tests.interactions.deferral import force_deferral
from tests.interactions.scripted_cog import (
    MODAL,
    click_scripted_button,
    count_scripted_entries,
    list_public_messages,
    post_button_card,
    run_scripted_command,
    script,
)
from tests.second_server import create_other_admin

CALLBACK = "/interactions/*/callback"


@pytest.fixture(params=["immediate", "deferred"])
def apply_timing(request, guild, monkeypatch):
    """Yield a function that forces deferral in the "deferred" run, and returns whether it did."""
    is_deferred = request.param == "deferred"

    def apply():
        if is_deferred:
            force_deferral(monkeypatch)
        return is_deferred

    yield apply
    callback_types = {
        call.json["type"] for call in guild.env.http_requests if "callback" in call.path
    }
    assert bool(callback_types & {5, 6}) == is_deferred


@pytest.mark.parametrize("private", [False, True])
async def test_a_card_is_sent_with_its_visibility_and_file(guild, apply_timing, private):
    apply_timing()
    card = await run_scripted_command(
        guild, Card("New", ephemeral=private, file=FileAttachment("a.txt", b"pow"))
    )
    assert ("New" in card.text, card.ephemeral) == (True, private)
    assert [file.filename for file in card.message.attachments] == ["a.txt"]
    assert len(list_public_messages(guild)) == (0 if private else 1)


@pytest.mark.parametrize("was_private", [False, True])
@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("is_edit", [False, True])
async def test_a_click_edits_only_a_card_with_the_same_visibility(
    guild, apply_timing, was_private, private, is_edit
):
    old = await post_button_card(guild, private=was_private)
    apply_timing()
    new = await click_scripted_button(guild, old, Card("New", ephemeral=private, is_edit=is_edit))
    assert ("New" in new.text, new.ephemeral) == (True, private)
    assert (new.message.id == old.message.id) == (is_edit and private == was_private)
    assert not (private and "New" in str(list_public_messages(guild)))


async def test_an_edit_with_a_mention_notifies_only_that_user(guild, apply_timing):
    old = await post_button_card(guild)
    apply_timing()
    new = await click_scripted_button(
        guild, old, Card("New", is_edit=True, mention=Mention(guild.bob.id))
    )
    assert [m.content for m in new.result.followups] == [f"<@{guild.bob.id}>, your call."]
    mentions = guild.env.http_requests[-1].json["allowed_mentions"]
    assert (mentions["parse"], mentions["users"]) == ([], [guild.bob.id])


async def test_a_failed_mention_does_not_report_the_card_as_failed(guild):
    old = await post_button_card(guild)
    guild.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    new = await click_scripted_button(
        guild, old, Card("New", is_edit=True, mention=Mention(guild.bob.id))
    )
    assert ("New" in new.text, new.result.followups) == (True, [])


async def test_a_modal_opens_or_reports_a_timeout(guild, apply_timing):
    old = await post_button_card(guild)
    is_deferred = apply_timing()
    for response in (
        await run_scripted_command(guild, MODAL),
        await click_scripted_button(guild, old, MODAL),
    ):
        assert (
            (response.ephemeral and "took too long" in response.text)
            if is_deferred
            else response.modal
        )


@pytest.mark.parametrize("is_from_button", [False, True])
async def test_a_rejected_modal_quotes_its_input(guild, apply_timing, is_from_button):
    old = await post_button_card(guild)
    modal = await (
        click_scripted_button(guild, old, MODAL)
        if is_from_button
        else run_scripted_command(guild, MODAL)
    )
    apply_timing()
    script.append(ActionError("Taken."))
    error_card = await guild.ann.submit(modal, name="Nightjar")
    assert error_card.ephemeral
    assert "Taken." in error_card.text
    assert "Nightjar" in error_card.text
    assert "Old" in str(list_public_messages(guild))


async def test_an_unexpected_exception_gets_an_ephemeral_error(guild, apply_timing, caplog):
    old = await post_button_card(guild)
    apply_timing()
    for response in (
        await run_scripted_command(guild, KeyError("x")),
        await click_scripted_button(guild, old, KeyError("x")),
    ):
        assert response.ephemeral
        assert "a bug of its own" in response.text
    assert "KeyError" in caplog.text


async def test_an_autocomplete_exception_is_logged_with_its_cause(guild, caplog):
    await guild.ann.autocomplete("pick", "name")
    (record,) = (record for record in caplog.records if record.exc_info)
    assert record.exc_info[0] is ZeroDivisionError
    assert str(guild.ann.id) in record.getMessage()


async def test_a_card_is_sent_when_its_image_fails_to_render(guild, apply_timing, caplog):
    apply_timing()
    card = await run_scripted_command(
        guild, Card("New", image=ImageAttachment(lambda: 1 / 0, "A city"))
    )
    assert ("New" in card.text, card.ephemeral) == (True, False)
    assert "ZeroDivisionError" in caplog.text


async def test_an_image_past_the_rate_limit_is_omitted_from_a_saved_actions_card(
    guild, apply_timing, rate_limit_clock
):
    apply_timing()
    rendered = []
    image = ImageAttachment(lambda: rendered.append("png") or b"png", "A city")
    card = Card("New", rows=[[Button("Go", ("test.perform",))]], image=image)
    for _ in range(20):
        assert (await run_scripted_command(guild, card)).message.attachments
    rate_limit_clock.seconds += 15
    limited = await run_scripted_command(guild, card)
    assert (limited.message.attachments, len(rendered)) == ([], 20)
    assert ("New" in limited.text, limited.ephemeral, limited.buttons) == (True, False, ["Go"])
    assert "The image is left out" in limited.text
    assert "Try again in 45 seconds" in limited.text
    assert "#21" in (await guild.gm.slash("journal")).text

    assert "rate limit" not in (await click_scripted_button(guild, limited, Card("No image"))).text
    script.append(card)
    assert (await guild.bob.slash("perform")).message.attachments
    rate_limit_clock.seconds += 45
    assert (await run_scripted_command(guild, card)).message.attachments


async def test_an_edit_without_its_image_removes_the_previous_image(guild, rate_limit_clock):
    rows = [[Button("Go", ("test.perform",))]]
    card = Card("Map", rows=rows, image=ImageAttachment(lambda: b"png", "A city"), is_edit=True)
    shown = await run_scripted_command(guild, card)
    for _ in range(20):
        shown = await click_scripted_button(guild, shown, card)
    assert "The image is left out" in shown.text
    assert shown.message.attachments == []


async def test_images_are_rendered_round_robin_by_server(guild):
    other_admin, rendered, clicks = await create_other_admin(guild), [], []
    for user, click_count in ((guild.ann, 5), (other_admin, 1)):
        script.append(Card("Old", rows=[[Button("Go", ("test.pop",))]]))
        clicks += [(user, await user.slash("perform"), "Go")] * click_count

    def render_image(server):
        while script:  # until every request has reached the queue
            time.sleep(0.001)
        rendered.append(server)
        return b"png"

    for server in reversed("aaaaab"):
        image = ImageAttachment(partial(render_image, server), "A city")
        script.append(Card("New", image=image))
    await click_concurrently(guild, *clicks)
    assert "".join(rendered) == "abaaaa"


@pytest.mark.parametrize(("status", "code"), [(500, 0), (404, 10062), (400, 40060), (429, 0)])
async def test_an_action_whose_response_is_rejected_commits_once(guild, apply_timing, status, code):
    apply_timing()
    guild.env.inject_error("POST", CALLBACK, status=status, code=code, times=None)
    assert (await run_scripted_command(guild, Card("New"))).message is None
    guild.env.backend.faults.clear()
    assert await count_scripted_entries(guild) == 1


async def test_a_card_is_sent_after_a_failed_deferral(guild, monkeypatch):
    force_deferral(monkeypatch)
    guild.env.inject_error("POST", CALLBACK, status=500)
    assert "New" in (await run_scripted_command(guild, Card("New"))).text


@pytest.mark.parametrize("is_delivered", [False, True])
async def test_a_card_is_sent_exactly_once_after_a_dropped_connection(
    guild, apply_timing, monkeypatch, is_delivered
):
    name = "defer" if apply_timing() else "send_message"
    original = getattr(discord.InteractionResponse, name)

    async def drop_once(response, **options):
        monkeypatch.setattr(discord.InteractionResponse, name, original)
        if is_delivered:
            await original(response, **options)
            response._response_type = None  # the HTTP response was lost
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.InteractionResponse, name, drop_once)
    assert "New" in (await run_scripted_command(guild, Card("New"))).text
    assert len(list_public_messages(guild)) == await count_scripted_entries(guild) == 1


async def test_a_missing_permission_is_named(guild, apply_timing):
    denied = discord.PermissionOverwrite(attach_files=False, send_messages_in_threads=False)
    channel = guild.handle.create_text_channel(
        "cellar", overwrites={guild.handle.default_role: denied}
    )
    guild.env.backend.get_guild(guild.handle.id).members[guild.bot.user.id].role_ids.clear()
    guild.ann = guild.ann.in_channel(channel)
    path = "/webhooks/*" if apply_timing() else CALLBACK
    guild.env.inject_error("POST", path, status=403, code=50013, message="Missing Permissions")
    response = await run_scripted_command(guild, Card("New", file=FileAttachment("a.txt", b"pow")))
    assert response.ephemeral
    assert "lacks Attach Files in this channel" in response.text
    assert await count_scripted_entries(guild) == 1


async def test_the_bot_needs_no_intents_and_no_cached_channels_or_roles(guild):
    await guild.restart()
    assert guild.bot.intents.value == 0
    assert not [
        item
        for other_guild in guild.bot.guilds
        for item in (*other_guild.channels, *other_guild.roles)
    ]
    role = guild.handle.create_role("Referees")
    assert f"<@&{role.id}>" in (await guild.gm.slash("campaign gm", role=role)).text
    assert "Only the GM" in (await guild.ann.slash("campaign settings", labels="as printed")).text
    role_member = guild.add_user("Cy", role)
    assert not (await role_member.slash("campaign settings", labels="as printed")).ephemeral
