"""Preview and confirm laying low."""

import dataclasses

from bot.services.context import ActionContext
from bot.services.street import heroes, scenes
from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import heat, laying_low
from rules.street.auto_gm import turns
from rules.street.bad_guys import BadGuy
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.types import FrozenStruct

NO_BAD_GUY = "nobody"
"""The `first_bad_guy_id` that reopens no slot."""


class LayLowPreview(FrozenStruct):
    hero: Hero
    week_count: int
    heat_before: int
    heat_after: int
    reopened_bad_guys: list[BadGuy]
    reopenable_bad_guys: list[BadGuy]
    first_bad_guy_id: str | None
    """The bad guy whose slot reopens first, or None for the default order."""


def preview_lay_low(
    context: ActionContext, hero: Hero, week_count: int, first_bad_guy_id: str | None = None
) -> LayLowPreview:
    """Compute the effects of laying low, in a transaction that is discarded."""
    dry_run = StateTransaction(context.transaction.index, context.transaction.dice)
    dry_run_context = dataclasses.replace(context, transaction=dry_run)
    updated_hero = _apply_lay_low(dry_run_context, hero, week_count, first_bad_guy_id)
    reopenable = laying_low.list_reopenable_bad_guys(context.state)
    return LayLowPreview(
        hero=hero,
        week_count=week_count,
        heat_before=heat.get_heat(context.state, hero),
        heat_after=heat.get_heat(dry_run, updated_hero),
        reopened_bad_guys=[foe for foe in reopenable if not dry_run.get(BadGuy, foe.id).holds_slot],
        reopenable_bad_guys=reopenable,
        first_bad_guy_id=first_bad_guy_id,
    )


def confirm_lay_low(
    context: ActionContext,
    hero_id: str,
    week_count: int,
    expected_end_day: int,
    first_bad_guy_id: str | None,
) -> Hero:
    """Apply a preview once: `expected_end_day` is the hero's `downtime_end_day` in that preview."""
    hero = heroes.get_playable_hero_by_id(context, hero_id)
    if hero.recovery.downtime_end_day != expected_end_day:
        raise ActionError(f"Time has passed for {hero.name} since. Run /laylow again.")
    hero = _apply_lay_low(context, hero, week_count, first_bad_guy_id)
    turns.respond_to_lay_low(context.transaction, hero)
    return hero


def _apply_lay_low(
    context: ActionContext, hero: Hero, week_count: int, first_bad_guy_id: str | None
) -> Hero:
    state, reopen_order = context.transaction, None
    if first_bad_guy_id is not None:
        context.require_referee("pick who comes back", hero)
        reopenable = laying_low.list_reopenable_bad_guys(state)
        reopenable.sort(key=lambda foe: foe.id != first_bad_guy_id)
        reopen_order = [] if first_bad_guy_id == NO_BAD_GUY else reopenable
    hero = scenes.leave_current_scene(context, hero)
    hero = laying_low.apply_lay_low(state, hero, week_count, reopen_order)
    state.set_headline(StreetEventType.LAY_LOW)
    return hero
