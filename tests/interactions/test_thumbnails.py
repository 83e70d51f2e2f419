"""A card's thumbnail, which is omitted whenever it could delay or fail the response."""

import io
import threading
from types import SimpleNamespace

import discord
import pytest
from PIL import Image

from bot.interactions import attachments, responder
from bot.interactions.dispatcher import LOAD_THRESHOLD
from bot.interactions.renderer import MAX_COMPONENTS, MAX_TEXT_LENGTH, TRUNCATION_NOTICE
from bot.views.message import Button, Card, ImageAttachment, Select, SelectOption
from bot.views.street.images import build_portrait_image
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.types import replace
from tests.interactions import scripted_cog
from tests.interactions.deferral import force_deferral
from tests.interactions.scripted_cog import click_scripted_button, run_scripted_command, script

FOE = BadGuy(id="abc123", name="Knuckles", rating=3)
THUMBNAIL = ImageAttachment(lambda: b"png", "A face", "face.png")
ROWS = [
    [Button("Go", ("test.perform",))],
    Select("Pick", ("test.select",), [SelectOption("Only", "only")]),
]
CARD = Card("Mugging", ["", "First", "Second"], ROWS, thumbnail=THUMBNAIL)


def list_items(message, item_type=discord.ui.Item):
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return [item for item in items if isinstance(item, item_type)]


async def count_thumbnails(guild, response):
    """Return the number of thumbnails, after checking that each has its upload."""
    message = await fetch_message(guild, response)
    urls = [item.media.url for item in list_items(message, discord.ui.Thumbnail)]
    assert urls == [file.url for file in message.attachments]
    return len(urls)


async def fetch_message(guild, response):
    channel = guild.bot.get_partial_messageable(guild.ann.channel.id)
    return await channel.fetch_message(response.message.id)


async def test_a_portrait_is_beside_the_title_and_the_first_line(guild):
    card = await run_scripted_command(guild, replace(CARD, thumbnail=build_portrait_image(FOE)))
    message = await fetch_message(guild, card)
    (section,) = list_items(message, discord.ui.Section)
    assert [text.content for text in section.children] == ["### Mugging\nFirst"]
    assert section.accessory.description == "A mug shot of Knuckles."
    assert list_items(message, discord.ui.TextDisplay)[-1].content == "Second"
    png = await card.message.attachments[0].read()
    assert Image.open(io.BytesIO(png)).size == (160, 160)
    assert len(png) < 10_000


def test_a_portrait_depends_on_the_id_and_the_rung_but_not_on_secrets():
    def render_portrait(**changes):
        return build_portrait_image(replace(FOE, **changes)).render()

    assert render_portrait() == render_portrait(rating=9, notes="A secret")
    assert render_portrait() not in (render_portrait(id="xyz789"), render_portrait(rung=KINGPIN))


@pytest.mark.parametrize("lines", [[], ["x" * 5_000], ["First", *["x" * 100] * 50]])
async def test_a_card_with_a_thumbnail_stays_within_the_limits(guild, lines):
    rows = [[Button("Go", ("test.select", index))] for index in range(30)]
    card = await run_scripted_command(guild, replace(CARD, lines=lines, rows=rows))
    message = await fetch_message(guild, card)
    texts = list_items(message, discord.ui.TextDisplay)
    assert await count_thumbnails(guild, card) == 1
    assert len(list_items(message)) <= MAX_COMPONENTS
    assert sum(len(text.content) for text in texts) <= MAX_TEXT_LENGTH
    assert TRUNCATION_NOTICE in card.text


async def test_thumbnails_do_not_use_the_image_rate_limit(guild, rate_limit_clock):
    for _ in range(21):
        assert await count_thumbnails(guild, await run_scripted_command(guild, CARD)) == 1
    card = await run_scripted_command(guild, Card("Map", image=THUMBNAIL))
    assert card.message.attachments


async def test_a_thumbnail_is_omitted_while_the_renderer_is_busy(guild):
    async with attachments._IMAGE_QUEUE.acquire(server_id=1):
        card = await run_scripted_command(guild, CARD)
    assert ("Second" in card.text, await count_thumbnails(guild, card)) == (True, 0)


async def test_a_thumbnail_is_omitted_under_load(guild):
    guild.bot.dispatcher.in_flight_ids.update(range(LOAD_THRESHOLD))
    card = await run_scripted_command(guild, CARD)
    guild.bot.dispatcher.in_flight_ids.clear()
    assert ("Second" in card.text, await count_thumbnails(guild, card)) == (True, 0)


@pytest.mark.parametrize("is_deferred", [False, True])
async def test_a_thumbnail_is_omitted_near_the_deadline(guild, monkeypatch, is_deferred):
    if is_deferred:
        force_deferral(monkeypatch)
    else:
        monkeypatch.setattr(responder, "DEFER_TIMEOUT_SECONDS", 0.45)
    card = await run_scripted_command(guild, CARD)
    assert ("Second" in card.text, await count_thumbnails(guild, card)) == (True, 0)


async def test_a_thumbnail_is_omitted_after_its_timeout(monkeypatch):
    monkeypatch.setattr(attachments, "THUMBNAIL_TIMEOUT_SECONDS", 0.001)
    release = threading.Event()
    blocked = replace(CARD, thumbnail=ImageAttachment(lambda: release.wait(5) and b"png", "A face"))
    card, contents = await attachments.build_attachments(
        blocked, SimpleNamespace(server_id=1), allow_thumbnail=True
    )
    release.set()
    assert (card.thumbnail, contents) == (None, {})


async def test_a_thumbnail_is_omitted_when_it_fails_to_render(guild, caplog):
    failing = ImageAttachment(lambda: 1 / 0, "A face")
    card = await run_scripted_command(guild, replace(CARD, thumbnail=failing))
    assert ("Second" in card.text, await count_thumbnails(guild, card)) == (True, 0)
    assert "ZeroDivisionError" in caplog.text


async def test_a_thumbnail_is_omitted_without_the_attach_files_permission(guild):
    denied = {guild.handle.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = guild.handle.create_text_channel("cellar", overwrites=denied)
    guild.env.backend.get_guild(guild.handle.id).members[guild.bot.user.id].role_ids.clear()
    guild.ann = guild.ann.in_channel(channel)
    card = await run_scripted_command(guild, CARD)
    assert ("Second" in card.text, await count_thumbnails(guild, card)) == (True, 0)


async def test_an_edit_replaces_or_removes_the_thumbnail(guild):
    card = await run_scripted_command(guild, CARD)
    card = await click_scripted_button(guild, card, CARD.as_edit())
    assert await count_thumbnails(guild, card) == 1
    card = await click_scripted_button(guild, card, Card("Over", is_edit=True))
    assert await count_thumbnails(guild, card) == 0


async def test_a_select_reset_keeps_the_thumbnail(guild):
    card = await run_scripted_command(guild, CARD)
    script.append(Card("Chosen"))
    await guild.ann.select(card, "Only")
    message = await fetch_message(guild, card)
    assert (message.edited_at is not None, await count_thumbnails(guild, card)) == (True, 1)


async def test_an_undo_marks_a_card_that_has_a_thumbnail(guild, monkeypatch):
    def change_document(context):
        context.transaction.put(FOE)
        return run_script(context)

    run_script = scripted_cog.run_script
    monkeypatch.setattr(scripted_cog, "run_script", change_document)
    card = await run_scripted_command(guild, CARD)
    await guild.gm.slash("undo")
    message = await fetch_message(guild, card)
    assert "Pow." in list_items(message, discord.ui.TextDisplay)[0].content
    assert await count_thumbnails(guild, card) == 0
