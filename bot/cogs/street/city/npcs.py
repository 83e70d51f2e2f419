"""/city who and /city cast."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.street.city.options import (
    NOTES_DESCRIPTION,
    ROLE_DESCRIPTION,
    NpcOption,
    RoleOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.context import ActionContext
from bot.services.street.city import npcs
from bot.views.message import Card
from bot.views.street.city import npcs as views
from rules.street.bad_guys import MAX_RATING
from rules.street.city.npc_edits import NpcUpdate


class NpcsCog(CampaignCog):
    @app_commands.command(
        name="who",
        description="See the villains, organizations, gangs and other heroes that you know of",
    )
    async def show_npcs(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(views.render_npc_list(context.reader, npcs.list_npcs(context), 0))

    @route("cast.page")
    def show_npc_page(self, context: ActionContext, page: int) -> Card:
        return views.render_npc_list(context.reader, npcs.list_npcs(context), page)

    @route("cast.secrets")
    def show_secret_npc_page(self, context: ActionContext, page: int) -> Card:
        all_npcs = npcs.list_npcs(context, include_secrets=True)
        return views.render_npc_list(context.reader, all_npcs, page, include_secrets=True)

    @route("cast.file")
    def show_npc_notes(self, context: ActionContext, npc_id: str) -> Card:
        return views.render_npc_notes(context.reader, npcs.get_with_secrets(context, npc_id))

    @app_commands.command(
        name="cast", description="GM: add or change a villain, organization, gang or NPC hero"
    )
    @app_commands.describe(
        name="Someone new, or someone to change",
        role=ROLE_DESCRIPTION,
        known="Whether the players have heard the name",
        rating="A villain's, or a group's muscle",
        notes=NOTES_DESCRIPTION,
        new_name="What to call them now",
    )
    async def save_npc(
        self,
        interaction: Interaction,
        name: NpcOption,
        role: RoleOption | None = None,
        known: bool | None = None,
        rating: Range[int, 1, MAX_RATING] | None = None,
        notes: TextOption | None = None,
        new_name: TextOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            npc = npcs.save_npc(context, name, NpcUpdate(role, new_name, rating, known, notes))
            context.set_response(views.render_npc_notes(context.reader, npc))
