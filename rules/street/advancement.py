"""Advancement: spending XP on gimmicks and area levels."""

from enum import StrEnum

from rules.errors import ActionError
from rules.house_rules import GimmickCap, HouseRules
from rules.state import StateReader, StateTransaction
from rules.street import hero_effects
from rules.street.areas import Level, RatedArea
from rules.street.event_types import StreetEventType
from rules.street.gimmicks import GIMMICK_LIMIT, RATING_LIMIT, Gimmick, normalize_scope
from rules.street.heroes import Hero
from rules.types import replace


class Purchase(StrEnum):
    RATING = "gimmick rating"
    SCOPE = "gimmick scope"
    GIMMICK = "new gimmick"
    LEVEL = "area level"


COSTS = {Purchase.RATING: 3, Purchase.SCOPE: 3, Purchase.GIMMICK: 6, Purchase.LEVEL: 10}


def get_rating_cap(state: StateReader) -> int:
    return 3 if state.get_singleton(HouseRules).gimmick_cap is GimmickCap.THREE else RATING_LIMIT


def list_addable_areas(gimmick: Gimmick) -> list[RatedArea]:
    return [
        area
        for area in RatedArea
        if area not in gimmick.scope and area is not gimmick.hampered_area
    ]


def is_available(state: StateReader, hero: Hero, purchase: Purchase) -> bool:
    """Return whether `hero` has anything that `purchase` can add or increase, ignoring XP."""
    match purchase:
        case Purchase.RATING:
            return any(gimmick.rating < get_rating_cap(state) for gimmick in hero.gimmicks)
        case Purchase.SCOPE:
            return any(list_addable_areas(gimmick) for gimmick in hero.gimmicks)
        case Purchase.GIMMICK:
            return len(hero.gimmicks) < GIMMICK_LIMIT
        case Purchase.LEVEL:
            return len(hero.ratings.list_areas_at(Level.GREAT)) < len(RatedArea)


def require_affordable(hero: Hero, purchase: Purchase) -> None:
    if hero.xp < COSTS[purchase]:
        raise ActionError(
            f"That costs {COSTS[purchase]} XP ({purchase}), and {hero.name} has {hero.xp}. "
            "Defeating bad guys earns more."
        )


def raise_rating(state: StateTransaction, hero: Hero, gimmick: Gimmick) -> Hero:
    if gimmick.rating >= (cap := get_rating_cap(state)):
        raise ActionError(
            f"Gimmicks stop at +{cap} in this campaign. Widen {gimmick.name} instead."
        )
    hero = _spend_xp(state, hero, Purchase.RATING)
    return hero_effects.set_gimmick(state, hero, replace(gimmick, rating=gimmick.rating + 1))


def widen_gimmick(state: StateTransaction, hero: Hero, gimmick: Gimmick, area: RatedArea) -> Hero:
    if area in gimmick.scope:
        raise ActionError(f"{gimmick.name} covers {area} already. Pick another area.")
    widened = replace(gimmick, scope=normalize_scope((*gimmick.scope, area)))
    return hero_effects.set_gimmick(state, _spend_xp(state, hero, Purchase.SCOPE), widened)


def buy_gimmick(state: StateTransaction, hero: Hero, gimmick: Gimmick) -> Hero:
    """Add `gimmick` under a new id. Unlike a starting gimmick, it has no free bump."""
    if gimmick.bump_cost > 0:
        raise ActionError(
            "A new gimmick is +1 in one area. With a drawback it is +2, or covers two areas."
        )
    gimmick = replace(gimmick, id=state.dice.generate_id())
    return hero_effects.set_gimmick(state, _spend_xp(state, hero, Purchase.GIMMICK), gimmick)


def raise_level(state: StateTransaction, hero: Hero, area: RatedArea) -> Hero:
    if hero.ratings[area] is Level.GREAT:
        raise ActionError(f"{hero.name} is GREAT at {area.get_label()}, and that is the top.")
    hero = _spend_xp(state, hero, Purchase.LEVEL)
    return hero_effects.set_level(state, hero, area, Level(hero.ratings[area] + 1))


def _spend_xp(state: StateTransaction, hero: Hero, purchase: Purchase) -> Hero:
    require_affordable(hero, purchase)
    state.record_event(
        f"{purchase}.", hero, heading=f"{hero.name} trains", event_type=StreetEventType.TRAINING
    )
    return hero_effects.add_xp(state, replace(hero, is_build_locked=True), -COSTS[purchase])
