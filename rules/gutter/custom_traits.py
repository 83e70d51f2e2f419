"""GM-defined advantages and disadvantages."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar

from msgspec import field

from rules import names
from rules.documents import NamedDocument
from rules.errors import ActionError
from rules.formatting import format_list
from rules.gutter.build import Build
from rules.gutter.fighters import Line, Punk, clean_line
from rules.state import StateReader, StateTransaction
from rules.types import replace

LIMIT_PER_TYPE = 18  # with the built-in traits, within the 25 options of a Discord select

_BUILT_IN_NAMES = (
    "mage",
    "connection to the divine",
    "tough",
    "demon name",
    "forbidden knowledge",
    "old injury",
    "cripple",
)


class TraitType(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class CustomTrait(NamedDocument):
    KIND: ClassVar[str] = "gutter_addition"
    NOUN: ClassVar[str] = "added advantage or disadvantage"
    LIMIT: ClassVar[int] = 2 * LIMIT_PER_TYPE

    trait_type: TraitType = field(name="side")
    effect: Line | None = None

    def __post_init__(self) -> None:
        if self.folded_name in _BUILT_IN_NAMES:
            raise ActionError(f"{self.name} is in the game already. Pick another name.")

    def list_tags(self) -> Iterable[str]:
        return (self.trait_type,)


def list_custom_traits(state: StateReader, trait_type: TraitType) -> list[CustomTrait]:
    return sorted(state.list_by_tag(CustomTrait, trait_type), key=lambda trait: trait.folded_name)


def save_custom_trait(
    state: StateTransaction, name: str, trait_type: TraitType, effect: str
) -> CustomTrait:
    """Create a custom trait, or update the existing one called `name`."""
    name, line = names.clean_name(name), clean_line(effect) or None
    if existing := state.find_by_name(CustomTrait, name):
        if existing.trait_type is not trait_type:
            raise ActionError(
                f"{existing.name} is among the {existing.trait_type}s. "
                "Remove it in /gutter traits first."
            )
        trait = replace(existing, name=name, effect=line or existing.effect)
    elif len(list_custom_traits(state, trait_type)) >= LIMIT_PER_TYPE:
        raise ActionError(
            f"A campaign adds at most {LIMIT_PER_TYPE} {trait_type}s. Remove one: /gutter traits."
        )
    else:
        trait = CustomTrait(
            id=state.dice.generate_id(), name=name, trait_type=trait_type, effect=line
        )
    state.record_event(f"{name}.", heading=f"{'Reworded' if existing else 'New'} {trait_type}")
    if trait.effect:
        state.record_event(trait.effect)
    return state.put(trait)


def remove_custom_trait(state: StateTransaction, trait: CustomTrait) -> None:
    if holders := state.list_by_tag(Punk, f"holds:{trait.id}"):
        holder_names = format_list(punk.name for punk in holders[:5])
        raise ActionError(
            f"{trait.name} is in use. Take it off {holder_names} first, with /gutter edit."
        )
    state.delete(trait)
    state.record_event(f"{trait.name} is off the list of {trait.trait_type}s.")


def prune_build(state: StateReader, build: Build) -> Build:
    """Return `build` without the custom trait ids that are missing or of the wrong `TraitType`."""

    def filter_ids(ids: Iterable[str], trait_type: TraitType) -> tuple[str, ...]:
        return tuple(
            id_
            for id_ in ids
            if (trait := state.find(CustomTrait, id_)) and trait.trait_type is trait_type
        )

    return replace(
        build,
        custom_advantage_ids=filter_ids(build.custom_advantage_ids, TraitType.ADVANTAGE),
        custom_disadvantage_ids=filter_ids(build.custom_disadvantage_ids, TraitType.DISADVANTAGE),
    )
