"""Traits, defeats, the ladder, and the visibility of secret fields."""

import pytest

from rules.street.areas import Area
from rules.street.injuries import Injuries
from rules.street.ladder import Ladder
from tests.cogs.street.helpers import HIT, MISS, MIXED, build_gimmick
from tests.helpers import load_stored_state, load_undoable_documents

TRAIT_MODIFIERS = {
    "speedy": {"chase": -2, "flee": -2},
    "determined": {"tell": -2, "beating": -2},
    "knife fighter": {"violence": -2},
    "gang": {"violence": -2, "flee": -2, "sneak": 2, "figure": 2},
    "out for justice": {"tell": -2, "violence": -2},
    "under siege": {"figure": -2, "sneak": -2, "tell": -2, "flee": 2},
    "tough": {},
    "well-armed": {},
    "mobbed up": {},
    "hard to kill": {},
}


@pytest.mark.parametrize(("trait", "modifiers"), TRAIT_MODIFIERS.items())
async def test_trait_modifier_equals_the_rating_in_its_areas(street, trait, modifiers):
    await street.add_foe(traits=trait)
    for area in Area:
        card = await street.roll(area, "4 4", target="Eddie")
        assert f"= {8 + modifiers.get(area, 0)} ·" in card.text
        await street.ann.slash("undo")


async def test_traits_stack_or_count_flat_by_house_rule(street):
    await street.add_foe(rating=3, traits="gang; Knife Fighter,out-for-justice")
    response = await street.gm.slash("badguy edit", name="Eddie")
    assert "−9 violence is close to hopeless" in response.text
    assert "= 3 ·" in (await street.roll("violence", HIT)).text
    await street.ann.slash("undo")
    await street.ann.slash("campaign settings", trait_strength="flat")
    assert "= 9 ·" in (await street.roll("violence", HIT)).text


async def test_trait_stays_secret_until_it_modifies_a_roll(refereed):
    ann = refereed.ann
    await refereed.add_foe(traits="gang, speedy", notes="the mayor's nephew")
    await refereed.gm.slash("badguy edit", name="Eddie", rating=3)
    figure_card = await refereed.roll("figure", "2 2", "Ask around")
    assert "+3 circumstances" in figure_card.text
    ladder, foe_card = await ann.slash("badguy list"), await ann.slash("badguy show", name="Eddie")
    scene = await ann.slash("scene show")
    responses = [figure_card, ladder, foe_card, scene, await ann.click(ladder, "Every bad guy")]
    responses += [await ann.click(card, "GM notes") for card in (ladder, foe_card, scene)]
    responses += [await ann.slash(command) for command in ("odds", "journal", "sheet", "pending")]
    responses += [
        await ann.slash("odds", area="chase"),
        await ann.slash("badguy edit", name="Eddie"),
    ]
    for response in responses:
        assert not any(
            secret in str(response.components) for secret in ("gang", "speedy", "nephew")
        )
    assert "chase    2d    17  56  28" in (await ann.slash("odds")).text
    assert "speedy" in (await refereed.gm.click(scene, "GM notes")).text
    assert "speedy" in (await refereed.gm.slash("journal")).text

    chase_card = await refereed.roll("chase", HIT)
    assert "−3 speedy" in chase_card.text
    assert "gang" not in chase_card.text


async def test_gm_can_reveal_one_trait(refereed):
    await refereed.add_foe(traits="gang, speedy")
    await refereed.gm.slash("badguy edit", name="Eddie", revealed="gang")
    text = (await refereed.ann.slash("badguy show", name="eddie")).text
    assert "gang" in text
    assert "speedy" not in text


@pytest.mark.parametrize(
    ("traits", "injuries"),
    [("knife fighter", Injuries(knives=2)), ("knife fighter, well-armed", Injuries(guns=2))],
)
async def test_weapon_trait_determines_the_injury_column(street, traits, injuries):
    await street.add_foe(traits=traits)
    await street.roll("beating", MISS)
    assert (await street.get_hero()).injuries == injuries


