"""Authorize and apply GM overrides of a hero's state."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import targets
from rules.errors import ActionError
from rules.names import clean_name
from rules.street import gm_heroes, heat, hero_effects, pending_choices
from rules.street.areas import Area, Level, RatedArea
from rules.street.gm_heroes import DyingHeroOutcome, StatusUpdate
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.roll_documents import RollRequest


def get_authorized_hero(context: ActionContext, hero_name: str | None) -> Hero:
    return characters.get_refereed_character(context, Hero, hero_name, "overrule the books")


def require_change(context: ActionContext) -> None:
    if not context.events:
        raise ActionError("That is how things stand already, so nothing changed.")


@contextmanager
def override_hero(context: ActionContext, hero_name: str | None) -> Iterator[Hero]:
    """Yield a hero that the caller may referee. Raise `ActionError` if nothing changes."""
    yield get_authorized_hero(context, hero_name)
    require_change(context)


def set_heat(context: ActionContext, hero_name: str | None, value: int) -> None:
    with override_hero(context, hero_name) as hero:
        heat.set_heat(context.transaction, hero, value)


def set_xp(context: ActionContext, hero_name: str | None, xp: int) -> None:
    with override_hero(context, hero_name) as hero:
        if xp != hero.xp:
            hero_effects.add_xp(context.transaction, hero, xp - hero.xp)


def set_injuries(
    context: ActionContext, hero_name: str | None, column: InjuryColumn, box_count: int
) -> None:
    with override_hero(context, hero_name) as hero:
        if box_count > column.size:
            raise ActionError(f"{column} has {column.size} boxes. Give 0 to {column.size}.")
        injuries = hero.injuries.with_count(column, box_count)
        hero_effects.set_injuries(context.transaction, hero, injuries)


def set_level(context: ActionContext, hero_name: str | None, area: RatedArea, level: Level) -> None:
    with override_hero(context, hero_name) as hero:
        hero_effects.set_level(context.transaction, hero, area, level)


def set_obsession(context: ActionContext, hero_name: str | None, name: str, rating: int) -> None:
    with override_hero(context, hero_name) as hero:
        existing = hero_effects.find_obsession(hero, name)
        if rating != (existing.rating if existing else 0):
            hero_effects.set_obsession(context.transaction, hero, clean_name(name), rating)


def set_upper_hand(
    context: ActionContext, hero_name: str | None, locked_area: Area | None, *, has_upper_hand: bool
) -> None:
    with override_hero(context, hero_name) as hero:
        if not has_upper_hand:
            channel_id = context.caller.channel_id
            gm_heroes.remove_upper_hand(context.transaction, hero, locked_area, channel_id)
        elif locked_area:
            raise ActionError("A lock goes with losing the upper hand. Leave out one or the other.")
        else:
            hero_effects.regain_upper_hand(context.transaction, hero)


def set_status(context: ActionContext, hero_name: str | None, update: StatusUpdate) -> None:
    with override_hero(context, hero_name) as hero:
        gm_heroes.set_status(context.transaction, hero, update)


def decide_fate(context: ActionContext, hero_name: str | None, outcome: DyingHeroOutcome) -> None:
    gm_heroes.decide_fate(context.transaction, get_authorized_hero(context, hero_name), outcome)


def allow_locked_area(context: ActionContext, hero_id: str, area: Area) -> Hero:
    hero = _get_authorized_hero_by_id(context, hero_id, "allow a locked roll")
    return gm_heroes.allow_locked_area(context.transaction, hero, area)


def request_roll(
    context: ActionContext, hero_name: str | None, area: Area, target_name: str | None
) -> RollRequest:
    state, hero = context.transaction, get_authorized_hero(context, hero_name)
    target = None if target_name is None else targets.parse_target(state, hero, target_name)
    return gm_heroes.request_roll(state, hero, area, target)


def withdraw_roll_request(context: ActionContext, hero_id: str) -> None:
    _get_authorized_hero_by_id(context, hero_id, "withdraw a call")
    if (request := context.transaction.find(RollRequest, hero_id)) is None:
        raise ActionError("That call has been answered or withdrawn already.")
    pending_choices.withdraw_request(context.transaction, request)


def add_modifier(
    context: ActionContext,
    hero_name: str | None,
    amount: int,
    note: str | None,
    target_name: str | None,
    area: Area | None,
) -> None:
    state, hero = context.transaction, get_authorized_hero(context, hero_name)
    if not amount:
        raise ActionError(
            "A modifier of 0 does nothing. Leave the amount out to list and delete them."
        )
    modifier = Modifier(
        amount=amount,
        source=ModifierSource.RULING,
        target=None if target_name is None else targets.parse_target(state, hero, target_name),
        area=area,
        note=None if note is None else clean_name(note),
    )
    hero_effects.add_modifier(state, hero, modifier)


def delete_modifier(context: ActionContext, hero_id: str, checksum: str) -> None:
    hero = _get_authorized_hero_by_id(context, hero_id, "delete a modifier")
    modifier = next((item for item in hero.modifiers if item.checksum == checksum), None)
    if modifier is None:
        raise ActionError("That modifier has been spent or changed since. Run /gm modifier again.")
    gm_heroes.delete_modifier(context.transaction, hero, modifier)


def _get_authorized_hero_by_id(
    context: ActionContext, hero_id: str, action_description: str
) -> Hero:
    hero = context.transaction.get(Hero, hero_id)
    context.require_referee(action_description, hero)
    return hero
