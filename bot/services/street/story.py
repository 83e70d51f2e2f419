"""Authorize and parse the GM's edits to the automatic GM's story."""

from collections.abc import Mapping
from zlib import crc32

from bot.services.context import ActionContext, ReadContext
from rules.errors import ActionError
from rules.names import clean_name
from rules.parsing import parse_integer
from rules.street.auto_gm import story
from rules.street.auto_gm.documents import MAX_CLOCK_SIZE, MAX_TRUST, Case, Clock, Person
from rules.street.auto_gm.story import StoryElement
from rules.types import replace

UNREVEALED_NAMES_KEY = "names"
_ELEMENT_TYPES: dict[str, type[StoryElement]] = {t.KIND: t for t in (Person, Case, Clock)}


def can_read_secrets(context: ReadContext) -> bool:
    """Return False in a campaign without a GM, where an admin is usually also a player."""
    return context.is_gm and context.campaign.has_gm


def format_element_key(element: StoryElement) -> str:
    """Return the key of `element` in routes. A case's includes a checksum, as its id is reused."""
    key = f"{element.KIND}.{element.id}"
    return f"{key}.{crc32(element.template_title.encode())}" if isinstance(element, Case) else key


def get_element(context: ActionContext, key: str) -> StoryElement:
    context.require_gm("edit the story")
    kind, _, remainder = key.partition(".")
    element_type = _ELEMENT_TYPES.get(kind)
    element_id = remainder.partition(".")[0]
    element = context.transaction.find(element_type, element_id) if element_type else None
    is_removed = isinstance(element, Person) and element.is_removed
    if element is None or is_removed or format_element_key(element) != key:
        raise ActionError("That is no longer part of the story. Run /story again.")
    return element


def update_element(context: ActionContext, key: str, texts: Mapping[str, str]) -> None:
    """Apply `texts`, which maps the element's field names to the text that the GM submitted."""
    old = get_element(context, key)
    new = replace(old, name=clean_name(texts["name"]))
    if isinstance(new, Person):
        new = replace(new, trust=parse_integer(texts["trust"], -MAX_TRUST, MAX_TRUST))
    elif isinstance(new, Case):
        new = replace(new, progress=parse_integer(texts["progress"], 0, new.step_count - 1))
    else:
        size = parse_integer(texts["size"], 2, MAX_CLOCK_SIZE)
        new = replace(new, size=size, progress=parse_integer(texts["progress"], 0, size))
    story.update_element(context.transaction, old, new)


def remove_element(context: ActionContext, key: str) -> None:
    story.remove_element(context.transaction, get_element(context, key))


def get_editable_names(context: ActionContext) -> dict[str, str]:
    """Return the unrevealed names by `Story` field, each empty if the caller may not read it."""
    context.require_gm("edit the story")
    if not (names := story.get_secret_names(context.transaction)):
        raise ActionError("Those names are public now. /badguy edit renames a bad guy.")
    return names if can_read_secrets(context) else dict.fromkeys(names, "")


def set_secret_names(context: ActionContext, texts: Mapping[str, str]) -> None:
    """Set each unrevealed name whose text in `texts` is neither empty nor what the caller saw."""
    names = {
        field_name: clean_name(text)
        for field_name, displayed in get_editable_names(context).items()
        if (text := texts.get(field_name, "").strip()) not in ("", displayed)
    }
    story.set_secret_names(context.transaction, names)
