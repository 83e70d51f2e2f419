"""Preview a hero's rolls for /odds."""

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street.roll_options import RollOptions, parse_roll_options
from rules.state import StateTransaction
from rules.street import roll_previews
from rules.street.areas import Area
from rules.street.heroes import Hero
from rules.street.roll_previews import RollPreview


def preview_rolls(
    context: ActionContext, hero_name: str | None, area: Area | None, options: RollOptions
) -> tuple[Hero, list[RollPreview]]:
    """Preview a roll in `area`, or in every area, in a transaction that is never committed."""
    state = StateTransaction(context.transaction.index, context.transaction.dice)
    hero = characters.get_character(state, context.caller.user_id, Hero, hero_name)
    hero = roll_previews.prepare_hero(state, hero, context.caller.channel_id)
    parameters = parse_roll_options(state, hero, area or Area.FIGURE, options)
    return hero, roll_previews.list_previews(state, hero, parameters, [area] if area else Area)
