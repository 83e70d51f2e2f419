"""The buttons of a bluff."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.spy import bluffs
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.spy.bluffs import render_bluff
from bot.views.spy.rolls import render_roll


class BluffsCog(CampaignCog):
    @route("spy.look")
    def show_hidden_die(self, context: ActionContext, bluff_id: str) -> Card:
        bluff = bluffs.get_own_bluff(context, bluff_id)
        return render_bluff(context.reader, bluff, is_undoable=False)

    @route("spy.shake")
    def reroll_hidden_die(self, context: ActionContext, bluff_id: str) -> Card:
        return render_bluff(context.reader, bluffs.reroll_hidden_die(context, bluff_id))

    @route("spy.claim")
    def claim_face(self, context: ActionContext, bluff_id: str, die_id: str, face: int) -> Card:
        return render_bluff(context.reader, bluffs.claim_face(context, bluff_id, die_id, face))

    @route("spy.call")
    def call_bluff(self, context: ActionContext, bluff_id: str, version: str) -> Card:
        roll = bluffs.call_bluff(context, bluff_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.stand")
    def accept_claim(self, context: ActionContext, bluff_id: str, version: str) -> Card:
        roll = bluffs.accept_claim(context, bluff_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.chance")
    def resolve_claim_randomly(self, context: ActionContext, bluff_id: str, version: str) -> Card:
        roll = bluffs.resolve_claim_randomly(context, bluff_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.scrap")
    def cancel_bluff(self, context: ActionContext, bluff_id: str) -> Card:
        bluffs.cancel_bluff(context, bluff_id)
        return render_report(context.reader).as_edit()
