"""A roll's Adjust button and its modal."""

from bot.cogs.street.options import MAX_MODIFIER
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street.roll_adjustment import adjust_roll, get_adjustable_roll
from bot.services.street.roll_options import RollOptions
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street.modals import build_adjustment_modal
from bot.views.street.rolls import render_roll
from rules.parsing import parse_integer
from rules.street.areas import Area
from rules.street.game import STREET
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn


class RollAdjustmentCog(CampaignCog):
    game = STREET

    @route("roll.adjust")
    def open_adjustment_modal(self, context: ActionContext, hero_id: str, token: str) -> Modal:
        roll = get_adjustable_roll(context, hero_id, token)
        return build_adjustment_modal(context.state.get(Hero, hero_id), roll)

    @route("roll.redo")
    async def submit_adjustment(
        self, context: ActionContext, values: ModalValues, hero_id: str, token: str
    ) -> Card:
        roll = get_adjustable_roll(context, hero_id, token)
        options = RollOptions(
            target=values.get_text("target") or "nobody",
            gimmicks=values.get_text("gimmicks"),
            modifier=parse_integer(values.get_text("modifier") or "0", -MAX_MODIFIER, MAX_MODIFIER),
        )
        area = Area(value) if (value := values.get_selection("area")) else None
        column = InjuryColumn(value) if (value := values.get_selection("column")) else None
        roll = await adjust_roll(context, roll, area, options, column)
        return render_roll(context.reader, roll).as_edit()
