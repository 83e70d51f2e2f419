"""Clues, leads, red herrings and scams, and the visibility of each."""

import re

import pytest

from bot.demo.simulated_guild import SimulatedGuild
from rules.street.areas import Level, Ratings
from rules.street.scenes import Scene
from tests.cogs.street.city.helpers import HERRING, LEAD, NO_MAJOR, QUIET, SCAM, UNCANNY, CityDriver
from tests.helpers import load_stored_state


async def test_a_major_clue_gives_a_fact_and_a_bonus_but_no_scene(driver):
    await driver.grant_turf(case="the Pier 9 fire", hours="night")
    assert await driver.ann.autocomplete("patrol", "hunting") == ["the Pier 9 fire"]
    assert "Moth" not in await driver.get_public_text()
    card = await driver.run_city_patrol(*NO_MAJOR, 10, hunting="THE PIER 9 FIRE")
    assert "The trail from the Pier 9 fire leads to The Moth" in card.text
    assert "The Narrows is the turf of The Moth, by night" in card.text
    assert not (await load_stored_state(driver.table)).list_all(Scene)
    again = await driver.click_with_dice(driver.ann, card, "Patrol here again", *NO_MAJOR, 10)
    assert "The Moth turns out to be" in again.text
    assert await driver.list_modifiers() == ["+1 next figure roll against The Moth (a clue)"]
    roll_card = await driver.click_with_dice(driver.ann, again, "Figure it out", 4, 3)
    assert "looks into The Moth" in roll_card.text
    assert "+1 a clue" in roll_card.text


async def test_a_good_investigator_counts_as_a_detective(driver):
    await driver.grant_turf("The Combine", "organization", known=True)
    await driver.update_hero(ratings=Ratings(figure=Level.GOOD))
    hunt = {"hunting": "The Combine", "background": True, "blocks": 1}
    assert "hideout" in (await driver.run_city_patrol(*NO_MAJOR, 8, **hunt)).text
    assert (
        "Nothing doing"
        in (await driver.run_city_patrol(*NO_MAJOR, 8, *QUIET, detective=False, **hunt)).text
    )
    assert "Say whom" in (await driver.run_city_patrol(background=True)).text


async def test_hunt_does_not_disclose_secret_npcs(driver):
    await driver.grant_turf()
    real = await driver.run_city_patrol(*NO_MAJOR, 1, *QUIET, hunting="The Moth", blocks=1)
    false = await driver.run_city_patrol(*NO_MAJOR, *QUIET, hunting="The Motth", blocks=1)
    assert real.text.splitlines()[:2] == false.text.splitlines()[:2]
    assert real.buttons == false.buttons


async def test_misspelled_known_target_is_rejected(driver):
    await driver.grant_turf(known=True)
    assert "Did you mean The Moth?" in (await driver.run_city_patrol(hunting="The Motth")).text
    assert not (
        await driver.run_city_patrol(*NO_MAJOR, *QUIET, hunting='"The Motth"', blocks=1)
    ).ephemeral


@pytest.mark.parametrize("pair", [(LEAD, HERRING), (UNCANNY, SCAM)])
async def test_false_and_true_leads_have_identical_public_output(tmp_path, pair):
    seen, notes = [], []
    for number, faces in enumerate(pair):
        async with SimulatedGuild.open(f"sqlite+aiosqlite:///{tmp_path}/{number}.db") as guild:
            driver = CityDriver(guild)
            await driver.add_hero("Nightjar", guild.ann)
            await guild.gm.slash("campaign gm")
            await driver.grant_turf(neighborhood="slum")
            card = await driver.run_city_patrol(*NO_MAJOR, *faces, neighborhood="slum")
            request_card = await guild.ann.click(card, "Follow up")
            public = (
                str([card.components, request_card.components]) + await driver.get_public_text()
            )
            seen.append(re.sub(r"<t:\d+|https?://[^']+|[0-9a-f]{12,}", "", public))
            notes.append((await guild.gm.click(card, "GM notes")).text)
    assert seen[0] == seen[1]
    assert notes[0] != notes[1]


async def test_lead_is_revealed_once_by_gm(driver):
    await driver.grant_turf()
    await driver.run_city_patrol(*NO_MAJOR, *LEAD)
    assert await driver.list_modifiers() == ["+1 next figure roll (a clue)"]
    card = await driver.ann.select(await driver.ann.slash("city leads"), "The Narrows")
    request_card = await driver.ann.click(card, "Follow up")
    assert f"<@{driver.gm.id}>" in request_card.text
    assert "The trail leads to The Moth" in (await driver.gm.click(request_card, "Tell them")).text
    assert "already" in (await driver.gm.click(card, "Follow up")).text
    assert "None" in (await driver.ann.slash("city leads")).text


async def test_investigating_grants_clue_bonus_once(driver):
    card = await driver.run_city_patrol(*HERRING, by=driver.gm)
    first = await driver.click_with_dice(driver.bob, card, "Figure it out", 4, 3)
    assert "+1 a clue" in first.text
    await driver.bob.click(first, "Ask around")
    assert (
        "a clue" not in (await driver.click_with_dice(driver.bob, card, "Figure it out", 4, 3)).text
    )


@pytest.mark.parametrize(
    ("faces", "truth"), [(HERRING, "A false alarm"), (SCAM, "A scam"), (UNCANNY, "No trick")]
)
async def test_follow_up_without_gm_reveals_truth(solo, faces, truth):
    card = await solo.run_city_patrol(*faces, neighborhood="slum")
    assert truth not in card.text + (await solo.gm.slash("journal")).text
    followed = await solo.ann.click(card, "Follow up")
    assert truth in followed.text
    assert ("Add a bad guy" in followed.buttons) is (faces != HERRING)


async def test_true_lead_without_holder_can_add_foe(solo):
    card = await solo.run_city_patrol(*LEAD, neighborhood="slum")
    assert "Add a bad guy" not in card.buttons
    fight = await solo.click_with_dice(
        solo.ann, await solo.ann.click(card, "Follow up"), "Add a bad guy", 5
    )
    assert "mugger" in fight.text
    assert "Nightjar · Heat 1" in fight.text


async def test_hunt_autocomplete_lists_open_cases_and_known_names_once(driver):
    await driver.add_foe("Eddie", here=False)
    await driver.gm.slash("city turf", who="Eddie", neighborhood="slum", case="The Mint Job")
    await driver.grant_turf("The Combine", "organization", known=True, case="Lola's Ring")
    await driver.grant_turf(neighborhood="waterfront", case="lolas ring")
    await driver.gm.slash("city cast", name="The Lamplighter", role="NPC hero")
    offered = await driver.gm.autocomplete("patrol", "hunting")
    assert offered[1:] == ["The Mint Job", "The Combine", "Eddie"]
    assert offered[0] in ("Lola's Ring", "lolas ring")
    assert await driver.ann.autocomplete("patrol", "hunting", "the mint jbo") == ["The Mint Job"]
    await driver.gm.slash("badguy defeat", name="Eddie")
    assert (await driver.ann.autocomplete("patrol", "hunting"))[1:] == ["The Combine"]
