"""/patrol in a neighborhood: minor encounters, previews, and play with no hero."""

import pytest

from bot.demo import street as demo
from rules.street.bad_guys import BadGuy
from rules.street.city.text_templates import WORD_LISTS
from rules.street.scenes import Scene
from tests.cogs.street.city.helpers import BURGLARY, CITIZENS, LAW, LEAD, MAJOR, QUIET, CityDriver
from tests.helpers import click_concurrently, load_stored_state, load_undoable_documents


async def test_crime_has_city_incident_and_ladder_foe(solo):
    card = await solo.run_city_patrol(*QUIET * 4, *BURGLARY, 5, neighborhood="SLUM")
    assert card.text.startswith("### Burglary\n-# Slum · Night 2, ")
    assert "after 4 quiet blocks" in card.text
    (foe,) = (await load_stored_state(solo.table)).list_all(BadGuy)
    assert f"Behind it: {foe.name} · mugger" in card.text
    assert foe.holds_slot
    assert await solo.list_modifiers() == ["−1 next roll (on patrol)"]


async def test_quiet_patrol_opens_no_scene_and_can_be_repeated(driver):
    card = await driver.run_city_patrol(*QUIET * 2, blocks=2, time="day", one_hour=True)
    assert "By day · 2 quiet one-hour blocks" in card.text
    assert not (await load_stored_state(driver.table)).list_all(Scene)
    assert await driver.list_modifiers() == []
    await driver.table.restart()
    again = await driver.click_with_dice(driver.ann, card, "Patrol here again", *QUIET * 2)
    assert "By day · 2 quiet one-hour blocks" in again.text


async def test_won_fight_offers_repeat_patrol(driver):
    card = await driver.run_city_patrol(*BURGLARY, 1)
    won = await driver.ann.click(
        await driver.click_with_dice(driver.ann, card, "Do violence", 6, 6), "Hit hard"
    )
    assert (
        "The Narrows"
        in (await driver.click_with_dice(driver.ann, won, "Patrol here again", *LAW)).text
    )


async def test_a_team_stays_together_through_a_lead(driver):
    await driver.join_scene()
    card = await driver.click_with_dice(
        driver.ann, await driver.run_city_patrol(*LEAD), "Patrol here again", *CITIZENS
    )
    assert "Gumshoe · Heat 1" in card.text


async def test_an_assault_may_be_a_rumble(driver):
    assert "a rumble" in (await driver.run_city_patrol(1, 1, 1, 2)).text


async def test_a_rescue_has_no_bad_guy_until_the_gm_adds_one(driver):
    card = await driver.run_city_patrol(*CITIZENS)
    assert not (await load_stored_state(driver.table)).list_all(BadGuy)
    rescue = await driver.click_with_dice(driver.ann, card, "Run to the rescue", 6, 6)
    assert "runs to the rescue" in rescue.text
    assert "−1 on patrol" in rescue.text
    assert "Only the GM" in (await driver.ann.click(card, "Add a bad guy")).text
    driver.table.dice.queue_faces(1)
    first, second = await click_concurrently(
        driver.table, *[(driver.gm, card, "Add a bad guy")] * 2
    )
    assert "vandal" in first.text
    assert "Do violence" in first.buttons
    assert "has its bad guy" in second.text


@pytest.mark.parametrize(
    ("heat", "police_list"),
    [(6, "neutral"), (7, "detective"), (13, "task_force"), (19, "unmasked"), (25, "hostile")],
)
async def test_police_text_depends_on_heat(driver, heat, police_list):
    await driver.update_hero(heat=heat)
    card = await driver.run_city_patrol(*LAW)
    assert any(line in card.text for line in WORD_LISTS[police_list]["any"])


async def test_npc_hero_can_replace_police(driver):
    await driver.gm.slash("city cast", name="Red Siren", role="NPC hero", known=False)
    assert "It is Red Siren" in (await driver.run_city_patrol(*LAW, 1)).text
    assert "Red Siren" in (await driver.ann.slash("city who")).text


async def test_blocked_patrol_keeps_its_parameters(solo):
    await solo.run_patrol(1)
    error = await solo.run_city_patrol(neighborhood="slum", time="day", blocks=1)
    card = await solo.click_with_dice(solo.ann, error, "End it and patrol", *QUIET)
    assert "Slum · By day · 1 quiet block" in card.text
    assert "has gone out" in (await solo.ann.click(error, "End it and patrol")).text


