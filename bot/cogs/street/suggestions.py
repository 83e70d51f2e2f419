"""The Suggest button, with which a human GM consults the automatic GM."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import suggestions
from bot.views.message import Card
from bot.views.street.suggestions import render_applied_step, render_suggestion
from rules.street.game import STREET


class SuggestionsCog(CampaignCog):
    game = STREET

    @route("suggest")
    def show_suggestion(self, context: ActionContext, hero_id: str | None) -> Card:
        return render_suggestion(suggestions.preview_step(context, hero_id))

    @route("suggest.apply")
    def apply_suggestion(
        self, context: ActionContext, hero_id: str, seed: int, entry_number: int
    ) -> Card:
        result = suggestions.apply_step(context, hero_id, seed, entry_number)
        return render_applied_step(context.reader, result)
