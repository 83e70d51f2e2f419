"""/pending."""

from discord import Interaction, app_commands

from bot.cogs.game_registry import get_game_ui
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services import journal
from bot.services.context import ActionContext
from bot.views import pending as views
from bot.views.message import Card


class PendingCog(CampaignCog):
    @app_commands.command(
        name="pending", description="Post again the choice that is waiting, or list them all"
    )
    async def show_pending(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(await _render_page(context, 0))

    @route("pending")
    async def open_pending(self, context: ActionContext, page: int) -> Card:
        return await _render_page(context, page)

    @route("pending.page")
    async def show_page(self, context: ActionContext, page: int) -> Card:
        return (await _render_page(context, page)).as_edit()

    @route("pending.show")
    def show_choice(self, context: ActionContext, choice_id: str) -> Card:
        return views.render_choice(get_game_ui(context).list_pending(context.reader), choice_id)


async def _render_page(context: ActionContext, page: int) -> Card:
    if choices := get_game_ui(context).list_pending(context.reader):
        return views.render_pending(context.reader, choices, page)
    return views.render_nothing_pending(await journal.read_page(context, size=1))
