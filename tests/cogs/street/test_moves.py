"""Every result and every option of the nine moves."""

import pytest

from rules.street.areas import Area, Level, Ratings
from rules.street.heroes import Obsession
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED

# area, dice, button labels; expected Heat, Fists, foe injuries and pending modifiers
RESULTS = [
    ("figure", MIXED, ["Ask around"], 2, 0, 0, []),
    ("figure", MIXED, ["Tread softly"], 1, 0, 0, ["−1 next roll against Eddie (caution)"]),
    ("figure", MIXED, ["Dig deeper", "One use"], 3, 0, 0, []),
    ("normal", HIT, [], 1, 0, 0, []),
    ("normal", MIXED, ["Loose talk"], 2, 0, 0, []),
    (
        "normal",
        MIXED,
        ["Wary", "It's"],
        1,
        0,
        0,
        ["−1 next roll against the locals (being watched)"],
    ),
    ("normal", MISS, [], 3, 0, 0, []),
    ("sneak", HIT, [], 1, 0, 0, ["+1 next roll (surprise)"]),
    ("sneak", MIXED, ["Blocked", "Give it up"], 1, 0, 0, []),
    ("sneak", MIXED, ["A creak"], 1, 0, 0, ["−1 next roll against Eddie (suspicion)"]),
    ("sneak", MISS, [], 2, 0, 0, ["−1 next roll against Eddie (suspicion)"]),
    ("chase", HIT, [], 1, 0, 0, []),
    ("chase", MIXED, ["A spill"], 1, 1, 0, []),
    ("chase", MIXED, ["A commotion"], 3, 0, 0, []),
    ("chase", MIXED, ["Lose"], 1, 0, 0, ["+1 next figure roll against Eddie (a warm trail)"]),
    ("chase", MISS, [], 2, 0, 0, []),
    ("tell", MIXED, ["Halfway", "Give it up"], 1, 0, 0, []),
    ("tell", MIXED, ["Lean", "One use", "Not yet"], 1, 0, 0, []),
    ("tell", MISS, [], 1, 0, 0, ["−1 next roll against Eddie (suspicion)"]),
    ("violence", HIT, ["Hit hard"], 1, 0, 2, ["+1 next roll against Eddie (pressing the attack)"]),
    ("violence", HIT, ["Set up"], 1, 0, 1, ["+2 next roll against Eddie (pressing the attack)"]),
    ("violence", MIXED, ["Trade 1"], 1, 1, 1, []),
    ("violence", MIXED, ["Trade 2"], 1, 2, 2, []),
    ("violence", MIXED, ["Get an edge"], 1, 0, 0, ["+1 next roll (an edge)"]),
    ("violence", MISS, [], 1, 0, 0, ["−1 next roll (off balance)"]),
    ("flee", HIT, [], 1, 0, 0, []),
    ("flee", MIXED, ["A spill"], 1, 1, 0, []),
    ("flee", MIXED, ["A commotion"], 3, 0, 0, []),
    ("flee", MISS, [], 2, 0, 0, []),
    ("beating", HIT, [], 1, 0, 0, ["+1 next roll (grit)"]),
    ("beating", MIXED, ["Wade in"], 1, 2, 0, []),
    ("beating", MIXED, ["Grit teeth"], 1, 1, 0, ["+1 next roll (grit)"]),
    ("beating", MISS, [], 1, 2, 0, ["−1 next roll (off balance)"]),
    ("together", HIT, [], 1, 0, 0, ["+2 next roll (steady)"]),
    ("together", MIXED, ["Rally"], 1, 0, 0, ["−1 next roll (off balance)"]),
    ("together", MIXED, ["Go numb"], 1, 0, 0, ["−1 next roll (off balance)"]),
]


@pytest.mark.parametrize(
    ("area", "dice", "labels", "heat", "fists", "foe_injuries", "modifiers"), RESULTS
)
async def test_each_result_and_option_applies_its_effects(
    street, area, dice, labels, heat, fists, foe_injuries, modifiers
):
    await street.add_foe(rating=3)
    card = await street.roll(area, dice)
    for label in labels:
        card = await street.ann.click(card, label)
    hero = await street.get_hero()
    assert (hero.heat, hero.injuries, hero.ratings) == (heat, Injuries(fists=fists), Ratings())
    assert (await street.get_bad_guy()).injuries == foe_injuries
    assert await street.list_modifiers() == modifiers
    assert hero.scene_state.locked_area == (Area(area) if dice == MISS else None)
    assert "Nothing is waiting" in (await street.ann.slash("pending")).text


