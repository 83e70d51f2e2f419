"""GM overrides."""

from operator import attrgetter

import pytest

from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED, build_gimmick
from tests.helpers import list_mentioned_ids, load_stored_state, load_undoable_documents

NIGHTJAR = {"hero": "Nightjar"}
OVERRIDES = [
    ("gm heat", NIGHTJAR | {"to": 14}, "Heat 1 → 14"),
    ("gm xp", NIGHTJAR | {"to": 7}, "XP 0 → 7"),
    ("gm injury", NIGHTJAR | {"column": "Sticks", "to": 3}, "Sticks 0 → 3"),
    ("gm level", NIGHTJAR | {"area": "running", "to": "great"}, "running OK → GREAT"),
    ("gm upperhand", NIGHTJAR | {"has_it": True}, "Upper hand regained"),
    ("gm allow", NIGHTJAR | {"area": "figure"}, "may try figuring things out"),
    ("gm call", NIGHTJAR | {"area": "beating"}, "called on to roll taking a beating"),
    (
        "gm modifier",
        NIGHTJAR | {"amount": -2, "note": "fog", "area": "flee"},
        "−2 next flee roll (fog)",
    ),
    (
        "gm gimmick",
        NIGHTJAR | {"name": "car", "areas": "Chase, acting normal"},
        "car +1 normal, running",
    ),
    ("gm gimmick", NIGHTJAR | {"name": "tip", "areas": "sneak", "one_use": True}, "One use of tip"),
    ("gm gimmick", NIGHTJAR | {"name": "bat", "hampers": "sneak"}, "awkward: −1 sneak"),
    ("gm gimmick", NIGHTJAR | {"name": "bat", "remove": True}, "no longer has bat"),
    ("gm obsession", NIGHTJAR | {"name": "Vic", "to": 2}, "Obsession with Vic 0 → 2"),
    ("gm status", NIGHTJAR | {"broken": True, "care": "hospital"}, "broken → yes"),
    ("gm fate", NIGHTJAR | {"to": "retire"}, "hangs up the mask"),
    ("gm unlock", {"rung": "arsonist"}, "A lead opens: the arsonist"),
    ("gm slot", {"badguy": "Eddie"}, "gives up the vandal slot"),
    ("gm rename", {"rung": "vandal", "to": "tagger"}, "is now the tagger"),
    ("gm calendar", {"day": 30}, "week 5, day 2"),
    ("badguy add", {"name": "Vic"}, "Word on the street: Vic"),
    ("badguy edit", {"name": "Eddie", "new_name": "Ed"}, "goes by Ed"),
    ("badguy defeat", {"name": "Eddie"}, "Eddie is subdued"),
    ("badguy remove", {"name": "Eddie"}, "is burned"),
    ("scene end", {"waive_heat": True}, "Nobody saw a thing"),
    ("campaign settings", {"gimmick_cap": "rating 3"}, "none → rating 3"),
]


@pytest.mark.parametrize(("command", "options", "expected_entry"), OVERRIDES)
async def test_an_override_is_gm_only_journaled_and_undoable(
    refereed, command, options, expected_entry
):
    await refereed.update_hero(gimmicks=(build_gimmick("bat", "violence"),))
    await refereed.add_foe(rung="vandal")
    await refereed.roll("violence", MISS)
    before = await load_undoable_documents(refereed.table)
    error_card = await refereed.ann.slash(command, **options)
    assert error_card.ephemeral
    assert "Only the GM" in error_card.text
    await refereed.gm.slash(command, **options)
    assert await load_undoable_documents(refereed.table) != before
    assert expected_entry in (await refereed.bob.slash("journal")).text
    await refereed.gm.slash("undo")
    assert await load_undoable_documents(refereed.table) == before


async def test_with_no_gm_a_player_overrules_their_own_hero_only(street):
    assert "Heat 1 → 5" in (await street.ann.slash("gm heat", to=5)).text
    assert "nothing changed" in (await street.ann.slash("gm heat", to=5)).text
    assert "someone else's" in (await street.bob.slash("gm heat", to=9, hero="Nightjar")).text
    assert "Guns has 4 boxes" in (await street.ann.slash("gm injury", column="Guns", to=5)).text


@pytest.mark.parametrize(
    ("option", "attribute"),
    [
        ("exposed", "is_exposed"),
        ("broken", "scene_state.is_broken"),
        ("ignores_injuries", "scene_state.ignores_injuries"),
        ("fought", "scene_state.has_fought"),
        ("bruises_worse", "recovery.has_rest_penalty"),
        ("wounds_worse", "recovery.has_treatment_penalty"),
    ],
)
async def test_each_status_option_sets_and_clears_its_field(street, option, attribute):
    await street.ann.slash("scene join")
    for value, label in ((True, "yes"), (False, "no")):
        card = await street.ann.slash("gm status", **{option: value})
        assert f"{option.replace('_', ' ')} → {label}" in card.text
        assert attrgetter(attribute)(await street.get_hero()) is value


