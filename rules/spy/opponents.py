"""Resolve the opponent of a Competitive roll, and store the roll while that is ambiguous."""

from typing import Annotated, ClassVar

from msgspec import Meta

from rules.documents import Draft
from rules.names import list_near_misses
from rules.spy.attempts import Attempt, Face, Tactic
from rules.spy.sheet import Agent
from rules.state import StateReader, StateTransaction
from rules.types import Id


class RollDraft(Draft):
    """A Competitive roll that waits for its author to identify the opponent."""

    KIND: ClassVar[str] = "spy_roll_draft"
    NOUN: ClassVar[str] = "unfinished roll"

    nonce: Id
    attempt: Attempt
    typed_faces: Annotated[tuple[Face, ...], Meta(max_length=1_000)] | None = None


def save_draft(
    state: StateTransaction, author: int, attempt: Attempt, typed_faces: tuple[int, ...] | None
) -> RollDraft:
    """Store the draft of `author` with a new nonce, which invalidates earlier prompts."""
    nonce = state.dice.generate_id()
    draft = RollDraft(
        id=str(author), author=author, nonce=nonce, attempt=attempt, typed_faces=typed_faces
    )
    return state.put(draft)


def delete_draft(state: StateTransaction, draft: RollDraft) -> None:
    state.delete(draft)


def get_opponent_name(state: StateReader, attempt: Attempt) -> str | None:
    """Return the current name of the opponent of `attempt`, who may have been renamed."""
    agent = state.find(Agent, attempt.opponent_id)
    return agent.name if agent else attempt.opponent


def list_candidates(state: StateReader, attempt: Attempt) -> list[Agent]:
    """Return the agents in play that `attempt.opponent` resembles, or all if it is None."""
    candidates = {
        folded_name: agent
        for folded_name, agent in state.get_sorted_name_index(Agent).items()
        if agent.id != attempt.agent_id and not agent.is_retired
    }
    if attempt.opponent is None:
        return list(candidates.values())
    return [candidates[name] for name in list_near_misses(attempt.opponent, candidates.keys())]


def is_opponent_ambiguous(state: StateReader, attempt: Attempt) -> bool:
    """Return whether a Competitive `attempt` names no opponent, or a near miss of an agent."""
    if attempt.opponent is None:
        return attempt.tactic is Tactic.COMPETITIVE
    return not state.find_by_name(Agent, attempt.opponent) and bool(list_candidates(state, attempt))