async def test_the_card_shows_every_die_each_modifier_and_the_odds(guild):
    await guild.ann.slash("hero quick", archetype="brawler", name="Nightjar")
    card = await guild.ann.slash("roll violence", dice="1 5 1 4", modifier=-2)
    assert "5 4 1 −1 = 9 · Mixed" in card.text
    assert "GREAT, 4 dice · dropped 1 · table dice · +1 kung-fu · −2 by hand" in card.text
    assert "73% hit · 24% mixed · 3% miss" in card.text


async def test_a_figuring_hit_reveals_the_foe_and_grants_a_targeted_gimmick(street):
    await street.add_foe(traits="speedy, tough", here=False)
    card = await street.roll("figure", HIT, "One use: +2 violence", target="Eddie")
    assert "Eddie has rating 2" in card.text
    assert "speedy and tough" in card.text
    assert [str(g) for g in (await street.get_hero()).one_use_gimmicks] == [
        "inside dope +2 violence against Eddie"
    ]


async def test_a_custom_one_use_gimmick_covers_one_area_or_three(street):
    modal = await street.roll("tell", HIT, "Make up my own")
    error = await street.ann.submit(modal, name="a favor", scope=["sneak", "tell"])
    assert "one area at +2, or three at +1" in error.text
    assert "a favor" in error.text
    modal = await street.ann.click(await street.ann.slash("pending"), "Make up my own")
    await street.ann.submit(modal, name="a favor", scope=["sneak", "tell", "running"])
    assert [str(g) for g in (await street.get_hero()).one_use_gimmicks] == [
        "a favor +1 sneak, running, tell"
    ]


async def test_a_missed_investigation_adds_heat_and_penalizes_the_confrontation(street):
    await street.add_foe(here=False)
    await street.roll("figure", MISS, target="Eddie")
    assert (await street.get_hero()).heat == 3
    await street.ann.slash("scene end")
    card = await street.roll("violence", HIT, target="Eddie")
    assert "−2 tipped off" in card.text
    assert "Eddie was ready for Nightjar" in card.text
    assert await street.list_modifiers() == []


async def test_a_hit_removes_the_expected_modifier(street):
    await street.add_foe(here=False)
    await street.roll("figure", MISS, target="Eddie")
    await street.roll("sneak", HIT, target="Eddie")
    assert "was ready" not in (await street.roll("violence", MIXED, target="Eddie")).text


async def test_a_watched_modifier_persists_and_applies_to_the_named_group(street):
    modal = await street.ann.click(await street.roll("normal", MIXED, "Wary"), "Name them")
    await street.ann.submit(modal, name="the night nurses")
    await street.ann.slash("scene end")
    assert "being watched" not in (await street.roll("sneak", HIT)).text
    assert "being watched" in (await street.roll("chase", HIT, involving="The Night Nurses")).text


async def test_the_retry_penalty_accumulates_and_another_roll_resets_it(street):
    blocked = await street.roll("sneak", MIXED, "Blocked")
    street.table.dice.queue_faces(4, 4)
    second = await street.ann.click(blocked, "Roll again")
    assert "−1 trying again" in second.text
    await street.ann.click(second, "Blocked")
    assert "−2 trying again" in (await street.roll("sneak", "5 5", "Blocked")).text
    assert "trying again" not in (await street.roll("chase", HIT)).text
    assert "trying again" not in (await street.roll("sneak", HIT)).text


async def test_a_bad_guy_who_is_lost_must_be_found_again(street):
    await street.add_foe()
    await street.roll("chase", MIXED, "Lose them")
    error = await street.ann.slash("roll violence", target="Eddie")
    assert "Nobody knows where Eddie is" in error.text
    card = await street.roll("figure", "3 2", "Ask around", target="Eddie")
    assert "+1 a warm trail" in card.text
    assert "Do violence" in card.buttons


