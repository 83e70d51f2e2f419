"""/sheet, and the roster's components."""

from discord import Interaction, app_commands

from bot.cogs.game_registry import get_game_ui
from bot.cogs.options import CharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services import characters
from bot.services.context import ActionContext, ReadContext
from bot.views.characters import render_roster
from bot.views.message import Card


def _render_newcomer(context: ReadContext, _error: characters.NoCharacterError) -> Card:
    return get_game_ui(context).render_newcomer(context)


class CharactersCog(CampaignCog):
    error_views = {characters.NoCharacterError: _render_newcomer}

    @app_commands.command(
        name="sheet", description="See a character at a glance, with buttons to roll"
    )
    @app_commands.describe(character="Someone else's")
    async def show_sheet(
        self, interaction: Interaction, character: CharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            selected = characters.get_viewed_character(context, name=character)
            context.set_response(get_game_ui(context).render_sheet(context.reader, selected))

    @route("sheet")
    def open_sheet(self, context: ActionContext, character_id: str | None) -> Card:
        selected = characters.get_viewed_character(context, character_id=character_id)
        return get_game_ui(context).render_sheet(context.reader, selected)

    @route("roster")
    def show_roster_page(self, context: ActionContext, page: int) -> Card:
        return render_roster(characters.list_roster(context), page).as_edit()
