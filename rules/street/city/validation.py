"""The city's document types, and the invariants that an import must satisfy."""

from rules.errors import ActionError
from rules.state import StateReader
from rules.street.bad_guys import BadGuy
from rules.street.city import neighborhoods, turf
from rules.street.city.drafts import EncounterTableDraft, PendingPatrol
from rules.street.city.incidents import Incident, IncidentHistory
from rules.street.city.neighborhoods import City, Neighborhood
from rules.street.city.npcs import CityNpc
from rules.street.city.previews import CityPreview, PreviewEdits

DOCUMENT_TYPES = (
    City,
    Neighborhood,
    CityNpc,
    Incident,
    IncidentHistory,
    PendingPatrol,
    CityPreview,
    PreviewEdits,
    EncounterTableDraft,
)


def validate_city(state: StateReader) -> None:
    """Raise if the documents conflict. References to deleted ones are valid: undo needs them."""
    for neighborhood in state.list_all(Neighborhood):
        neighborhoods.validate_neighborhood(neighborhood)
    for npc in state.list_all(CityNpc):
        if state.find(BadGuy, npc.id):
            raise ActionError(f"{npc.name} shares an id with a bad guy.")
        if not npc.is_criminal and turf.list_territory(state, npc):
            raise ActionError(f"{npc.name} is an NPC hero, and cannot hold turf.")
    incidents = state.list_all(Incident)
    history = state.get_singleton(IncidentHistory)
    if sorted(history.incident_ids) != [incident.id for incident in incidents]:
        raise ActionError("The city's logbook does not match its patrols.")
    scene_ids = [incident.scene_id for incident in incidents if incident.scene_id]
    if len(set(scene_ids)) < len(scene_ids):
        raise ActionError("Two patrols opened one scene.")
