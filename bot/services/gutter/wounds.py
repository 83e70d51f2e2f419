"""Applying and healing hits, resolving deaths, and overriding fields."""

from bot.services.context import ActionContext
from bot.services.gutter.fighters import (
    get_fighter_by_id,
    omit_unset_options,
    require_fighter_referee,
)
from rules.gutter import overrides, wounds
from rules.gutter.build import Location
from rules.gutter.fighters import Fighter, Punk


def get_refereed_fighter(context: ActionContext, fighter_id: str) -> Fighter:
    fighter = get_fighter_by_id(context, fighter_id)
    require_fighter_referee(context, "deal or remove hits", fighter)
    return fighter


def apply_hit(context: ActionContext, fighter: Fighter, location: Location) -> Fighter:
    require_fighter_referee(context, "deal a hit", fighter)
    return wounds.apply_hit(context.transaction, fighter, location)


def heal_hit(context: ActionContext, fighter: Fighter, location: Location | None = None) -> Fighter:
    require_fighter_referee(context, "remove a hit", fighter)
    return wounds.heal_hit(context.transaction, fighter, location)


def resolve_death(context: ActionContext, punk_id: str, *, is_fatal: bool) -> Fighter:
    punk = context.transaction.get(Punk, punk_id)
    context.require_referee("say who lives and who dies", punk)
    return wounds.resolve_death(context.transaction, punk, is_fatal=is_fatal)


def set_numbers(context: ActionContext, fighter: Fighter, **values: int | None) -> Fighter:
    require_fighter_referee(context, "set a number by hand", fighter)
    return overrides.set_numbers(context.transaction, fighter, omit_unset_options(values))
