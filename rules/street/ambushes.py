"""Ambushes: each hero rolls figuring to notice one before it is triggered."""

from rules.errors import ActionError
from rules.formatting import format_list
from rules.state import StateReader, StateTransaction
from rules.street import bad_guys, encounters, hero_effects, scenes
from rules.street.areas import Area
from rules.street.city import incidents
from rules.street.city.incidents import Incident
from rules.street.effects import MoveContext, Outcome
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.odds import RollResult
from rules.street.roll_documents import Roll
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene
from rules.types import replace

_CAPTIONS = {
    RollResult.HIT: "You saw it coming a block away.",
    RollResult.MIXED: "A scrape of shoe leather, just in time.",
    RollResult.MISS: "You never see it coming.",
}


class NoticeRollRequiredError(ActionError):
    def __init__(self, incident: Incident, message: str) -> None:
        super().__init__(message)
        self.incident = incident


def list_heroes_to_roll(state: StateReader, incident: Incident) -> list[Hero]:
    """Return the heroes in the scene of `incident` who have not rolled to notice it."""
    scene = state.find(Scene, incident.scene_id)
    heroes = scenes.list_heroes(state, scene) if scene else []
    return [
        hero
        for hero in heroes
        if hero.id not in incident.rolled_hero_ids and not hero.is_incapacitated
    ]


def list_pending_ambushes(state: StateReader) -> list[Incident]:
    return [i for i in state.list_by_tag(Incident, "lurking") if state.find(Scene, i.scene_id)]


def require_no_ambush(state: StateReader, hero: Hero) -> None:
    """Raise if a pending ambush prevents `hero` from leaving their scene."""
    incident = incidents.find_pending_ambush(state, hero.scene_state.scene_id)
    if incident and not hero.is_incapacitated:
        raise NoticeRollRequiredError(
            incident, "Something is wrong here, and it won't be left behind so easily."
        )


def validate_roll_request(
    state: StateReader, hero: Hero, parameters: RollParameters
) -> RollParameters:
    """Convert a figuring roll to a notice roll during a pending ambush, and reject other rolls."""
    incident = incidents.find_pending_ambush(state, hero.scene_state.scene_id)
    if incident is None:
        return replace(parameters, is_notice=False) if parameters.is_notice else parameters
    if hero.id in incident.rolled_hero_ids:
        remaining = format_list(other.name for other in list_heroes_to_roll(state, incident)[:4])
        status = f"Still to roll: {remaining}." if remaining else "Everyone has rolled."
        raise NoticeRollRequiredError(
            incident, f"One roll each to notice, and then it is sprung. {status}"
        )
    foe = bad_guys.find_by_target(state, parameters.target)
    if parameters.area is not Area.FIGURE or (foe and foe.scene != hero.scene_state.scene_id):
        hint = "Press Notice first, or /roll figure with no target."
        raise NoticeRollRequiredError(incident, f"Something is wrong here. {hint}")
    return replace(parameters, is_notice=True, target=None)


def get_notice_outcome(context: MoveContext) -> Outcome:
    """Return an outcome with no options: a notice roll decides only the upper hand."""
    return Outcome(_CAPTIONS[context.result])


def record_notice_roll(state: StateTransaction, roll: Roll) -> None:
    """Record a resolved notice roll, and trigger the ambush if it is the last."""
    incident = incidents.find_pending_ambush(state, roll.scene_id)
    if incident is None or not state.find(Scene, roll.scene_id):
        return
    hero = state.get(Hero, roll.id)
    if roll.result is not RollResult.MISS and hero.scene_state.has_upper_hand:
        state.record_event("Keeps the upper hand", hero, heading=hero.name)
    incident = state.put(replace(incident, rolled_hero_ids=(*incident.rolled_hero_ids, hero.id)))
    if remaining := list_heroes_to_roll(state, incident):
        names = format_list(other.name for other in remaining[:4])
        state.record_event(f"{names}.", heading="Still to roll")
    else:
        trigger_ambush(state, incident)


def trigger_ambush(state: StateTransaction, incident: Incident) -> Incident:
    """Reveal the ambush. Each hero who has not rolled loses the upper hand."""
    state.record_event(f"Ambush! {incident.truth}", event_type=StreetEventType.AMBUSH)
    surprised_heroes = list_heroes_to_roll(state, incident)
    incident = state.put(replace(incident, is_hidden=False))
    incident = encounters.start_major_encounter(state, incident)
    if incident.foe_id:
        for hero in surprised_heroes:
            hero_effects.lose_upper_hand(state, state.get(Hero, hero.id))
    return incident
