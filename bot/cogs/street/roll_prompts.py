"""The components and the modal that answer a prompt before or after a roll."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import rolls
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street.modals import build_option_input_modal
from bot.views.street.rolls import render_roll_or_prompt
from rules.names import clean_name
from rules.street.areas import RatedArea
from rules.street.game import STREET
from rules.street.roll_drafts import RollPromptAnswer
from rules.street.roll_prompts import RETRY_KEY, OptionInput


class RollPromptsCog(CampaignCog):
    game = STREET

    @route("roll.go")
    def resume_roll(
        self, context: ActionContext, token: str, answer: RollPromptAnswer, subject_id: str | None
    ) -> Card:
        result = rolls.resume_roll(context, token, answer, subject_id)
        return render_roll_or_prompt(context.reader, result)

    @route("roll.answer")
    def choose_option(
        self, context: ActionContext, hero_id: str, token: str, step: int, key: str
    ) -> Card | Modal:
        move, option = rolls.get_pending_option(context, hero_id, token, step, key)
        if option.required_input:
            return build_option_input_modal(move.roll, option)
        result = rolls.choose_option(context, move, option)
        card = render_roll_or_prompt(context.reader, result)
        # A retry is a new message, so that the previous roll's dice stay visible.
        return card if key == RETRY_KEY else card.as_edit()

    @route("roll.write")
    def submit_option_input(
        self,
        context: ActionContext,
        values: ModalValues,
        hero_id: str,
        token: str,
        step: int,
        key: str,
    ) -> Card:
        name = clean_name(values.get_text("name"))
        option_input = OptionInput(name, [*map(RatedArea, values.get_selections("scope"))])
        move, option = rolls.get_pending_option(context, hero_id, token, step, key, option_input)
        result = rolls.choose_option(context, move, option)
        return render_roll_or_prompt(context.reader, result).as_edit()
