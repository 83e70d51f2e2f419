"""/undo, and the Undo and Redo buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services import undo
from bot.services.context import ActionContext
from bot.views import undo as views
from bot.views.message import Card

MAX_ENTRY_NUMBER = 2**31 - 1


class UndoCog(CampaignCog):
    error_views = {undo.UndoConfirmationRequiredError: views.render_undo_confirmation}

    @app_commands.command(
        name="undo",
        description="Take back your latest action. From the GM: anyone's, and again to go further",
    )
    @app_commands.describe(entry="Its number in /journal")
    async def undo_action(
        self, interaction: Interaction, entry: Range[int, 1, MAX_ENTRY_NUMBER] | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            undone = await undo.undo_entry(context, entry)
            context.set_response(views.render_undone(context.reader, undone))

    @route("undo")
    async def undo_entry(self, context: ActionContext, number: int) -> Card:
        undone = await undo.undo_entry(context, number)
        return views.render_undone(context.reader, undone).as_edit()

    @route("redo")
    async def redo_entry(self, context: ActionContext, undo_number: int) -> Card:
        redone = await undo.redo_entry(context, undo_number)
        return views.render_redone(context.reader, redone).as_edit()
