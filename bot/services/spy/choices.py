"""Resolve a roll's choices: Master's rerolls, dramatic effects, overrules and penalties."""

from collections.abc import Collection, Iterable

from bot.services.context import ActionContext, ReadContext
from bot.services.spy import permissions
from bot.store import journal
from bot.store.models import EntryStatus, Revision
from rules.errors import ActionError
from rules.spy import drama, overrule, penalties, rolls
from rules.spy.attempts import parse_difficulty
from rules.spy.penalties import Penalty
from rules.spy.roll_state import DramaStatus, Roll
from rules.spy.sheet import Agent
from rules.state import StateReader


def reroll_die(context: ActionContext, roll_id: str, version: str, face: int) -> Roll:
    return rolls.reroll_die(context.transaction, _get_own_roll(context, roll_id, version), face)


def keep_dice(context: ActionContext, roll_id: str, version: str) -> Roll:
    return rolls.keep_dice(context.transaction, _get_own_roll(context, roll_id, version))


def get_roll_untracked(context: ActionContext, roll_id: str) -> Roll:
    """Return the roll without adding it to undo's read set, so that it stays undoable."""
    return _get_roll(context, context.state, roll_id)


def get_roll_for_proposal(context: ActionContext, roll_id: str) -> Roll:
    roll = _get_own_roll(context, roll_id)
    drama.require_open_drama(roll)
    return roll


def propose_effect(context: ActionContext, roll_id: str, effect: str) -> Roll:
    """Propose `effect`, and approve it at once if the caller referees the roll."""
    roll = drama.propose_effect(context.transaction, _get_own_roll(context, roll_id), effect)
    if permissions.can_referee(context, roll.attempt):
        return drama.approve_effect(context.transaction, roll)
    drama.require_proposal_quota(context.state, roll)
    return roll


def approve_effect(context: ActionContext, roll_id: str, version: str) -> Roll:
    roll = _get_refereed_roll(context, roll_id, "approve an effect", version)
    return drama.approve_effect(context.transaction, roll)


def reject_effect(context: ActionContext, roll_id: str, version: str) -> Roll:
    roll = _get_refereed_roll(context, roll_id, "turn down an effect", version)
    return drama.reject_effect(context.transaction, roll)


def decline_drama(context: ActionContext, roll_id: str, version: str) -> Roll:
    roll = _get_refereed_roll(context, roll_id, "decline the drama", version)
    return drama.decline_drama(context.transaction, roll)


def get_roll_to_overrule(context: ActionContext, roll_id: str) -> Roll:
    return _get_refereed_roll(context, roll_id, "veto a trait or change the difficulty")


async def overrule_roll(
    context: ActionContext, roll_id: str, vetoed_values: Collection[str], difficulty: str
) -> Roll:
    roll = get_roll_to_overrule(context, roll_id)
    indexes = [index for index in roll.traits if str(index) in vetoed_values]
    roll = overrule.overrule_roll(context.transaction, roll, indexes, parse_difficulty(difficulty))
    await _mark_overruled(context, overrule.list_voided_entries(context.transaction))
    return roll


async def _mark_overruled(context: ActionContext, entry_numbers: Iterable[int]) -> None:
    """Mark the active entries among `entry_numbers` as overruled when this action commits."""
    entries = [
        await journal.find_entry(context.store, context.campaign.id, n) for n in entry_numbers
    ]
    active_numbers = tuple(
        entry.number for entry in entries if entry and entry.status is EntryStatus.ACTIVE
    )
    new_statuses = dict.fromkeys(active_numbers, EntryStatus.OVERRULED)
    context.revision = Revision(EntryStatus.ACTIVE, new_statuses, overrules=active_numbers)


def remove_penalty(context: ActionContext, penalty_id: str) -> None:
    """Remove an unspent penalty. The caller must referee its source or its target."""
    action_description = "lift a Competitive penalty"
    context.require_referee(action_description)
    penalty = get_active_penalty(context, penalty_id)
    source = context.state.find(Agent, penalty.source_id)
    if not (source and context.can_referee(source)):
        target = context.state.find_by_name(Agent, penalty.target)
        context.require_referee(action_description, target)
    penalties.remove_penalty(context.transaction, penalty)


def get_active_penalty(context: ActionContext, penalty_id: str) -> Penalty:
    penalty = context.transaction.find(Penalty, penalty_id)
    if penalty and penalties.is_active(context.state, penalty):
        return penalty
    raise ActionError("That penalty is spent or lifted already.")


def list_pending_rolls(context: ReadContext) -> list[Roll]:
    """Return the rolls with an open choice. Unproposed drama counts only on a player's latest."""
    tagged_rolls = rolls.list_newest_first(context.state, "waiting")
    open_rolls = [roll for roll in tagged_rolls if not _is_orphan(context, roll)]
    player_tags = {f"player:{roll.attempt.player}" for roll in open_rolls}
    latest_ids = {rolls.list_newest_first(context.state, tag)[0].id for tag in player_tags}
    return [
        roll
        for roll in open_rolls
        if roll.rerollable_faces or roll.drama is DramaStatus.PROPOSED or roll.id in latest_ids
    ]


def _is_orphan(context: ReadContext, roll: Roll) -> bool:
    """Return whether the agent that made `roll` has been removed from the campaign."""
    agent_id = roll.attempt.agent_id
    return agent_id is not None and context.state.find(Agent, agent_id) is None


def _get_roll(context: ReadContext, state: StateReader, roll_id: str) -> Roll:
    if (roll := state.find(Roll, roll_id)) is None:
        raise ActionError(
            f"That roll is off the table: undone, or older than its player's last "
            f"{rolls.RETAINED_ROLL_COUNT}. See /journal."
        )
    if _is_orphan(context, roll):
        raise ActionError(
            "That roll's agent has been removed, so the roll is closed. See /journal."
        )
    permissions.require_player(context, roll.attempt)
    return roll


def _get_own_roll(context: ActionContext, roll_id: str, version: str | None = None) -> Roll:
    roll = _get_roll(context, context.transaction, roll_id)
    if version not in (None, roll.version):
        raise ActionError("That choice is settled, or the roll has changed since. See /pending.")
    return roll


def _get_refereed_roll(
    context: ActionContext, roll_id: str, action_description: str, version: str | None = None
) -> Roll:
    context.require_referee(action_description)
    return _get_own_roll(context, roll_id, version)
