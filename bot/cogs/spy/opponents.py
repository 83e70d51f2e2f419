"""The components of the prompt for a Competitive roll's opponent."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.spy import opponents
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.spy.attempts import render_attempt
from bot.views.spy.modals import build_opponent_modal


class OpponentsCog(CampaignCog):
    @route("spy.opponent")
    def select_opponent(self, context: ActionContext, nonce: str, agent_id: str) -> Card:
        return render_attempt(context.reader, opponents.select_opponent(context, nonce, agent_id))

    @route("spy.opponent.typed")
    def confirm_typed_opponent(self, context: ActionContext, nonce: str) -> Card:
        return render_attempt(context.reader, opponents.confirm_typed_opponent(context, nonce))

    @route("spy.opponent.none")
    def roll_without_opponent(self, context: ActionContext, nonce: str) -> Card:
        return render_attempt(context.reader, opponents.complete_draft(context, nonce, None))

    @route("spy.opponent.name")
    def open_opponent_modal(self, context: ActionContext, nonce: str) -> Modal:
        return build_opponent_modal(opponents.get_draft(context, nonce).nonce)

    @route("spy.opponent.named")
    def submit_opponent_modal(
        self, context: ActionContext, values: ModalValues, nonce: str
    ) -> Card:
        result = opponents.replace_opponent(context, nonce, values.get_text("opponent"))
        return render_attempt(context.reader, result)
