"""/gutter traits."""

from discord import Interaction, app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.gutter import custom_traits
from bot.views.components import render_report
from bot.views.gutter import custom_traits as views
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from rules.gutter.custom_traits import TraitType


class CustomTraitsCog(CampaignCog):
    @app_commands.command(
        name="traits", description="See the advantages and disadvantages. The GM adds more here"
    )
    async def list_traits(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(views.render_trait_list(context.reader, 0))

    @route("gutter.traits")
    def show_traits_page(self, context: ActionContext, page: int) -> Card:
        return views.render_trait_list(context.reader, page).as_edit()

    @route("gutter.trait")
    def open_trait_modal(self, context: ActionContext, trait_type: TraitType) -> Modal:
        custom_traits.require_list_editor(context)
        return views.build_trait_modal(trait_type)

    @route("gutter.trait.sent")
    def submit_trait(
        self, context: ActionContext, values: ModalValues, trait_type: TraitType
    ) -> Card:
        name, effect = values.get_text("name"), values.get_text("effect")
        custom_traits.save_custom_trait(context, name, trait_type, effect)
        return render_report(context.reader)

    @route("gutter.trait.remove")
    def remove_trait(self, context: ActionContext, trait_id: str) -> Card:
        custom_traits.remove_custom_trait(context, trait_id)
        return render_report(context.reader)
