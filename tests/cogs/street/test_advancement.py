"""Spending XP."""

import pytest

from rules.street.areas import Level, Ratings
from tests.cogs.street.helpers import build_gimmick
from tests.helpers import load_undoable_documents


async def test_the_menu_offers_only_affordable_purchases(street):
    await street.update_hero(xp=6, gimmicks=(build_gimmick("bat", "violence"),))
    menu = await street.ann.slash("xp spend")
    assert "Raise an area: 10 XP (4 more to go)" in menu.text
    assert (menu.option_labels, menu.buttons) == (
        ["bat +1 → +2", "bat"],
        ["Buy a new gimmick: 6 XP"],
    )


async def test_all_four_purchases(street):
    ann = street.ann
    await street.update_hero(xp=22, gimmicks=(build_gimmick("bat", "violence"),))
    first = await ann.slash("xp spend")
    await ann.select(first, "bat +1")
    assert "XP has changed" in (await ann.select(first, "bat +1")).text
    await ann.slash("xp spend", on="gimmick scope", gimmick="Bat", area="tell")
    await ann.select(await ann.slash("xp spend"), "Running")
    modal = await ann.click(await ann.slash("xp spend"), "Buy a new")
    await ann.submit(modal, name="van", scope=["running"], rating=["2"], drawback=["large"])
    hero = await street.get_hero()
    assert [*map(str, hero.gimmicks)] == ["bat +2 tell, violence", "van +2 running (large)"]
    assert (hero.xp, hero.ratings) == (0, Ratings(running=Level.GOOD))


async def test_a_bought_gimmick_has_no_free_bump(street):
    await street.update_hero(xp=6)
    modal = await street.ann.slash("xp spend", on="new gimmick")
    error_card = await street.ann.submit(modal, name="van", scope=["running"], rating=["2"])
    assert "With a drawback it is +2" in error_card.text
    assert (await street.get_hero()).xp == 6


@pytest.mark.parametrize(
    ("xp", "options", "expected_error"),
    [
        (
            2,
            {"on": "gimmick rating", "gimmick": "bat"},
            "costs 3 XP (gimmick rating), and Nightjar has 2",
        ),
        (9, {"on": "gimmick rating", "gimmick": "bat"}, "stop at +3"),
        (
            9,
            {"on": "gimmick scope", "gimmick": "bat", "area": "violence"},
            "covers violence already",
        ),
        (10, {"on": "area level", "area": "tell"}, "that is the top"),
        (10, {"on": "area level"}, "Say which area"),
    ],
)
async def test_an_invalid_purchase_is_rejected(street, xp, options, expected_error):
    await street.ann.slash("campaign settings", gimmick_cap="rating 3")
    await street.update_hero(
        xp=xp,
        ratings=Ratings(tell=Level.GREAT),
        gimmicks=(build_gimmick("bat", "violence", rating=3),),
    )
    before = await load_undoable_documents(street.table)
    assert expected_error in (await street.ann.slash("xp spend", **options)).text
    assert await load_undoable_documents(street.table) == before


async def test_a_gimmick_is_widened_through_the_selects(street):
    await street.update_hero(xp=3, gimmicks=(build_gimmick("bat", "violence", rating=3),))
    await street.ann.slash("campaign settings", gimmick_cap="rating 3")
    menu = await street.ann.slash("xp spend")
    assert "Raise a gimmick: 3 XP (nothing left to buy)" in menu.text
    await street.ann.select(await street.ann.select(menu, "bat"), "Running")
    hero = await street.get_hero()
    assert (hero.xp, str(hero.gimmicks[0])) == (0, "bat +3 running, violence")