async def test_the_gm_acts_for_an_absent_player(refereed):
    assert "someone else's" in (await refereed.bob.slash("roll violence", **NIGHTJAR)).text
    card = await refereed.gm.slash("roll violence", dice=MIXED, **NIGHTJAR)
    assert list_mentioned_ids(refereed.table) == [refereed.ann.id]
    assert "Fists 0 → 1" in (await refereed.gm.click(card, "Trade 1")).text


async def test_a_roll_request_mentions_the_player_ignores_the_lock_and_applies_once(refereed):
    await refereed.roll("violence", MISS)
    request_card = await refereed.gm.slash("gm call", area="sneak", target="the guard", **NIGHTJAR)
    assert list_mentioned_ids(refereed.table) == [refereed.ann.id]
    assert "The GM calls for sneaking around" in (await refereed.ann.slash("pending")).text
    assert "someone else's" in (await refereed.bob.click(request_card, "Sneak")).text
    assert "sneaks up on the guard" in (await refereed.ann.click(request_card, "Sneak")).text
    assert "answered or withdrawn" in (await refereed.ann.click(request_card, "Sneak")).text


async def test_a_roll_request_can_be_withdrawn(refereed):
    request_card = await refereed.gm.slash("gm call", area="sneak", **NIGHTJAR)
    assert "Only the GM" in (await refereed.ann.click(request_card, "Withdraw")).text
    await refereed.gm.click(request_card, "Withdraw")
    assert "Nothing is waiting" in (await refereed.ann.slash("pending")).text


async def test_a_stale_modifier_is_deleted_from_a_list(refereed):
    await refereed.roll("violence", MISS)
    modifier_list = await refereed.gm.slash("gm modifier", **NIGHTJAR)
    await refereed.gm.select(modifier_list, "−1 next roll")
    assert await refereed.list_modifiers() == []
    assert "spent or changed" in (await refereed.gm.select(modifier_list, "−1 next roll")).text


async def test_adjustment_keeps_the_dice_and_reverts_the_previous_result(refereed):
    await refereed.update_hero(gimmicks=(build_gimmick("stare", "tell", rating=3),))
    await refereed.add_foe("Eddie")
    await refereed.add_foe("Vic")
    card = await refereed.roll("violence", MIXED, "Trade 1", target="Eddie")
    assert "Only the GM" in (await refereed.ann.click(card, "Adjust")).text
    before = await load_undoable_documents(refereed.table)
    card = await refereed.gm.submit(
        await refereed.gm.click(card, "Adjust"), area=["tell"], target="Vic"
    )
    assert "lays down the law to Vic" in card.text
    assert "4 3 +3 = 10 · Hit" in card.text
    hero, eddie = await refereed.get_hero(), await refereed.get_bad_guy()
    assert (hero.injuries, hero.scene_state.has_fought, eddie.injuries, eddie.opponent_ids) == (
        Injuries(),
        False,
        0,
        (),
    )
    card = await refereed.gm.submit(
        await refereed.gm.click(card, "Adjust"), gimmicks="none", modifier="−1"
    )
    assert "4 3 −1 = 6 · Mixed" in card.text
    await refereed.gm.slash("undo")
    await refereed.gm.slash("undo")
    assert await load_undoable_documents(refereed.table) == before


async def test_adjustment_sets_the_injury_column(refereed):
    await refereed.add_foe(traits="well-armed")
    card = await refereed.roll("beating", MISS)
    await refereed.gm.submit(await refereed.gm.click(card, "Adjust"), column=["Sticks"])
    assert (await refereed.get_hero()).injuries == Injuries(sticks=2)


async def test_adjusting_an_investigation_keeps_its_generated_bad_guy(street):
    card = await street.roll("figure", MISS, target="vandal")
    (name,) = await street.gm.autocomplete("badguy show", "name")
    card = await street.ann.submit(await street.ann.click(card, "Adjust"), modifier="+8")
    assert f"looks into {name}" in card.text
    assert (await street.get_hero()).heat == 1


async def test_a_roll_with_dependent_actions_cannot_be_adjusted(refereed):
    await refereed.add_foe(rating=3)
    card = await refereed.roll("violence", HIT, "Set up")
    await refereed.bob.slash("roll chase", dice=HIT)
    error_card = await refereed.gm.submit(await refereed.gm.click(card, "Adjust"), modifier="1")
    assert "Gumshoe runs after Eddie" in error_card.text


@pytest.mark.parametrize("archetype", ARCHETYPES)
async def test_the_roll_that_created_a_hero_can_be_adjusted(guild, archetype):
    ann = guild.ann
    guild.dice.queue_faces(1, 1, 1, 1)
    card = await ann.click(await ann.slash("roll violence"), archetype.title())
    assert "Miss" in card.text
    card = await ann.submit(await ann.click(card, "Adjust"), area=["normal"], modifier="+20")
    assert "Hit" in card.text
    (hero,) = (await load_stored_state(guild)).list_all(Hero)
    assert (hero.owner, hero.is_active, hero.modifiers) == (ann.id, True, ())
    assert (hero.scene_state.has_upper_hand, hero.scene_state.has_fought) == (True, False)
    assert hero.gimmicks == ARCHETYPES[archetype].gimmicks