async def test_two_bad_results_against_a_gun_leave_a_hero_dying_not_dead(refereed):
    await refereed.add_foe(traits="well-armed")
    await refereed.roll("beating", MISS)
    assert "is dying" in (await refereed.roll("beating", "1")).text
    assert "can only /heal" in (await refereed.ann.slash("roll together")).text
    assert "Only the GM" in (await refereed.ann.slash("hero retire")).text
    assert "Only the GM" in (await refereed.ann.slash("gm fate", to="recover")).text
    await refereed.gm.slash("gm fate", hero="Nightjar", to="die")
    assert "is dead" in (await refereed.ann.slash("hero switch", hero="Nightjar")).text
    await refereed.gm.slash("gm fate", hero="Nightjar", to="recover")
    await refereed.ann.slash("hero switch", hero="Nightjar")
    assert (await refereed.get_hero()).injuries == Injuries(guns=3)


async def test_only_a_weapon_injures_the_tough(street):
    await street.add_foe(rating=3, traits="tough")
    card = await street.roll("violence", MIXED)
    assert "Trade 1: take 1 Fist (−1), deal 0" in card.buttons
    card = await street.ann.click(card, "Trade 1")
    foe, hero = await street.get_bad_guy(), await street.get_hero()
    assert (foe.injuries, hero.injuries.fists) == (0, 1)
    street.table.dice.queue_faces(6, 6)
    await street.ann.click(await street.ann.click(card, "Grab a weapon"), "Set up")
    await street.update_hero(gimmicks=(build_gimmick("bat", "violence", weapon=True),))
    await street.roll("violence", HIT, "Set up")
    assert (await street.get_bad_guy()).injuries == 2


async def test_hard_to_kill_doubles_the_track_but_not_the_xp(street):
    await street.add_foe(traits="hard to kill")
    assert "turns out to be: hard to kill" in (await street.roll("violence", HIT, "Hit hard")).text
    assert "XP 0 → 3" in (await street.roll("violence", HIT, "Hit hard")).text


async def test_mobbed_up_foe_makes_bail_and_awards_xp_once(street):
    await street.add_foe(rating=1, traits="mobbed up")
    assert "Scared straight" not in (await street.roll("tell", HIT, "One use")).buttons
    card = await street.ann.click(await street.roll("violence", HIT, "Hit hard"), "Subdued")
    assert "makes bail" in card.text
    assert {"Sneak", "Patrol"} <= {*card.buttons}
    await street.roll("sneak", HIT, target="Eddie")
    await street.ann.click(await street.roll("violence", HIT, "Hit hard", target="Eddie"), "Killed")
    assert (await street.get_bad_guy()).fate == "killed"
    assert (await street.get_hero()).xp == 2


async def test_every_opponent_receives_the_full_xp(refereed):
    await refereed.add_hero("Idler", refereed.gm)
    await refereed.add_foe(traits="speedy")
    await refereed.bob.slash("roll sneak", dice=HIT)
    await refereed.roll("violence", HIT, "Hit hard")
    heroes = [await refereed.get_hero(name) for name in ("Nightjar", "Gumshoe", "Idler")]
    assert [hero.xp for hero in heroes] == [3, 3, 0]


async def test_investigation_is_limited_by_heat(street):
    before = await load_undoable_documents(street.table)
    error = await street.ann.slash("roll figure", target="mobster")
    assert "out of reach at Heat 1. Reach Heat 13" in error.text
    response = await street.ann.slash("roll figure", target="Kingpin")
    assert "Defeat a Heat 25+ mobster" in response.text
    assert await load_undoable_documents(street.table) == before
    leads = await street.ann.autocomplete("roll figure", "target")
    assert len(leads) == 6
    assert "mugger (Heat 1-6 list)" in leads
    assert await street.ann.autocomplete("roll violence", "target") == []


async def test_defeat_unlocks_only_the_next_rung_of_the_same_type(street):
    await street.add_foe(rung="car thief (Heat 1-6, 6)")
    response = await street.roll("violence", HIT, "Hit hard")
    assert "A lead opens: the car thief (Heat 7-12 list)" in response.text
    assert "out of reach" in (await street.ann.slash("roll figure", target="car jacker")).text
    card = await street.roll("sneak", HIT, target="car thief")
    assert "is found, and can be confronted" in card.text


