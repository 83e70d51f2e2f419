"""Journal events: what an action did, as fields for code and as text for readers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from rules.types import Amount, Id, Name, StoredStruct

HEADING_SEPARATOR = ": "


class EventType(StrEnum):
    """The event types of all games. Each game has an enum for its own. The values are stored."""

    DEBUT = "debut"
    RETIRED = "retired"
    UNDO = "undo"
    REDO = "redo"
    OVERRULE = "overrule"
    NARRATION = "narration"
    """Story text, which cards show in italics."""
    NOTE = "note"
    """A reason or a tip, which cards show in small print."""


class Event(StoredStruct, omit_defaults=True):
    """One journal event. It is stored without its defaults, so those never change."""

    text: Annotated[str, Meta(max_length=2_000, pattern=r"^[^\x00]+\Z")]
    """A sentence for display only. It names characters, never the people who play them."""
    heading: Annotated[str, Meta(max_length=2_000, pattern=r"^[^\x00]*\Z")] = ""
    """The prefix of `text` that a card omits when it repeats, such as the hero's name."""
    subject_ids: tuple[Id, ...] = field(name="about", default=())
    """The documents whose history this belongs to, its subject first."""
    event_type: Annotated[str, Meta(pattern=r"^[a-z_]{0,20}\Z")] = field(name="topic", default="")
    """The event type: a value of `EventType` or of the game's enum. Empty for narration."""
    name: Name | None = None
    """The subject's name at the time of the event."""
    before: Amount | None = None
    """The previous value, if the event changed a quantity to `number`."""
    number: Amount | None = None
    """The quantity that the event type defines, such as the new Heat."""
    outcome: Annotated[str, Meta(pattern=r"^[a-z_ ]{0,30}\Z")] = ""
    """A stored value of the enum that the event type defines, such as a defeated foe's fate."""
    is_highlighted: bool = field(name="loud", default=False)
    """Whether cards emphasize the event."""
    is_secret: bool = field(name="secret", default=False)
    """Whether only the GM may read the event."""

    def format_without_heading(self) -> str:
        return self.text.removeprefix(self.heading + HEADING_SEPARATOR)
