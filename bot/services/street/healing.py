"""Authorize and make healing rolls, doctor searches and emergency room visits."""

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import heroes, rolls, scenes
from bot.services.street.roll_options import RollOptions, parse_roll_options
from rules.errors import ActionError
from rules.street import healing
from rules.street.areas import Area
from rules.street.event_types import StreetEventType
from rules.street.healing import COLUMN_BY_METHOD, SEARCH_AREA_BY_METHOD, HealingMethod
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.street.roll_drafts import PendingRollPrompt
from rules.types import FrozenStruct, replace


class HealingOptions(FrozenStruct):
    dice: str | None = None
    gimmicks: str | None = None
    seeker_name: str | None = None
    """The hero who searches for a doctor."""
    is_laying_low: bool = False


def get_patient(
    context: ActionContext, name: str | None, method: HealingMethod | None, options: HealingOptions
) -> Hero:
    """Return the hero that /heal is for. Raise `ActionError` for `options` without a `method`."""
    patient = characters.get_character(context.transaction, context.caller.user_id, Hero, name)
    if method is None and options != HealingOptions():
        raise ActionError("Say which remedy that is for, with the remedy option.")
    return patient


def roll_healing(
    context: ActionContext, patient_id: str, method: HealingMethod, options: HealingOptions
) -> Roll | PendingRollPrompt:
    """Roll for `method`. The patient makes a healing roll, but any hero can search for a doctor."""
    state = context.transaction
    patient = state.get(Hero, patient_id)
    if options.is_laying_low and method not in (HealingMethod.KNIVES, HealingMethod.GUNS):
        raise ActionError("Only a week of treatment can double as laying low. See /laylow.")
    roll_options = RollOptions(dice=options.dice, gimmicks=options.gimmicks)
    if area := SEARCH_AREA_BY_METHOD.get(method):
        own_hero = heroes.find_active_hero(context)
        seeker = own_hero if own_hero and patient.owner != context.caller.user_id else patient
        hero = heroes.get_playable_hero(context, options.seeker_name or seeker.name)
        parameters = parse_roll_options(state, hero, area, roll_options)
        parameters = replace(parameters, patient_id=patient.id)
    else:
        hero = heroes.get_playable_hero_by_id(context, patient.id)
        if options.gimmicks is not None:
            context.require_referee("let a gimmick help with healing", hero)
        parameters = replace(
            parse_roll_options(state, hero, Area.BEATING, roll_options),
            healing_column=COLUMN_BY_METHOD[method],
            is_laying_low=options.is_laying_low,
        )
    return rolls.make_roll(context, scenes.leave_current_scene(context, hero), parameters)


def admit_to_emergency_room(context: ActionContext, hero_id: str) -> Hero:
    hero = scenes.leave_current_scene(context, heroes.get_playable_hero_by_id(context, hero_id))
    hero = healing.admit_to_emergency_room(context.transaction, hero)
    context.transaction.set_headline(StreetEventType.HOSPITAL)
    return hero
