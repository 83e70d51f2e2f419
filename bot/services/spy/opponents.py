"""Identify the opponent of a Competitive roll, and complete the roll's draft."""

from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext, ReadContext
from bot.services.spy import rolls
from bot.services.spy.rolls import AttemptResult, RollOptions
from rules.errors import ActionError
from rules.names import clean_name
from rules.spy import opponents, penalties
from rules.spy.opponents import RollDraft
from rules.spy.sheet import Agent
from rules.types import replace


def get_draft(context: ActionContext, nonce: str) -> RollDraft:
    draft = context.find_draft(RollDraft)
    if draft is None or draft.nonce != nonce:
        raise ActionError("That question has been answered or replaced. Roll again with /spy roll.")
    return draft


def complete_draft(context: ActionContext, nonce: str, opponent: str | None) -> AttemptResult:
    """Roll the caller's draft against `opponent` or, if that is None, without Competitive."""
    draft = get_draft(context, nonce)
    opponents.delete_draft(context.transaction, draft)
    declared = draft.attempt
    options = RollOptions(declared.difficulty, opponent=opponent)
    if declared.agent_id is None:
        rolls.require_sheetless_permission(context, declared.name)
        attempt = rolls.build_attempt(context, declared.name, declared.traits, options)
    else:
        agent = get_playable_character_by_id(context, Agent, declared.agent_id)
        current_traits = [agent.get_trait(trait.key) for trait in declared.traits]
        attempt = rolls.build_attempt(context, agent, current_traits, options)
    return rolls.roll_attempt(context, attempt, draft.typed_faces)


def select_opponent(context: ActionContext, nonce: str, agent_id: str) -> AttemptResult:
    return complete_draft(context, nonce, context.state.get(Agent, agent_id).name)


def confirm_typed_opponent(context: ActionContext, nonce: str) -> AttemptResult:
    return complete_draft(context, nonce, get_draft(context, nonce).attempt.opponent)


def replace_opponent(context: ActionContext, nonce: str, opponent: str) -> AttemptResult:
    """Complete the caller's draft against `opponent`, or prompt again if that is a near miss."""
    draft = get_draft(context, nonce)
    attempt = replace(draft.attempt, opponent=clean_name(opponent))
    if opponents.is_opponent_ambiguous(context.state, attempt):
        return opponents.save_draft(context.transaction, draft.author, attempt, draft.typed_faces)
    return complete_draft(context, nonce, opponent)


def resolve_opponent_name(context: ReadContext, agent_id: str | None, name: str) -> str | None:
    """Return the opponent from the roll modal, which accepts an `agent_id` or a `name`."""
    if agent_id and name:
        raise ActionError("Competitive takes one opponent. Pick an agent or type a name, not both.")
    return context.state.get(Agent, agent_id).name if agent_id else name or None


def list_npc_names(context: ReadContext) -> list[str]:
    """Return the targets of active penalties that have no sheet."""
    targets = (penalty.target for penalty in penalties.list_active(context.state))
    return [name for name in targets if not context.state.find_by_name(Agent, name)]
