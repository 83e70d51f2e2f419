"""Close the cases that are attached to turf."""

from rules.state import StateReader, StateTransaction
from rules.street.bad_guys import BadGuy
from rules.street.city import npcs, turf
from rules.street.city.neighborhoods import Neighborhood, Turf
from rules.street.city.npcs import CityNpc, TurfHolder
from rules.street.event_types import StreetEventType
from rules.types import replace


def close_case(state: StateTransaction, case: str, holder: TurfHolder) -> None:
    """Close every open turf entry of `case`, and record `holder` as responsible if there is one."""
    entries = _list_open_entries(state, case)
    for neighborhood_id, entry in entries:
        neighborhood = state.get(Neighborhood, neighborhood_id)
        state.put(neighborhood.with_turf(replace(entry, is_case_closed=True)))
    if entries:
        state.record_event(
            f"{holder.name} was behind {case}.",
            holder,
            heading="Case closed",
            event_type=StreetEventType.CASE_CLOSED,
            is_highlighted=True,
        )


def close_cases_of_foe(state: StateTransaction, foe: BadGuy) -> None:
    """Close each case of the defeated `foe` that has no other holder at large."""
    holders: list[TurfHolder] = [foe]
    if (npc := state.find_by_name(CityNpc, foe.name)) and npcs.find_bad_guy(state, npc):
        holders.append(npc)
    cases = {
        entry.case
        for holder in holders
        for neighborhood in turf.list_territory(state, holder)
        if (entry := neighborhood.find_turf(holder.id)) and entry.case
    }
    for case in sorted(cases):
        entries = _list_open_entries(state, case)
        case_holders = (npcs.find_holder(state, entry.holder_id) for _, entry in entries)
        if not any(holder and turf.is_at_large(state, holder) for holder in case_holders):
            close_case(state, case, foe)


def _list_open_entries(state: StateReader, case: str) -> list[tuple[str, Turf]]:
    """Return the turf entries of `case` that are not closed, each with its neighborhood's id."""
    return [
        (neighborhood.id, entry)
        for neighborhood in state.get_name_index(Neighborhood).values()
        for entry in neighborhood.turf
        if entry.matches_case(case) and not entry.is_case_closed
    ]
