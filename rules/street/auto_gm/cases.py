"""Cases: three to five linked scenes that end with a culprit from the ladder or the city."""

from rules.formatting import capitalize_first
from rules.state import StateReader, StateTransaction
from rules.street import archive, encounters, heat, ladder
from rules.street.auto_gm import cast, library, narration, scheme, threat
from rules.street.auto_gm.documents import Case, CaseType, Story
from rules.street.auto_gm.library import CaseTemplate
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.city import npcs, turf
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.event_types import StreetEventType
from rules.street.ladder import RUNGS, Rung
from rules.types import replace

LOCAL_CASE_COUNT = 2
"""The number of cases in a chapter before the first that is about the mob."""


def get_template(state: StateReader, case: Case) -> CaseTemplate:
    if case.case_type is CaseType.LIEUTENANT:
        return scheme.get_scheme(state.get_singleton(Story)).lieutenant_case
    return next(t for t in library.load_cases()[case.case_type] if t.title == case.template_title)


def get_slots(state: StateReader, case: Case) -> dict[str, str]:
    slots = scheme.get_slots(state) | {"case": case.crime or case.name}
    culprit = state.find(BadGuy, case.culprit_id)
    return slots | {"culprit": culprit.name} if culprit else slots


def open_case(state: StateTransaction, party_heat: int) -> Case:
    """Open a case about the next mobster if that rung is in reach, and otherwise a local one."""
    story, rung = state.get_singleton(Story), ladder.get_next_mobster_rung(state)
    if story.closed_case_count >= LOCAL_CASE_COUNT and ladder.is_reachable(state, rung, party_heat):
        if rung.tier < len(heat.BANDS) - 1:
            return _save_case(state, CaseType.MOB, _draw_template(state, CaseType.MOB), rung)
        while state.get_singleton(Story).reveal_count < scheme.REVEAL_LIMIT:
            scheme.reveal_next_secret(state)
        template = scheme.get_scheme(story).lieutenant_case
        return _save_case(state, CaseType.LIEUTENANT, template, rung)
    if story.closed_case_count and (unsolved := _list_unsolved_crimes(state)):
        holder_id, crime = state.dice.pick(unsolved)
        case = _save_case(state, CaseType.CITY, _draw_template(state, CaseType.CITY), None)
        name = capitalize_first(crime)
        return state.put(replace(case, name=name, crime=crime, holder_id=holder_id))
    template = _draw_template(state, CaseType.STREET)
    rungs = [rung for rung in RUNGS.values() if rung.type == template.trade]
    reachable = [rung for rung in rungs if ladder.is_reachable(state, rung, party_heat)]
    case = _save_case(state, CaseType.STREET, template, reachable[-1] if reachable else None)
    return state.put(case)


def ensure_culprit(state: StateTransaction, case: Case) -> BadGuy:
    """Return the culprit of `case`, first naming and storing one if necessary."""
    if culprit := state.find(BadGuy, case.culprit_id):
        return culprit
    culprit = archive.add_bad_guy(state, _select_culprit(state, case))
    state.put(replace(case, culprit_id=culprit.id))
    return culprit


def is_solved(state: StateReader, case: Case) -> bool:
    """Return whether the culprit has been defeated, in the case's last scene or in any other."""
    culprit = state.find(BadGuy, case.culprit_id) or npcs.find_holder(state, case.holder_id)
    return culprit is not None and not turf.is_at_large(state, culprit)


def close_case(state: StateTransaction, case: Case) -> None:
    ensure_culprit(state, case)
    case = state.get(Case, case.id)
    is_announced = case.crime and any(  # The city closes its own cases with the culprit's defeat.
        event.event_type == StreetEventType.CASE_CLOSED for event in state.events
    )
    if not is_announced:
        state.record_event(
            case.name,
            *filter(None, [state.find(BadGuy, case.culprit_id)]),
            heading="Case closed",
            event_type=StreetEventType.CASE_CLOSED,
            is_highlighted=True,
        )
    text = library.fill_slots(get_template(state, case).closed, get_slots(state, case))
    narration.record_narration(state, text)
    state.delete(case)
    story = state.get_singleton(Story)
    state.put(replace(story, closed_case_count=story.closed_case_count + 1))
    scheme.delay_scheme(state, "a case is closed")
    scheme.reveal_next_secret(state)


def _draw_template(state: StateTransaction, case_type: CaseType) -> CaseTemplate:
    return narration.draw_item(state, "cases", {case_type: library.load_cases()[case_type]})


def _save_case(
    state: StateTransaction, case_type: CaseType, template: CaseTemplate, rung: Rung | None
) -> Case:
    return state.put(
        Case(
            name=template.title,
            case_type=case_type,
            template_title=template.title,
            step_count=len(template.steps),
            rung_id=rung.id if rung else None,
        )
    )


def _list_unsolved_crimes(state: StateReader) -> list[tuple[str, str]]:
    """Return the holder id and the crime of each villain at large who has one."""
    return sorted(
        {
            (holder.id, entry.case)
            for neighborhood in state.list_all(Neighborhood)
            for holder, entry in turf.list_discoverable_turf(state, neighborhood)
            if entry.case and (isinstance(holder, BadGuy) or holder.role is NpcRole.VILLAIN)
        }
    )


def _select_culprit(state: StateTransaction, case: Case) -> BadGuy:
    if holder := npcs.find_holder(state, case.holder_id):
        villain = encounters.reveal_holder(state, holder)
        if isinstance(villain, BadGuy):
            is_new = isinstance(holder, CityNpc) and villain.id == holder.id
            return threat.select_traits(state, villain, is_boss=True) if is_new else villain
    if case.rung_id is None or case.rung_id == KINGPIN:
        return cast.generate_henchman(
            state, get_template(state, case).trade or "crook", 7, is_boss=True
        )
    rung = RUNGS[case.rung_id]
    if case.case_type is CaseType.LIEUTENANT:
        return cast.generate_slot_holder(state, rung, state.get_singleton(Story).lieutenant_name)
    occupant = ladder.find_occupant(state, rung)
    return occupant if occupant and occupant.is_at_large else cast.generate_slot_holder(state, rung)
