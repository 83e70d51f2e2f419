"""Select the view for the result of a declared roll."""

from bot.services.context import ReadContext
from bot.services.spy.rolls import AgentPrompt, AttemptResult, TraitPrompt
from bot.views.markdown import escape_markdown
from bot.views.message import Card
from bot.views.modal import Modal
from bot.views.spy.agents import render_newcomer
from bot.views.spy.bluffs import render_bluff
from bot.views.spy.modals import build_roll_modal
from bot.views.spy.opponents import render_opponent_prompt
from bot.views.spy.rolls import render_roll
from rules.spy.bluffs import Bluff
from rules.spy.event_types import SpyEventType
from rules.spy.opponents import RollDraft
from rules.types import replace

_SIDE_EFFECT_TYPES = (SpyEventType.CANCELED, SpyEventType.EXPIRED, SpyEventType.REVOKED)


def render_attempt(context: ReadContext, result: AttemptResult) -> Card:
    """Render `result`. A roll's card also lists changes to other rolls, penalties and effects."""
    if isinstance(result, RollDraft):
        return render_opponent_prompt(context, result)
    if isinstance(result, Bluff):
        return render_bluff(context, result)
    card = render_roll(context, result)
    side_effects = (event for event in context.events if event.event_type in _SIDE_EFFECT_TYPES)
    return replace(card, lines=[*card.lines, *(escape_markdown(e.text) for e in side_effects)])


def render_attempt_or_prompt(
    context: ReadContext,
    result: AttemptResult | TraitPrompt | AgentPrompt,
    *,
    has_dice_option: bool = False,
) -> Card | Modal:
    match result:
        case AgentPrompt():
            return render_newcomer(context, result.difficulty)
        case TraitPrompt():
            return build_roll_modal(context, result.agent, result.difficulty, result.previous_roll)
        case Bluff() if has_dice_option:
            # A public response would show the command's options, which include the hidden die.
            return replace(render_bluff(context, result), ephemeral=True, mention=None)
        case _:
            return render_attempt(context, result)
