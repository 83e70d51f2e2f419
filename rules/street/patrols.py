"""Forming a patrol's party, and applying a generated patrol to the campaign."""

from collections.abc import Sequence

from rules.errors import ActionError
from rules.formatting import format_count, format_list
from rules.state import StateReader, StateTransaction
from rules.street import clues, departures, encounters, ladder, scenes
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents, neighborhoods, npcs, turf
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.incidents import Incident
from rules.street.city.patrols import GeneratedPatrol
from rules.street.encounter_rolls import EncounterRoll, get_current_foe, roll_encounter
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.scenes import Scene
from rules.types import FrozenStruct, replace


class ActiveSceneError(ActionError):
    def __init__(self, scene: Scene) -> None:
        super().__init__("This channel's scene is still going. End it before the next patrol.")
        self.scene = scene


class StreetPatrolResult(FrozenStruct):
    scene: Scene
    encounter_roll: EncounterRoll


class CityPatrolResult(FrozenStruct):
    incident: Incident
    encounter_roll: EncounterRoll | None


type PatrolResult = StreetPatrolResult | CityPatrolResult


def list_party(state: StateReader, channel_id: int, leader: Hero | None) -> list[Hero]:
    """Return `leader` and the heroes in the channel's quiet scene who are not incapacitated."""
    scene = scenes.find_in_channel(state, channel_id)
    if scene and (
        not scenes.is_quiet(state, scene) or incidents.find_pending_ambush(state, scene.id)
    ):
        raise ActiveSceneError(scene)
    party: dict[str, Hero] = {}
    if leader:
        if leader.injuries.is_dying:
            raise ActionError(f"{leader.name} is dying, and can only /heal.")
        departures.require_free_to_leave(state, leader)
        party[leader.id] = leader
    if scene:
        party |= {h.id: h for h in scenes.list_heroes(state, scene) if not h.is_incapacitated}
    return list(party.values())


def leave_current_scenes(
    state: StateTransaction, channel_id: int, heroes: Sequence[Hero]
) -> list[Hero]:
    """Close the channel's scene and remove `heroes` from theirs. Return them with updated Heat."""
    if scene := scenes.find_in_channel(state, channel_id):
        scenes.close_scene(state, scene)
    for hero in heroes:
        scenes.leave_scene(state, state.get(Hero, hero.id))
    return [state.get(Hero, hero.id) for hero in heroes]


def open_party_scene(
    state: StateTransaction,
    channel_id: int,
    heroes: Sequence[Hero],
    caption: str = "",
    *,
    is_patrol: bool,
) -> Scene:
    """Replace the channel's quiet scene with a new one that contains `heroes`."""
    party = leave_current_scenes(state, channel_id, heroes)
    scene = scenes.open_scene(state, channel_id, is_patrol=is_patrol, caption=caption)
    for hero in party:
        scenes.enter_scene(state, hero, scene)
    return scene


def apply_patrol(
    state: StateTransaction, channel_id: int, heroes: Sequence[Hero], patrol: GeneratedPatrol
) -> PatrolResult:
    """Apply `patrol`. Raise if a change since its generation has made it impossible."""
    if patrol.incident:
        incident = _apply_incident(state, channel_id, heroes, patrol, patrol.incident)
        return CityPatrolResult(incident, patrol.encounter_roll)
    roll = patrol.get_encounter_roll()
    return StreetPatrolResult(apply_encounter(state, channel_id, heroes, roll), roll)


def apply_encounter(
    state: StateTransaction, channel_id: int, heroes: Sequence[Hero], roll: EncounterRoll
) -> Scene:
    """Open the scene of a patrol that has no neighborhood, with the foe of `roll`."""
    foe = get_current_foe(state, roll)
    text, heading = _format_foe(state, foe, roll), f"{_format_party(heroes)} on patrol"
    state.record_event(text, foe, *heroes, event_type=StreetEventType.PATROL, heading=heading)
    state.set_headline(StreetEventType.PATROL)
    scene = open_party_scene(state, channel_id, heroes, is_patrol=True)
    encounters.add_foe_to_scene(state, scene, state.find(BadGuy, foe.id) or foe)
    return scene


