"""The message model: a card and its components."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from rules.types import FrozenStruct, replace

MAX_SELECT_OPTIONS = 25

type Route = tuple[object, ...]
"""A handler's route and its arguments, which are ids and numbers, never text or secrets."""


class AccentColor(IntEnum):
    """A card's accent color. The card's text always conveys the same information."""

    NEUTRAL = 0x5B6B8C
    GOOD = 0x2E9E5B
    MIXED = 0xE8A317
    BAD = 0xD23B2F
    TROUBLE = 0x8E44AD
    """A threat or an incident that the heroes can respond to."""
    SECRET = 0x2B2D42
    TRIUMPH = 0xFFD400


class ButtonStyle(IntEnum):
    """Discord's button style values. Order buttons from most likely to most destructive."""

    PRIMARY = 1
    """A pending choice, or the most likely next action."""
    SECONDARY = 2
    DANGER = 4
    """A destructive action."""


class Button(FrozenStruct):
    label: str
    """Plain text: buttons show no markdown, so it is never escaped."""
    route: Route
    style: ButtonStyle = ButtonStyle.SECONDARY
    disabled: bool = False


class SelectOption(FrozenStruct):
    """One option of a message's or a modal's select."""

    label: str
    value: str
    description: str | None = None
    is_selected: bool = False


class Select(FrozenStruct):
    """A select menu. The selected value is the handler's last argument."""

    placeholder: str
    route: Route
    options: Sequence[SelectOption]


class ImageAttachment(FrozenStruct):
    render: Callable[[], bytes]
    """Render the PNG. It runs in a thread after the commit, so it must not read campaign state."""
    alt_text: str
    name: str = "picture.png"


class FileAttachment(FrozenStruct):
    name: str
    content: bytes


class Mention(FrozenStruct):
    """The member or role that a card notifies."""

    id: int
    is_role: bool = False

    def __str__(self) -> str:
        return f"<@&{self.id}>" if self.is_role else f"<@{self.id}>"


type Row = Sequence[Button] | Select


class Card(FrozenStruct):
    """A message. `title`, `lines` and `footer` are markdown, so escape user text in them."""

    title: str
    lines: Sequence[str] = ()
    """Empty lines are omitted."""
    rows: Sequence[Row] = ()
    """Empty rows are omitted, and long rows wrap."""
    footer: str = ""
    color: AccentColor = AccentColor.NEUTRAL
    ephemeral: bool = False
    is_edit: bool = False
    """Whether it replaces the message whose component was used."""
    mention: Mention | None = None
    image: ImageAttachment | None = None
    file: FileAttachment | None = None
    thumbnail: ImageAttachment | None = None
    """Shown beside the title and the first line. It is omitted if it would delay the response."""

    def as_edit(self) -> Card:
        return replace(self, is_edit=True)
