"""The ladder (the bad guy list): its rungs, their occupants, and which rungs are reachable."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import resources
from rules.documents import SingletonDocument
from rules.errors import ActionError
from rules.house_rules import HouseRules, LabelStyle
from rules.names import fold_name
from rules.state import StateReader, StateTransaction
from rules.street import heat
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.event_types import StreetEventType
from rules.street.name_generator import generate_name
from rules.street.traits import Trait
from rules.types import Count, Id, Name, StoredStruct, replace


class Rung(StoredStruct):
    id: Id
    tier: int
    face: int
    type: str
    rating: int
    trait_count: int


class _LadderData(StoredStruct):
    rungs: tuple[Rung, ...]
    as_printed: dict[str, str]


_LADDER_DATA = resources.load_toml(__package__, "ladder.toml", _LadderData)
RUNGS = {rung.id: rung for rung in _LADDER_DATA.rungs}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


class Ladder(SingletonDocument):
    KIND: ClassVar[str] = "ladder"
    NOUN: ClassVar[str] = "ladder"

    unlocked: Annotated[tuple[Id, ...], Meta(max_length=len(RUNGS))] = ()
    """The ids of the rungs that can be investigated at any Heat."""
    renamed: Annotated[tuple[tuple[Id, Name], ...], Meta(max_length=len(RUNGS))] = ()
    defeat_count: Count = field(name="busts", default=0)
    victory_day: Count | None = field(name="won_on", default=None)
    """The calendar day on which the Kingpin was defeated."""


def get_rung_label(state: StateReader, rung: Rung) -> str:
    if renamed := dict(state.get_singleton(Ladder).renamed).get(rung.id):
        return renamed
    if rung.id == KINGPIN:
        return "Kingpin"
    is_as_printed = state.get_singleton(HouseRules).labels is LabelStyle.AS_PRINTED
    return _LADDER_DATA.as_printed.get(rung.type, rung.type) if is_as_printed else rung.type


def format_rung_name(state: StateReader, rung: Rung) -> str:
    """Return a unique name for `rung`, such as 'second mobster (Heat 25+ list)'."""
    label = get_rung_label(state, rung)
    if rung.id == KINGPIN:
        return label
    same_label_rungs = [
        other
        for other in RUNGS.values()
        if other.tier == rung.tier and fold_name(get_rung_label(state, other)) == fold_name(label)
    ]
    if len(same_label_rungs) > 1:
        label = f"{_ORDINALS[same_label_rungs.index(rung)]} {label}"
    return f"{label} (Heat {heat.BANDS[rung.tier].range_label} list)"


def format_rung_alias(state: StateReader, rung: Rung) -> str:
    """Return the name with the die face, such as 'mobster (Heat 13-18, 6)', for input only."""
    if rung.id == KINGPIN:
        return get_rung_label(state, rung)
    face = rung.id.partition("f")[2]
    return f"{get_rung_label(state, rung)} (Heat {heat.BANDS[rung.tier].range_label}, {face})"


def get_trade(state: StateReader, foe: BadGuy) -> str:
    return foe.trade or (get_rung_label(state, RUNGS[foe.rung]) if foe.rung else "crook")


def find_occupant(state: StateReader, rung: Rung) -> BadGuy | None:
    return state.find_by_tag(BadGuy, f"slot:{rung.id}")


def list_at_large(state: StateReader, limit: int) -> list[BadGuy]:
    """Return up to `limit` bad guys that are at large, most recent first, for autocomplete."""
    return state.list_recent_by_tag(BadGuy, "at_large", limit)


def is_reachable(state: StateReader, rung: Rung, current_heat: int) -> bool:
    return (
        rung.tier <= heat.get_tier(current_heat) or rung.id in state.get_singleton(Ladder).unlocked
    )


def list_leads(state: StateReader, current_heat: int) -> list[Rung]:
    """Return the unoccupied rungs that are reachable at `current_heat`, highest first."""
    reachable = (
        other for other in reversed(RUNGS.values()) if is_reachable(state, other, current_heat)
    )
    return [rung for rung in reachable if not find_occupant(state, rung)]


def require_reachable(state: StateReader, rung: Rung, current_heat: int) -> None:
    if is_reachable(state, rung, current_heat):
        return
    if rung.id == KINGPIN:
        raise ActionError(
            "Nobody will talk about the Kingpin yet. Defeat a Heat 25+ mobster first."
        )
    previous_rungs = [other for other in RUNGS.values() if rung in list_next_rungs(other)]
    alternative = (
        f", or defeat a {format_rung_name(state, previous_rungs[0])}" if previous_rungs else ""
    )
    raise ActionError(
        f"The {format_rung_name(state, rung)} is out of reach at Heat {current_heat}. "
        f"Reach Heat {rung.tier * heat.BAND_WIDTH + 1}{alternative}. /badguy list shows the way up."
    )


def list_next_rungs(rung: Rung) -> list[Rung]:
    """Return the rungs that a defeat on `rung` unlocks: its type in the next tier that has it."""
    higher_rungs = [
        other for other in RUNGS.values() if other.type == rung.type and other.tier > rung.tier
    ]
    return [other for other in higher_rungs if other.tier == higher_rungs[0].tier]


def get_next_mobster_rung(state: StateReader) -> Rung:
    """Return the highest undefeated mobster rung that is unlocked or named, else the lowest."""
    mobster_rungs = [rung for rung in RUNGS.values() if rung.type == RUNGS[KINGPIN].type]
    unlocked = state.get_singleton(Ladder).unlocked
    for rung in reversed(mobster_rungs):
        occupant = find_occupant(state, rung)
        is_named = occupant is not None and rung.id != KINGPIN
        if (rung.id in unlocked or is_named) and not (occupant and occupant.fate):
            return rung
    return mobster_rungs[0]


def unlock_rung(state: StateTransaction, rung: Rung) -> None:
    ladder = state.get_singleton(Ladder)
    if rung.id not in ladder.unlocked:
        state.put(replace(ladder, unlocked=(*ladder.unlocked, rung.id)))
        state.record_event(
            f"the {format_rung_name(state, rung)}. Follow it from /badguy list.",
            heading="A lead opens",
            event_type=StreetEventType.LEAD,
            is_highlighted=True,
        )


def generate_bad_guy(state: StateTransaction, rung: Rung, *, holds_slot: bool = True) -> BadGuy:
    """Return a bad guy for `rung` with a random name and random traits, without storing it."""
    return BadGuy(
        id=state.dice.generate_id(),
        name=generate_name(state, rung.type),
        rung=rung.id,
        holds_slot=holds_slot,
        rating=rung.rating,
        traits=tuple(state.dice.sample(list(Trait), rung.trait_count)),
    )
