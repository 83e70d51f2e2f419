"""Resolving and autocompleting the city's names without disclosing secret ones."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from bot.services.context import ActionContext, ReadContext
from bot.services.street.targets import QUOTES
from rules import names
from rules.errors import ActionError
from rules.state import RestrictedSecretError, StateReader
from rules.street import ladder
from rules.street.bad_guys import BadGuy
from rules.street.city import neighborhoods, npcs, turf
from rules.street.city.neighborhoods import Neighborhood, Turf
from rules.street.city.npcs import CityNpc, NpcRole, TurfHolder


def search_neighborhoods(context: ReadContext, query: str) -> Iterable[str]:
    index = neighborhoods.index_by_name(context.state)
    return (neighborhood.name for neighborhood in names.search_names(query, index))


def search_stored_neighborhoods(context: ReadContext, query: str) -> Iterable[str]:
    index = context.state.get_name_index(Neighborhood)
    return (neighborhood.name for neighborhood in names.search_names(query, index))


def index_npcs(state: StateReader, *, include_secrets: bool) -> Mapping[str, CityNpc]:
    """Return NPCs by folded name, in alphabetical order."""
    return (
        state.get_sorted_name_index(CityNpc)
        if include_secrets
        else state.compute_cached(CityNpc, _filter_known)
    )


def search_npcs(context: ReadContext, query: str) -> Iterable[str]:
    index = index_npcs(context.state, include_secrets=context.is_gm)
    return (npc.name for npc in names.search_names(query, index))


def search_holders(context: ReadContext, query: str) -> Iterable[str]:
    return dict.fromkeys((*search_npcs(context, query), *_search_at_large(context.state, query)))


def search_managed_villains(context: ReadContext, query: str) -> Iterable[str]:
    """Return the villains that /badguy can edit, which only a GM or an admin may."""
    return search_villains(context, query) if context.is_gm else ()


def search_villains(context: ReadContext, query: str) -> Iterable[str]:
    matches = names.search_names(query, index_npcs(context.state, include_secrets=context.is_gm))
    return (npc.name for npc in matches if npc.role is NpcRole.VILLAIN)


def list_unsolved_cases(state: StateReader) -> list[str]:
    """Return the unsolved cases in alphabetical order, which discloses no holder or turf."""
    return [
        case
        for entries in _index_cases(state).values()
        if (case := _find_unsolved_case(state, entries))
    ]


def search_hunt_targets(context: ReadContext, query: str) -> Iterator[str]:
    """Yield only public names, even for a GM: Discord shows options under a public response.

    This is a generator because autocomplete consumes only the first results.
    """
    state = context.state
    known = {folded: folded for folded in _list_target_keys(state)}
    matches = (
        _find_target_name(state, folded) for folded in names.search_names(query, known, len(known))
    )
    seen: set[str] = set()
    for name in chain(matches, _search_at_large(state, query)):
        if name and name not in seen:
            seen.add(name)
            yield name


def parse_hunt_target(context: ReadContext, query: str) -> str:
    """Return the hunt target in `query`. Raise only for a near miss of a public name.

    Rejecting unknown names would let a player test which NPCs exist.
    """
    state, text = context.state, query.strip()
    if text[:1] in QUOTES:
        return names.clean_name(text.strip(QUOTES))
    npc = state.find_by_name(CityNpc, text)
    is_case = names.fold_name(text) in _index_cases(state)
    if not (
        is_case or state.find_by_name(BadGuy, text) or (npc and (npc.is_known or context.is_gm))
    ):
        similar = (
            _find_target_name(state, folded)
            for folded in names.list_near_misses(text, _list_target_keys(state))
        )
        if suggestions := [*filter(None, similar), *state.list_near_misses(BadGuy, text)][:3]:
            error = names.build_unknown_name_error(text, "name or case", suggestions, "")
            raise ActionError(f"{error} To hunt something else, put it in quotes.")
    return names.clean_name(text)


def is_secret_target(context: ReadContext, name: str | None) -> bool:
    """Return whether a GM typed the `name` of an NPC that is not public.

    It is always false for a player, who could otherwise test guesses with it.
    """
    npc = context.state.find_by_name(CityNpc, name) if name and context.is_gm else None
    return npc is not None and not npc.is_known


def find_holder(context: ActionContext, name: str) -> TurfHolder | None:
    """Find an NPC or a bad guy. An NPC whose name is restricted is treated as nonexistent."""
    npc = context.transaction.find_by_name(CityNpc, name)
    if npc and npcs.can_read_name(context.state, npc):
        return npc
    return context.transaction.find_by_name(BadGuy, name)


def require_neighborhood_access(
    context: ReadContext, neighborhood: Neighborhood, action_description: str
) -> None:
    """Raise unless the caller may read and change the secrets of `neighborhood`."""
    context.require_referee(action_description)
    if not turf.can_read_secrets(context.state, neighborhood):
        raise RestrictedSecretError(action_description)


def resolve_opponent(context: ActionContext, name: str) -> TurfHolder:
    """Return the NPC named `name` if it is public or the caller is a GM, or else the bad guy."""
    npc = context.transaction.find_by_name(CityNpc, name)
    if npc and (npc.is_known or context.is_gm):
        return npc
    return context.transaction.get_by_name(BadGuy, name)


def find_cast_villain(context: ReadContext, name: str) -> CityNpc | None:
    """Return the villain named `name` if the caller is a GM and no bad guy has that name."""
    if not context.is_gm or context.state.find_by_name(BadGuy, name):
        return None
    npc = context.state.find_by_name(CityNpc, name)
    return npc if npc and npc.role is NpcRole.VILLAIN else None


def build_unknown_name_error(context: ReadContext, name: str, hint: str) -> ActionError:
    """Build the error for a `name` that matches no NPC or bad guy."""
    known = index_npcs(context.state, include_secrets=context.is_gm)
    similar = [known[folded].name for folded in names.list_near_misses(name, known.keys())]
    suggestions = [*similar, *context.state.list_near_misses(BadGuy, name)][:3]
    error = names.build_unknown_name_error(name, "one", suggestions, hint)
    return ActionError(f"{error} {hint}") if suggestions else error


def _filter_known(npcs_by_name: Mapping[str, CityNpc]) -> Mapping[str, CityNpc]:
    return {name: npc for name, npc in sorted(npcs_by_name.items()) if npc.is_known}


def _index_cases(state: StateReader) -> Mapping[str, list[Turf]]:
    """Return the turf entries of each case, solved or not, sorted by folded case name."""
    return state.compute_cached(Neighborhood, _group_by_case)


def _group_by_case(by_name: Mapping[str, Neighborhood]) -> Mapping[str, list[Turf]]:
    groups: dict[str, list[Turf]] = {}
    for neighborhood in by_name.values():
        for entry in neighborhood.turf:
            if entry.case:
                groups.setdefault(names.fold_name(entry.case), []).append(entry)
    return dict(sorted(groups.items()))


def _find_unsolved_case(state: StateReader, entries: Iterable[Turf]) -> str | None:
    """Return the case's name if a holder of one of the open `entries` is at large."""
    for entry in (entry for entry in entries if not entry.is_case_closed):
        if (holder := npcs.find_holder(state, entry.holder_id)) and turf.is_at_large(state, holder):
            return entry.case
    return None


def _list_target_keys(state: StateReader) -> list[str]:
    """Return the folded names of the cases, and then of the known NPCs."""
    return [*_index_cases(state), *index_npcs(state, include_secrets=False)]


def _find_target_name(state: StateReader, folded: str) -> str | None:
    """Return the name for `folded` if it is a known criminal NPC or an unsolved case."""
    npc = state.get_name_index(CityNpc).get(folded)
    if npc and npc.is_known and npc.is_criminal:
        return npc.name
    return _find_unsolved_case(state, _index_cases(state).get(folded, ()))


def _search_at_large(state: StateReader, query: str) -> Iterator[str]:
    matches = (
        names.search_names(query, state.get_name_index(BadGuy))
        if query
        else ladder.list_at_large(state, 25)
    )
    yield from (foe.name for foe in matches if foe.is_at_large)
