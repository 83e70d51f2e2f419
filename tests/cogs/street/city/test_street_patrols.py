"""/patrol with no neighborhood, which uses only the bad guy list."""

import pytest

from rules.street.bad_guys import BadGuy
from tests.cogs.street.city.helpers import BURGLARY
from tests.helpers import click_stale, load_stored_state, load_undoable_documents


async def list_encountered_trades(driver, face, times):
    """Return the foes of `times` patrols that roll `face`, defeating each before the next."""
    met = []
    for _ in range(times):
        title, trade, *_ = (await driver.run_patrol(face)).text.splitlines()
        met.append(trade)
        await driver.gm.slash("badguy defeat", name=title.removeprefix("### Trouble: "))
    return met


@pytest.mark.parametrize(
    ("heat", "trade"),
    [(6, "Vandal"), (7, "Burglar"), (13, "Predator"), (24, "Drug dealer"), (25, "Heister")],
)
async def test_heat_picks_the_tier(solo, heat, trade):
    await solo.update_hero(heat=heat)
    assert await list_encountered_trades(solo, 1, 1) == [trade]


async def test_twos_at_heat_19_use_both_entries_and_then_bump(solo):
    await solo.update_hero(heat=19)
    assert await list_encountered_trades(solo, 2, 3) == ["Bodega robber", "Predator", "Arsonist"]


async def test_sixes_bump_tiers_and_never_reach_kingpin(solo):
    assert await list_encountered_trades(solo, 6, 6) == [
        "Car thief",
        "Bodega robber",
        *["Mobster"] * 4,
    ]
    foes = (await load_stored_state(solo.table)).list_all(BadGuy)
    assert sorted((foe.rung, foe.holds_slot) for foe in foes)[-2:] == [
        ("t4f6", False),
        ("t4f6", True),
    ]


async def test_a_bump_is_announced_and_the_last_slots_holder_is_met_again(solo):
    await solo.update_hero(heat=19)
    await list_encountered_trades(solo, 1, 1)
    first = await solo.run_patrol(1)
    assert "A 1 on the Heat 19-24 list, bumped up 1 tier" in first.text
    ended = await solo.ann.slash("scene end")
    assert ended.buttons == ["Patrol", "Undo"]
    assert (await solo.run_patrol(1)).text.splitlines()[0] == first.text.splitlines()[0]


async def test_party_uses_highest_heat_and_hero_can_join_later(driver):
    await driver.update_hero("Gumshoe", heat=13)
    await driver.join_scene()
    card = await driver.run_patrol(6)
    assert "Heat 13-18 list" in card.text
    cat = driver.table.add_user("Cat")
    await cat.click(await cat.click(card, "Join"), "Brawler")
    assert "in this scene already" in (await cat.click(card, "Join")).text
    assert await driver.list_modifiers("Gumshoe") == ["−1 next roll (on patrol)"]


async def test_only_gm_can_end_blocking_scene(driver):
    await driver.run_patrol(1)
    assert (await driver.run_patrol()).buttons == ["Show the scene"]
    card = await driver.click_with_dice(
        driver.gm, await driver.run_patrol(by=driver.gm), "End it and patrol", 2
    )
    assert "Brawler" in card.text
    assert "gets away" in card.text


async def test_a_preview_saves_nothing_until_it_is_posted(driver):
    gm, before = driver.gm, await load_undoable_documents(driver.table)
    first = await driver.run_patrol(1, by=gm, preview=True)
    second = await driver.click_with_dice(gm, first, "Reroll", 5)
    assert (second.ephemeral, "mugger" in second.text) == (True, True)
    assert "rerolled" in (await click_stale(driver.table, gm, first, "Post")).text
    picked = await gm.select(second, "burglar (Heat 7-12")
    edited = await gm.submit(await gm.click(picked, "Edit"), name="Soft Shoes")
    assert await load_undoable_documents(driver.table) == before
    posted = await gm.click(edited, "Post")
    assert not posted.ephemeral
    assert "The GM's pick" in posted.text
    assert (await driver.get_bad_guy("Soft Shoes")).rung == "t1f1"
    assert "has been posted" in (await gm.click(edited, "Post")).text


async def test_a_preview_can_be_discarded_and_is_not_for_players(driver):
    shown_card = await driver.run_patrol(1, by=driver.gm, preview=True)
    assert "discarded" in (await driver.gm.click(shown_card, "Discard")).text
    assert not (await load_stored_state(driver.table)).list_all(BadGuy)
    assert "Only the GM" in (await driver.run_patrol(preview=True)).text


@pytest.mark.parametrize("option", [{"time": "day"}, {"hunting": "Eddie"}, {"blocks": 1}])
async def test_the_citys_options_need_a_neighborhood(solo, option):
    assert "Name one" in (await solo.run_patrol(**option)).text


@pytest.mark.parametrize(
    ("faces", "where"), [((2,), {}), ((*BURGLARY, 2), {"neighborhood": "The Narrows"})]
)
async def test_a_preview_made_during_a_fight_waits_for_its_end(driver, faces, where):
    await driver.run_patrol(1)
    shown_card = await driver.run_patrol(*faces, by=driver.gm, preview=True, **where)
    assert shown_card.ephemeral
    assert "brawler" in shown_card.text
    blocked_card = await driver.gm.click(shown_card, "Post")
    assert blocked_card.buttons == ["End scene", "Show the scene"]
    await driver.gm.click(blocked_card, "End scene")
    assert "brawler" in (await driver.gm.click(shown_card, "Post")).text.lower()


async def test_blocked_patrol_keeps_named_hero(driver):
    await driver.run_patrol(1)
    blocked_card = await driver.run_patrol(by=driver.gm, hero="Gumshoe")
    assert blocked_card.buttons == ["End scene", "Show the scene"]
