"""The interface through which shared code uses a game."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.characters import Character
from rules.document_index import DocumentIndex
from rules.documents import Document, NamedDocument
from rules.events import Event
from rules.oracle_twists import FoeFilter, TwistTable
from rules.state import StateReader, StateTransaction
from rules.types import FrozenStruct


class FoeArchive(FrozenStruct):
    """How to find the foes that a game has moved from its documents to the journal."""

    compute_key: Callable[[str], str]
    """Return the subject id that the archive events of a name are indexed under."""
    find_subject: Callable[[Event], NamedDocument | None]
    """Return the foe that an event archived, if any."""


class Game(FrozenStruct):
    key: str
    """The game's name in the database and in exports. It never changes."""
    title: str
    character_type: type[Character]
    document_types: tuple[type[Document], ...]
    """Every other type of document that its campaigns hold."""
    command_hint: str
    """A summary of the game's main commands, shown to a user who runs another game's."""
    validate_state: Callable[[StateReader], None]
    """Raise `ActionError` if a campaign's documents, such as imported ones, are inconsistent."""
    twist_table: TwistTable
    """The sentences of the oracle's twists."""
    twist_foe_filter: FoeFilter | None = None
    house_rule_names: tuple[str, ...] = ("labels",)
    """The fields of `HouseRules` that apply to the game."""
    initial_documents: tuple[Document, ...] = ()
    """The documents that a new campaign starts with."""
    setup_note: str = ""
    """A note on the card that opens a campaign."""
    foe_type: type[NamedDocument] | None = None
    foe_archive: FoeArchive | None = None
    on_house_rules_change: Callable[[StateTransaction, Mapping[str, Any]], None] | None = None
    """Adapt the documents to the changed house rules, before those are saved."""
    on_import: Callable[[DocumentIndex, int], None] | None = None
    """Adapt imported documents to the id of the channel that will play them."""
