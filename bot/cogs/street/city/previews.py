"""The buttons and modals of a patrol preview."""

from bot.cogs.street.modal_parsers import parse_bad_guy_update
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street.city import previews
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street.city import previews as views
from bot.views.street.patrols import render_patrol_outcome
from rules.street.game import STREET


class PreviewsCog(CampaignCog):
    game = STREET
    error_views = {previews.UnsavedEditsError: views.render_unsaved_edits}

    @route("patrol.post")
    def post_preview(self, context: ActionContext, token: str) -> Card:
        return render_patrol_outcome(context.reader, previews.post_preview(context, token))

    @route("patrol.reroll")
    def reroll_preview(self, context: ActionContext, token: str) -> Card:
        preview = previews.reroll_preview(context, token, is_confirmed=False)
        return views.render_preview(context.reader, preview)

    @route("patrol.reroll.yes")
    def confirm_reroll(self, context: ActionContext, token: str) -> Card:
        preview = previews.reroll_preview(context, token, is_confirmed=True)
        return views.render_preview(context.reader, preview)

    @route("patrol.keep")
    def show_preview(self, context: ActionContext, token: str) -> Card:
        return views.render_preview(context.reader, previews.get_preview(context, token))

    @route("patrol.swap")
    def swap_slot(self, context: ActionContext, token: str, rung_id: str) -> Card:
        return views.render_preview(context.reader, previews.swap_slot(context, token, rung_id))

    @route("patrol.edit")
    def open_foe_modal(self, context: ActionContext, token: str) -> Modal:
        return views.build_foe_modal(previews.get_editable_preview(context, token))

    @route("patrol.revise")
    def submit_foe(self, context: ActionContext, values: ModalValues, token: str) -> Card:
        current = views.build_foe_modal(previews.get_editable_preview(context, token))
        update = parse_bad_guy_update(values.merge_with(current))
        return views.render_preview(context.reader, previews.update_foe(context, token, update))

    @route("patrol.story")
    def open_story_modal(self, context: ActionContext, token: str) -> Modal:
        return views.build_story_modal(previews.get_preview(context, token))

    @route("patrol.reword")
    def submit_story(self, context: ActionContext, values: ModalValues, token: str) -> Card:
        values = values.merge_with(views.build_story_modal(previews.get_preview(context, token)))
        hook, truth = values.get_text("hook"), values.get_text("truth")
        preview = previews.update_story(context, token, hook, truth)
        return views.render_preview(context.reader, preview)

    @route("patrol.discard")
    def discard_preview(self, context: ActionContext, token: str) -> Card:
        previews.discard_preview(context, token, is_confirmed=False)
        return views.DISCARDED_CARD

    @route("patrol.discard.yes")
    def confirm_discard(self, context: ActionContext, token: str) -> Card:
        previews.discard_preview(context, token, is_confirmed=True)
        return views.DISCARDED_CARD
