"""Building an `Incident` and its text from an `EncounterResult`."""

from rules.house_rules import HouseRules, LabelStyle
from rules.state import StateTransaction
from rules.street import heat
from rules.street.city import turf
from rules.street.city.encounter_rolls import EncounterResult, IncidentType
from rules.street.city.encounter_types import EncounterType
from rules.street.city.incidents import Incident, IncidentHistory
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import TurfHolder
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.city.templates import TEMPLATES
from rules.street.city.text_templates import WORD_LISTS, TextGenerator
from rules.street.name_generator import generate_name
from rules.types import replace

LATE_HOURS = (23, 0, 1, 2, 3, 4)
POLICE_WORD_LISTS = ("neutral", "detective", "task_force", "unmasked", "hostile")
"""The word list for the police in each Heat band."""

_TEXT_BY_TYPE = {
    IncidentType.AMBUSH: ("Too quiet", ("unease",), "ambush"),
    IncidentType.SIGHTING: ("Caught in the act", ("sighting", "sighting_snag"), "tail"),
    IncidentType.CLUE: ("A break in the case", ("clue",), None),
    IncidentType.QUIET: ("Nothing doing", ("quiet",), None),
}


def build_incident(
    state: StateTransaction,
    neighborhood: Neighborhood,
    parameters: PatrolParameters,
    result: EncounterResult,
    party_heat: int | None,
) -> tuple[Incident, tuple[int, ...]]:
    """Return the incident and its text hashes. `party_heat` is None if there are no heroes."""
    block_minutes = parameters.block_hours * 60
    is_quiet = result.incident_type is IncidentType.QUIET
    offset = -1 if is_quiet else state.dice.pick(range(0, block_minutes, 5))
    shift, hour, minute = parameters.compute_clock_time(
        result.quiet_block_count * block_minutes + offset
    )
    generator = TextGenerator(
        state.dice,
        _list_conditions(state, neighborhood, parameters, hour),
        state.get_singleton(IncidentHistory).text_hashes,
    )
    clock = f"{hour % 12 or 12}:{minute:02} {'a.m.' if hour < 12 else 'p.m.'}"
    time_label = f"{parameters.time} {shift}, {clock}" if shift > 1 else clock
    incident = Incident(
        id=state.dice.generate_id(),
        parameters=parameters,
        neighborhood_name=neighborhood.name,
        time_label=f"by {parameters.time}" if is_quiet else time_label,
        quiet_block_count=result.quiet_block_count,
        face=result.face,
        title=result.encounter_type or result.label or _TEXT_BY_TYPE[result.incident_type][0],
        hook="",
        encounter_type=result.encounter_type,
        incident_type=result.incident_type,
        has_twist=result.has_twist,
        holder_id=result.holder.id if result.holder else None,
        roll_log=result.roll_log,
    )
    if result.incident_type is IncidentType.MINOR:
        incident = _describe_minor_encounter(
            state, neighborhood, incident, generator, result.holder, party_heat
        )
    else:
        _, hook_lists, truth_list = _TEXT_BY_TYPE[result.incident_type]
        hook = (
            generator.generate_text(*hook_lists)
            if is_quiet
            else generator.generate_hook(*hook_lists)
        )
        truth = generator.generate_text(truth_list) if truth_list else ""
        incident = replace(incident, hook=hook, truth=truth, is_hidden=bool(truth))
    if incident.is_crime and party_heat is None:
        incident = replace(incident, notes=f"If the crook needs a name: {generate_name(state)}.")
    return incident, tuple(generator.text_hashes)


def get_hideout(holder: TurfHolder) -> str:
    """Return the hideout of `holder`, which is a pure function of its id."""
    hideouts = WORD_LISTS["lair"]["any"]
    return hideouts[int(holder.id, 36) % len(hideouts)]


def _list_conditions(
    state: StateTransaction, neighborhood: Neighborhood, parameters: PatrolParameters, hour: int
) -> list[str]:
    is_as_printed = state.get_singleton(HouseRules).labels is LabelStyle.AS_PRINTED
    # `turf.has_gangs` would disclose a gang's hidden turf, so use only the public flag.
    flags = {"late": hour in LATE_HOURS, "gangs": neighborhood.has_gangs, "printed": is_as_printed}
    conditions = TEMPLATES[neighborhood.template_key].conditions
    return [
        neighborhood.template_key,
        *conditions,
        parameters.time.value,
        *filter(flags.get, flags),
    ]


def _describe_minor_encounter(
    state: StateTransaction,
    neighborhood: Neighborhood,
    incident: Incident,
    generator: TextGenerator,
    holder: TurfHolder | None,
    party_heat: int | None,
) -> Incident:
    match incident.encounter_type:
        case None:
            return replace(incident, hook=generator.generate_hook("own"))
        case EncounterType.ASSAULT if incident.has_twist:
            hook = generator.generate_hook("rumble")
            return replace(incident, title="Assault: a rumble", hook=hook)
        case EncounterType.LAW:
            return _describe_law_enforcement(incident, generator, holder, party_heat)
        case EncounterType.OBSERVATION:
            return _describe_observation(state, neighborhood, incident, generator)
        case EncounterType.WEIRD:
            return _describe_weird_stuff(incident, generator)
        case encounter_type:
            name, is_rescue = encounter_type.name.lower(), encounter_type is EncounterType.CITIZENS
            notes = "Accident or design is your call." if is_rescue else ""
            return replace(incident, hook=generator.generate_hook(name), notes=notes)


def _describe_law_enforcement(
    incident: Incident,
    generator: TextGenerator,
    npc_hero: TurfHolder | None,
    party_heat: int | None,
) -> Incident:
    if npc_hero:
        opening = generator.generate_hook("colleague")
        hook = f"{opening} It is {npc_hero.name}. {generator.generate_text('colleague_snag')}"
        return replace(incident, title="Another hero", hook=hook)
    if party_heat is None:
        notes = "On good terms, they may pass on a tip. If not, they harass or make an arrest."
        return replace(incident, hook=generator.generate_hook("law", "law_snag"), notes=notes)
    return replace(
        incident, hook=generator.generate_hook("law", POLICE_WORD_LISTS[heat.get_tier(party_heat)])
    )


def _describe_observation(
    state: StateTransaction,
    neighborhood: Neighborhood,
    incident: Incident,
    generator: TextGenerator,
) -> Incident:
    """Generate the hook first and without names, so that it cannot disclose the truth."""
    hook, lead = generator.generate_lead("observation")
    incident = replace(incident, hook=hook, is_hidden=True)
    if incident.has_twist:
        return replace(incident, truth=f"A false alarm: {lead.false}", notes="A red herring.")
    incident = replace(incident, truth=f"It checks out: {lead.genuine}", notes="A true lead.")
    if not (assignments := turf.list_discoverable_turf(state, neighborhood)):
        return incident
    holder = state.dice.pick([a for a in assignments if not a.turf.is_known] or assignments).holder
    return replace(incident, holder_id=holder.id)


def _describe_weird_stuff(incident: Incident, generator: TextGenerator) -> Incident:
    """Generate the truth for the supernatural case. The GM decides whether that applies."""
    hook, lead = generator.generate_lead("weird")
    truth = f"A scam: {lead.false}" if incident.has_twist else f"No trick: {lead.genuine}"
    notes = f"If supernatural: {'a scam' if incident.has_twist else 'the real thing'}."
    return replace(incident, hook=hook, truth=truth, is_hidden=True, notes=notes)
