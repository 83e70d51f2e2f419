"""Preview the automatic GM's next step for a human GM, and apply the same step on request."""

from random import Random

from bot.services.context import ActionContext, ReadContext
from rules.dice import Dice
from rules.errors import ActionError
from rules.house_rules import is_auto_gm_enabled
from rules.state import StateReader, StateTransaction
from rules.street.auto_gm import suggestions
from rules.street.auto_gm.suggestions import GmStepResult
from rules.street.heroes import Hero
from rules.types import FrozenStruct

SEED_BITS = 48


class Suggestion(FrozenStruct):
    hero_id: str
    seed: int
    result: GmStepResult
    context: ReadContext
    """The state and the events after the dry run, which are never committed."""


def preview_step(context: ActionContext, hero_id: str | None) -> Suggestion:
    """Run the next step, preferably for `hero_id`, in a transaction that is discarded."""
    _require_access(context)
    state, channel_id = context.state, context.caller.channel_id
    hero = suggestions.select_hero(state, channel_id, hero_id)
    seed = context.transaction.dice.random.getrandbits(SEED_BITS)
    dry_run = StateTransaction(state.index, Dice(Random(seed)), context.entry_number)
    dry_run.has_gm = True
    result = suggestions.take_step(dry_run, hero, channel_id)
    reader = StateReader(state.index, dry_run.changes)
    dry_run_context = ReadContext(
        context.caller, context.campaign, reader, context.entry_number, events=dry_run.events
    )
    return Suggestion(hero.id, seed, result, dry_run_context)


def apply_step(context: ActionContext, hero_id: str, seed: int, entry_number: int) -> GmStepResult:
    """Repeat the dry run that used `seed`. Raise unless `entry_number` is still the next entry."""
    _require_access(context)
    if entry_number != context.entry_number:
        raise ActionError("Play has moved on since that suggestion. Press Suggest again.")
    state = context.transaction
    state.dice = Dice(Random(seed))
    return suggestions.take_step(state, state.get(Hero, hero_id), context.caller.channel_id)


def _require_access(context: ActionContext) -> None:
    context.require_gm("ask for a suggestion")
    if not is_auto_gm_enabled(context.state):
        raise ActionError("The automatic GM is off. Turn it on with /campaign settings.")
    if not context.campaign.has_gm:
        raise ActionError("This campaign has no GM now, so the automatic GM acts on its own.")
