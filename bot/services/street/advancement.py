"""Authorize and make XP purchases.

`expected_xp` is the XP that the card showed. Comparing it makes a double click buy only once.
"""

from bot.services.context import ActionContext
from bot.services.street import heroes
from rules.errors import ActionError
from rules.names import resolve_name
from rules.street import advancement
from rules.street.advancement import Purchase
from rules.street.areas import RatedArea
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero


def get_buyer(context: ActionContext, hero_id: str, expected_xp: int, purchase: Purchase) -> Hero:
    """Return a playable hero who has `expected_xp` and can afford `purchase`."""
    hero = heroes.get_playable_hero_by_id(context, hero_id)
    if hero.xp != expected_xp:
        raise ActionError(f"{hero.name}'s XP has changed since, to {hero.xp}. Run /xp spend again.")
    advancement.require_affordable(hero, purchase)
    return hero


def buy_advancement(
    context: ActionContext,
    hero: Hero,
    purchase: Purchase,
    gimmick_name: str | None,
    area: RatedArea | None,
) -> Hero:
    """Make the purchase that a command's options describe, other than `Purchase.GIMMICK`."""
    state = context.transaction
    advancement.require_affordable(hero, purchase)
    if area is None and purchase is not Purchase.RATING:
        raise ActionError("Say which area, with the area option.")
    if area and purchase is Purchase.LEVEL:
        return advancement.raise_level(state, hero, area)
    if gimmick_name is None:
        raise ActionError("Say which gimmick, with the gimmick option.")
    gimmick = resolve_name(gimmick_name, {item.name: item for item in hero.gimmicks}, "gimmick")
    if area and purchase is Purchase.SCOPE:
        return advancement.widen_gimmick(state, hero, gimmick, area)
    return advancement.raise_rating(state, hero, gimmick)


def raise_rating(context: ActionContext, hero_id: str, expected_xp: int, gimmick_id: str) -> Hero:
    hero = get_buyer(context, hero_id, expected_xp, Purchase.RATING)
    _, gimmick = heroes.get_hero_gimmick(context, hero_id, gimmick_id)
    return advancement.raise_rating(context.transaction, hero, gimmick)


def widen_gimmick(
    context: ActionContext, hero_id: str, expected_xp: int, gimmick_id: str, area: RatedArea
) -> Hero:
    hero = get_buyer(context, hero_id, expected_xp, Purchase.SCOPE)
    _, gimmick = heroes.get_hero_gimmick(context, hero_id, gimmick_id)
    return advancement.widen_gimmick(context.transaction, hero, gimmick, area)


def raise_level(context: ActionContext, hero_id: str, expected_xp: int, area: RatedArea) -> Hero:
    hero = get_buyer(context, hero_id, expected_xp, Purchase.LEVEL)
    return advancement.raise_level(context.transaction, hero, area)


def buy_gimmick(context: ActionContext, hero_id: str, expected_xp: int, gimmick: Gimmick) -> Hero:
    hero = get_buyer(context, hero_id, expected_xp, Purchase.GIMMICK)
    return advancement.buy_gimmick(context.transaction, hero, gimmick)
