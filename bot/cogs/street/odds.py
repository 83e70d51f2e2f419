"""/odds."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import CharacterOption
from bot.cogs.street import options
from bot.cogs.street.options import ModifierOption, TargetOption
from bot.interactions.cog import CampaignCog
from bot.interactions.transformers import EnumValues
from bot.services.street.odds import preview_rolls
from bot.services.street.roll_options import RollOptions
from bot.views.street.odds import render_odds
from rules.street.areas import Area
from rules.street.game import STREET


class OddsCog(CampaignCog):
    game = STREET

    @app_commands.command(name="odds", description="See your hero's exact odds right now")
    @app_commands.describe(
        area="One area, with every modifier named",
        target=options.TARGET_DESCRIPTION,
        hero="Someone else's odds",
        modifier=options.MODIFIER_DESCRIPTION,
        extra_dice=options.EXTRA_DICE_DESCRIPTION,
    )
    async def show_odds(
        self,
        interaction: Interaction,
        area: Transform[Area, EnumValues(Area)] | None = None,
        target: TargetOption | None = None,
        hero: CharacterOption | None = None,
        modifier: ModifierOption = 0,
        extra_dice: ModifierOption = 0,
    ) -> None:
        roll_options = RollOptions(target=target, modifier=modifier, extra_dice=extra_dice)
        async with self.begin_action(interaction) as context:
            roller, previews = preview_rolls(context, hero, area, roll_options)
            context.set_response(render_odds(context.reader, roller, previews))
