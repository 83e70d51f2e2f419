"""Collect the document changes, events and dice rolls of one action."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from msgspec import structs

from rules.dice import Dice
from rules.document_index import Changes, DocumentIndex, DocumentKey
from rules.documents import Document, Draft, NamedDocument
from rules.errors import ActionError
from rules.events import HEADING_SEPARATOR, Event
from rules.state.reader import StateReader

RESTRICTION_REMEDY = "Ask an admin, who can also appoint a GM with /campaign gm."


class RestrictedSecretError(ActionError):
    """An action would read or destroy a restricted secret."""

    def __init__(self, action_description: str, alternative: str = "") -> None:
        super().__init__(
            f"Only a GM or an admin can {action_description}, because it involves their secrets. "
            f"{RESTRICTION_REMEDY} {alternative}".strip()
        )


class StateTransaction(StateReader):
    """Writable state. `index` is unchanged until the owner commits `changes`."""

    def __init__(self, index: DocumentIndex, dice: Dice, entry_number: int = 0) -> None:
        super().__init__(index)
        self.dice = dice
        self.entry_number = entry_number
        """The journal entry number of this action."""
        self.events: list[Event] = []
        self.has_rolled = False
        """Whether the action rolled dice. If so, undoing it requires the GM's permissions."""
        self.is_unrestricted = False
        """Whether new secrets are unrestricted. If so, restricted ones cannot be destroyed."""

    def roll_dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.has_rolled = True
        return tuple(self.dice.roll(sides) for _ in range(count))

    def put[D: Document](self, document: D) -> D:
        """Add or replace `document`. Raise `ActionError` if it exceeds `LIMIT` or reuses a name."""
        kind = type(document)
        old = self.find(kind, document.id)
        if old is None and self._count_documents(kind) >= kind.LIMIT:
            raise ActionError(
                f"This campaign is at its limit of {kind.LIMIT:,} for that ({kind.NOUN}). "
                "Remove one first."
            )
        if isinstance(document, NamedDocument) and getattr(old, "name", None) != document.name:
            duplicate = self.find_by_name(type(document), document.name)
            if duplicate and duplicate.id != document.id:
                raise ActionError(f"The name {duplicate.name} is taken. Pick another.")
        document = self.classify_secrets(document, old)
        self.changes[kind, document.id] = document
        return document

    def classify_secrets[D: Document](self, document: D, old: D | None = None) -> D:
        """Return `document` with `is_unrestricted` set for this action replacing `old` with it."""
        if not (secrets := document.get_secrets()):
            return document
        is_restricted = old is not None and old.is_restricted
        if old is None or not secrets <= old.get_secrets():
            is_restricted = is_restricted or not self.is_unrestricted
        return structs.replace(document, is_unrestricted=not is_restricted)

    def restrict_secrets[D: Document](self, document: D) -> D:
        """Restrict a stored `document` whose secrets were derived from restricted ones."""
        kind = type(document)
        restricted = structs.replace(self.get(kind, document.id), is_unrestricted=False)
        self.changes[kind, document.id] = restricted
        return restricted

    def _count_documents(self, kind: type[Document]) -> int:
        committed = self.index.get_collection(kind).by_id
        changed = ((id_, new) for (k, id_), new in self.changes.items() if k is kind)
        return len(committed) + sum((new is not None) - (id_ in committed) for id_, new in changed)

    def delete(self, document: Document) -> None:
        self.reads.add(f"{document.KIND}/{document.id}")
        self.changes[type(document), document.id] = None

    def record_event(
        self,
        text: str,
        *subjects: Document,
        heading: str = "",
        event_type: StrEnum | None = None,
        name: str | None = None,
        before: int | None = None,
        number: int | None = None,
        outcome: str = "",
        is_highlighted: bool = False,
        is_secret: bool = False,
    ) -> None:
        """Record an event, with `heading` prefixed to `text`. The first is the action's headline.

        The keyword arguments are the fields of `Event`. `name` must be that of `subjects[0]`,
        because erasure finds a character's events by id.
        """
        event = Event(
            text=heading + HEADING_SEPARATOR + text if heading else text,
            heading=heading,
            subject_ids=tuple(document.id for document in subjects),
            event_type=event_type or "",
            name=name,
            before=before,
            number=number,
            outcome=outcome,
            is_highlighted=is_highlighted,
            is_secret=is_secret,
        )
        self.events.append(event)

    def set_headline(self, event_type: StrEnum) -> None:
        """Move the latest event of `event_type` to index 0, which makes it the headline."""
        latest_index = max(
            index for index, event in enumerate(self.events) if event.event_type == event_type
        )
        self.events.insert(0, self.events.pop(latest_index))

    @contextmanager
    def rollback_on(self, error_type: type[Exception]) -> Iterator[None]:
        """Discard the block's changes and events if it raises `error_type`, and re-raise."""
        changes, events = dict(self.changes), list(self.events)
        try:
            yield
        except error_type:
            self.rollback()
            self.changes.update(changes)
            self.events.extend(events)
            raise

    def restore_images(self, images: Changes) -> None:
        """Restore the before-images in `images`.

        Raise `ActionError` if `images` would exceed a kind's `LIMIT`, duplicate a name or, in an
        unrestricted action, destroy a restricted secret.
        """
        images = dict(images)
        added_counts: Counter[type[Document]] = Counter()
        for (kind, id_), image in images.items():
            current = self.find(kind, id_)
            added_counts[kind] += (image is not None) - (current is not None)
            if self.is_unrestricted and current and current.is_restricted:
                kept_secrets = image.get_secrets() if image else set()
                if not current.get_secrets() <= kept_secrets:
                    raise RestrictedSecretError("take that back")
        for kind, added_count in added_counts.items():
            if added_count > 0 and self._count_documents(kind) + added_count > kind.LIMIT:
                raise ActionError(
                    f"That would take this campaign past its limit of {kind.LIMIT:,} "
                    f"({kind.NOUN}). Remove some first."
                )
        self._require_unique_names({**self.changes, **images})
        self.changes.update(images)

    def _require_unique_names(self, changes: Changes) -> None:
        """Raise `ActionError` if `changes` would give two documents of one kind the same name."""
        seen_names: set[tuple[type[Document], str]] = set()
        for (kind, _), document in changes.items():
            if not isinstance(document, NamedDocument):
                continue
            committed = self.index.get_collection(kind).by_name.get(document.folded_name)
            if (kind, document.folded_name) in seen_names or (
                committed and (kind, committed.id) not in changes
            ):
                raise ActionError(
                    f"That would bring back {document.name}, whose name has been taken since. "
                    f"Rename or remove the other {kind.NOUN} first."
                )
            seen_names.add((kind, document.folded_name))

    def rollback(self) -> None:
        """Discard all of this action's changes and events."""
        self.changes.clear()
        self.events.clear()

    def get_before_images(self) -> dict[DocumentKey, Document | None]:
        """Return the committed version of each changed document, except drafts, for undo."""
        return {
            (kind, id_): self.index.get_collection(kind).by_id.get(id_)
            for kind, id_ in self.changes
            if not issubclass(kind, Draft)
        }

    def compute_write_set(self, before: Changes) -> set[str]:
        """Return the key of every lookup whose result this action changed."""
        write_set: set[str] = set()
        for (kind, id_), old in before.items():
            new, prefix = self.changes[kind, id_], kind.KIND
            write_set.update((f"{prefix}/{id_}", f"{prefix}*"))
            changed_tags = {*(old.list_tags() if old else ())} ^ {*(new.list_tags() if new else ())}
            write_set.update([f"{prefix}#{tag}" for tag in changed_tags])
            if getattr(old, "name", None) != getattr(new, "name", None):
                named = (d for d in (old, new) if isinstance(d, NamedDocument))
                write_set.update(f"{prefix}@{document.folded_name}" for document in named)
        return write_set
