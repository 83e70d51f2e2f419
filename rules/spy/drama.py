"""Dramatic successes: the player's proposed effect and the GM's decision on it."""

from rules.errors import ActionError
from rules.names import clean_note
from rules.spy.event_types import SpyEventType
from rules.spy.roll_state import EFFECT_LIMIT, DramaStatus, Roll
from rules.spy.rolls import add_report, record_roll_event, update_roll
from rules.state import StateReader, StateTransaction
from rules.types import replace

PROPOSAL_LIMIT = 25  # unanswered, for each player


def propose_effect(state: StateTransaction, roll: Roll, effect: str) -> Roll:
    require_open_drama(roll)
    effect = clean_note(effect)
    if not 0 < len(effect) <= EFFECT_LIMIT:
        raise ActionError(f"Say what else happens, in 1 to {EFFECT_LIMIT} characters.")
    heading = f"{roll.attempt.name} proposes"
    record_roll_event(state, roll, _collapse_whitespace(effect), heading=heading)
    return update_roll(state, replace(roll, drama=DramaStatus.PROPOSED, effect=effect))


def require_proposal_quota(state: StateReader, roll: Roll) -> None:
    """Raise if the player of `roll` has `PROPOSAL_LIMIT` other proposals unanswered."""
    player_rolls = state.list_by_tag(Roll, f"player:{roll.attempt.player}")
    others = (other for other in player_rolls if other.id != roll.id)
    if sum(other.drama is DramaStatus.PROPOSED for other in others) >= PROPOSAL_LIMIT:
        raise ActionError(
            f"You have {PROPOSAL_LIMIT} effects waiting for the GM, which is the limit. "
            "Ask the GM to answer one in /pending."
        )


def approve_effect(state: StateTransaction, roll: Roll) -> Roll:
    _require_proposal(roll)
    state.record_event(
        _collapse_whitespace(roll.effect),
        *roll.attempt.subjects,
        event_type=SpyEventType.DRAMA,
        is_highlighted=True,
        heading=f"{roll.attempt.name}'s dramatic effect happens",
    )
    approved = replace(roll, drama=DramaStatus.APPROVED, is_kept=True)
    return update_roll(state, add_report(state, approved))


def record_revised_effect(state: StateTransaction, original: Roll, revised: Roll) -> None:
    """Record whether the effect of `original` is canceled in `revised`, or remains approved."""
    name = revised.attempt.name
    if revised.drama is DramaStatus.APPROVED:
        heading = f"{name}'s dramatic effect still happens"
        record_roll_event(state, revised, _collapse_whitespace(revised.effect), heading=heading)
    elif original.drama in (DramaStatus.PROPOSED, DramaStatus.APPROVED) and not revised.effect:
        text = f"{name}'s dramatic effect is canceled."
        state.record_event(text, *revised.attempt.subjects, event_type=SpyEventType.CANCELED)


def reject_effect(state: StateTransaction, roll: Roll) -> Roll:
    """Reopen the drama for another proposal. `roll.effect` is kept to prefill the modal."""
    _require_proposal(roll)
    record_roll_event(state, roll, f"{roll.attempt.name} is asked for another effect.")
    return update_roll(state, replace(roll, drama=DramaStatus.OPEN))


def decline_drama(state: StateTransaction, roll: Roll) -> Roll:
    """Make `roll` a plain success, even if its total only equals the target."""
    require_open_drama(roll)
    record_roll_event(state, roll, "a plain success.", heading=f"No drama for {roll.attempt.name}")
    declined = replace(roll, drama=DramaStatus.DECLINED, effect="")
    return update_roll(state, add_report(state, declined))


def require_open_drama(roll: Roll) -> None:
    if not roll.is_drama_open:
        raise ActionError("That roll has no dramatic effect left to settle.")
    if roll.rerollable_faces:
        raise ActionError("Master comes first: reroll a die or keep them. See /pending.")


def _require_proposal(roll: Roll) -> None:
    if roll.drama is not DramaStatus.PROPOSED:
        raise ActionError("No effect is proposed for that roll.")


def _collapse_whitespace(effect: str) -> str:
    return " ".join(effect.split())
