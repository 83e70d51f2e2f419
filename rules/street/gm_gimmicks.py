"""GM overrides of a hero's gimmicks."""

from typing import Literal

from rules.state import StateTransaction
from rules.street import hero_effects
from rules.street.areas import RatedArea
from rules.street.gimmicks import Drawback, Gimmick, OneUseGimmick
from rules.street.heroes import Hero
from rules.types import FrozenStruct, replace

DrawbackChoice = Literal["none", "easily lost", "awkward", "immobile", "large"]


class GimmickUpdate(FrozenStruct):
    """Changes to a gimmick. A field that is None keeps its current value."""

    rating: int | None = None
    drawback: DrawbackChoice | None = None
    hampered_area: RatedArea | None = None
    is_weapon: bool | None = None
    is_lost: bool | None = None


def update_gimmick(
    state: StateTransaction,
    hero: Hero,
    gimmick: Gimmick,
    scope: tuple[RatedArea, ...] | None,
    update: GimmickUpdate,
) -> None:
    """Apply `scope` and `update` to `gimmick`, and add it if `hero` does not have it."""
    drawback = Drawback.AWKWARD if update.hampered_area else gimmick.drawback
    if update.drawback is not None:
        drawback = None if update.drawback == "none" else Drawback(update.drawback)
    hampered_area = update.hampered_area or gimmick.hampered_area
    updated = replace(
        gimmick,
        rating=update.rating or gimmick.rating,
        scope=scope or gimmick.scope,
        drawback=drawback,
        hampered_area=hampered_area if drawback is Drawback.AWKWARD else None,
        is_weapon=gimmick.is_weapon if update.is_weapon is None else update.is_weapon,
        is_lost=gimmick.is_lost if update.is_lost is None else update.is_lost,
    )
    if updated not in hero.gimmicks:
        hero_effects.set_gimmick(state, hero, updated)


def remove_gimmick(state: StateTransaction, hero: Hero, gimmick: Gimmick | OneUseGimmick) -> None:
    state.record_event(f"{hero.name} no longer has {gimmick.name}.", hero)
    state.put(hero.without_gimmick(gimmick))
