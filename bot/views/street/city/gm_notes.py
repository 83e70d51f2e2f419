"""The secret lines of an incident, for the GM."""

from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
)
from bot.views.street.bad_guys import RESTRICTED_NOTICE
from rules.state import StateReader
from rules.street.city import incident_text, npcs
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.incidents import Incident
from rules.street.city.npcs import CityNpc, TurfHolder

_HOLDER_LABELS = {
    IncidentType.AMBUSH: "Lying in wait",
    IncidentType.SIGHTING: "Seen at work",
    IncidentType.CLUE: "The clue points to",
    IncidentType.MINOR: "It concerns",
}


def format_incident_notes(state: StateReader, incident: Incident) -> list[str]:
    holder, hunt_target = (
        npcs.find_holder(state, incident.holder_id),
        incident.parameters.hunt_target,
    )
    if not state.can_read_secrets(incident) or (holder and not npcs.can_read_name(state, holder)):
        return [RESTRICTED_NOTICE]
    lock_icon = "🔒 " if incident.is_hidden else ""
    return [
        format_bold(incident.notes) if incident.notes else "",
        *(_format_holder(state, incident, holder) if holder else []),
        lock_icon + escape_markdown(incident.truth) if incident.truth else "",
        format_subtext(f"Hunting {escape_markdown(hunt_target)}") if hunt_target else "",
        *(format_subtext(escape_markdown(line)) for line in incident.roll_log),
    ]


def _format_holder(state: StateReader, incident: Incident, holder: TurfHolder) -> list[str]:
    identity = join_with_dots(
        format_bold(holder.name), escape_markdown(npcs.describe_holder(state, holder))
    )
    heading = f"{_HOLDER_LABELS.get(incident.incident_type)}: {identity}"
    if not state.can_read_secrets(holder):
        return [heading, RESTRICTED_NOTICE]
    return [
        heading,
        f"Hideout: {incident_text.get_hideout(holder)}"
        if incident.incident_type is not IncidentType.MINOR
        else "",
        format_quote(holder.notes) if isinstance(holder, CityNpc) else "",
    ]
