"""The primary button works for the player that its card is for, and advances play."""

import pytest

from bot.views.message import ButtonStyle
from rules.street.areas import Level, Ratings
from rules.street.heroes import RecoveryState, TreatmentType
from rules.street.injuries import Injuries, InjuryColumn
from tests.cogs.street.helpers import HIT, MISS
from tests.cogs.street.test_next_steps import list_labels
from tests.helpers import open_thread

DYING = Injuries(guns=InjuryColumn.GUNS.size)


def list_primary_labels(card):
    return list_labels(card, ButtonStyle.PRIMARY)


async def break_hero(street):
    card = await street.roll("together", MISS)
    while "Adjust" in card.buttons and "chooses" in card.text:
        card = await street.gm.click(card, card.buttons[0])
    assert (await street.get_hero()).scene_state.is_broken
    return card


@pytest.mark.parametrize("user_name", ["ann", "bob"])
async def test_patrol_works_after_a_miss_without_a_foe(refereed, user_name):
    card = await refereed.roll("sneak", MISS)
    assert list_primary_labels(card) == ["Patrol"]
    assert "Trouble" in (await getattr(refereed, user_name).click(card, "Patrol")).text
    assert (await refereed.get_hero()).scene_state.has_upper_hand


async def test_patrol_is_primary_after_a_foe_makes_bail(street):
    await street.add_foe(rating=1, traits="mobbed up")
    card = await street.ann.click(await street.roll("violence", HIT, "Hit hard"), "Subdued")
    assert "makes bail" in card.text
    assert list_primary_labels(card) == ["Patrol"]
    assert "Figure it out" in card.buttons
    await street.gm.slash("scene add", badguy="Eddie")
    rematch = await street.roll("violence", HIT, "Hit hard")
    assert list_primary_labels(rematch) == ["Killed: gone for good"]
    assert "Subdued: comes back" in rematch.buttons


async def test_a_kingpin_on_bail_remains_the_primary_target(street):
    await street.add_foe(rating=1, traits="mobbed up", rung="Kingpin")
    prompt = await street.roll("violence", HIT, "Hit hard")
    assert list_primary_labels(prompt) == ["Killed: gone for good"]
    assert list_primary_labels(await street.ann.click(prompt, "Subdued")) == ["Figure it out"]


async def test_the_emergency_room_is_primary_if_the_hospital_is_a_certain_miss(street):
    await street.update_hero(injuries=DYING)
    card = await street.ann.slash("heal")
    assert list_primary_labels(card) == ["Emergency room: Heat +3"]
    assert "Hospital: act normal" in card.buttons  # A teammate can roll it.
    admitted = await street.ann.click(card, "Emergency room")
    assert list_primary_labels(admitted) == ["Treat Guns: a week"]


async def test_treatment_that_is_a_certain_miss_is_not_primary(street):
    await street.update_hero(
        injuries=Injuries(guns=1),
        ratings=Ratings(beating=Level.LOUSY),
        recovery=RecoveryState(treatment=TreatmentType.BACK_ALLEY),
    )
    assert list_primary_labels(await street.ann.slash("heal")) == ["Hospital: act normal"]


async def test_a_dying_hero_is_offered_healing_instead_of_a_patrol(street):
    await street.add_foe()
    await street.ann.slash("scene join")
    await street.update_hero(injuries=DYING)
    for command in ("sheet", "scene leave"):
        card = await street.ann.slash(command)
        assert list_primary_labels(card) == ["Heal"]
        assert "Patrol" not in card.buttons


async def test_a_hurt_hero_chooses_the_area_for_a_lead(street):
    await street.update_hero(injuries=Injuries(knives=4), ratings=Ratings(tell=Level.GREAT))
    card = await street.ann.select(await street.ann.slash("badguy list"), "mugger")
    assert {"Figure it out", "Sneak", "Talk tough"} <= set(card.buttons)
    assert list_primary_labels(card) == ["Talk tough"]
    street.table.dice.queue_faces(6, 6)
    roll_card = await street.ann.click(card, "Talk tough")
    assert (roll_card.ephemeral, "is found" in roll_card.text) == (False, True)


async def test_heal_is_primary_if_no_area_can_find_a_lead(street):
    await street.update_hero(injuries=Injuries(knives=4))
    card = await street.ann.select(await street.ann.slash("badguy list"), "mugger")
    assert list_primary_labels(card) == ["Heal"]


async def test_a_certain_miss_is_not_primary_after_a_failed_investigation(street):
    await street.add_foe(here=False)
    await street.gm.slash("badguy edit", name="Eddie", found=False)
    await street.update_hero(injuries=Injuries(knives=4))
    card = await street.roll("sneak", "1", target="Eddie")
    assert list_primary_labels(card) == ["Patrol"]
    assert "Talk tough" in card.buttons


async def test_a_broken_unhurt_hero_can_leave_and_patrol(refereed):
    await refereed.add_foe()
    card = await break_hero(refereed)
    for other in (card, await refereed.ann.slash("sheet"), await refereed.ann.slash("heal")):
        assert list_primary_labels(other) == ["Leave the scene"]
    departure = await refereed.ann.click(card, "Leave the scene")
    assert "Trouble" in (await refereed.ann.click(departure, "Patrol")).text


async def test_patrol_is_not_offered_while_a_teammate_fights_in_the_channel(refereed):
    await refereed.add_foe()
    await refereed.bob.slash("scene join")
    await break_hero(refereed)
    departure = await refereed.ann.slash("scene leave")
    assert list_primary_labels(departure) == ["Show the scene"]
    assert "Patrol" not in departure.buttons


@pytest.mark.parametrize("injuries", [Injuries(), Injuries(fists=1)])
async def test_heal_leads_back_to_a_fight_that_the_hero_cannot_leave(street, injuries):
    await street.update_hero(injuries=injuries)
    await street.ann.slash("patrol")
    assert list_primary_labels(await street.ann.slash("heal")) == ["Show the scene"]


async def start_fight_in_deleted_thread(street):
    guild = street.table
    thread = await open_thread(guild, guild.channel)
    await street.gm.in_channel(thread).slash("badguy add", name="Eddie", here=True)
    await street.ann.in_channel(thread).slash("scene join")
    with guild.env.time_context():
        await (await guild.bot.fetch_channel(thread.id)).delete()
    await guild.env.settle()


@pytest.mark.parametrize("command", ["patrol", "scene leave", "scene end", "roll sneak"])
async def test_an_error_can_end_the_scene_of_a_deleted_channel(street, command):
    await start_fight_in_deleted_thread(street)
    error = await street.ann.slash(command)
    assert "Eddie gets away" in (await street.ann.click(error, "End scene")).text
    assert "Trouble" in (await street.ann.slash("patrol")).text


async def test_only_the_gm_can_end_the_scene_of_a_deleted_channel(refereed):
    await start_fight_in_deleted_thread(refereed)
    error = await refereed.ann.slash("patrol")
    assert error.buttons == ["Show the scene"]
    assert "/scene end" not in error.text
    assert not (await refereed.bob.slash("scene end")).option_labels
    blocked = await refereed.bob.slash("roll violence", target="Eddie")
    assert blocked.buttons == ["Show the scene"]
    card = await refereed.gm.select(await refereed.gm.slash("scene end"), "Nightjar and Eddie")
    assert "Eddie gets away" in (await refereed.gm.click(card, "End scene")).text