async def test_missed_sneak_fills_the_slot_without_finding_the_bad_guy(street):
    assert "found" not in (await street.roll("sneak", MISS, target="vandal")).text
    leads = await street.ann.autocomplete("roll figure", "target")
    assert "vandal (Heat 1-6 list)" not in leads
    assert "Nobody knows where" in (await street.ann.slash("roll violence", target=leads[0])).text


async def test_a_team_investigates_at_its_highest_heat(refereed):
    await refereed.update_hero("Gumshoe", heat=13)
    await refereed.bob.slash("scene join")
    assert "The mobster has a name" in (await refereed.roll("sneak", HIT, target="mobster")).text


async def test_gm_can_unlock_the_kingpin_who_awards_six_xp(refereed):
    await refereed.gm.slash("gm unlock", rung="kingpin")
    assert "investigate the Kingpin" in (await refereed.ann.slash("badguy list")).text
    await refereed.roll("figure", "6 6", target="Kingpin", modifier=9)
    name = (await refereed.gm.autocomplete("badguy defeat", "name"))[0]
    card = await refereed.gm.slash("badguy defeat", name=name, fate="killed")
    assert "THE KINGPIN FALLS" in card.text
    assert (await refereed.get_hero()).xp == 6
    assert (await load_stored_state(refereed.table)).get_singleton(Ladder).victory_day == 1


async def test_near_miss_is_rejected_and_quoted_target_is_literal(street):
    await street.add_foe("Eddie Two-Times")
    response = await street.ann.slash("roll chase", target="Eddy Two Times")
    assert "Did you mean Eddie Two-Times?" in response.text
    response = await street.roll("chase", HIT, target="ÉDDIE two–times")
    assert "after Eddie Two-Times" in response.text
    assert "runs after Eddie\n" in (await street.roll("chase", HIT, target="“Eddie”")).text
    assert "runs after Eddie\n" in (await street.roll("chase", HIT, target="eddie")).text


async def test_add_and_edit_reject_a_duplicate_name(street):
    await street.add_foe("Eddie")
    await street.add_foe("Vic")
    assert "is taken" in (await street.gm.slash("badguy add", name="EDDIE")).text
    assert "is taken" in (await street.gm.slash("badguy edit", name="Vic", new_name="éddie")).text


async def test_rename_and_removal_update_hero_modifiers(street):
    await street.add_foe()
    await street.roll("sneak", MISS)
    await street.gm.slash("badguy edit", name="Eddie", new_name="Edward")
    assert await street.list_modifiers() == ["−1 next roll against Edward (suspicion)"]
    await street.gm.slash("badguy remove", name="Edward")
    assert await street.list_modifiers() == []


async def test_fates_can_be_set_without_a_roll(street):
    await street.add_foe()
    await street.roll("violence", HIT, "Set up")
    response = await street.ann.slash("badguy defeat", name="Eddie", fate="escaped")
    assert "gets away" in response.text
    assert (await street.get_bad_guy()).injuries == 0
    await street.ann.slash("badguy defeat", name="Eddie", fate="turned informant")
    await street.ann.slash("badguy defeat", name="Eddie", fate="at large again")
    await street.ann.slash("badguy defeat", name="Eddie")
    assert (await street.get_hero()).xp == 2


async def test_rung_labels_follow_the_house_rule_and_can_be_renamed(street):
    assert "hustler" in (await street.ann.slash("badguy list")).text
    await street.ann.slash("campaign settings", labels="as printed")
    assert "prostitute" in (await street.ann.slash("badguy list")).text
    await street.ann.slash("gm rename", rung="prostitute (Heat 1-6, 4)", to="card sharp")
    response = await street.roll("sneak", HIT, target="Card Sharp")
    assert "The card sharp has a name" in response.text


async def test_without_a_gm_a_player_cannot_manage_another_players_scene(street):
    await street.add_foe()
    await street.roll("violence", HIT, "Set up")
    for command, options in (("badguy defeat", {"name": "Eddie"}), ("scene end", {})):
        assert "someone else's scene" in (await street.bob.slash(command, **options)).text
