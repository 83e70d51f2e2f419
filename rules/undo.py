"""Restore before-images, and build the events of an undo, a redo or an overrule."""

from collections.abc import Iterable

from rules.document_index import Changes
from rules.events import HEADING_SEPARATOR, Event, EventType
from rules.formatting import format_list
from rules.state import StateTransaction


def apply_undo(state: StateTransaction, images: Changes, number: int, headline: Event) -> None:
    """Restore `images`, and record that entry `number`, described by `headline`, is undone."""
    state.restore_images(images)
    state.events.append(_build_revision_event(EventType.UNDO, f"Undone, #{number}", headline))


def apply_redo(state: StateTransaction, images: Changes, number: int, headline: Event) -> None:
    """Restore `images`, and record that entry `number`, described by `headline`, is redone."""
    state.restore_images(images)
    state.events.append(_build_revision_event(EventType.REDO, f"Redone, #{number}", headline))


def apply_overrule(
    state: StateTransaction, images: Changes, numbers: Iterable[int], events: Iterable[Event]
) -> Event:
    """Restore `images`, and return the unrecorded event that overrules the entries `numbers`.

    Its subjects are those of the public `events`, so it appears in each of their journals.
    """
    state.restore_images(images)
    subject_ids = {id_ for event in events if not event.is_secret for id_ in event.subject_ids}
    return Event(
        text=f"This overrules {format_list(f'#{number}' for number in numbers)}.",
        subject_ids=tuple(sorted(subject_ids)),
        event_type=EventType.OVERRULE,
    )


def _build_revision_event(event_type: EventType, heading: str, headline: Event) -> Event:
    """Quote `headline` without its data fields, whose meaning depends on its own event type."""
    return Event(
        text=heading + HEADING_SEPARATOR + headline.text,
        heading=heading,
        subject_ids=headline.subject_ids,
        event_type=event_type,
        is_secret=headline.is_secret,
    )
