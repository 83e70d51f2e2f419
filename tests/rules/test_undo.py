from random import Random

import pytest

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.events import Event, EventType
from rules.state import StateTransaction
from rules.undo import apply_redo, apply_undo


@pytest.mark.parametrize("is_secret", [False, True])
@pytest.mark.parametrize(
    ("apply_revision", "event_type", "heading"),
    [(apply_undo, EventType.UNDO, "Undone, #7"), (apply_redo, EventType.REDO, "Redone, #7")],
)
def test_revision_copies_only_text_subjects_and_secrecy(
    apply_revision, event_type, heading, is_secret
):
    headline = Event(
        text="Nightjar: Heat 1 → 2",
        heading="Nightjar",
        subject_ids=("a", "b"),
        event_type="heat",
        name="Nightjar",
        before=1,
        number=2,
        outcome="subdued",
        is_highlighted=True,
        is_secret=is_secret,
    )
    state = StateTransaction(DocumentIndex(), Dice(Random(1)))
    apply_revision(state, {}, 7, headline)
    expected = Event(
        text=f"{heading}: Nightjar: Heat 1 → 2",
        heading=heading,
        subject_ids=("a", "b"),
        event_type=event_type,
        is_secret=is_secret,
    )
    assert state.events == [expected]
