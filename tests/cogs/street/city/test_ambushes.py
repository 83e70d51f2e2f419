"""Major encounters: ambushes, notice rolls and sightings."""

import pytest

from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from tests.cogs.street.city.helpers import LAW, MAJOR
from tests.helpers import load_stored_state, load_undoable_documents


@pytest.fixture
async def ambush(driver):
    await driver.grant_turf()
    return await driver.run_city_patrol(*MAJOR)


async def test_holder_is_hidden_until_ambush_is_triggered(driver, ambush):
    scene = await driver.ann.slash("scene show")
    assert (
        "Moth"
        not in str(ambush.components) + str(scene.components) + await driver.get_public_text()
    )
    assert "Notice" in scene.buttons
    assert "Only the GM" in (await driver.ann.click(ambush, "GM notes")).text
    assert "Lying in wait: The Moth" in (await driver.gm.click(ambush, "GM notes")).text


@pytest.mark.parametrize(("faces", "lock"), [((6, 6), None), ((4, 3), None), ((3, 3), Area.FIGURE)])
async def test_notice_roll_affects_only_upper_hand(driver, ambush, faces, lock):
    card = await driver.click_with_dice(driver.ann, ambush, "Notice", *faces)
    assert "−1 on patrol" in card.text
    assert "It is The Moth" in card.text
    assert "Do violence" in card.buttons
    hero, foe = await driver.get_hero(), await driver.get_bad_guy("The Moth")
    assert (hero.scene_state.locked_area, hero.heat, hero.modifiers, hero.one_use_gimmicks) == (
        lock,
        1,
        (),
        (),
    )
    assert (foe.scene, foe.sized_up, foe.holds_slot) == (hero.scene_state.scene_id, False, False)
    assert "Turf: The Moth" in (await driver.ann.slash("city show")).text


async def test_roll_command_notices_and_next_roll_investigates(driver, ambush):
    assert "Ambush!" in (await driver.roll("figure", "4 3")).text
    assert "has been sprung" in (await driver.ann.click(ambush, "Notice")).text
    assert "Half the story" in (await driver.roll("figure", "4 3")).text


async def test_xp_can_raise_notice_roll_to_six(driver, ambush):
    await driver.update_hero(xp=2)
    short = await driver.click_with_dice(driver.ann, ambush, "Notice", 3, 3)
    assert "Moth" not in short.text
    assert "waiting for an answer" in (await driver.gm.click(ambush, "Spring it")).text
    assert "It is The Moth" in (await driver.ann.click(short, "Spend 2 XP")).text
    assert (await driver.get_hero()).scene_state.has_upper_hand


async def test_the_roll_cannot_be_skipped(driver, ambush):
    before = await load_undoable_documents(driver.table)
    for area, options in (("violence", {}), ("figure", {"target": "mugger"})):
        error = await driver.ann.slash(f"roll {area}", dice="6 6", **options)
        assert (error.ephemeral, error.buttons[0]) == (True, "Notice")
    assert "Notice" in (await driver.ann.slash("scene leave")).buttons
    assert "still going" in (await driver.run_patrol()).text
    assert "Only the GM" in (await driver.ann.click(ambush, "Spring it")).text
    assert await load_undoable_documents(driver.table) == before


async def test_last_notice_roll_triggers_ambush(driver, ambush):
    await driver.bob.click(ambush, "Join")
    first = await driver.click_with_dice(driver.ann, ambush, "Notice", 6, 6)
    assert "Still to roll: Gumshoe" in first.text
    assert "already" in (await driver.ann.click(ambush, "Notice")).text
    assert "Still to roll" in (await driver.ann.slash("roll figure", dice="6 6")).text
    await driver.table.restart()
    last = await driver.click_with_dice(
        driver.bob, await driver.bob.slash("pending"), "Notice", 1, 1
    )
    assert "Do violence" in (await driver.ann.click(last, "Show the scene")).buttons
    assert (await driver.get_hero()).scene_state.has_upper_hand
    assert not (await driver.get_hero("Gumshoe")).scene_state.has_upper_hand


async def test_gm_can_trigger_ambush_early(driver, ambush):
    card = await driver.gm.click(ambush, "Spring it")
    assert "Nightjar: Upper hand lost" in card.text
    assert "Do violence" in card.buttons


async def test_an_ambush_ends_with_its_scene(driver, ambush):
    await driver.gm.slash("scene end")
    assert "scene is over" in (await driver.ann.click(ambush, "Notice")).text
    assert "Nothing is waiting" in (await driver.ann.slash("pending")).text
    assert "Half the story" in (await driver.roll("figure", "4 3")).text


async def test_ambush_by_removed_holder_adds_no_foe(driver, ambush):
    await driver.gm.slash("city remove", who="The Moth")
    assert "slipped away" in (await driver.click_with_dice(driver.ann, ambush, "Notice", 6, 6)).text


async def test_undo_hides_the_villain_again_and_adjust_keeps_the_dice(driver, ambush):
    before = await load_undoable_documents(driver.table)
    await driver.click_with_dice(driver.ann, ambush, "Notice", 3, 3)
    await driver.gm.slash("undo")
    assert await load_undoable_documents(driver.table) == before
    missed = await driver.click_with_dice(driver.ann, ambush, "Notice", 3, 3)
    redone = await driver.gm.submit(await driver.gm.click(missed, "Adjust"), modifier="1")
    assert "Keeps the upper hand" in redone.text
    assert "It is The Moth" in redone.text


async def test_defeated_villain_turf_is_inactive(driver, ambush):
    await driver.gm.click(ambush, "Spring it")
    await driver.gm.slash("badguy defeat", name="The Moth", fate="killed")
    assert "Law Enforcement" in (await driver.run_city_patrol(*LAW)).text
    assert "Moth" not in (await driver.ann.slash("city show")).text


async def test_a_bad_guy_of_the_villains_name_is_the_villain(driver, ambush):
    await driver.add_foe("The Moth", rating=5, here=False)
    await driver.gm.click(ambush, "Spring it")
    assert [foe.rating for foe in (await load_stored_state(driver.table)).list_all(BadGuy)] == [5]
    assert "Turf: The Moth" in (await driver.ann.slash("city show")).text


async def test_organization_causes_sighting_and_gm_decides_follow_up(driver):
    await driver.gm.slash("city add", name="The Docks", kind="waterfront")
    for neighborhood in ("The Narrows", "The Docks"):
        await driver.grant_turf("The Combine", "organization", neighborhood)
    card = await driver.run_city_patrol(*MAJOR)
    assert "muscle for The Combine" in card.text
    assert (await driver.ann.slash("city show")).text.count("The Combine") == 1
    request_card = await driver.ann.click(card, "Follow them home")
    assert "Only the GM" in (await driver.ann.click(request_card, "Tell them")).text
    assert "The hideout of The Combine" in (await driver.gm.click(request_card, "Tell them")).text
    assert (await driver.ann.slash("city show")).text.count("The Combine") == 2


async def test_sighting_follow_up_without_gm_requires_sneak_roll(solo):
    await solo.grant_turf("The Dukes", "gang", "slum")
    card = await solo.run_city_patrol(*MAJOR, neighborhood="slum")
    assert "Sneak after them first" in (await solo.ann.click(card, "Follow them home")).text
    sneak_card = await solo.roll("sneak", "6 6")
    assert "The hideout of The Dukes" in (await solo.ann.click(sneak_card, "Follow them home")).text
