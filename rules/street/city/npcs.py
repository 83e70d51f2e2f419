"""The city's NPCs: villains, organizations, gangs and NPC heroes."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import names
from rules.documents import NamedDocument
from rules.state import StateReader, StateTransaction
from rules.street import ladder
from rules.street.bad_guys import MAX_RATING, BadGuy, Traits
from rules.street.heroes import Hero
from rules.street.name_generator import generate_name
from rules.street.traits import Trait
from rules.types import NAME_LIMIT, Note


class NpcRole(StrEnum):
    VILLAIN = "villain"
    ORGANIZATION = "organization"
    GANG = "gang"
    HERO = "NPC hero"


class CityNpc(NamedDocument):
    """An NPC. Unlike a `BadGuy`, it needs no hero in the campaign, and its name can be secret."""

    KIND: ClassVar[str] = "denizen"
    NOUN: ClassVar[str] = "villain, organization, gang or NPC hero"
    LIMIT: ClassVar[int] = 200

    role: NpcRole
    rating: Annotated[int, Meta(ge=1, le=MAX_RATING)] = 2
    """The rating of a villain, or of the bad guys generated for a group."""
    traits: Traits | None = None
    """The secret traits of a villain. If None, `build_bad_guy` selects them at random."""
    is_known: bool = field(name="known", default=False)
    """Whether the name is public."""
    notes: Note = ""
    """Secret."""
    is_unrestricted: bool = False
    """Maintained by `StateTransaction.put`. See `Document.is_restricted`."""

    def get_secrets(self) -> set[object]:
        secrets: set[object] = {("notes", self.notes)} if self.notes else set()
        if self.is_criminal:
            secrets.add(("rating", self.rating))
        if self.traits is not None:
            secrets.add(("traits", frozenset(self.traits)))
        if not self.is_known:
            secrets.add(("identity", self.name, self.role))
        return secrets

    def list_tags(self) -> Iterable[str]:
        if not self.is_criminal:
            yield "hero"

    @property
    def is_criminal(self) -> bool:
        return self.role is not NpcRole.HERO


type TurfHolder = CityNpc | BadGuy


def find_holder(state: StateReader, id_: str | None) -> TurfHolder | None:
    return state.find(CityNpc, id_) or state.find(BadGuy, id_)


def can_read_name(state: StateReader, holder: TurfHolder) -> bool:
    """Return whether an ephemeral card may show that `holder` exists."""
    return isinstance(holder, BadGuy) or holder.is_known or state.can_read_secrets(holder)


def list_npc_heroes(state: StateReader) -> list[CityNpc]:
    return state.list_by_tag(CityNpc, "hero")


def describe_holder(state: StateReader, holder: TurfHolder) -> str:
    return holder.role.value if isinstance(holder, CityNpc) else ladder.get_trade(state, holder)


def is_aggressive(holder: TurfHolder) -> bool:
    """Return the default of `Turf.is_aggressive`: true for individuals, and false for groups."""
    return isinstance(holder, BadGuy) or holder.role is NpcRole.VILLAIN


def find_bad_guy(state: StateReader, holder: TurfHolder) -> BadGuy | None:
    """Return `holder` if it is a bad guy, or else the bad guy with a villain's name.

    An unrestricted bad guy never matches a restricted villain.
    """
    if isinstance(holder, BadGuy):
        return holder
    foe = state.find_by_name(BadGuy, holder.name) if holder.role is NpcRole.VILLAIN else None
    return None if foe and foe.is_unrestricted and holder.is_restricted else foe


def has_heroes(state: StateReader) -> bool:
    """Return whether the campaign has an unretired hero. If not, patrols open no scenes."""
    return any(not hero.is_retired for hero in state.get_name_index(Hero).values())


def build_bad_guy(state: StateTransaction, holder: CityNpc) -> BadGuy:
    """Return an unstored bad guy with no slot: the villain, or a new member of the group."""
    fixed_traits = [Trait.GANG] if holder.role is NpcRole.GANG else []
    other_traits = [trait for trait in Trait if trait not in fixed_traits]
    traits = (
        *fixed_traits,
        *state.dice.sample(other_traits, max(min(holder.rating, 3) - 1 - len(fixed_traits), 0)),
    )
    is_villain = holder.role is NpcRole.VILLAIN
    name = holder.name if is_villain else generate_name(state)
    return BadGuy(
        id=holder.id if is_villain else state.dice.generate_id(),
        name=names.find_free_name([name], lambda candidate: state.find_by_name(BadGuy, candidate)),
        trade=holder.role.value if is_villain else f"muscle for {holder.name}"[:NAME_LIMIT].strip(),
        rating=holder.rating,
        traits=holder.traits if is_villain and holder.traits is not None else traits,
        notes=holder.notes if is_villain else "",
    )
