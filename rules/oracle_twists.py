"""The oracle's twists: a game's sentences, and the selection of the person that one names."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta

from rules.characters import Character
from rules.documents import NamedDocument
from rules.state import StateReader, StateTransaction
from rules.types import FrozenStruct, StoredStruct

SCAN_LIMIT = 50
"""The maximum number of documents of each kind that a twist examines, which bounds its cost."""

type NamedLine = Annotated[str, Meta(pattern=r"^[^{}]*\{name\}[^{}]*\.\Z")]
type NamelessLine = Annotated[str, Meta(pattern=r"^[^{}]+\.\Z")]


class TwistTable(StoredStruct):
    """The schema of a game's `oracle.toml`. A named line has exactly one `{name}` placeholder."""

    character: Annotated[tuple[NamedLine, ...], Meta(min_length=1)]
    nameless: Annotated[tuple[NamelessLine, ...], Meta(min_length=1)]
    """The lines for a campaign that has nobody to name."""
    foe: tuple[NamedLine, ...] = ()


class FoeFilter(FrozenStruct):
    """The foes that a twist may name."""

    foe_type: type[NamedDocument]
    is_eligible: Callable[[Any], bool]
    """Return whether a foe is in play and known to the players."""


class Twist(FrozenStruct):
    text: str
    subjects: tuple[NamedDocument, ...] = ()
    """The document that `text` names, if any."""


def generate_twist(
    state: StateTransaction,
    table: TwistTable,
    character_type: type[Character],
    foe_filter: FoeFilter | None,
) -> Twist:
    """Pick characters or foes with equal probability, then one of them and a line for them."""
    characters: list[NamedDocument] = [
        character
        for character in _list_recent_documents(state, character_type)
        if not (character.is_retired or character.is_dead)
    ]
    groups = [(characters, table.character)]
    if foe_filter:
        foes = _list_recent_documents(state, foe_filter.foe_type)
        groups.append((list(filter(foe_filter.is_eligible, foes)), table.foe))
    if not (groups := [group for group in groups if all(group)]):
        return Twist(state.dice.pick(table.nameless))
    candidates, lines = state.dice.pick(groups)
    subject = state.dice.pick(candidates)
    return Twist(state.dice.pick(lines).format(name=subject.name), (subject,))


def _list_recent_documents[N: NamedDocument](state: StateReader, kind: type[N]) -> list[N]:
    """Return the last `SCAN_LIMIT` documents of `kind` to be loaded or changed.

    No read is recorded, so a twist never blocks the undo of an earlier entry.
    """
    documents: Any = state.index.get_collection(kind).by_id.values()
    return list(islice(reversed(documents), SCAN_LIMIT))
