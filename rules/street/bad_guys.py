"""The bad guy document, and the rules that make its secret fields public."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.characters import Character
from rules.documents import NamedDocument
from rules.formatting import format_list
from rules.house_rules import HouseRules, TraitStrength
from rules.state import StateReader, StateTransaction
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Target
from rules.street.traits import Trait
from rules.types import Count, Id, Name, Note, replace

MAX_RATING = 9
KINGPIN = "kingpin"

type Traits = Annotated[tuple[Trait, ...], Meta(max_length=len(Trait))]


class Fate(StrEnum):
    SUBDUED = "subdued"
    KILLED = "killed"
    SCARED_STRAIGHT = "scared straight"
    TURNED = "turned informant"


FATE_LABELS = {
    Fate.SUBDUED: "subdued",
    Fate.KILLED: "killed",
    Fate.SCARED_STRAIGHT: "scared straight",
    Fate.TURNED: "turned informant",
}


class BadGuy(NamedDocument):
    KIND: ClassVar[str] = "bad_guy"
    NOUN: ClassVar[str] = "bad guy"
    LIMIT: ClassVar[int] = 2_000

    rung: Id | None = None
    """The id of the rung that the bad guy was generated from."""
    holds_slot: bool = False
    trade: Name | None = None
    """Overrides the rung's label."""
    rating: Annotated[int, Meta(ge=1, le=MAX_RATING)]
    traits: Traits = ()
    """A trait is secret unless it is in `revealed`."""
    revealed: Traits = ()
    sized_up: bool = False
    """Whether `rating` is public."""
    notes: Note = ""
    """Always secret."""
    found: bool = False
    """Whether the heroes know the location, which confronting the bad guy requires."""
    met: bool = False
    """Whether the bad guy has been in a scene, which allows investigation at any Heat."""
    scene: Id | None = None
    injuries: Count = 0
    fate: Fate | None = None
    opponent_ids: Annotated[tuple[Id, ...], Meta(max_length=Character.LIMIT)] = field(
        name="opponents", default=()
    )
    """The heroes who have rolled against the bad guy. They receive XP for the defeat."""
    bust: Count = 0
    """`Ladder.defeat_count` after the first defeat, or 0. Later defeats award no XP."""
    is_unrestricted: bool = False
    """Maintained by `StateTransaction.put`. See `Document.is_restricted`."""

    def get_secrets(self) -> set[object]:
        secrets: set[object] = {("notes", self.notes)} if self.notes else set()
        if not self.sized_up:
            secrets.add(("rating", self.rating))
        if not self.sized_up or self.known_traits != self.traits:
            secrets.add(("traits", frozenset(self.traits)))
        return secrets

    def list_tags(self) -> Iterable[str]:
        if self.holds_slot:
            yield f"slot:{self.rung}"
        if self.is_at_large:
            yield "at_large"
        elif self.fate is Fate.TURNED:
            yield "informant"
        if self.scene:
            yield f"scene:{self.scene}"

    @property
    def is_at_large(self) -> bool:
        return self.fate is None

    @property
    def is_kingpin(self) -> bool:
        return self.rung == KINGPIN

    @property
    def target(self) -> Target:
        return Target(name=self.name, bad_guy_id=self.id)

    def is_target(self, target: Target | None) -> bool:
        return target is not None and target.bad_guy_id == self.id

    @property
    def xp(self) -> int:
        return self.rating + len(self.traits)

    @property
    def known_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait in self.revealed)

    def get_injury_limit(self, *, include_secrets: bool = True) -> int:
        """Return the injury count that defeats the bad guy, optionally ignoring secret traits."""
        traits = self.traits if include_secrets else self.known_traits
        return self.rating * (2 if Trait.HARD_TO_KILL in traits else 1)

    @property
    def weapon(self) -> Trait | None:
        """The trait that determines `injury_column`, or None for an unarmed bad guy."""
        return next((t for t in (Trait.WELL_ARMED, Trait.KNIFE_FIGHTER) if t in self.traits), None)

    @property
    def injury_column(self) -> InjuryColumn:
        if self.weapon is None:
            return InjuryColumn.FISTS
        return InjuryColumn.GUNS if self.weapon is Trait.WELL_ARMED else InjuryColumn.KNIVES


def get_trait_strength(state: StateReader, foe: BadGuy) -> int:
    """Return the absolute value of the modifier that each scaled trait of `foe` applies."""
    return 1 if state.get_singleton(HouseRules).trait_strength is TraitStrength.FLAT else foe.rating


def find_by_target(state: StateReader, target: Target | None) -> BadGuy | None:
    return state.find(BadGuy, target.bad_guy_id) if target else None


def is_defeated_or_removed(state: StateReader, target: Target | None) -> bool:
    """Return whether `target` refers to a bad guy that is defeated or no longer exists."""
    foe = find_by_target(state, target)
    return bool(target and target.bad_guy_id) and not (foe and foe.is_at_large)


def reveal_traits(state: StateTransaction, foe: BadGuy, *traits: Trait | None) -> BadGuy:
    """Reveal those of `traits` that `foe` has. A scaled trait also reveals the rating."""
    new_traits = [trait for trait in foe.traits if trait in traits and trait not in foe.revealed]
    if not new_traits:
        return foe
    state.record_event(f"{format_list(new_traits)}.", foe, heading=f"{foe.name} turns out to be")
    foe = state.put(replace(foe, revealed=(*foe.revealed, *new_traits)))
    return reveal_rating(state, foe) if any(trait.is_scaled for trait in new_traits) else foe


def reveal_rating(state: StateTransaction, foe: BadGuy) -> BadGuy:
    if foe.sized_up:
        return foe
    state.record_event(f"{foe.name} has rating {foe.rating}.", foe)
    return state.put(replace(foe, sized_up=True))