def add_incident_foe(
    state: StateTransaction, incident: Incident, scene: Scene, party_heat: int
) -> None:
    """Roll a foe for `incident` on the bad guy list, and add it to `scene`."""
    roll = roll_encounter(state, party_heat)
    text = _format_foe(state, roll.foe, roll)
    state.record_event(text, roll.foe, event_type=StreetEventType.NAMED, heading="Behind it")
    state.set_headline(StreetEventType.NAMED)
    foe = encounters.add_foe_to_scene(state, scene, roll.foe)
    state.put(replace(incident, scene_id=scene.id, foe_id=foe.id))


def restrict_result(state: StateTransaction, result: CityPatrolResult) -> CityPatrolResult:
    """Restrict `result.incident`, whose hunt target was copied from a restricted incident."""
    return replace(result, incident=state.restrict_secrets(result.incident))


def _apply_incident(
    state: StateTransaction,
    channel_id: int,
    heroes: Sequence[Hero],
    patrol: GeneratedPatrol,
    incident: Incident,
) -> Incident:
    neighborhood = neighborhoods.get_neighborhood(state, incident.parameters.neighborhood_id)
    if incident.incident_type in (IncidentType.AMBUSH, IncidentType.SIGHTING):
        holder = npcs.find_holder(state, incident.holder_id)
        if holder is None or not turf.is_available(state, holder):
            raise ActionError("Whoever that patrol met is not about any more. Roll it again.")
    roll = patrol.encounter_roll
    foe = get_current_foe(state, roll) if roll else None
    _record_incident_event(state, heroes, incident, foe, roll)
    if incident.opens_scene and (foe or npcs.has_heroes(state)):
        scene = open_party_scene(state, channel_id, heroes, incident.hook, is_patrol=True)
        incident = replace(incident, scene_id=scene.id, foe_id=foe.id if foe else None)
        if foe:
            encounters.add_foe_to_scene(state, scene, state.find(BadGuy, foe.id) or foe)
    elif len(heroes) > 1:  # A quiet scene keeps the party together for its next patrol.
        open_party_scene(state, channel_id, heroes, is_patrol=False)
    else:
        leave_current_scenes(state, channel_id, heroes)
    incident = incidents.record_incident(state, incident, patrol.text_hashes)
    if neighborhood.is_restricted:  # `incident.roll_log` discloses its hidden turf.
        incident = state.restrict_secrets(incident)
    return _reveal_incident(state, heroes, incident)


def _reveal_incident(
    state: StateTransaction, heroes: Sequence[Hero], incident: Incident
) -> Incident:
    """Reveal the holder and grant the clue bonus, where `incident` needs no follow-up for that."""
    if incident.incident_type is IncidentType.SIGHTING:
        incident = encounters.start_major_encounter(state, incident)
    elif incident.incident_type is IncidentType.CLUE:
        incident = clues.reveal_clue(state, incident)
    elif not incident.is_hidden and (npc_hero := npcs.find_holder(state, incident.holder_id)):
        encounters.reveal_holder(state, npc_hero)
    if incident.is_clue:
        for hero in heroes:
            incident = clues.grant_clue_bonus(state, incident, hero)
    return incident


def _record_incident_event(
    state: StateTransaction,
    heroes: Sequence[Hero],
    incident: Incident,
    foe: BadGuy | None,
    roll: EncounterRoll | None,
) -> None:
    """Record no secret event, because a solo player with Manage Server could read it."""
    heading = f"{_format_party(heroes)} in {incident.neighborhood_name}"
    if incident.quiet_block_count:
        heading += f", after {format_count(incident.quiet_block_count, 'quiet block')}"
    text = f"{incident.title}. {incident.hook}"
    if foe and roll:
        text += f" Behind it: {_format_foe(state, foe, roll)}"
    event_type = StreetEventType.PATROL if foe else StreetEventType.CITY_PATROL
    state.record_event(text, *filter(None, (foe, *heroes)), event_type=event_type, heading=heading)
    state.set_headline(event_type)


def _format_party(heroes: Sequence[Hero]) -> str:
    return format_list(hero.name for hero in heroes[:4]) or "The patrol"


def _format_foe(state: StateReader, foe: BadGuy, roll: EncounterRoll) -> str:
    return f"{foe.name}, {ladder.get_trade(state, foe)}. {roll}"
