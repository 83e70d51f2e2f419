"""Redo, competing undos, overruled entries and the undo depth."""

import json

import pytest

from bot.demo import OPENING_SCENES
from bot.services import undo
from bot.store import journal
from rules.street.heroes import Hero
from tests.exports import import_file, read_attachment
from tests.helpers import (
    click_stale,
    get_initial_documents,
    load_stored_state,
    load_undoable_documents,
)


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_redo_reverses_every_undo_after_a_restart(guild, game):
    await OPENING_SCENES[game](guild)
    states, cards = [], []
    for _ in range(5):
        states.append(await load_undoable_documents(guild))
        cards.append(await guild.gm.slash("undo"))
    await guild.restart()
    for card, expected in zip(reversed(cards), reversed(states), strict=True):
        assert "Redone" in (await guild.gm.click(card, "Redo")).text
        assert await load_undoable_documents(guild) == expected
    assert "redone already" in (await click_stale(guild, guild.gm, cards[0], "Redo")).text
    assert "Undone" in (await guild.gm.slash("undo")).text
    assert await load_undoable_documents(guild) == states[1]


async def test_redo_waits_for_the_entry_that_it_depends_on(guild):
    await guild.ann.slash("hero quick", name="Nightjar")
    await guild.gm.slash("gm xp", hero="Nightjar", to=3)
    expected = await load_undoable_documents(guild)
    xp_undone, hero_undone = await guild.gm.slash("undo"), await guild.gm.slash("undo")
    assert "has to be reversed first" in (await guild.gm.click(xp_undone, "Redo")).text
    assert await load_undoable_documents(guild) == get_initial_documents()
    await guild.gm.click(hero_undone, "Redo")
    await guild.gm.click(xp_undone, "Redo")
    assert await load_undoable_documents(guild) == expected


async def test_redo_never_overwrites_later_play(guild):
    await guild.ann.slash("hero quick", name="Nightjar")
    await guild.gm.slash("gm xp", hero="Nightjar", to=3)
    undone = await guild.gm.slash("undo")
    await guild.gm.slash("gm heat", hero="Nightjar", to=5)
    assert "has to be undone first" in (await guild.gm.click(undone, "Redo")).text
    await guild.gm.slash("undo")
    await guild.gm.click(undone, "Redo")
    hero = (await load_stored_state(guild)).get_by_name(Hero, "Nightjar")
    assert (hero.xp, hero.heat) == (3, 1)


async def test_a_player_cannot_redo_what_the_gm_undid(guild):
    await guild.ann.slash("hero quick")
    undone = await guild.gm.slash("undo")
    assert "Only they or the GM" in (await guild.ann.click(undone, "Redo")).text
    assert await load_undoable_documents(guild) == get_initial_documents()


@pytest.mark.parametrize("second_user", ["ann", "bob"])
async def test_a_second_undo_of_one_mistake_requires_confirmation(guild, second_user):
    await guild.gm.slash("campaign gm", member=guild.bob)
    await guild.ann.slash("hero quick", name="Nightjar")
    expected = await load_undoable_documents(guild)
    await guild.ann.slash("hero quick", name="Mistake")
    await guild.gm.slash("undo")

    user = getattr(guild, second_user)
    confirmation = await user.slash("undo")
    assert confirmation.ephemeral
    assert "already undone #2" in confirmation.text
    assert "#1 (Nightjar joins the campaign)" in confirmation.text
    assert await load_undoable_documents(guild) == expected
    await user.click(confirmation, "Undo #1 too")
    assert await load_undoable_documents(guild) == get_initial_documents()


async def test_entries_without_changes_do_not_count_toward_the_undo_depth(guild, monkeypatch):
    for module in (journal, undo):
        monkeypatch.setattr(module, "UNDO_DEPTH", 3)
    await guild.ann.slash("hero quick")
    for _ in range(5):
        await guild.bob.slash("dice")
    assert "Undone: #1" in (await guild.ann.slash("undo")).text

    await guild.ann.slash("hero quick")
    for _ in range(3):
        await guild.bob.slash("hero quick")
    assert "reaches back 3 changes" in (await guild.ann.slash("undo", entry=8)).text
    assert "Nothing of yours" in (await guild.ann.slash("undo")).text


async def adjust_hit_to_miss(guild):
    await guild.gm.slash("campaign gm")
    await guild.ann.slash("hero quick", archetype="brawler", name="Nightjar")
    await guild.bob.slash("hero quick", archetype="detective", name="Gumshoe")
    await guild.gm.slash("badguy add", name="Eddie", rating=1, traits="none", here=True)
    await guild.bob.slash("roll violence", target="Eddie", dice="1 1")
    guild.dice.queue_faces(6, 6, 6, 6)
    card = await guild.ann.slash("roll violence", target="Eddie")
    card = await guild.ann.click(card, "Hit hard")
    assert "Eddie is subdued" in card.text
    await guild.gm.submit(await guild.gm.click(card, "Adjust"), modifier="-20")


async def test_an_adjusted_roll_is_marked_as_overruled_in_every_view(guild):
    await adjust_hit_to_miss(guild)
    for options in ({}, {"hero": "Nightjar"}, {"hero": "Gumshoe"}, {"badguy": "Eddie"}):
        card = await guild.bob.slash("journal", **options)
        lines = [line for line in card.markdown.splitlines() if "XP" in line]
        assert lines, card
        assert all(line.startswith("~~") for line in lines)
        assert "· overruled" in card.text
        assert "This overrules #" in card.text
    assert "subdued" not in (await guild.bob.slash("recap")).text

    _, export = await read_attachment(await guild.gm.slash("campaign export"))
    assert any(entry.get("overruled") for entry in json.loads(export)["journal"])
    await import_file(guild, export)
    assert "· overruled" in (await guild.bob.slash("journal")).text


async def test_undoing_an_adjustment_reinstates_the_roll(guild):
    await adjust_hit_to_miss(guild)
    undone = await guild.gm.slash("undo")
    assert "· overruled" not in (await guild.bob.slash("journal")).text
    await guild.gm.click(undone, "Redo")
    assert "· overruled" in (await guild.bob.slash("journal")).text


def read_message_text(guild, card):
    return str(guild.env.backend.get_message(guild.channel.id, card.message.id).components)


async def test_the_card_of_an_undone_action_is_marked(guild):
    await guild.ann.slash("hero quick", name="Nightjar")
    card = await guild.gm.slash("gm xp", hero="Nightjar", to=3)
    other_card = await guild.bob.slash("dice")
    undone = await guild.gm.slash("undo", entry=2)
    assert "Undone: #2" in read_message_text(guild, card)
    assert "Undone" not in read_message_text(guild, other_card)
    await guild.gm.click(undone, "Redo")
    assert "Redone: #2" in read_message_text(guild, card)


async def test_an_undo_works_when_its_card_can_no_longer_be_edited(guild):
    await guild.ann.slash("hero quick")
    guild.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    assert "Undone" in (await guild.ann.slash("undo")).text
    assert await load_undoable_documents(guild) == get_initial_documents()
