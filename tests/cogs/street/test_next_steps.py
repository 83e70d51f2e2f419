"""The order and the styles of the next-step buttons."""

from bot.views.message import ButtonStyle
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS


def list_labels(card, style):
    return [component["label"] for component in card.components if component.get("style") == style]


async def test_the_weapon_button_is_primary_against_a_known_tough_foe(street):
    await street.add_foe(rating=1, traits="tough")
    card = await street.roll("violence", HIT, "Hit hard")
    assert list_labels(card, ButtonStyle.PRIMARY) == card.buttons[:1] == ["Grab a weapon and swing"]


async def test_without_the_upper_hand_beating_is_primary_and_end_scene_is_danger(street):
    await street.add_foe()
    card = await street.roll("violence", MISS)
    assert card.buttons[:4] == ["Take a beating", "Keep it together", "Run away", "End scene"]
    assert list_labels(card, ButtonStyle.DANGER) == ["End scene"]
    locked = await street.ann.slash("roll violence")
    assert locked.buttons[:3] == card.buttons[:3]
    assert (
        list_labels(locked, ButtonStyle.PRIMARY)
        == list_labels(card, ButtonStyle.PRIMARY)
        == ["Take a beating"]
    )


async def test_each_day_of_rest_takes_one_click(street):
    await street.update_hero(injuries=Injuries(fists=5))
    street.table.dice.queue_faces(4, 3, 4, 3)
    card = await street.ann.click(await street.ann.slash("heal"), "Rest a day")
    assert card.buttons[:2] == ["Rest a day", "Patrol"]
    card = await street.ann.click(card, "Rest a day")
    assert (await street.get_hero()).injuries == Injuries()
    assert card.buttons[0] == "Patrol"


async def test_patrol_is_the_primary_sheet_button_except_in_a_fight(street):
    sheet = await street.ann.slash("sheet")
    assert list_labels(sheet, ButtonStyle.PRIMARY) == sheet.buttons[:1] == ["Patrol"]
    assert "Trouble" in (await street.ann.click(sheet, "Patrol")).text
    assert "Patrol" not in (await street.ann.slash("sheet")).buttons


async def test_buttons_set_the_lay_low_duration(street):
    ann = street.ann
    await street.update_hero(heat=9)
    card = await ann.click(await ann.slash("sheet"), "Lay low")
    assert "A week less" not in card.buttons
    for label in ("A week more", "A week more", "A week less"):
        card = await ann.click(card, label)
    assert "Heat 9 → 7" in card.text
    await ann.click(card, "Lay low")
    assert (await street.get_hero()).heat == 7
