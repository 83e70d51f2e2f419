"""Summaries of the pending choices, for /pending."""

from functools import partial

from bot.services.context import ReadContext
from bot.views.components import get_gm_mention, get_player_mention
from bot.views.gutter import creation, faith, magic, rolls, wounds
from bot.views.gutter.components import get_referee_mention
from bot.views.message import Mention
from bot.views.pending import PendingChoiceSummary
from rules.gutter.choices import GutterChoice
from rules.gutter.creation import BuildApprovalRequest
from rules.gutter.faith import Prayer
from rules.gutter.fighters import Punk, find_fighter_by_id
from rules.gutter.magic import SpellConfirmation
from rules.gutter.rolls import BonusRequest, PendingHit
from rules.gutter.wounds import CHOICE_TYPES


def list_pending(context: ReadContext) -> list[PendingChoiceSummary]:
    death_prompts = [
        PendingChoiceSummary(
            punk.id,
            f"{punk.name} is at death's door",
            get_referee_mention(context, punk),
            partial(wounds.render_death_prompt, context, punk),
        )
        for punk in context.state.list_by_tag(Punk, "dying")
    ]
    summaries = (
        _summarize_choice(context, choice)
        for choice_type in CHOICE_TYPES
        for choice in context.state.list_all(choice_type)
    )
    return [*death_prompts, *filter(None, summaries)]


def _summarize_choice(context: ReadContext, choice: GutterChoice) -> PendingChoiceSummary | None:
    """Return the summary of `choice`, or None if its subject no longer exists."""
    mention: Mention | None
    match choice, find_fighter_by_id(context.state, choice.subject_id):
        case BuildApprovalRequest() as request, _:
            label = f"{request.plan.name}'s build"
            mention = get_gm_mention(context) or Mention(request.author)
            render_card = partial(creation.render_approval_request, context, request)
        case PendingHit() as hit, target if target:
            label = f"A blow to place: {hit.roll.attempt.description}"
            mention = rolls.get_hit_referee_mention(context, hit)
            render_card = partial(rolls.render_pending_hit, context, hit)
        case BonusRequest() as request, Punk() as punk:
            label = f"Extras to allow: {request.attempt.description}"
            mention = get_referee_mention(context, punk)
            render_card = partial(rolls.render_bonus_request, context, request)
        case SpellConfirmation() as confirmation, Punk() as punk:
            label, mention = f"{punk.name}'s knockout spell", get_player_mention(punk)
            render_card = partial(magic.render_spell_confirmation, context, confirmation)
        case Prayer() as prayer, Punk() as punk:
            label, mention = f"{punk.name}'s prayer", get_referee_mention(context, punk)
            render_card = partial(faith.render_prayer, context, prayer)
        case _:
            return None
    return PendingChoiceSummary(choice.id, label, mention, render_card)
