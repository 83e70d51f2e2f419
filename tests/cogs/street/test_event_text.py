"""Cards and the recap state only what happened."""

import pytest

from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS


async def erase_user(user):
    card = await user.slash("privacy")
    for _ in range(2):
        card = await user.click(card, next(b for b in card.buttons if "rase" in b))


async def test_falling_heat_is_not_reported_as_an_escalation(street):
    await street.update_hero(heat=25)
    card = await street.ann.slash("gm heat", to=24)
    assert "Unmasked!" not in card.text
    assert "The curfew is lifted" in card.text
    assert "Lockdown!" in (await street.ann.slash("gm heat", to=25)).text


async def test_a_remaining_penalty_names_its_column(street):
    await street.update_hero(injuries=Injuries(fists=2, knives=3))
    card = await street.ann.slash("gm injury", column="Knives", to=0)
    assert "Knives 3 → 0 (still −1 from Fists)" in card.text
    card = await street.ann.slash("gm injury", column="Fists", to=4)
    assert "Fists 2 → 4 (now −1 die)" in card.text


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"injuries": Injuries(guns=4)}, "is dying"),
        ({"is_dead": True, "is_retired": True}, "is dead"),
    ],
)
async def test_a_hero_who_cannot_roll_has_no_odds(street, fields, expected):
    await street.update_hero(**fields)
    card = await street.ann.slash("odds", hero="Nightjar")
    assert expected in card.text
    assert "pool" not in card.text


async def test_a_broken_hero_has_no_odds(street):
    await street.roll("together", MISS, "Obsessed")
    assert "is broken" in (await street.ann.slash("odds")).text


async def test_the_recap_credits_nobody_for_an_erased_heros_win(refereed):
    await refereed.bob.slash("hero quick", archetype="brawler", name="Brick")
    await refereed.add_foe()
    await refereed.roll("violence", HIT, "Set up")
    card = await refereed.bob.slash("roll tell", dice=HIT)
    await refereed.gm.click(await refereed.bob.click(card, "One use"), "Scared straight")
    assert "Brick" in "".join((await refereed.ann.slash("recap")).text.splitlines()[:2])
    await erase_user(refereed.bob)
    lead_story = "".join((await refereed.ann.slash("recap")).text.splitlines()[:2])
    assert "Eddie" in lead_story
    assert "Nightjar" not in lead_story
    assert "Brick" not in lead_story


async def test_the_recap_does_not_credit_a_bystander_for_a_ruling(refereed):
    await refereed.roll("violence", HIT, "Set up")
    await refereed.add_foe()
    await refereed.gm.slash("badguy defeat", name="Eddie")
    lead_story = "".join((await refereed.ann.slash("recap")).text.splitlines()[:2])
    assert "Eddie" in lead_story
    assert "Nightjar" not in lead_story
