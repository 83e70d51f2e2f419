"""Permission checks for a roll, with or without an agent."""

from bot.services.context import ReadContext
from rules.errors import ActionError
from rules.spy.attempts import Attempt
from rules.spy.sheet import Agent


def get_player_id(context: ReadContext, attempt: Attempt) -> int:
    """Return the agent's current owner or, if there is none, `attempt.player`."""
    agent = context.state.find(Agent, attempt.agent_id)
    return agent.owner if agent and agent.owner is not None else attempt.player


def can_referee(context: ReadContext, attempt: Attempt) -> bool:
    is_own_roll = get_player_id(context, attempt) == context.caller.user_id
    return context.is_gm or (context.can_referee() and is_own_roll)


def require_player(context: ReadContext, attempt: Attempt) -> None:
    if not context.is_gm and get_player_id(context, attempt) != context.caller.user_id:
        raise ActionError(
            f"That is {attempt.name}'s roll. Only their player or the GM can do that."
        )


def require_referee(context: ReadContext, attempt: Attempt, action_description: str) -> None:
    context.require_referee(action_description)
    require_player(context, attempt)
