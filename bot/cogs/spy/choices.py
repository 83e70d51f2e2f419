"""The components of a finished roll: rerolls, dramatic effects, overrules and penalties."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.spy import choices
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.spy.attempts import render_attempt
from bot.views.spy.modals import build_effect_modal, build_overrule_modal
from bot.views.spy.rolls import render_roll


class ChoicesCog(CampaignCog):
    @route("spy.reroll")
    def reroll_die(self, context: ActionContext, roll_id: str, version: str, face: int) -> Card:
        roll = choices.reroll_die(context, roll_id, version, face)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.keep")
    def keep_dice(self, context: ActionContext, roll_id: str, version: str) -> Card:
        roll = choices.keep_dice(context, roll_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.propose")
    def open_effect_modal(self, context: ActionContext, roll_id: str) -> Modal:
        return build_effect_modal(choices.get_roll_for_proposal(context, roll_id))

    @route("spy.proposed")
    def propose_effect(self, context: ActionContext, values: ModalValues, roll_id: str) -> Card:
        roll = choices.get_roll_for_proposal(context, roll_id)
        values = values.merge_with(build_effect_modal(roll))
        roll = choices.propose_effect(context, roll_id, values.get_text("effect"))
        return render_roll(context.reader, roll).as_edit()

    @route("spy.approve")
    def approve_effect(self, context: ActionContext, roll_id: str, version: str) -> Card:
        roll = choices.approve_effect(context, roll_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.return")
    def reject_effect(self, context: ActionContext, roll_id: str, version: str) -> Card:
        roll = choices.reject_effect(context, roll_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.decline")
    def decline_drama(self, context: ActionContext, roll_id: str, version: str) -> Card:
        roll = choices.decline_drama(context, roll_id, version)
        return render_roll(context.reader, roll).as_edit()

    @route("spy.overrule")
    def open_overrule_modal(self, context: ActionContext, roll_id: str) -> Modal:
        return build_overrule_modal(choices.get_roll_to_overrule(context, roll_id))

    @route("spy.overruled")
    async def overrule_roll(
        self, context: ActionContext, values: ModalValues, roll_id: str
    ) -> Card:
        roll = choices.get_roll_to_overrule(context, roll_id)
        values = values.merge_with(build_overrule_modal(roll))
        vetoed_values, difficulty = values.get_selections("veto"), values.get_text("difficulty")
        roll = await choices.overrule_roll(context, roll_id, vetoed_values, difficulty)
        return render_attempt(context.reader, roll).as_edit()

    @route("spy.lift")
    def remove_penalty(self, context: ActionContext, penalty_id: str) -> Card:
        choices.remove_penalty(context, penalty_id)
        return render_report(context.reader).as_edit()
