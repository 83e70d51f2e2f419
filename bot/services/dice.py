"""Roll dice notation in a campaign of any game."""

from bot.services.context import ActionContext
from rules.dice_rolls import DiceResult, roll_notation


def roll_dice(context: ActionContext, notation: str, *, is_secret: bool) -> DiceResult:
    """Roll `notation`. Any member may roll, publicly or in secret."""
    return roll_notation(context.transaction, notation, is_secret=is_secret)
