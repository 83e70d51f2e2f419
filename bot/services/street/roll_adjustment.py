"""Recalculate a roll with the same faces and the GM's corrections."""

from bot.services.context import ActionContext
from bot.services.street.roll_options import RollOptions, parse_roll_options
from bot.services.street.rolls import find_scene_channel
from bot.services.undo import overrule_entries
from rules.errors import ActionError
from rules.street.areas import Area
from rules.street.auto_gm import turns
from rules.street.bad_guys import find_by_target
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn
from rules.street.roll_adjustment import merge_corrections, repeat_roll, restore_participants
from rules.street.roll_documents import Roll
from rules.types import replace


def get_adjustable_roll(context: ActionContext, hero_id: str, token: str) -> Roll:
    hero, roll = context.transaction.get(Hero, hero_id), context.transaction.find(Roll, hero_id)
    context.require_referee("recalculate a roll", hero)
    if roll is None or roll.token != token:
        raise ActionError(f"That is no longer {hero.name}'s latest roll. /undo rewinds to it.")
    return roll


async def adjust_roll(
    context: ActionContext,
    roll: Roll,
    area: Area | None,
    options: RollOptions,
    injury_column: InjuryColumn | None,
) -> Roll:
    """Revert `roll`, which `get_adjustable_roll` has authorized, and repeat it with `options`."""
    state, original = context.transaction, roll.parameters
    channel_id = find_scene_channel(state, roll.scene_id)
    hero, foe = state.get(Hero, roll.id), find_by_target(state, original.target)
    await overrule_entries(context, roll.entry_numbers)
    # Overruling deletes a scene that the roll opened, and restores one that it closed.
    channel_id = channel_id or find_scene_channel(state, roll.scene_id) or context.caller.channel_id
    hero = restore_participants(state, hero, foe)

    if area is None or original.is_downtime:
        area = original.area
    # An unedited gimmick list is ignored, so that a new area gets its default gimmicks.
    if options.gimmicks == ", ".join(g.name for g in hero.gimmicks if g.id in roll.gimmick_ids):
        options = replace(options, gimmicks=None)
    # An unedited target is not resolved again, because its bad guy may have been renamed.
    if original.target and options.target == original.target.name:
        corrected = parse_roll_options(state, hero, area, replace(options, target=None))
        corrected = replace(corrected, target=original.target)
    else:
        corrected = parse_roll_options(state, hero, area, options)
    parameters = merge_corrections(
        hero, original, corrected, injury_column, has_gimmick_changes=options.gimmicks is not None
    )
    return turns.respond_to_roll(state, repeat_roll(state, hero, roll, parameters, channel_id))
