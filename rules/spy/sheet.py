"""An agent's sheet: a name and some traits. The game has no points, wounds or advancement."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar
from zlib import crc32

from msgspec import Meta

from rules.characters import Character
from rules.documents import Document
from rules.errors import ActionError
from rules.names import fold_name
from rules.types import Name, Note, StoredStruct

TRAIT_LIMIT = 25  # for a sheet and for a roll; the maximum option count of a Discord select
CUSTOM_LIMIT = 200


class TraitType(StrEnum):
    TALENT = "Talents"
    SKILL = "Skills"
    SPECIALTY = "Specialties"


class Enhancement(StrEnum):
    MASTER = "Master"
    EFFICIENT = "Efficient"
    LUCKY = "Lucky"
    COMPETITIVE = "Competitive"
    DECEPTIVE = "Deceptive"


class Trait(StoredStruct):
    name: Name
    kind: TraitType = TraitType.SKILL
    enhancements: Annotated[tuple[Enhancement, ...], Meta(max_length=len(Enhancement))] = ()
    custom: Annotated[str, Meta(max_length=CUSTOM_LIMIT, pattern=r"^[^\x00-\x1f]*\Z")] = ""
    """Free-text enhancements. The bot only displays them, and the GM applies them."""

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.enhancements)})" if self.enhancements else self.name

    def format_with_custom(self) -> str:
        enhancements = ", ".join(filter(None, (*self.enhancements, self.custom)))
        return f"{self.name} ({enhancements})" if enhancements else self.name

    @property
    def key(self) -> str:
        """The identifier of the trait in a `custom_id`, independent of its index on the sheet."""
        return f"{crc32(fold_name(self.name).encode()):08x}"


type Traits = Annotated[tuple[Trait, ...], Meta(max_length=TRAIT_LIMIT)]


class Agent(Character):
    KIND: ClassVar[str] = "spy_agent"
    NOUN: ClassVar[str] = "agent"

    traits: Traits = ()
    dossier: Note = ""

    def get_trait(self, key: str) -> Trait:
        for trait in self.traits:
            if trait.key == key:
                return trait
        raise ActionError(f"That trait is no longer on {self.name}'s sheet. Open /sheet again.")


def build_subjects(*agent_ids: str | None) -> list[Document]:
    """Return an event's subjects. An id may be that of an agent that has been removed."""
    return [Document(id=agent_id) for agent_id in agent_ids if agent_id]


def has_enhancement(traits: Iterable[Trait], enhancement: str) -> bool:
    return any(enhancement in trait.enhancements for trait in traits)
