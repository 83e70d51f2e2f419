"""/story, and the components that edit the story."""

from discord import Interaction, app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import story
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street.story import build_element_modal, build_names_modal, render_story
from rules.street.game import STREET


class StoryCog(CampaignCog):
    game = STREET

    @app_commands.command(
        name="story", description="See the clocks, the case, the people, and what to do next"
    )
    async def show_story(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_story(context.reader))

    @route("story.page")
    def show_page(self, context: ActionContext, page_index: int) -> Card:
        return render_story(context.reader, page_index).as_edit()

    @route("story.edit")
    def open_edit_modal(self, context: ActionContext, key: str) -> Modal:
        if key == story.UNREVEALED_NAMES_KEY:
            return build_names_modal(story.get_editable_names(context))
        return build_element_modal(story.get_element(context, key))

    @route("story.save")
    def submit_element_modal(self, context: ActionContext, values: ModalValues, key: str) -> Card:
        modal = build_element_modal(story.get_element(context, key))
        story.update_element(context, key, values.merge_with(modal).texts)
        return render_story(context.reader).as_edit()

    @route("story.rename")
    def submit_names_modal(self, context: ActionContext, values: ModalValues) -> Card:
        modal = build_names_modal(story.get_editable_names(context))
        story.set_secret_names(context, values.merge_with(modal).texts)
        return render_story(context.reader).as_edit()

    @route("story.remove")
    def remove_element(self, context: ActionContext, key: str) -> Card:
        story.remove_element(context, key)
        return render_story(context.reader).as_edit()
