"""The base class and queries of Gutterpunk's pending choices."""

from collections.abc import Iterable
from typing import ClassVar

from rules.documents import Document, PendingChoice
from rules.errors import ActionError
from rules.formatting import format_count
from rules.state import StateReader, StateTransaction
from rules.types import Id


class GutterChoice(PendingChoice):
    """A pending choice that is deleted when its subject leaves play."""

    NOUN: ClassVar[str] = "open choice"
    LIMIT: ClassVar[int] = 200
    LABEL: ClassVar[str]
    """The noun that `close_choices` uses in its journal event."""

    subject_id: Id
    """The id of the punk or foe that the choice applies to."""

    def list_tags(self) -> Iterable[str]:
        return (f"on:{self.subject_id}",)


def get_open_choice[C: GutterChoice](state: StateReader, choice_type: type[C], id_: str) -> C:
    if choice := state.find(choice_type, id_):
        return choice
    raise ActionError("That is settled already, or was undone. See /pending and /journal.")


def list_open_choices[C: GutterChoice](
    state: StateReader, choice_type: type[C], subject_id: str
) -> list[C]:
    return state.list_by_tag(choice_type, f"on:{subject_id}")


def discard_choices(
    state: StateTransaction, subject: Document, *choice_types: type[GutterChoice]
) -> None:
    """Delete the choices about `subject`, without recording an event."""
    for choice_type in choice_types:
        for choice in list_open_choices(state, choice_type, subject.id):
            state.delete(choice)


def close_choices(
    state: StateTransaction, subject: Document, *choice_types: type[GutterChoice], role: str = "on"
) -> None:
    """Delete the choices tagged `role:subject.id`, and record an event for each type deleted."""
    for choice_type in choice_types:
        if choices := state.list_by_tag(choice_type, f"{role}:{subject.id}"):
            for choice in choices:
                state.delete(choice)
            verb = "applies" if len(choices) == 1 else "apply"
            state.record_event(
                f"{format_count(len(choices), choice_type.LABEL)} no longer {verb}.", subject
            )
