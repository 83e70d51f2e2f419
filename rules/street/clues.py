"""Clues and leads: their bonus, and the secrets that they reveal."""

from rules.state import StateReader, StateTransaction
from rules.street import bad_guys, encounters, hero_effects
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.city import cases, incident_text, npcs, turf
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.incidents import Incident
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import TurfHolder
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.modifiers import Modifier, ModifierSource, Target
from rules.types import replace


def find_clue_target(state: StateReader, incident: Incident) -> Target | None:
    """Return the public subject of the clue, or None if it is hidden or not discoverable."""
    holder = None if incident.is_hidden else npcs.find_holder(state, incident.holder_id)
    if holder is None or not turf.is_discoverable(state, holder):
        return None
    return holder.target if isinstance(holder, BadGuy) else Target(name=holder.name)


def grant_clue_bonus(state: StateTransaction, incident: Incident, hero: Hero) -> Incident:
    """Add +1 to the next figuring of `hero`, once per incident.

    A red herring also grants it, so that the bonus does not identify true leads.
    """
    is_major = incident.incident_type is IncidentType.CLUE
    target = find_clue_target(state, incident) if is_major else None
    if hero.id in incident.clue_hero_ids or (is_major and target is None):
        return incident
    modifier = Modifier(amount=1, source=ModifierSource.CLUE, area=Area.FIGURE, target=target)
    hero_effects.add_modifier(state, state.get(Hero, hero.id), modifier)
    return state.put(replace(incident, clue_hero_ids=(*incident.clue_hero_ids, hero.id)))


def reveal_clue(state: StateTransaction, incident: Incident) -> Incident:
    """Reveal the holder that `incident` refers to, and one of their secrets."""
    holder = npcs.find_holder(state, incident.holder_id)
    if holder is None or not turf.is_discoverable(state, holder):
        state.record_event("Whoever it pointed to is off the streets.")
        return incident
    holder = encounters.reveal_holder(state, holder)
    trail = _format_trail(state, incident, holder)
    text = f"{trail} leads to {holder.name}, {npcs.describe_holder(state, holder)}."
    state.record_event(text, holder, event_type=StreetEventType.CLUE, is_highlighted=True)
    if case := _find_hunted_case(state, incident, holder):
        cases.close_case(state, case, holder)
    if not turf.reveal_turf(state, incident.parameters.neighborhood_id, holder):
        _reveal_next_secret(state, holder)
    return state.put(replace(incident, holder_id=holder.id))


def follow_up_incident(state: StateTransaction, incident: Incident) -> Incident:
    """Reveal `incident.truth`. For a sighting, also reveal the holder's hideout and turf."""
    incident = state.put(replace(incident, is_hidden=False))
    state.record_event(
        incident.truth,
        heading=f"{incident.neighborhood_name}, followed up",
        event_type=StreetEventType.FOLLOW_UP,
    )
    if incident.incident_type is not IncidentType.SIGHTING:
        return reveal_clue(state, incident) if incident.holder_id else incident
    if holder := npcs.find_holder(state, incident.holder_id):
        _reveal_hideout(state, holder)
        for neighborhood in turf.list_territory(state, holder):
            turf.reveal_turf(state, neighborhood.id, holder)
    return incident


def _format_trail(state: StateReader, incident: Incident, holder: TurfHolder) -> str:
    case = _find_hunted_case(state, incident, holder)
    return f"The trail from {case}" if case else "The trail"


def _find_hunted_case(state: StateReader, incident: Incident, holder: TurfHolder) -> str | None:
    """Return the hunted case, if `incident` is a major clue that links it to `holder`."""
    neighborhood = state.find(Neighborhood, incident.parameters.neighborhood_id)
    entry = neighborhood.find_turf(holder.id) if neighborhood else None
    target = incident.parameters.hunt_target if incident.incident_type is IncidentType.CLUE else ""
    return entry.case if entry and target and entry.matches_case(target) else None


def _reveal_next_secret(state: StateTransaction, holder: TurfHolder) -> None:
    if isinstance(holder, BadGuy):
        if hidden_traits := [trait for trait in holder.traits if trait not in holder.revealed]:
            bad_guys.reveal_traits(state, holder, hidden_traits[0])
            return
        if not holder.sized_up:
            bad_guys.reveal_rating(state, holder)
            return
    territory = sorted(turf.list_territory(state, holder), key=lambda n: n.folded_name)
    if not any(turf.reveal_turf(state, neighborhood.id, holder) for neighborhood in territory):
        _reveal_hideout(state, holder)


def _reveal_hideout(state: StateTransaction, holder: TurfHolder) -> None:
    text, heading = f"{incident_text.get_hideout(holder)}.", f"The hideout of {holder.name}"
    state.record_event(text, holder, heading=heading, event_type=StreetEventType.LAIR)