async def test_patrol_resumes_after_first_hero_is_chosen(driver):
    cat = driver.table.add_user("Cat")
    offer = await driver.run_city_patrol(by=cat)
    assert "The Narrows" in (await driver.click_with_dice(cat, offer, "Brawler", *CITIZENS)).text


async def test_misspelled_neighborhood_is_rejected(driver):
    assert (
        "Did you mean The Narrows?"
        in (await driver.run_city_patrol(neighborhood="the narows")).text
    )
    offered = await driver.ann.autocomplete("patrol", "neighborhood")
    assert (offered[0], len(offered)) == ("The Narrows", 15)


async def test_a_preview_is_edited_and_posted(driver):
    gm, before = driver.gm, await load_undoable_documents(driver.table)
    shown_card = await driver.run_city_patrol(*LEAD, by=gm, preview=True)
    assert (shown_card.ephemeral, "A true lead" in shown_card.text) == (True, True)
    shown_card = await driver.click_with_dice(gm, shown_card, "Reroll", *BURGLARY, 1)
    shown_card = await gm.select(shown_card, "mugger (Heat 1-6")
    shown_card = await gm.submit(await gm.click(shown_card, "Edit the crook"), name="Soft Shoes")
    shown_card = await gm.submit(await gm.click(shown_card, "Edit"), hook="A *bank*, @everyone.")
    assert await load_undoable_documents(driver.table) == before
    card = await gm.click(shown_card, "Post")
    assert not card.ephemeral
    assert "A *bank*, @everyone." in card.text
    assert "Soft Shoes · mugger" in card.text
    assert "has been posted" in (await gm.click(shown_card, "Post")).text


async def test_stale_preview_is_rejected(driver):
    await driver.grant_turf()
    shown_card = await driver.run_city_patrol(*MAJOR, by=driver.gm, preview=True)
    assert "Lying in wait: The Moth" in shown_card.text
    await driver.gm.slash("city remove", who="The Moth")
    assert "Roll it again" in (await driver.gm.click(shown_card, "Post")).text
    assert "discarded" in (await driver.gm.click(shown_card, "Discard")).text
    assert "Only the GM" in (await driver.run_city_patrol(preview=True)).text


async def test_any_superhero_game_can_use_it_with_no_hero(guild):
    driver = CityDriver(guild)
    crime = await driver.run_city_patrol(*BURGLARY, neighborhood="slum")
    assert crime.buttons == ["Patrol here again", "GM notes", "Undo"]
    assert "needs a name" in (await guild.ann.click(crime, "GM notes")).text
    await driver.grant_turf(neighborhood="slum")
    ambush = await driver.click_with_dice(guild.gm, crime, "Patrol here again", *MAJOR)
    assert "by your game's rules" in ambush.text
    assert "Moth" not in str(ambush.components)
    assert "It is The Moth, villain" in (await guild.gm.click(ambush, "Reveal it")).text
    assert "Turf: The Moth" in (await guild.ann.slash("city show")).text
    state = await load_stored_state(guild)
    assert state.list_all(BadGuy) == state.list_all(Scene) == []


async def test_the_demo_opens_on_a_city_with_a_fight_to_join(guild):
    await demo.play_opening_scene(guild)
    assert not guild.dice.script
    assert "does violence to" in (await guild.ann.slash("roll violence")).text
    city = await guild.bob.slash("city show")
    assert "Turf: The Tin Saints" in city.text
    assert "Pallbearer" not in str(city.components)


async def test_manage_server_patrols_with_no_hero_though_someone_has_taken_one(solo):
    card = await solo.run_city_patrol(*CITIZENS, by=solo.gm, neighborhood="slum")
    assert not card.ephemeral
    assert "Citizens Endangered" in card.text


async def test_repeat_button_precedes_patrol_button(driver):
    await driver.run_city_patrol(*CITIZENS)
    rescue = await driver.roll("chase", "6 6")
    for card in (rescue, await driver.ann.slash("scene show"), await driver.gm.slash("scene end")):
        assert card.buttons[:2] == ["Patrol here again", "Patrol"]
