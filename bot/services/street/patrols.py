"""Running a patrol, with or without a neighborhood, and resuming a blocked one."""

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import scenes
from bot.services.street.heroes import find_active_hero
from rules.errors import ActionError
from rules.house_rules import is_auto_gm_running
from rules.street import heat, patrols, rolling
from rules.street.auto_gm import director, turns
from rules.street.auto_gm.director import StoryUpdate
from rules.street.city import drafts, npcs
from rules.street.city import patrols as city_patrols
from rules.street.city.drafts import PendingPatrol
from rules.street.city.incidents import Incident
from rules.street.city.patrol_parameters import PatrolParameters, TimeOfDay
from rules.street.city.patrols import GeneratedPatrol
from rules.street.heroes import Hero
from rules.street.patrols import ActiveSceneError, CityPatrolResult, PatrolResult
from rules.types import FrozenStruct


class BlockedPatrol(FrozenStruct):
    error: ActiveSceneError | None
    """None if the patrol is blocked because the caller has no hero."""
    pending_patrol: PendingPatrol | None = None
    """The saved parameters of a city patrol."""


type PatrolOutcome = PatrolResult | BlockedPatrol | StoryUpdate


def run_patrol(
    context: ActionContext, parameters: PatrolParameters | None = None, hero_name: str | None = None
) -> PatrolOutcome:
    """Run a patrol led by the hero named `hero_name`, or else by the caller's active hero."""
    hero = find_active_hero(context, hero_name)
    if parameters:
        return _run_city_patrol(context, parameters, hero, has_restricted_target=False)
    if hero is None and not (context.is_gm and context.campaign.has_gm):
        # Choosing a hero must start this patrol, not an earlier blocked one.
        drafts.delete_draft(context.transaction, context.find_draft(PendingPatrol))
        return BlockedPatrol(None)
    try:
        if hero and is_auto_gm_running(context.transaction):
            return director.continue_story(context.transaction, hero, context.caller.channel_id)
        return _generate_and_apply(context, None, list_party(context, hero))
    except ActiveSceneError as error:
        if hero_name:  # The retry button would use the caller's active hero instead.
            raise
        return BlockedPatrol(error)


def repeat_patrol(
    context: ActionContext, neighborhood_id: str, time: TimeOfDay, incident_id: str | None
) -> PatrolOutcome:
    """Run a patrol with the parameters of `incident_id`, or with defaults if it is not stored."""
    previous = context.state.find(Incident, incident_id)
    default = PatrolParameters(neighborhood_id=neighborhood_id, time=time)
    parameters = previous.parameters if previous else default
    is_restricted = bool(previous and previous.is_restricted and parameters.hunt_target)
    hero = find_active_hero(context)
    return _run_city_patrol(context, parameters, hero, has_restricted_target=is_restricted)


def resume_patrol(context: ActionContext) -> PatrolOutcome:
    """Run the caller's pending patrol, or one with no neighborhood if there is none."""
    if (pending := context.find_draft(PendingPatrol)) is None:
        return run_patrol(context)
    drafts.delete_draft(context.transaction, pending)
    hero = find_leader(context, pending.hero_id) or find_active_hero(context)
    return _run_city_patrol(
        context, pending.parameters, hero, has_restricted_target=pending.has_restricted_target
    )


def end_scene_and_patrol(context: ActionContext, scene_id: str) -> PatrolOutcome:
    scenes.end_scene(context, scene_id)
    return run_patrol(context)


def end_scene_and_resume(context: ActionContext, scene_id: str, token: str) -> PatrolOutcome:
    pending = context.find_draft(PendingPatrol)
    if pending is None or pending.token != token:
        raise ActionError(
            "That patrol has gone out, or another has taken its place. Run /patrol again."
        )
    scenes.end_scene(context, scene_id)
    return resume_patrol(context)


def find_leader(context: ActionContext, hero_id: str | None) -> Hero | None:
    return characters.get_playable_character_by_id(context, Hero, hero_id) if hero_id else None


def list_party(context: ActionContext, leader: Hero | None) -> list[Hero]:
    if leader:
        rolling.require_no_pending_roll(context.transaction, leader)
    return patrols.list_party(context.transaction, context.caller.channel_id, leader)


def get_party_heat(context: ActionContext, heroes: list[Hero]) -> int:
    """Return the highest Heat among `heroes`, or among all active heroes if it is empty."""
    active = (hero for hero in context.state.get_name_index(Hero).values() if hero.is_active)
    return heat.get_max_heat(context.transaction, heroes or active)


def generate_patrol(
    context: ActionContext, parameters: PatrolParameters | None, heroes: list[Hero]
) -> GeneratedPatrol:
    uses_ladder = parameters is None or heroes or npcs.has_heroes(context.transaction)
    party_heat = get_party_heat(context, heroes) if uses_ladder else None
    return city_patrols.generate_patrol(context.transaction, parameters, heroes, party_heat)


def _generate_and_apply(
    context: ActionContext, parameters: PatrolParameters | None, heroes: list[Hero]
) -> PatrolResult:
    state, channel_id = context.transaction, context.caller.channel_id
    heroes = patrols.leave_current_scenes(state, channel_id, heroes)
    patrol = generate_patrol(context, parameters, heroes)
    result = patrols.apply_patrol(state, channel_id, heroes, patrol)
    director.announce_auto_gm(state)
    if heroes and isinstance(result, CityPatrolResult):
        turns.respond_to_city_patrol(state, result.incident, heroes[0])
    return result


def _run_city_patrol(
    context: ActionContext,
    parameters: PatrolParameters,
    hero: Hero | None,
    *,
    has_restricted_target: bool,
) -> PatrolOutcome:
    """Run a city patrol. Only a player in a campaign that has heroes needs a `hero`."""
    state, user_id = context.transaction, context.caller.user_id

    def block_patrol(error: ActiveSceneError | None) -> BlockedPatrol:
        hero_id = hero.id if hero and not (hero.is_active and hero.owner == user_id) else None
        pending = drafts.save_pending_patrol(
            state, user_id, hero_id, parameters, has_restricted_target=has_restricted_target
        )
        return BlockedPatrol(error, pending)

    if hero is None and not context.is_gm and npcs.has_heroes(state):
        return block_patrol(None)
    try:
        heroes = list_party(context, hero)
    except ActiveSceneError as error:
        state.rollback()  # Only the pending patrol is committed.
        return block_patrol(error)
    result = _generate_and_apply(context, parameters, heroes)
    if has_restricted_target and isinstance(result, CityPatrolResult):
        return patrols.restrict_result(state, result)
    return result