async def test_a_mixed_flee_roll_has_no_option_to_lose_the_foe(street):
    card = await street.roll("flee", MIXED)
    assert card.buttons[:-2] == ["A spill: take 1 Fist (−1)", "A commotion: Heat +2"]


@pytest.mark.parametrize(
    ("label", "fate"), [("Scared", "scared straight"), ("Turned", "turned informant")]
)
async def test_a_tell_hit_can_defeat_a_bad_guy(street, label, fate):
    await street.add_foe()
    await street.ann.click(await street.roll("tell", HIT, "One use"), label)
    assert (await street.get_bad_guy()).fate == fate
    assert (await street.get_hero()).xp == 2
    assert (await street.get_hero()).heat == 1


async def test_leverage_adds_heat_only_when_used(street):
    await street.ann.click(await street.roll("tell", MIXED, "Lean"), "One use: +1 violence")
    assert (await street.get_hero()).heat == 1
    card = await street.roll("violence", MIXED, one_use="LEVERAGE")
    assert "+1 leverage" in card.text
    hero = await street.get_hero()
    assert (hero.heat, hero.one_use_gimmicks) == (3, ())


@pytest.mark.parametrize(
    ("area", "label", "rated_area"),
    [
        ("beating", "A scar", "normal"),
        ("beating", "A limp", "running"),
        ("together", "A scar", "normal"),
    ],
)
async def test_a_level_loss_requires_confirmation(street, area, label, rated_area):
    card = await street.roll(area, MIXED, label)
    card = await street.ann.click(await street.ann.click(card, "Go back"), label)
    assert (await street.get_hero()).ratings == Ratings()
    await street.ann.click(card, "Yes, for good")
    assert (await street.get_hero()).ratings == Ratings(**{rated_area: Level.LOUSY})


async def test_a_level_loss_is_unavailable_at_the_minimum_level(street):
    await street.update_hero(ratings=Ratings(normal=Level.LOUSY))
    buttons = (await street.roll("beating", MIXED)).buttons
    assert "A limp: running drops a level" in buttons
    assert not any(label.startswith("A scar") for label in buttons)


@pytest.mark.parametrize(
    ("area", "label", "has_upper_hand", "ignores_injuries"),
    [
        ("beating", "Wade in", True, False),
        ("beating", "Grit teeth", False, False),
        ("together", "Rally", True, False),
        ("together", "Go numb", False, True),
    ],
)
async def test_mixed_options_restore_the_upper_hand_or_ignore_injuries(
    street, area, label, has_upper_hand, ignores_injuries
):
    await street.roll("normal", MISS)
    await street.roll(area, MIXED, label)
    scene_state = (await street.get_hero()).scene_state
    assert (scene_state.has_upper_hand, scene_state.ignores_injuries) == (
        has_upper_hand,
        ignores_injuries,
    )


async def test_the_fixate_option_adds_an_obsession(street):
    modal = await street.ann.click(await street.roll("together", MIXED, "Fixate"), "Name it")
    await street.ann.submit(modal, name="the fire")
    assert (await street.get_hero()).obsessions == (Obsession(name="the fire"),)


async def test_a_broken_hero_loses_levels_raises_an_obsession_and_cannot_roll(refereed):
    await refereed.update_hero(
        obsessions=(Obsession(name="Vic", rating=2), Obsession(name="rain", rating=3))
    )
    card = await refereed.roll("together", MISS)
    assert card.buttons[:-2] == ["A new obsession", "Raise Vic: to 3"]
    assert "Only the GM" in (await refereed.ann.click(card, "Raise")).text
    await refereed.gm.click(card, "Raise")
    hero = await refereed.get_hero()
    assert hero.ratings == Ratings(normal=Level.LOUSY, figure=Level.LOUSY)
    assert [obsession.rating for obsession in hero.obsessions] == [3, 3]
    assert "is broken" in (await refereed.ann.slash("roll beating")).text
    await refereed.gm.slash("scene end")
    assert "Hit" in (await refereed.roll("beating", HIT)).text


async def test_a_broken_hero_with_no_obsession_gains_one(street):
    await street.roll("together", MISS, "Obsessed with revenge")
    assert (await street.get_hero()).obsessions == (Obsession(name="revenge"),)
