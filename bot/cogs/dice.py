"""/dice."""

from discord import Interaction, app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.context import ActionContext
from bot.services.dice import roll_dice
from bot.views.dice import render_dice_result
from bot.views.message import Card


class DiceCog(CampaignCog):
    @app_commands.command(name="dice", description="Roll plain dice, with no rules attached")
    @app_commands.describe(
        dice="Like 2d6+1 or d20-2", secret="Show it only to you and the GM's journal"
    )
    async def roll_dice(
        self, interaction: Interaction, dice: TextOption = "1d6", secret: bool = False
    ) -> None:
        async with self.begin_action(interaction) as context:
            result = roll_dice(context, dice, is_secret=secret)
            context.set_response(render_dice_result(context.reader, result, is_secret=secret))

    @route("dice")
    def roll_again(self, context: ActionContext, notation: str, is_secret: bool) -> Card:
        result = roll_dice(context, notation, is_secret=is_secret)
        return render_dice_result(context.reader, result, is_secret=is_secret)
