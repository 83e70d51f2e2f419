"""Authorize and apply GM overrides of a hero's gimmicks."""

from bot.services.context import ActionContext
from bot.services.street.gm_heroes import get_authorized_hero, override_hero
from rules.errors import ActionError
from rules.house_rules import LabelStyle
from rules.names import clean_name, fold_name, resolve_name, split_list
from rules.street import gm_gimmicks, hero_effects
from rules.street.areas import Area, RatedArea
from rules.street.gimmicks import Gimmick, OneUseGimmick, normalize_scope
from rules.street.gm_gimmicks import GimmickUpdate


def set_gimmick(
    context: ActionContext,
    hero_name: str | None,
    name: str,
    areas: str | None,
    update: GimmickUpdate,
) -> None:
    """Update the gimmick `name`, or add it if it is unknown and `areas` is given."""
    state = context.transaction
    with override_hero(context, hero_name) as hero:
        by_name = {gimmick.name: gimmick for gimmick in hero.gimmicks}
        scope = None if areas is None else _parse_scope(areas)
        if scope and fold_name(name) not in map(fold_name, by_name):
            gimmick = Gimmick(id=state.dice.generate_id(), name=clean_name(name), scope=scope)
        else:
            gimmick = resolve_name(name, by_name, "gimmick")
        gm_gimmicks.update_gimmick(state, hero, gimmick, scope, update)


def add_one_use_gimmick(
    context: ActionContext, hero_name: str | None, name: str, areas: str | None, rating: int | None
) -> None:
    hero = get_authorized_hero(context, hero_name)
    if areas is None:
        raise ActionError("Say what the one-use gimmick helps with, in the areas option.")
    gimmick = OneUseGimmick(
        id=context.transaction.dice.generate_id(),
        name=clean_name(name),
        rating=rating or 1,
        scope=_parse_scope(areas),
        is_shareable=True,
    )
    hero_effects.add_one_use_gimmick(context.transaction, hero, gimmick)


def remove_gimmick(
    context: ActionContext, hero_name: str | None, name: str, *, is_one_use: bool
) -> None:
    hero = get_authorized_hero(context, hero_name)
    candidates = hero.one_use_gimmicks if is_one_use else hero.gimmicks
    gimmick = resolve_name(name, {item.name: item for item in candidates}, "gimmick")
    gm_gimmicks.remove_gimmick(context.transaction, hero, gimmick)


def _parse_scope(text: str) -> tuple[RatedArea, ...]:
    by_name = {area.value: area for area in RatedArea}
    by_name |= {area.value: area.rated_area for area in Area}
    by_name |= {area.get_label(style): area.rated_area for area in Area for style in LabelStyle}
    scope = normalize_scope(resolve_name(name, by_name, "area") for name in split_list(text))
    if not scope:
        raise ActionError("Name at least one area, such as violence, beating.")
    return scope
