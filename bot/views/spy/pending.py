"""The game's open choices, for /pending."""

from functools import partial

from bot.services.context import ReadContext
from bot.services.spy import choices
from bot.views.pending import PendingChoiceSummary
from bot.views.spy.bluffs import get_pending_step, render_bluff
from bot.views.spy.rolls import find_pending_step, render_penalty, render_roll
from rules.spy.bluffs import Bluff
from rules.spy.penalties import PENALTY_AMOUNT, list_active


def list_pending(context: ReadContext) -> list[PendingChoiceSummary]:
    summaries = []
    for bluff in context.state.list_all(Bluff):
        bluff_step = get_pending_step(context, bluff)
        label = f"{bluff.attempt.name}: {bluff_step.prompt}"
        render = partial(render_bluff, context, bluff, is_undoable=False)
        summaries.append(PendingChoiceSummary(bluff.id, label, bluff_step.mention, render))
    for roll in choices.list_pending_rolls(context):
        if step := find_pending_step(context, roll):
            label = f"#{roll.entry_number} {roll.attempt.name}: {step.prompt}"
            render = partial(render_roll, context, roll, is_undoable=False)
            summaries.append(PendingChoiceSummary(roll.id, label, step.mention, render))
    for penalty in list_active(context.state):
        key = f"on{penalty.id}"  # prefixed, because the roll that caused it has the same id
        label = f"{penalty.target}: +{PENALTY_AMOUNT} on the next roll"
        summaries.append(PendingChoiceSummary(key, label, None, partial(render_penalty, penalty)))
    return summaries
