"""/privacy."""

from discord import Interaction, app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services import privacy
from bot.services.unit_of_work import GuildContext
from bot.views import privacy as views
from bot.views.message import Card


class PrivacyCog(CampaignCog):
    @app_commands.command(
        name="privacy", description="See what the bot stores about you in this server, and erase it"
    )
    async def show_user_data(self, interaction: Interaction) -> None:
        async with self.begin_guild_action(interaction) as context:
            context.set_response(views.render_user_data(await privacy.list_own_data(context), 0))

    @route("privacy.page")
    async def show_page(self, context: GuildContext, page: int) -> Card:
        return views.render_user_data(await privacy.list_own_data(context), page).as_edit()

    @route("privacy.ask")
    async def confirm_erasure(self, context: GuildContext) -> Card:
        summaries = await privacy.list_own_data(context)
        return views.render_erasure_confirmation(summaries, context.caller.user_id).as_edit()

    @route("privacy.erase")
    async def erase_user_data(self, context: GuildContext) -> Card:
        return views.render_erased(await privacy.erase_own_data(context)).as_edit()
