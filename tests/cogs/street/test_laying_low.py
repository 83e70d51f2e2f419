"""Laying low."""

import pytest

from rules.street.heroes import RecoveryState, TreatmentType
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED, lay_low
from tests.cogs.street.test_healing import get_day
from tests.helpers import click_stale, load_undoable_documents


async def test_preview_changes_nothing_and_confirmation_applies_once(street):
    await street.update_hero(heat=2, injuries=Injuries(fists=1))
    before = await load_undoable_documents(street.table)
    preview = await street.ann.slash("laylow", weeks=3)
    assert "Heat 2 → 1" in preview.text
    assert "−3 to Nightjar's next roll" in preview.text
    assert await load_undoable_documents(street.table) == before
    await street.ann.click(preview, "Lay low")
    assert (
        "Time has passed" in (await click_stale(street.table, street.ann, preview, "Lay low")).text
    )
    await street.ann.slash("heal", remedy="rest", dice=HIT)
    assert ((await street.get_hero()).heat, await get_day(street)) == (1, 23)
    assert "−3 out of practice" in (await street.roll("chase", HIT)).text


@pytest.mark.parametrize("weeks", [0, -1, 10_000])
async def test_an_out_of_range_week_count_is_rejected(street, weeks):
    error_card = await street.ann.slash("laylow", weeks=weeks)
    assert error_card.ephemeral
    assert "1 to 52 weeks" in error_card.text


@pytest.fixture
async def defeated_foes(refereed):
    """Fill four ladder slots with bad guys, defeated in the order listed."""
    foes = [("Snitch", "vandal", "turned informant"), ("Old", "brawler", "subdued")]
    foes += [("New", "domestic disturbers", "killed"), ("Mob", "arsonist", "subdued")]
    for name, rung, fate in foes:
        traits = "mobbed up" if name == "Mob" else "none"
        await refereed.add_foe(name, traits=traits, rung=rung, here=False)
        await refereed.gm.slash("badguy defeat", name=name, fate=fate)
    return refereed


async def list_slot_holders(street):
    return [n for n in ("Mob", "Old", "New", "Snitch") if (await street.get_bad_guy(n)).holds_slot]


async def test_overlapping_weeks_reopen_one_slot_each(defeated_foes):
    await lay_low(defeated_foes.ann, 2)
    assert await list_slot_holders(defeated_foes) == ["New", "Snitch"]
    await lay_low(defeated_foes.bob, 3)
    assert await list_slot_holders(defeated_foes) == ["Snitch"]
    assert await get_day(defeated_foes) == 22


async def test_the_gm_selects_which_slot_reopens(defeated_foes):
    gm = defeated_foes.gm
    assert (await defeated_foes.ann.slash("laylow")).option_labels == []
    for pick in ("Nobody", "Snitch"):
        await gm.click(await gm.select(await gm.slash("laylow", hero="Nightjar"), pick), "Lay low")
    assert await list_slot_holders(defeated_foes) == ["Mob", "Old", "New"]
    await gm.slash("gm slot", badguy="Snitch", holds=True)
    await gm.slash("gm slot", badguy="Old")
    assert await list_slot_holders(defeated_foes) == ["Mob", "New", "Snitch"]


async def test_treatment_is_laying_low_only_when_asked(street):
    await street.update_hero(
        heat=5,
        injuries=Injuries(knives=6),
        recovery=RecoveryState(treatment=TreatmentType.HOSPITAL),
    )
    await street.ann.slash("heal", remedy="treat Knives", dice=MIXED)
    assert (await street.get_hero()).heat == 5
    await street.ann.slash("heal", remedy="treat Knives", dice=MISS, lay_low=True)
    hero = await street.get_hero()
    assert (hero.heat, hero.recovery.has_treatment_penalty, await get_day(street)) == (4, True, 15)
