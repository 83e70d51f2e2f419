"""The buttons for incidents and turf, which scene and roll cards also use."""

from collections.abc import Iterable

from bot.views.message import Button, ButtonStyle
from rules.events import Event
from rules.state import StateReader
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.incidents import Incident
from rules.street.city.neighborhoods import Neighborhood
from rules.street.event_types import StreetEventType

MAX_TURF_OFFERS = 3


def build_repeat_button(incident: Incident) -> Button:
    parameters = incident.parameters
    return Button(
        "Patrol here again",
        ("beat.again", parameters.neighborhood_id, parameters.time, incident.id),
    )


def build_ambush_buttons(incident: Incident) -> list[Button]:
    trigger_route = ("incident.spring", incident.id)
    if incident.scene_id is None:
        return [Button("Reveal it", trigger_route, ButtonStyle.PRIMARY)]
    return [
        Button("Notice", ("incident.notice", incident.id), ButtonStyle.PRIMARY),
        Button("Spring it", trigger_route),
    ]


def build_follow_up_buttons(incident: Incident) -> list[Button]:
    label = "Follow them home" if incident.incident_type is IncidentType.SIGHTING else "Follow up"
    is_open = incident.is_hidden and not incident.is_pending_ambush
    return [Button(label, ("incident.follow", incident.id))] if is_open else []


def build_add_foe_buttons(incident: Incident) -> list[Button]:
    button = Button("Add a bad guy", ("incident.foe", incident.id))
    return [button] if incident.can_add_foe else []


def build_notes_button(incident: Incident) -> Button:
    return Button("GM notes", ("incident.notes", incident.id))


def build_turf_offer_buttons(
    state: StateReader, events: Iterable[Event], scene_id: str | None = None
) -> list[Button]:
    """Offer turf for each foe released in `events`, whether or not they have hidden turf."""
    foe_ids = [
        event.subject_ids[0]
        for event in events
        if event.event_type in (StreetEventType.ESCAPE, StreetEventType.BAIL)
    ]
    if not foe_ids:
        return []
    incident = incidents.find_scene_incident(state, scene_id)
    if not incident and not state.get_name_index(Neighborhood):
        return []
    neighborhood_id = incident.parameters.neighborhood_id if incident else None
    foes = (state.find(BadGuy, id_) for id_ in dict.fromkeys(foe_ids))
    available = [foe for foe in foes if foe and foe.is_at_large and not foe.scene]
    return [
        Button(f"Give turf to {foe.name}", ("turf.offer", foe.id, neighborhood_id))
        for foe in available[:MAX_TURF_OFFERS]
    ]
