"""Competitive: the penalty that one roll adds to the difficulty of an opponent's next roll."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import Document
from rules.names import fold_name
from rules.spy.event_types import SpyEventType
from rules.spy.sheet import Agent, build_subjects
from rules.state import StateReader, StateTransaction
from rules.types import Id, Name, replace

PENALTY_AMOUNT = 5


class Penalty(Document):
    """Its id is that of the roll that caused it. `target` is a name, as it may have no sheet."""

    KIND: ClassVar[str] = "spy_pressure"
    NOUN: ClassVar[str] = "Competitive penalty"
    LIMIT: ClassVar[int] = 100

    source: Name
    target: Name
    source_id: Id | None = None
    target_id: Id | None = None
    """The agent that `target` names. None for an opponent with no sheet."""
    entry_number: Annotated[int, Meta(ge=0, le=2**31 - 1)] = field(name="number", default=0)
    """The number of the journal entry that added it."""

    def is_erased_with(self, character_ids: Collection[str], names: Collection[str]) -> bool:
        sides = ((self.source_id, self.source), (self.target_id, self.target))
        return any(id_ in character_ids if id_ else fold_name(name) in names for id_, name in sides)

    def list_tags(self) -> Iterator[str]:
        yield f"on:{fold_name(self.target)}"
        if self.source_id:
            yield f"from:{self.source_id}"


def is_active(state: StateReader, penalty: Penalty) -> bool:
    """Return false if the target agent was removed, so a new agent of that name is unaffected."""
    return penalty.target_id is None or state.find(Agent, penalty.target_id) is not None


def list_active(state: StateReader) -> list[Penalty]:
    return [penalty for penalty in state.list_all(Penalty) if is_active(state, penalty)]


def list_by_target(state: StateReader, name: str) -> list[Penalty]:
    penalties = state.list_by_tag(Penalty, f"on:{fold_name(name)}")
    return [penalty for penalty in penalties if is_active(state, penalty)]


def apply_penalty(state: StateTransaction, penalty: Penalty) -> None:
    text = f"+{PENALTY_AMOUNT} to {penalty.target}'s next difficulty."
    _record_event(state, penalty, text, heading=f"{penalty.source} gives up the luck die")
    add_penalty(state, penalty)


def add_penalty(state: StateTransaction, penalty: Penalty) -> None:
    """Store `penalty`, first evicting another if the campaign is at `Penalty.LIMIT`."""
    untracked = StateReader(state.index, state.changes)  # eviction adds nothing to undo's read set
    stored = untracked.list_all(Penalty)
    if len(stored) >= Penalty.LIMIT:
        counts = Counter(other.source for other in stored)
        evicted = min(
            stored,
            key=lambda other: (
                is_active(untracked, other),
                -counts[other.source],
                other.entry_number,
            ),
        )
        state.delete(evicted)
        if is_active(untracked, evicted):
            text = f"{evicted.source}'s +{PENALTY_AMOUNT} on {evicted.target} expires"
            text += f", as {Penalty.LIMIT} are waiting."
            _record_event(state, evicted, text, SpyEventType.EXPIRED)
    state.put(replace(penalty, entry_number=state.entry_number))


def consume_penalties(state: StateTransaction, name: str) -> list[Penalty]:
    """Delete and return the penalties on `name`, oldest first."""
    consumed = sorted(list_by_target(state, name), key=lambda penalty: penalty.entry_number)
    for penalty in consumed:
        state.delete(penalty)
    return consumed


def remove_penalty(state: StateTransaction, penalty: Penalty) -> None:
    state.delete(penalty)
    text = f"{penalty.source}'s +{PENALTY_AMOUNT} on {penalty.target} is lifted."
    _record_event(state, penalty, text)


def update_agent_name(state: StateTransaction, old_name: str, renamed: Agent) -> None:
    """Put the name of the `renamed` agent in the penalties from it and on `old_name`."""
    for penalty in state.list_by_tag(Penalty, f"from:{renamed.id}"):
        state.put(replace(penalty, source=renamed.name))
    for penalty in list_by_target(state, old_name):
        state.put(replace(penalty, target=renamed.name, target_id=renamed.id))


def _record_event(
    state: StateTransaction,
    penalty: Penalty,
    text: str,
    event_type: SpyEventType | None = None,
    heading: str = "",
) -> None:
    """Record `text` about both sides. A side with no stored id is looked up by name."""
    untracked = StateReader(state.index, state.changes)
    agent_ids = (
        agent_id or getattr(untracked.find_by_name(Agent, name), "id", None)
        for agent_id, name in (
            (penalty.source_id, penalty.source),
            (penalty.target_id, penalty.target),
        )
    )
    state.record_event(text, *build_subjects(*agent_ids), heading=heading, event_type=event_type)
