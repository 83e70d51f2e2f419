"""The /gm subcommands that override the ladder and the calendar."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.street.options import FOE_DESCRIPTION, RUNG_DESCRIPTION, FoeOption, RungOption
from bot.interactions.cog import CampaignCog
from bot.interactions.transformers import TextOption
from bot.services.street import gm_ladder
from bot.views.components import render_report


class GmLadderCog(CampaignCog):
    @app_commands.command(name="unlock", description="Open a lead that the ladder forbids")
    @app_commands.describe(rung=RUNG_DESCRIPTION, unlocked="No locks it again")
    async def set_unlocked(
        self, interaction: Interaction, rung: RungOption, unlocked: bool = True
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_ladder.set_unlocked(context, rung, is_unlocked=unlocked)
            context.set_response(render_report(context.reader))

    @app_commands.command(
        name="slot", description="Empty a bad guy's slot on the list, or give it back"
    )
    @app_commands.describe(badguy=FOE_DESCRIPTION, holds="No empties the slot")
    async def set_slot(
        self, interaction: Interaction, badguy: FoeOption, holds: bool = False
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_ladder.set_slot(context, badguy, holds_slot=holds)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="rename", description="Rename an entry of the bad guy list")
    @app_commands.describe(rung=RUNG_DESCRIPTION, to="Leave out for the usual label")
    async def rename_rung(
        self, interaction: Interaction, rung: RungOption, to: TextOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_ladder.rename_rung(context, rung, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="calendar", description="Set the campaign's date")
    @app_commands.describe(day="Counted from 1")
    async def set_day(self, interaction: Interaction, day: Range[int, 1, 99_999]) -> None:
        async with self.begin_action(interaction) as context:
            gm_ladder.set_day(context, day)
            context.set_response(render_report(context.reader))
