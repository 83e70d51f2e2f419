"""NPCs, their turf, and turf offers for escaped bad guys."""

import pytest

from rules.street.city.neighborhoods import ActiveHours, Neighborhood
from rules.street.game import STREET
from tests.cogs.street.city.helpers import BURGLARY, LAW, MAJOR
from tests.helpers import load_stored_state


async def get_turf_entries(driver, name="The Narrows"):
    return (await load_stored_state(driver.table)).get_by_name(Neighborhood, name).turf


async def test_hunt_autocomplete_reflects_case_changes(driver):
    await driver.grant_turf(case="the fire")
    assert await driver.ann.autocomplete("patrol", "hunting") == ["the fire"]
    await driver.grant_turf(case="the flood")
    assert await driver.ann.autocomplete("patrol", "hunting") == ["the flood"]
    await driver.gm.slash("undo")
    assert await driver.ann.autocomplete("patrol", "hunting") == ["the fire"]


async def test_only_villains_are_aggressive_by_default(driver):
    await driver.grant_turf("The Combine", "organization")
    card = await driver.grant_turf()
    assert card.ephemeral
    assert [held.is_aggressive for held in await get_turf_entries(driver)] == [False, True]
    modal = await driver.gm.click(card, "Edit")
    await driver.gm.submit(modal, hours=["day"], aggressive=["no"], known=["yes"], case="the fire")
    _, held = await get_turf_entries(driver)
    assert (held.hours, held.is_aggressive, held.case) == (ActiveHours.DAY, False, "the fire")
    detail_card = await driver.ann.slash("city show", neighborhood="The Narrows")
    assert "The Moth · villain · by day" in detail_card.text
    assert "fire" not in detail_card.text
    assert "Combine" not in await driver.get_public_text()


async def test_misspelled_name_creates_no_npc(driver):
    await driver.grant_turf()
    error = await driver.gm.slash("city turf", who="The Motth", neighborhood="The Narrows")
    assert "Did you mean The Moth?" in error.text
    assert len(await get_turf_entries(driver)) == 1


async def test_heroes_hold_no_turf_and_names_are_not_shared_with_bad_guys(driver):
    gm = driver.gm
    await driver.grant_turf()
    await driver.add_foe(here=False)
    siren_options = {"who": "Siren", "role": "NPC hero", "neighborhood": "slum"}
    assert "hold no turf" in (await gm.slash("city turf", **siren_options)).text
    assert "holds turf" in (await gm.slash("city cast", name="The Moth", role="NPC hero")).text
    assert "is a bad guy" in (await gm.slash("city cast", name="Eddie", role="villain")).text
    assert "taken" in (await gm.slash("city cast", name="The Moth", new_name="eddie")).text


async def test_an_old_secret_name_stays_out_of_the_journal(driver):
    await driver.grant_turf()
    await driver.gm.slash("city cast", name="The Moth", new_name="The Flame", known=True)
    public = await driver.get_public_text()
    assert ("Flame" in public, "Moth" in public, "Turf: The Flame" in public) == (
        True,
        False,
        False,
    )


async def test_lost_chase_offers_turf_without_granting_it(driver):
    card = await driver.run_city_patrol(*BURGLARY, 1)
    lost = await driver.ann.click(
        await driver.click_with_dice(driver.ann, card, "Chase", 4, 4), "Lose them"
    )
    assert await get_turf_entries(driver) == ()
    assert "Only the GM" in (await driver.ann.click(lost, "Give turf")).text
    await driver.gm.click(await driver.gm.click(lost, "Give turf"), "The Narrows")
    assert "Turf:" not in (await driver.ann.slash("city show")).text
    met = await driver.click_with_dice(
        driver.ann, await driver.run_city_patrol(*MAJOR), "Notice", 6, 6
    )
    assert "vandal" in met.text


async def test_solo_an_escape_puts_a_template_on_the_map(solo):
    await solo.run_city_patrol(*BURGLARY, 1, neighborhood="slum")
    ended = await solo.ann.slash("scene end")
    offer = await solo.ann.click(ended, "Give turf")
    await solo.ann.click(offer, "Slum")
    assert "Turf:" in (await solo.ann.slash("city show")).text
    assert (
        "Too quiet"
        in (await solo.click_with_dice(solo.ann, ended, "Patrol here again", *MAJOR)).text
    )


async def test_removed_bad_guy_turf_is_restored_by_undo(driver):
    await driver.add_foe(here=False)
    turf_card = await driver.grant_turf("Eddie", known=True, case="the fire")
    removed = await driver.gm.slash("badguy remove", name="Eddie")
    STREET.validate_state(await load_stored_state(driver.table))
    assert "Eddie" not in (await driver.ann.slash("city show")).text
    assert await driver.ann.autocomplete("patrol", "hunting") == []
    assert "is gone" in (await driver.gm.click(turf_card, "Edit")).text
    await driver.run_city_patrol(*LAW)
    await driver.gm.slash("undo")
    await driver.gm.click(removed, "Undo")
    assert "Too quiet" in (await driver.run_city_patrol(*MAJOR)).text


@pytest.mark.parametrize("by_button", [True, False])
async def test_secret_bad_guy_is_hidden_until_added_to_scene(driver, by_button):
    ann, gm = driver.ann, driver.gm
    file = await gm.slash("badguy add", name="The Mole", rating=3, notes="A cop.", secret=True)
    assert file.ephemeral
    all_foes_card = await ann.click(await ann.slash("badguy list"), "Every bad guy")
    misspelled_card = await ann.slash("badguy show", name="The Moole")
    suggested_names = await ann.autocomplete("scene add", "badguy")
    assert (
        "Mole"
        not in await driver.get_public_text()
        + all_foes_card.text
        + misspelled_card.text
        + str(suggested_names)
    )
    assert "no bad guy called" in (await ann.slash("scene add", badguy="The Mole")).text
    assert await gm.autocomplete("scene add", "badguy") == ["The Mole"]
    add_request = gm.click(file, "Bring") if by_button else gm.slash("scene add", badguy="The Mole")
    scene = await add_request
    assert "The Mole steps out of the shadows" in scene.text
    assert "A cop" not in scene.text
    foe = await driver.get_bad_guy("The Mole")
    assert (foe.rating, foe.notes) == (3, "A cop.")


async def test_secret_bad_guy_is_rejected_if_it_would_be_public(solo):
    ann, gm = solo.ann, solo.gm
    assert "have heard the name" in (await gm.slash("badguy add", name="Eddie")).text
    assert "is taken" in (await gm.slash("badguy add", name="Eddie", secret=True)).text
    assert "takes only" in (await gm.slash("badguy add", here=True, secret=True)).text
    assert "Only the GM" in (await ann.slash("badguy add", secret=True)).text
    await gm.slash("city cast", name="The Combine", role="organization")
    assert "Only a villain" in (await gm.slash("scene add", badguy="The Combine")).text
