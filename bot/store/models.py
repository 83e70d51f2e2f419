"""The store's data types, other than the games' documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.document_index import Changes, DocumentIndex
from rules.events import Event
from rules.game import Game
from rules.types import FrozenStruct


class Campaign(FrozenStruct):
    id: str
    server_id: int
    name: str
    game: Game
    is_default: bool = False
    """Whether channels without a binding use this campaign."""
    gm_user_id: int | None = None
    gm_role_id: int | None = None

    @property
    def has_gm(self) -> bool:
        return self.gm_user_id is not None or self.gm_role_id is not None


class ServerCampaigns(FrozenStruct):
    campaigns: dict[str, Campaign]
    bindings: dict[int, str]
    """Campaign ids by channel."""


@dataclass(slots=True)
class CachedCampaign:
    """A campaign's committed state in memory."""

    index: DocumentIndex
    last_entry_number: int


class EntryStatus(StrEnum):
    ACTIVE = "standing"
    UNDONE = "undone"
    OVERRULED = "overruled"
    """Replaced by a GM's adjustment, and active again if that is undone."""
    UNDO = "undo"
    """An undo that has not been redone."""
    FINAL = "final"
    """Cannot be reversed: a redo, a draft, imported history."""


class Visibility(StrEnum):
    PUBLIC = "table"
    GM = "gm"
    HIDDEN = "nobody"


class JournalEntry(FrozenStruct):
    """One action in the journal."""

    number: int
    user_id: int | None
    created_at: int
    """Unix time."""
    status: EntryStatus
    events: tuple[Event, ...]
    rolled: bool = False
    interaction_id: int | None = None
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    before: Changes = {}
    reverses: int | None = None
    """The number of the entry that it undoes or redoes."""
    overrules: tuple[int, ...] = ()
    """The numbers of the entries that it replaces."""

    @property
    def is_void(self) -> bool:
        """Whether the entry has been undone or overruled."""
        return self.status in (EntryStatus.UNDONE, EntryStatus.OVERRULED)

    @property
    def subject_ids(self) -> set[str]:
        return {subject_id for event in self.events for subject_id in event.subject_ids}

    @property
    def visibility(self) -> Visibility:
        if not self.events:
            return Visibility.HIDDEN
        return Visibility.GM if all(event.is_secret for event in self.events) else Visibility.PUBLIC


class Revision(FrozenStruct):
    """How an undo, a redo or a GM's adjustment changes earlier journal entries."""

    status: EntryStatus
    """The status of the revision's own entry."""
    new_statuses: Mapping[int, EntryStatus]
    """The new status of each affected entry, by number."""
    reverses: JournalEntry | None = None
    """The entry that is undone or redone. The revision's entry copies its read and write sets."""
    overrules: tuple[int, ...] = ()
    extra_events: tuple[Event, ...] = ()
    """Events for the journal that the action's card does not show."""


class ChangeSet(FrozenStruct):
    """Everything that one action writes, in one transaction."""

    campaign_id: str
    entry: JournalEntry
    changes: Changes
    new_statuses: Mapping[int, EntryStatus] = {}
