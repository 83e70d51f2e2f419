"""Base classes of documents, the unit in which campaign state is stored, read and restored."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from rules.names import fold_name
from rules.types import Id, Name, Snowflake, StoredStruct


class Document(StoredStruct):
    KIND: ClassVar[str]
    """The name that this class is stored under. It never changes."""
    NOUN: ClassVar[str]
    """The noun for this kind in messages."""
    VERSION: ClassVar[int] = 1
    """The schema version. Increment it, with a migration, if stored bodies no longer validate."""
    LIMIT: ClassVar[int] = 1_000
    """The maximum number of documents of this kind in one campaign."""

    id: Id

    def list_tags(self) -> Iterable[str]:
        """Return the tags that `StateReader.list_by_tag` finds this document by."""
        return ()

    @property
    def user_id(self) -> int | None:
        """The id of the Discord user whose personal data this is, if any."""
        return None

    def is_erased_with(self, character_ids: Collection[str], names: Collection[str]) -> bool:
        """Return whether erasing the characters with these ids and folded names deletes it."""
        return False

    def get_secrets(self) -> set[object]:
        """Return one element for each value that public cards omit.

        Revealing a value only removes elements, and changing a hidden value adds one. A subclass
        that overrides this method must declare the field `is_unrestricted: bool = False`.
        """
        return set()

    @property
    def is_restricted(self) -> bool:
        """Whether it has secrets that only a GM or an admin may read, even if there is no GM."""
        return not getattr(self, "is_unrestricted", False) and bool(self.get_secrets())


class SingletonDocument(Document):
    """A document with one instance per campaign. Its defaults apply until it is first saved."""

    ID: ClassVar[str] = "main"

    id: Id = ID


class NamedDocument(Document):
    """A document whose name is unique among its kind."""

    name: Name

    @property
    def folded_name(self) -> str:
        return fold_name(self.name)


class PendingChoice(Document):
    """A choice that awaits a component interaction. It can be undone, but is not exported."""


class Draft(Document):
    """One user's incomplete input, such as a new hero. It is not journaled, undone or exported.

    Its id is its author's user id, so each user has at most one draft of each kind.
    """

    IS_UNFINISHED: ClassVar[bool] = True
    """False for a kind that only keeps a closed draft, so that an undo can reopen it."""

    author: Snowflake

    @property
    def user_id(self) -> int | None:
        return self.author
