"""/gutter finds and /gutter scrounge."""

from discord import Interaction, app_commands

from bot.cogs.gutter.options import DIE_DESCRIPTION, PUNK_DESCRIPTION
from bot.cogs.options import PlayableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.characters import get_refereed_character
from bot.services.context import ActionContext
from bot.services.gutter import custom_traits, finds
from bot.views.components import render_report
from bot.views.gutter import finds as views
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from rules.gutter.fighters import Punk


class FindsCog(CampaignCog):
    @app_commands.command(
        name="finds", description="See the table of gutter finds. The GM rewrites it here"
    )
    async def show_finds_table(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(views.render_finds_table(context.reader))

    @route("gutter.finds")
    def open_finds_modal(self, context: ActionContext) -> Modal:
        custom_traits.require_list_editor(context)
        return views.build_finds_modal(context.reader)

    @route("gutter.finds.sent")
    def submit_finds_table(self, context: ActionContext, values: ModalValues) -> Card:
        custom_traits.require_list_editor(context)
        values = values.merge_with(views.build_finds_modal(context.reader))
        finds.set_table(context, values.get_text("table"))
        return render_report(context.reader)

    @route("gutter.finds.reset")
    def reset_finds_table(self, context: ActionContext) -> Card:
        finds.set_table(context, None)
        return render_report(context.reader)

    @app_commands.command(
        name="scrounge", description="GM: roll on the table of gutter finds for a punk"
    )
    @app_commands.describe(character=PUNK_DESCRIPTION, dice=DIE_DESCRIPTION)
    async def roll_find(
        self,
        interaction: Interaction,
        character: PlayableCharacterOption | None = None,
        dice: TextOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = get_refereed_character(context, Punk, character, finds.SCROUNGE_DESCRIPTION)
            finds.roll_find(context, punk, dice)
            context.set_response(render_report(context.reader))

    @route("gutter.scrounge")
    def roll_find_by_id(self, context: ActionContext, punk_id: str) -> Card:
        finds.roll_find(context, context.transaction.get(Punk, punk_id))
        return render_report(context.reader)
