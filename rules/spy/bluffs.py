"""Deceptive: a hidden luck die, the player's claim, and the GM's answer.

The actual face is stored only in `HiddenDie`. Drafts are never journaled, exported or restored by
undo, so a face that was not revealed cannot be recovered after its draft is deleted.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.dice import require_pool_size
from rules.documents import Draft, PendingChoice
from rules.errors import ActionError
from rules.spy import penalties, rolls
from rules.spy.attempts import Attempt, Face, Tactic
from rules.spy.penalties import Penalty
from rules.spy.roll_state import BluffResult, Roll
from rules.spy.sheet import TRAIT_LIMIT, Agent
from rules.state import StateReader, StateTransaction
from rules.types import Id, replace


class Bluff(PendingChoice):
    KIND: ClassVar[str] = "spy_bluff"
    NOUN: ClassVar[str] = "bluff"

    version: Id = field(name="stamp")
    """Changes with each die and each claim, so that stale buttons are rejected."""
    die_id: Id = field(name="shake")
    """The `die_id` of this bluff's `HiddenDie`."""
    attempt: Attempt
    claim: Face | None = None
    typed_faces: Annotated[tuple[Face, ...], Meta(max_length=TRAIT_LIMIT)] = field(
        name="typed", default=()
    )
    """The traits' dice, if they were rolled at a real table."""

    def list_tags(self) -> Iterator[str]:
        return self.attempt.list_tags()

    @property
    def user_id(self) -> int | None:
        return self.attempt.player


class HiddenDie(Draft):
    KIND: ClassVar[str] = "spy_cup"
    NOUN: ClassVar[str] = "dice cup"

    die_id: Id = field(name="shake")
    face: Face


class OpenBluffError(ActionError):
    def __init__(self, bluff: Bluff) -> None:
        super().__init__(
            f"{bluff.attempt.name}'s bluff is still on the table. Finish it first: see /pending."
        )


def require_no_bluff(state: StateReader, attempt: Attempt) -> None:
    """Raise if the roller has an open bluff, or if `attempt` would be its player's second."""
    open_bluff = state.find_by_tag(Bluff, attempt.roller_tag)
    if open_bluff is None and attempt.tactic is Tactic.DECEPTIVE:
        open_bluff = state.find_by_tag(Bluff, f"player:{attempt.player}")
    if open_bluff:
        raise OpenBluffError(open_bluff)


def find_hidden_die(state: StateReader, bluff: Bluff) -> HiddenDie | None:
    """Return the die of `bluff`, or None if undo restored the bluff after the die was deleted."""
    hidden_die = state.find(HiddenDie, str(bluff.attempt.player))
    return hidden_die if hidden_die and hidden_die.die_id == bluff.die_id else None


def start_bluff(
    state: StateTransaction, attempt: Attempt, typed_faces: Sequence[int] | None = None
) -> Bluff:
    if typed_faces is not None:
        description = "the hidden luck die, then one for each trait"
        require_pool_size(typed_faces, 1 + len(attempt.traits), description)
    face, *trait_faces = state.roll_dice(1) if typed_faces is None else typed_faces
    attempt = rolls.apply_penalties(state, attempt)
    die_id = _store_hidden_die(state, attempt, face)
    return state.put(
        Bluff(
            id=die_id,
            version=die_id,
            die_id=die_id,
            attempt=attempt,
            typed_faces=tuple(trait_faces),
        )
    )


def reroll_hidden_die(state: StateTransaction, bluff: Bluff) -> Bluff:
    """Roll a new die and clear the claim, for a bluff that undo restored without its die."""
    if find_hidden_die(state, bluff):
        raise ActionError("There is a die under the cup already. See /pending.")
    die_id = _store_hidden_die(state, bluff.attempt, *state.roll_dice(1))
    return state.put(replace(bluff, version=die_id, die_id=die_id, claim=None))


def claim_face(state: StateTransaction, bluff: Bluff, face: int) -> Bluff:
    if bluff.claim is not None:
        raise ActionError(f"{bluff.attempt.name} has claimed a {bluff.claim} already.")
    _require_hidden_die(state, bluff)
    _record_event(state, bluff, f"{bluff.attempt.name} claims a {face} on the luck die.")
    return state.put(replace(bluff, claim=face, version=state.dice.generate_id()))


