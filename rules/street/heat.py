"""Heat: how much attention a hero has drawn."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rules.documents import SingletonDocument
from rules.house_rules import HeatScope, HouseRules
from rules.state import StateReader, StateTransaction
from rules.street.event_types import StreetEventType
from rules.street.heroes import Heat, Hero
from rules.types import NUMBER_LIMIT, replace

BAND_WIDTH = 6
HUNTED_THRESHOLD = 13
EXPOSURE_THRESHOLD = 19


class HeatBand(NamedTuple):
    range_label: str
    name: str
    description: str
    decrease_description: str = ""
    """The event text for Heat that decreases into this band."""


BANDS = (
    HeatBand("1-6", "Simmering", "Nobody is looking.", "The police have closed the file."),
    HeatBand(
        "7-12",
        "Noticed",
        "A detective has the case.",
        "The task force stands down. A detective keeps the case.",
    ),
    HeatBand(
        "13-18",
        "Hunted",
        "A task force and a bounty: −1 to figuring and sneaking.",
        "Home is no longer watched. Still −1 to figuring and sneaking.",
    ),
    HeatBand(
        "19-24",
        "Unmasked",
        "The name is out and home is watched: −1 die to acting normal.",
        "The curfew is lifted. Still −1 die to acting normal.",
    ),
    HeatBand("25+", "Lockdown", "Curfew. The whole city is against you."),
)


class TeamHeat(SingletonDocument):
    """The Heat of all heroes when `heat_scope` is `HeatScope.SHARED`."""

    KIND: ClassVar[str] = "team_heat"
    NOUN: ClassVar[str] = "team's Heat"

    heat: Heat = 1


def get_tier(heat: int) -> int:
    """Return the index of `heat` in `BANDS`, which is also its tier of the ladder."""
    return min((heat - 1) // BAND_WIDTH, len(BANDS) - 1)


def is_shared(state: StateReader) -> bool:
    return state.get_singleton(HouseRules).heat_scope is HeatScope.SHARED


def get_heat(state: StateReader, hero: Hero) -> int:
    return state.get_singleton(TeamHeat).heat if is_shared(state) else hero.heat


def get_max_heat(state: StateReader, heroes: Iterable[Hero]) -> int:
    if is_shared(state):
        return state.get_singleton(TeamHeat).heat
    return max((hero.heat for hero in heroes), default=1)


def change_heat(state: StateTransaction, hero: Hero, amount: int) -> Hero:
    return set_heat(state, hero, get_heat(state, hero) + amount)


def set_heat(state: StateTransaction, hero: Hero, heat: int) -> Hero:
    before, heat = get_heat(state, hero), min(max(heat, 1), NUMBER_LIMIT)
    if heat == before:
        return hero
    is_team_heat = is_shared(state)
    heading = "The team" if is_team_heat else hero.name
    event_type = StreetEventType.TEAM_HEAT if is_team_heat else StreetEventType.HEAT
    state.record_event(
        f"Heat {before} → {heat}",
        hero,
        heading=heading,
        event_type=event_type,
        name=None if is_team_heat else hero.name,
        before=before,
        number=heat,
    )
    if get_tier(heat) != get_tier(before):
        band = BANDS[get_tier(heat)]
        text = (
            f"{band.name}! {band.description}"
            if heat > before
            else f"Cooling off. {band.decrease_description}"
        )
        state.record_event(
            text, hero, heading=heading, event_type=StreetEventType.HEAT_BAND, is_highlighted=True
        )
    is_newly_exposed = before < EXPOSURE_THRESHOLD <= heat
    if not is_team_heat:
        return state.put(replace(hero, heat=heat, is_exposed=hero.is_exposed or is_newly_exposed))
    state.put(TeamHeat(heat=heat))
    if is_newly_exposed:
        for teammate in state.list_all(Hero):
            if not teammate.is_retired:
                state.put(replace(teammate, is_exposed=True))
    return state.get(Hero, hero.id)


def change_scope(state: StateTransaction, scope: HeatScope) -> None:
    """Set every hero in play to the highest current Heat, before `heat_scope` becomes `scope`."""
    heroes = [hero for hero in state.list_all(Hero) if not hero.is_retired]
    heat = get_max_heat(state, heroes)
    if scope is HeatScope.SHARED:
        state.put(TeamHeat(heat=heat))
    for hero in heroes:
        is_exposed = hero.is_exposed or heat >= EXPOSURE_THRESHOLD
        state.put(replace(hero, heat=heat, is_exposed=is_exposed))
    state.record_event(
        f"Every hero's Heat is {heat}.", event_type=StreetEventType.TEAM_HEAT, number=heat
    )
