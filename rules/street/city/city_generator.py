"""Generating a city with neighborhoods, NPCs and hidden turf."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from msgspec import Meta

from rules import resources
from rules.dice import Dice
from rules.documents import Document
from rules.errors import ActionError
from rules.formatting import format_count
from rules.state import StateReader, StateTransaction
from rules.street.bad_guys import BadGuy
from rules.street.city import neighborhoods, turf
from rules.street.city.incidents import Incident, IncidentHistory
from rules.street.city.neighborhoods import ActiveHours, City, Neighborhood, Turf
from rules.street.city.npcs import CityNpc, NpcRole, is_aggressive
from rules.street.city.templates import TEMPLATES
from rules.street.event_types import StreetEventType
from rules.types import Name, StoredStruct, replace

MIN_CITY_SIZE, DEFAULT_CITY_SIZE, MAX_CITY_SIZE = 3, 9, 40
MAX_GENERATED_HOLDERS = 2  # With a third, most of a neighborhood's incidents would be major.
PRIORITY_TEMPLATES = ("slum", "waterfront", "financial", "wealthy")


class _NameLists(StoredStruct):
    cities: tuple[Name, ...]
    cases: Annotated[tuple[Name, ...], Meta(min_length=MAX_CITY_SIZE // 2)]
    npcs: dict[NpcRole, tuple[Name, ...]]
    neighborhoods: dict[str, Annotated[tuple[Name, ...], Meta(min_length=4)]]


NAMES = resources.load_toml(__package__, "names.toml", _NameLists)


def generate_city(state: StateTransaction, name: str | None, size: int) -> City:
    if not MIN_CITY_SIZE <= size <= MAX_CITY_SIZE:
        raise ActionError(
            f"A city starts with {MIN_CITY_SIZE} to {MAX_CITY_SIZE} neighborhoods, not {size:,}."
        )
    old_city = state.find(City, City.ID)
    name = name or (old_city.name if old_city else state.dice.pick(NAMES.cities))
    city = state.put(City(name=name))
    text = f"{format_count(size, 'neighborhood')}, and trouble in most."
    state.record_event(text, event_type=StreetEventType.CITY, heading=f"Welcome to {city.name}")
    candidates = [state.put(n) for n in islice(_generate_neighborhoods(state.dice), size)]
    cases = iter(state.dice.sample(NAMES.cases, len(NAMES.cases)))
    for gang in _generate_npcs(state, NpcRole.GANG, 1 + size // 12):
        gang_neighborhoods = [neighborhood for neighborhood in candidates if neighborhood.has_gangs]
        _assign_turf(state, gang, gang_neighborhoods, 1, None)
    for organization in _generate_npcs(state, NpcRole.ORGANIZATION, 1 + size // 15):
        _assign_turf(state, organization, candidates, 2, next(cases))
    for villain in _generate_npcs(state, NpcRole.VILLAIN, 1 + size // 4):
        _assign_turf(state, villain, candidates, state.dice.pick((1, 1, 2)), next(cases))
    _generate_npcs(state, NpcRole.HERO, 1 + size // 12)
    return city


def list_replaced_documents(state: StateReader) -> list[Document]:
    """Return the documents that `delete_city` deletes. Bad guys and custom villains remain."""
    kinds: tuple[type[Document], ...] = (City, Neighborhood, CityNpc, Incident, IncidentHistory)
    documents = (document for kind in kinds for document in state.list_all(kind))
    return [document for document in documents if not _is_custom_villain(state, document)]


def delete_city(state: StateTransaction) -> None:
    for document in list_replaced_documents(state):
        state.delete(document)


def _is_custom_villain(state: StateReader, document: Document) -> bool:
    """Return whether `document` is a villain with notes, a custom name or no turf."""
    if not isinstance(document, CityNpc) or document.role is not NpcRole.VILLAIN:
        return False
    has_bundled_name = document.name in NAMES.npcs[NpcRole.VILLAIN]
    return bool(document.notes) or not (has_bundled_name and turf.list_territory(state, document))


def _generate_neighborhoods(dice: Dice) -> Iterator[Neighborhood]:
    """Yield one neighborhood per template, `PRIORITY_TEMPLATES` first, and then repeat."""
    other_keys = [key for key in TEMPLATES if key not in PRIORITY_TEMPLATES]
    names = {key: dice.sample(NAMES.neighborhoods[key], 4) for key in TEMPLATES}
    while True:
        for key in (*PRIORITY_TEMPLATES, *dice.sample(other_keys, len(other_keys))):
            new = neighborhoods.build_from_template(key, dice.generate_id(), names[key].pop())
            yield replace(new, has_gangs=new.danger == 8)


def _generate_npcs(state: StateTransaction, role: NpcRole, count: int) -> list[CityNpc]:
    """Store up to `count` NPCs of `role`. Gangs and NPC heroes start known."""
    unused_names = [
        name
        for name in NAMES.npcs[role]
        if not (state.find_by_name(BadGuy, name) or state.find_by_name(CityNpc, name))
    ]
    ratings = (1,) if role is NpcRole.GANG else (2, 2, 3) if role is NpcRole.VILLAIN else (2,)
    is_known = role in (NpcRole.GANG, NpcRole.HERO)
    generated = (
        CityNpc(
            id=state.dice.generate_id(),
            name=name,
            role=role,
            rating=state.dice.pick(ratings),
            is_known=is_known,
        )
        for name in state.dice.sample(unused_names, min(count, len(unused_names)))
    )
    return [state.put(npc) for npc in generated]


def _assign_turf(
    state: StateTransaction,
    npc: CityNpc,
    options: Sequence[Neighborhood],
    count: int,
    case: str | None,
) -> None:
    candidates = (state.get(Neighborhood, n.id) for n in options)
    available = [n for n in candidates if len(n.turf) < MAX_GENERATED_HOLDERS]
    hours = state.dice.pick((ActiveHours.ANY, ActiveHours.ANY, ActiveHours.NIGHT))
    entry = Turf(
        holder_id=npc.id,
        hours=hours,
        is_aggressive=is_aggressive(npc),
        is_known=npc.is_known,
        case=case,
    )
    for neighborhood in state.dice.sample(available, min(count, len(available))):
        turf.grant_turf(state, neighborhood, npc, entry)