def accept_claim(state: StateTransaction, bluff: Bluff) -> Roll:
    """Use the claim as the luck die. It never explodes, as that would reveal the actual face."""
    claim = _require_claim(bluff)
    _record_event(state, bluff, f"{bluff.attempt.name}'s claim of {claim} stands.")
    return _finish_bluff(state, bluff, BluffResult(claim=claim), (claim,), ())


def call_bluff(state: StateTransaction, bluff: Bluff) -> Roll:
    """Reveal the die. A claim below it adds a luck die, and a claim above it removes the die."""
    claim, face = _require_claim(bluff), _require_hidden_die(state, bluff).face
    text = f"{bluff.attempt.name}'s claim of {claim} is called: it was a {face}."
    _record_event(state, bluff, text)
    luck_faces: tuple[int, ...] = () if claim > face else (face,)
    if claim < face:
        luck_faces += state.roll_dice(1)
    explosions = rolls.roll_explosions(state, bluff.attempt.traits, luck_faces)
    result = BluffResult(claim=claim, revealed_face=face)
    return _finish_bluff(state, bluff, result, luck_faces, explosions)


def resolve_claim_randomly(state: StateTransaction, bluff: Bluff) -> Roll:
    """Roll a d6: call the bluff on 4 or more, and otherwise accept the claim."""
    _require_hidden_die(state, bluff)
    (face,) = state.roll_dice(1)
    roll = (call_bluff if face >= 4 else accept_claim)(state, bluff)
    _record_event(state, bluff, f"Left to chance, which calls on 4 or more: a {face}.")
    return roll


def cancel_bluff(state: StateTransaction, bluff: Bluff) -> None:
    """Delete `bluff`, and restore the Competitive penalties that it consumed."""
    attempt = bluff.attempt
    _record_event(state, bluff, f"{attempt.name}'s bluff is scrapped, and the die stays unseen.")
    agent = state.find(Agent, attempt.agent_id)
    for source, spent_penalty in zip_longest(attempt.penalty_sources, attempt.penalties):
        penalty = Penalty(
            id=spent_penalty.id if spent_penalty else state.dice.generate_id(),
            source=source,
            source_id=spent_penalty.source_id if spent_penalty else None,
            target=agent.name if agent else attempt.name,
            target_id=attempt.agent_id,
        )
        penalties.add_penalty(state, penalty)
    _delete_bluff(state, bluff)


def _store_hidden_die(state: StateTransaction, attempt: Attempt, face: int) -> str:
    die_id = state.dice.generate_id()
    state.put(HiddenDie(id=str(attempt.player), author=attempt.player, die_id=die_id, face=face))
    text = f"{attempt.name} rolls the luck die under a cup, against {attempt.target}."
    state.record_event(text, *attempt.subjects)
    return die_id


def _finish_bluff(
    state: StateTransaction,
    bluff: Bluff,
    result: BluffResult,
    luck_faces: tuple[int, ...],
    explosions: tuple[int, ...],
) -> Roll:
    _delete_bluff(state, bluff)
    roll = Roll(
        id=state.dice.generate_id(),
        version="0",
        entry_number=state.entry_number,
        attempt=bluff.attempt,
        luck_faces=luck_faces,
        explosions=explosions,
        trait_faces=bluff.typed_faces or state.roll_dice(len(bluff.attempt.traits)),
        is_typed=bool(bluff.typed_faces),
        bluff_result=result,
    )
    return rolls.add_roll(state, roll)


def _delete_bluff(state: StateTransaction, bluff: Bluff) -> None:
    state.delete(bluff)
    if hidden_die := find_hidden_die(state, bluff):
        state.delete(hidden_die)


def _require_claim(bluff: Bluff) -> int:
    if bluff.claim is None:
        raise ActionError(f"{bluff.attempt.name} has not named a number yet. See /pending.")
    return bluff.claim


def _require_hidden_die(state: StateReader, bluff: Bluff) -> HiddenDie:
    if hidden_die := find_hidden_die(state, bluff):
        return hidden_die
    raise ActionError(
        "The cup is empty: no undo brings a hidden die back. Shake again, from /pending."
    )


def _record_event(state: StateTransaction, bluff: Bluff, text: str) -> None:
    state.record_event(text, *bluff.attempt.subjects)
