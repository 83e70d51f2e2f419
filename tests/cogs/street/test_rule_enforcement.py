"""Regression tests for action sequences that could bypass a rule."""

from rules.street.heroes import RecoveryState, TreatmentType
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED, lay_low


async def test_leaving_the_scene_does_not_clear_the_broken_status(refereed):
    await refereed.add_foe()
    await refereed.bob.slash("scene join")
    await refereed.roll("together", MISS, "Obsessed")
    await refereed.ann.slash("scene leave")
    assert "is broken" in (await refereed.ann.slash("roll violence")).text


async def test_a_roll_in_another_channel_cannot_move_a_foe(refereed):
    await refereed.add_foe()
    await refereed.roll("chase", HIT)
    other_channel_user = refereed.bob.in_channel(refereed.table.handle.create_text_channel("docks"))
    assert (
        "another channel's scene"
        in (await other_channel_user.slash("roll violence", target="Eddie")).text
    )


async def test_a_roll_request_matches_only_its_target_from_any_channel(refereed):
    await refereed.add_foe(traits="well-armed")
    await refereed.gm.slash("gm call", area="beating", hero="Nightjar", target="Eddie")
    await refereed.roll("beating", HIT, target="nobody")
    other_channel_user = refereed.ann.in_channel(refereed.table.handle.create_text_channel("docks"))
    card = await other_channel_user.click(
        await other_channel_user.slash("pending"), "Take a beating"
    )
    assert "takes a beating from Eddie" in card.text


async def test_an_untargeted_flee_roll_is_not_an_escape(refereed):
    await refereed.add_foe()
    await refereed.roll("flee", HIT, target="nobody")
    assert "still facing Eddie" in (await refereed.ann.slash("scene leave")).text


async def test_one_use_gimmicks_never_share_a_name(street):
    for _ in range(2):
        await street.roll("tell", HIT, "One use")
    assert await street.ann.autocomplete("roll violence", "one_use") == ["leverage", "leverage 2"]


async def test_a_healing_roll_draft_cannot_resume_in_a_scene(street):
    recovery = RecoveryState(treatment=TreatmentType.BACK_ALLEY, has_treatment_penalty=True)
    await street.update_hero(injuries=Injuries(knives=1), recovery=recovery)
    await street.ann.slash("gm level", area="beating", to="lousy")
    warning = await street.ann.slash("heal", remedy="treat Knives")
    await street.ann.slash("patrol")
    assert "in a scene now" in (await street.ann.click(warning, "Roll anyway")).text


async def test_shared_heat_drops_for_each_week_that_anyone_lays_low(refereed):
    fields = {
        "injuries": Injuries(knives=6),
        "recovery": RecoveryState(treatment=TreatmentType.HOSPITAL),
    }
    await refereed.update_hero(heat=9, **fields)
    await refereed.gm.slash("campaign settings", heat_scope="shared")
    for _ in range(2):
        await refereed.ann.slash("heal", remedy="treat Knives", dice=MISS)
    assert "Heat 9 → 8" in (await lay_low(refereed.ann, 1)).text
    assert not (await refereed.get_hero()).recovery.has_treatment_penalty
    assert "Heat 8 → 6" in (await lay_low(refereed.bob, 3)).text


async def test_a_retry_by_rung_name_has_the_penalty_in_the_roll_and_the_odds(street):
    await street.roll("sneak", MIXED, "Blocked", target="mugger")
    assert "−1 trying again" in (await street.ann.slash("odds", area="sneak")).text
    assert "−1 trying again" in (await street.roll("sneak", HIT, target="mugger")).text


async def test_a_retry_expires_when_its_target_is_defeated(street):
    await street.add_foe("Eddie")
    await street.add_foe("Vic")
    await street.roll("sneak", MIXED, "Blocked", target="Eddie")
    await street.gm.slash("badguy defeat", name="Eddie")
    assert "sneaks up on Vic" in (await street.roll("sneak", HIT)).text


async def test_a_scene_cannot_end_on_a_downed_foe(refereed):
    await refereed.add_foe(rating=1, traits="mobbed up")
    await refereed.roll("violence", HIT, "Hit hard")
    assert "Eddie is down" in (await refereed.gm.slash("scene end")).text


async def test_a_foe_that_the_gm_prepared_is_still_out_of_reach(refereed):
    await refereed.add_foe(rung="mobster (Heat 25+, 6)", here=False)
    assert "out of reach" in (await refereed.ann.slash("roll figure", target="Eddie")).text


async def test_a_trait_term_that_depends_on_the_rating_reveals_it(street):
    await street.add_foe(rating=3, traits="knife fighter")
    assert "Eddie has rating 3" in (await street.roll("beating", MISS)).text


async def test_a_gm_with_a_hero_can_still_roll_for_the_patient(refereed):
    await refereed.add_hero("Boss", refereed.gm)
    await refereed.update_hero(injuries=Injuries(knives=1))
    card = await refereed.gm.slash(
        "heal", remedy="hospital", hero="Nightjar", seeker="Nightjar", dice="6"
    )
    assert "Nightjar tries the hospital" in card.text
