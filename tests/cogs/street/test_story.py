"""/story: what it shows to whom, and the GM's edits."""

import pytest

from rules.street.auto_gm import cases, cast, dilemmas, scheme
from rules.street.auto_gm.documents import (
    Case,
    Clock,
    DilemmaType,
    Encounter,
    Person,
    PersonRole,
    Story,
)
from rules.street.heroes import Hero
from rules.types import replace
from tests.helpers import load_stored_state, load_undoable_documents

pytestmark = pytest.mark.auto_gm


def get_primary_label(card):
    return next(c["label"] for c in card.components if c.get("style") == 1)


async def start_chapter(street, **story_fields):
    """Store a chapter with an open case and a detective. Return the story and the case."""

    def update(state):
        story = state.put(replace(scheme.ensure_chapter(state), **story_fields))
        cast.change_trust(state, cast.ensure_officer(state, PersonRole.DETECTIVE), 1)
        return story, cases.open_case(state, 1)

    return await street.update_state(update)


def list_secrets(story):
    plot = scheme.get_scheme(story)
    return [plot.front, story.lieutenant_name, plot.name, story.kingpin_name]


async def test_story_says_how_to_enable_the_auto_gm(street):
    await street.gm.slash("campaign settings", auto_gm="off")
    card = await street.ann.slash("story")
    assert card.ephemeral
    assert "/campaign settings auto_gm: on" in card.text


async def test_next_step_starts_the_story_publicly(street):
    card = await street.ann.slash("story")
    scene = await street.ann.click(card, get_primary_label(card))
    assert not scene.ephemeral
    assert "At stake" in scene.text


@pytest.mark.parametrize("reveal_count", [0, 2, 4])
async def test_only_an_appointed_gm_reads_unrevealed_facts(street, reveal_count):
    story, case = await start_chapter(street, reveal_count=reveal_count)
    secrets = list_secrets(story)
    for user in (street.ann, street.gm):
        card = await user.slash("story")
        assert [secret for secret in secrets if secret in card.text] == secrets[:reveal_count]
        assert bool(card.option_labels) == (user is street.gm)
    assert case.name in card.text
    assert "friendly" in card.text
    await street.gm.slash("campaign gm")
    gm_card, player_card = await street.gm.slash("story"), await street.ann.slash("story")
    assert all(secret in gm_card.text for secret in secrets)
    assert not any(secret in player_card.text for secret in secrets[reveal_count:])


async def test_admin_renames_the_kingpin_without_reading_a_secret(street):
    story, _ = await start_chapter(street)
    modal = await street.gm.select(await street.gm.slash("story"), "Unrevealed names")
    assert story.kingpin_name not in str(modal.modal)
    await street.gm.submit(modal, kingpin_name="Mr. Quill")
    stored = (await load_stored_state(street.table)).get_singleton(Story)
    assert (stored.kingpin_name, stored.lieutenant_name) == ("Mr. Quill", story.lieutenant_name)
    assert "Quill" not in (await street.ann.slash("journal")).text


async def test_clock_edit_is_validated_merged_and_undone(street):
    await start_chapter(street)
    gm, before = street.gm, await load_undoable_documents(street.table)
    modals = [await gm.select(await gm.slash("story"), "The Kingpin's scheme") for _ in range(3)]
    assert "99" in (await gm.submit(modals[0], progress="99")).text
    await gm.submit(modals[1], progress="3")
    card = await gm.submit(modals[2], name="Doomsday")
    clock = (await load_stored_state(street.table)).get(Clock, "scheme")
    assert (clock.name, clock.progress) == ("Doomsday", 3)
    await gm.click(card, "Undo")
    await gm.slash("undo")
    assert await load_undoable_documents(street.table) == before


async def remove_element(street, label):
    card = await street.gm.slash("story")
    card.components = [c for c in card.components if "story.remove" in c.get("custom_id", "")]
    return await street.gm.select(card, label)


@pytest.mark.parametrize("steps_left", [1, 2])
async def test_play_continues_after_removing_everything_mid_scene(street, steps_left):
    _, case = await start_chapter(street, scene_count=2)
    await street.update_state(lambda s: s.put(replace(case, progress=case.step_count - steps_left)))
    card = await street.ann.slash("patrol")
    assert case.name in card.text
    modal = await street.gm.select(await street.gm.slash("story"), case.name)
    assert "in play" in (await street.gm.submit(modal, progress="0")).text
    detective = (await load_stored_state(street.table)).get(Person, "detective")
    await street.gm.submit(
        await street.gm.select(await street.gm.slash("story"), f"{detective.name}'s file"),
        name="The file",
    )
    for label in (case.name, detective.name, "The Kingpin's scheme"):
        assert "removes" in (await remove_element(street, label)).text
    state = await load_stored_state(street.table)
    assert state.get(Person, "detective").is_removed
    assert not state.list_all(Clock)
    assert not state.list_all(Case)
    assert state.list_all(Encounter)
    for _ in range(40):
        card = await street.ann.click(card, get_primary_label(card))
        if (await load_stored_state(street.table)).get_singleton(Story).scene_count == 4:
            return
    pytest.fail(f"scene_count did not reach 4: {card!r}")


async def test_pending_lists_a_dilemma_until_its_person_is_removed(street):
    await street.update_hero(civilians=("Hal, the editor",))
    await street.update_state(
        lambda s: dilemmas.open_dilemma(s, s.get_by_name(Hero, "Nightjar"), DilemmaType.QUIET)
    )
    assert get_primary_label(await street.ann.slash("pending")).startswith("See Hal")
    await remove_element(street, "Hal")
    assert "Nothing is waiting" in (await street.ann.slash("pending")).text
