"""Editing and rolling on the table of gutter finds."""

from bot.services.context import ActionContext
from bot.services.gutter.custom_traits import require_list_editor
from rules.gutter import finds, rolls
from rules.gutter.fighters import Punk

SCROUNGE_DESCRIPTION = "call for a roll on the gutter finds"


def set_table(context: ActionContext, text: str | None) -> None:
    require_list_editor(context)
    finds.set_table(context.transaction, text)


def roll_find(context: ActionContext, punk: Punk, dice: str | None = None) -> None:
    context.require_referee(SCROUNGE_DESCRIPTION, punk)
    finds.roll_find(context.transaction, punk, rolls.parse_typed_face(dice))
