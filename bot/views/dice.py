"""The card of a /dice roll."""

from bot.services.context import ReadContext
from bot.views.markdown import format_faces, truncate_text
from bot.views.message import AccentColor, Button, Card, Mention
from rules.dice_rolls import DiceResult

EPHEMERAL_FOOTER = "Secret: only you and the GM's journal have this"
MAX_REPEATABLE_LENGTH = 40  # characters of notation; a custom_id holds at most 100


def render_dice_result(context: ReadContext, roll: DiceResult, *, is_secret: bool) -> Card:
    parts = [
        f"{'+' if term.sign > 0 else '−'} {format_faces(dice) if term.sides else term.count}"
        for term, dice in roll.terms
    ]
    repeat_button = Button("Roll again", ("dice", roll.notation, int(is_secret)))
    # Discord attributes a command's response to its user, but not a button's response.
    attribution = f"Rolled by {Mention(context.caller.user_id)}"
    return Card(
        f"{truncate_text(roll.notation, 60)} = {roll.total:,}",
        [" ".join(parts).removeprefix("+ ")],
        [[repeat_button] if len(roll.notation) <= MAX_REPEATABLE_LENGTH else []],
        footer=EPHEMERAL_FOOTER if is_secret else attribution,
        color=AccentColor.SECRET if is_secret else AccentColor.NEUTRAL,
        ephemeral=is_secret,
    )
