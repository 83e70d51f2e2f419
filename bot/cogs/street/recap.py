"""/recap, and the buttons that render the front page and the hero card."""

from discord import Interaction, app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import recap
from bot.views.message import Card
from bot.views.street.hero_sheet import render_hero_card
from bot.views.street.recap import render_recap
from rules.street.game import STREET
from rules.street.heroes import Hero


class RecapCog(CampaignCog):
    game = STREET

    @app_commands.command(
        name="recap", description="Read the story so far, on a tabloid's front page"
    )
    async def show_recap(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            actions = await recap.list_recent_actions(context)
            context.set_response(render_recap(context.reader, actions))

    @route("recap")
    async def show_front_page(self, context: ActionContext) -> Card:
        return render_recap(context.reader, await recap.list_recent_actions(context))

    @route("recap.hero")
    def show_hero_card(self, context: ActionContext, hero_id: str) -> Card:
        return render_hero_card(context.reader, context.state.get(Hero, hero_id))
