"""Authorize and apply GM overrides of the ladder and the calendar."""

from bot.services.context import ActionContext
from bot.services.street import bad_guys, targets
from bot.services.street.gm_heroes import require_change
from rules.names import clean_name
from rules.street import calendar, gm_ladder, ladder
from rules.street.bad_guys import BadGuy


def set_unlocked(context: ActionContext, rung_name: str, *, is_unlocked: bool) -> None:
    context.require_referee("open a lead")
    rung = targets.get_rung(context.transaction, rung_name)
    if is_unlocked:
        ladder.unlock_rung(context.transaction, rung)
    else:
        gm_ladder.lock_rung(context.transaction, rung)
    require_change(context)


def rename_rung(context: ActionContext, rung_name: str, label: str | None) -> None:
    context.require_referee("rename an entry of the list")
    rung = targets.get_rung(context.transaction, rung_name)
    gm_ladder.rename_rung(context.transaction, rung, None if label is None else clean_name(label))
    require_change(context)


def set_slot(context: ActionContext, foe_name: str, *, holds_slot: bool) -> None:
    foe = context.transaction.get_by_name(BadGuy, foe_name)
    bad_guys.require_control(context, foe, "empty or fill a slot")
    gm_ladder.set_slot(context.transaction, foe, holds_slot=holds_slot)
    require_change(context)


def set_day(context: ActionContext, day: int) -> None:
    context.require_referee("set the calendar")
    calendar.set_day(context.transaction, day)
    require_change(context)
