"""Rerolls and adjustments keep the declared roll and its dice."""

import pytest

from rules.street.areas import Level, Ratings
from rules.street.heroes import Obsession
from tests.cogs.street.helpers import HIT, MIXED


@pytest.mark.parametrize(("area", "option"), [("tell", "Halfway"), ("sneak", "Blocked")])
async def test_roll_again_keeps_the_obsession(street, area, option):
    await street.update_hero(obsessions=(Obsession(name="the fire"),))
    offer = await street.roll(area, "6", option, obsession="the fire hinders")
    card = await street.ann.click(offer, "Roll again")
    if card.ephemeral:
        card = await street.ann.click(card, "Roll anyway")
    assert "−1 die the fire" in card.text
    assert "−1 trying again" in card.text


async def test_a_retry_by_command_keeps_the_declared_options(street):
    await street.update_hero(obsessions=(Obsession(name="the fire"),))
    declared = {"obsession": "the fire helps", "modifier": -2, "extra_dice": -1}
    await street.roll("sneak", "4 4", "Blocked", **declared)
    odds = await street.ann.slash("odds", area="sneak")
    retry = await street.roll("sneak", HIT)
    for term in ("+1 die the fire", "−2 by hand", "−1 die by hand", "−1 trying again"):
        assert term in odds.text
        assert term in retry.text


async def test_a_roll_in_another_scene_is_not_a_retry(street):
    await street.roll("sneak", MIXED, "Blocked")
    other_channel_user = street.ann.in_channel(street.table.handle.create_text_channel("docks"))
    assert "trying again" not in (await other_channel_user.slash("roll sneak", dice=HIT)).text


async def test_adjusting_a_retry_can_clear_its_modifier(street):
    await street.roll("sneak", "4 4", "Blocked", modifier=-2)
    retry = await street.roll("sneak", HIT)
    assert "−2 by hand" in retry.text
    card = await street.ann.submit(await street.ann.click(retry, "Adjust"), modifier="0")
    assert "by hand" not in card.text
    assert "−1 trying again" in card.text


async def test_adjusting_to_a_smaller_pool_and_back_restores_the_faces(street):
    await street.update_hero(ratings=Ratings(running=Level.GREAT))
    card = await street.roll("chase", "3 4 6 5")
    card = await street.ann.submit(await street.ann.click(card, "Adjust"), area=["normal"])
    assert "= 7 · Mixed" in card.text
    await street.table.restart()
    street.table.dice.queue_faces(1, 1)
    card = await street.ann.submit(await street.ann.click(card, "Adjust"), area=["chase"])
    assert "= 15 · Hit" in card.text
    assert "dropped 3" in card.text
    assert "Recalculated with the same dice." in card.text


async def test_adjusting_to_a_larger_pool_reports_the_new_dice(street):
    await street.update_hero(ratings=Ratings(running=Level.GREAT))
    card = await street.roll("normal", MIXED)
    street.table.dice.queue_faces(6, 6)
    card = await street.ann.submit(await street.ann.click(card, "Adjust"), area=["chase"])
    assert "Recalculated with the same dice, and 2 more rolled now." in card.text


async def test_adjusting_keeps_a_target_who_was_renamed(street):
    await street.add_foe(rating=3)
    await street.roll("chase", HIT)
    modal = await street.ann.click(await street.roll("chase", HIT), "Adjust")
    await street.gm.slash("badguy edit", name="Eddie", new_name="Mister Big")
    assert "runs after Mister Big" in (await street.ann.submit(modal, modifier="1")).text
