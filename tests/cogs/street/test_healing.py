"""Healing rolls, doctor searches and the emergency room."""

import pytest

from rules.street.areas import Level, Ratings
from rules.street.calendar import Calendar
from rules.street.heroes import RecoveryState, TreatmentType
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED, build_gimmick, lay_low
from tests.helpers import load_stored_state


async def get_day(street):
    return (await load_stored_state(street.table)).get_singleton(Calendar).day


@pytest.mark.parametrize(
    ("dice", "expected_injuries"),
    [
        (HIT, Injuries(sticks=2)),
        (MIXED, Injuries(fists=6, sticks=3)),
        (MISS, Injuries(fists=8, sticks=4)),
    ],
)
async def test_a_days_rest_heals_bruises_with_no_injury_penalty(street, dice, expected_injuries):
    await street.update_hero(injuries=Injuries(fists=8, sticks=4))
    await street.ann.slash("heal", remedy="rest", dice=dice)
    assert (await street.get_hero()).injuries == expected_injuries
    assert await get_day(street) == 2


@pytest.mark.parametrize(("dice", "knives"), [(HIT, 3), (MIXED, 4), (MISS, 5)])
async def test_a_week_of_treatment_heals_one_column(street, dice, knives):
    await street.update_hero(
        injuries=Injuries(knives=5, guns=1),
        recovery=RecoveryState(treatment=TreatmentType.HOSPITAL),
    )
    await street.ann.slash("heal", remedy="treat Knives", dice=dice)
    assert (await street.get_hero()).injuries == Injuries(knives=knives, guns=1)
    assert await get_day(street) == 8


async def test_a_healing_penalty_is_per_track_does_not_stack_and_ends_on_success(street):
    await street.update_hero(
        injuries=Injuries(fists=9, guns=3),
        recovery=RecoveryState(treatment=TreatmentType.BACK_ALLEY),
    )
    for _ in range(2):
        await street.ann.slash("heal", remedy="treat Guns", dice=MISS)
    assert "bad turn" not in (await street.ann.slash("heal", remedy="rest", dice=MISS)).text
    card = await street.ann.slash("heal", remedy="treat Guns", dice=HIT)
    assert "−1 back-alley doctor · −2 taking a bad turn" in card.text
    assert "bad turn" not in (await street.ann.slash("heal", remedy="treat Guns", dice=HIT)).text
    assert "−1 taking a bad turn" in (await street.ann.slash("heal", remedy="rest", dice=MISS)).text
    await lay_low(street.ann, 1)
    assert not (await street.get_hero()).recovery.has_rest_penalty


async def test_wounds_need_a_doctor_and_a_teammate_can_find_one(refereed):
    await refereed.update_hero(injuries=Injuries(guns=4))
    assert "needs a doctor" in (await refereed.ann.slash("heal", remedy="treat Guns")).text
    refereed.table.dice.queue_faces(4, 3, 6, 6)
    status_card = await refereed.ann.slash("heal")
    card = await refereed.bob.click(status_card, "Back alley")
    assert "Gumshoe hunts for a back-alley doctor for Nightjar" in card.text
    assert (await refereed.get_hero()).recovery.treatment is TreatmentType.BACK_ALLEY
    assert (await refereed.get_hero("Gumshoe")).heat == 2
    await refereed.bob.click(status_card, "Hospital")
    status_card = await refereed.ann.slash("heal")
    assert "someone else's" in (await refereed.bob.click(status_card, "Treat Guns: a week")).text
    refereed.table.dice.queue_faces(4, 3)
    assert "will live" in (await refereed.ann.click(status_card, "Treat Guns: a week")).text


@pytest.mark.parametrize(
    ("dice", "heat", "expected_treatment"),
    [("6 6 6", 1, TreatmentType.BACK_ALLEY), ("1 1 1", 3, None)],
)
async def test_figuring_for_a_doctor_has_its_own_results(street, dice, heat, expected_treatment):
    await street.update_hero(injuries=Injuries(knives=1), ratings=Ratings(figure=Level.GREAT))
    await street.ann.slash("heal", remedy="back-alley doctor", dice=dice)
    hero = await street.get_hero()
    assert (hero.heat, hero.recovery.treatment) == (heat, expected_treatment)
    assert (hero.one_use_gimmicks, hero.modifiers) == ((), ())


async def test_a_new_wound_ends_treatment(street):
    await street.update_hero(
        injuries=Injuries(knives=1), recovery=RecoveryState(treatment=TreatmentType.HOSPITAL)
    )
    await street.add_foe(traits="knife fighter")
    await street.roll("beating", "1")
    assert (await street.get_hero()).recovery.treatment is None


async def test_emergency_room_is_offered_only_for_a_certain_miss(street):
    await street.update_hero(injuries=Injuries(knives=1))
    assert not any("Emergency" in label for label in (await street.ann.slash("heal")).buttons)
    await street.update_hero(injuries=Injuries(knives=4))
    await street.ann.click(await street.ann.slash("heal"), "Emergency room: Heat +3")
    hero = await street.get_hero()
    assert (hero.heat, hero.recovery.treatment) == (4, TreatmentType.HOSPITAL)


async def test_only_the_gm_lets_a_gimmick_help_with_healing_and_xp_still_can(refereed):
    await refereed.update_hero(
        injuries=Injuries(fists=9), xp=2, gimmicks=(build_gimmick("zen", "beating"),)
    )
    assert "Only the GM" in (await refereed.ann.slash("heal", remedy="rest", gimmicks="zen")).text
    assert "zen" not in (await refereed.ann.slash("heal", remedy="rest", dice=MIXED)).text
    card = await refereed.gm.slash(
        "heal", hero="Nightjar", remedy="rest", gimmicks="zen", dice="4 4"
    )
    await refereed.ann.click(card, "Spend 2 XP")
    assert (await refereed.get_hero()).injuries == Injuries()


async def test_rest_is_rejected_in_a_fight_and_expires_modifiers(street):
    await street.add_foe()
    await street.roll("beating", MISS)
    assert "still facing Eddie" in (await street.ann.slash("heal", remedy="rest")).text
    assert "still facing Eddie" in (await street.ann.slash("laylow")).text
    await street.ann.slash("scene end")
    assert "off balance" not in (await street.ann.slash("heal", remedy="rest", dice=HIT)).text
    assert await street.list_modifiers() == []
