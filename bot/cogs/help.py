"""/help."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.game_registry import get_game_ui
from bot.cogs.options import suggest_matches
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, AutocompleteContext
from bot.services.context import ActionContext
from bot.views.help import load_topics, render_topic
from bot.views.message import Card


def suggest_topics(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, (topic.title for topic in load_topics().values()))


class HelpCog(CampaignCog):
    @app_commands.command(name="help", description="Learn the game and its commands")
    @app_commands.describe(topic="What about")
    async def show_help(
        self,
        interaction: Interaction,
        topic: Transform[str, Autocomplete(suggest_topics)] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_topic(topic or get_game_ui(context).help_topic))

    @route("help")
    def open_topic(self, context: ActionContext, topic: str | None) -> Card:
        return render_topic(topic or get_game_ui(context).help_topic).as_edit()
