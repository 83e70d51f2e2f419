"""Start a chosen scene of the automatic GM, in place of the one that it would select."""

from rules.street.auto_gm import director, narration, scheme, staging
from rules.street.auto_gm.documents import Clock, ClockRole, Encounter, SceneType
from rules.street.auto_gm.scene_types import SIDE_SCENES, ScenePlan
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.types import replace
from tests.helpers import load_stored_state


async def start_fight(street, rating=3, *, is_indoors=False):
    """Start the first scene, in which Nightjar faces Eddie, who has no traits."""

    def open_encounter(state):
        scheme.ensure_chapter(state)
        hero = state.get_by_name(Hero, "Nightjar")
        foe = BadGuy(id=state.dice.generate_id(), name="Eddie", rating=rating)
        situation = replace(narration.draw_situation(state, "confrontation"), is_indoors=is_indoors)
        plan, channel_id = ScenePlan(situation, "", foe), street.table.channel.id
        staging.open_encounter(state, channel_id, [hero], hero, SceneType.CONFRONTATION, plan)

    await street.update_state(open_encounter)


async def start_side_scene(street, scene_type, leader_name="Nightjar"):
    """Start a scene of `scene_type`. A personal one is about Nightjar, whoever leads it."""

    def open_encounter(state):
        scheme.ensure_chapter(state)
        hero, leader = state.get_by_name(Hero, "Nightjar"), state.get_by_name(Hero, leader_name)
        context = replace(director.build_scene_context(state, hero), hero=hero)
        plan = SIDE_SCENES[scene_type].build_plan(state, context)
        staging.open_encounter(state, street.table.channel.id, [leader], hero, scene_type, plan)

    await street.update_state(open_encounter)


async def list_encounters(street):
    return (await load_stored_state(street.table)).list_all(Encounter)


async def get_scheme_clock(street):
    return (await load_stored_state(street.table)).get(Clock, ClockRole.SCHEME)
