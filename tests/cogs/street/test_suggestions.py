"""The Suggest button of a campaign that has a human GM."""

import pytest

from rules.street.auto_gm import dilemmas, scheme
from rules.street.auto_gm.documents import Encounter, Ending, Story
from rules.street.heroes import Hero, Obsession
from rules.street.injuries import Injuries, InjuryColumn
from rules.types import replace
from tests.cogs.street.helpers import MISS
from tests.cogs.street.test_story import get_primary_label, start_chapter
from tests.helpers import load_stored_state, load_undoable_documents

pytestmark = pytest.mark.auto_gm


@pytest.fixture
async def solo(street):
    """Appoint a GM for the `street` campaign, which has one hero."""
    await street.gm.slash("campaign gm")
    return street


async def apply_suggestion(street, card=None):
    """Apply the suggestion of `card` or /story, and check that the result matches its preview."""
    preview = await street.gm.click(card or await street.gm.slash("story"), "Suggest")
    assert preview.ephemeral
    result = await street.gm.click(preview, "Do it")
    assert not result.ephemeral, result
    for line in preview.text.splitlines():
        if line.startswith("> "):
            assert line in result.text
    return result


async def test_suggest_needs_a_human_gm_and_the_house_rule(street):
    assert "Suggest" not in (await street.gm.slash("story")).buttons
    await street.gm.slash("campaign gm")
    card = await street.gm.slash("patrol")
    assert "Only the GM" in (await street.ann.click(card, "Suggest")).text
    assert "Suggest" not in (await street.ann.slash("story")).buttons
    await street.gm.slash("campaign settings", auto_gm="off")
    assert "is off" in (await street.gm.click(card, "Suggest")).text
    assert "Suggest" not in (await street.roll("violence", MISS)).buttons


async def test_preview_changes_nothing_and_applies_once(solo):
    before = await load_undoable_documents(solo.table)
    preview = await solo.gm.click(await solo.gm.slash("story"), "Suggest")
    assert await load_undoable_documents(solo.table) == before
    card = await solo.gm.click(preview, "Do it")
    assert card.text.splitlines()[1:5] == preview.text.splitlines()[1:5]
    assert "moved on" in (await solo.gm.click(preview, "Do it")).text
    assert (await solo.gm.click(card, "GM notes")).ephemeral
    await solo.gm.click(card, "Undo")
    assert await load_undoable_documents(solo.table) == before


async def test_each_heros_roll_is_answered_once(refereed):
    await apply_suggestion(refereed)
    cards = [await user.slash("roll figure", dice=MISS) for user in (refereed.ann, refereed.bob)]
    for card in cards:
        await apply_suggestion(refereed, card)
    for card in cards:
        assert "After " not in (await refereed.gm.click(card, "Suggest")).text.splitlines()[0]


async def test_player_answers_a_suggested_dilemma(solo):
    await solo.update_hero(injuries=Injuries().mark_boxes(InjuryColumn.KNIVES, 2))
    state = await load_stored_state(solo.table)
    assert dilemmas.needs_recovery(state, state.get_by_name(Hero, "Nightjar"))
    card = await apply_suggestion(solo)
    assert "At stake" not in card.text
    aftermath = await solo.ann.click(card, get_primary_label(card))
    assert (await solo.get_hero()).injuries == Injuries()
    assert "Suggest" in aftermath.buttons


async def test_player_opens_the_epilogue_of_a_lost_chapter(solo):
    await apply_suggestion(solo)
    await solo.gm.slash("scene end")

    def fill_clock(state):
        scheme.advance_scheme(state, 19, "test", can_fill=True)

    await solo.update_state(fill_clock)
    card = await apply_suggestion(solo)
    assert (await load_stored_state(solo.table)).get_singleton(Story).ending is Ending.LOST
    epilogue = await solo.ann.click(card, get_primary_label(card))
    assert epilogue.text.startswith("### Epilogue")
    assert "been told" in (await solo.ann.click(card, "Epilogue")).text


async def test_announced_obsession_applies_to_one_roll(solo):
    await start_chapter(solo)
    await solo.update_hero(obsessions=(Obsession(name="Justice"),))
    await apply_suggestion(solo)
    await solo.update_state(lambda s: s.put(replace(s.list_all(Encounter)[0], obsession="Justice")))
    assert "Justice" in (await solo.ann.slash("roll together")).text
    assert (await load_stored_state(solo.table)).list_all(Encounter)[0].obsession is None


async def test_gm_runs_many_scenes_by_suggest_alone(guild):
    await guild.gm.slash("campaign gm")
    await guild.ann.slash("hero quick", archetype="brawler")
    card = await guild.gm.slash("story")
    for _ in range(150):
        if "Suggest" in card.buttons:
            card = await apply_suggestion(guild, card)
        story = (await load_stored_state(guild)).get_singleton(Story)
        if story.scene_count >= 12 or story.ending:
            break
        if (label := get_primary_label(card)) not in ("Patrol", "Suggest"):
            card = await guild.ann.click(card, label)
            assert not card.ephemeral or label.startswith("Train"), card
    assert story.scene_count >= 12
    assert story.closed_case_count
