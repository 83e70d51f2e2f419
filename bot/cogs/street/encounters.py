"""The buttons of the automatic GM's scenes and downtime choices."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import encounters
from bot.views.message import Card
from bot.views.street.encounters import render_roll_required, render_story_update
from rules.street.auto_gm.documents import SceneType
from rules.street.auto_gm.turns import RollRequiredError
from rules.street.game import STREET


class EncountersCog(CampaignCog):
    game = STREET
    error_views = {RollRequiredError: render_roll_required}

    @route("story.scene")
    def start_scene(self, context: ActionContext, scene_type: SceneType | None) -> Card:
        update = encounters.start_scene(context, scene_type)
        return render_story_update(context.reader, update)

    @route("story.epilogue")
    def tell_epilogue(self, context: ActionContext) -> Card:
        return render_story_update(context.reader, encounters.tell_epilogue(context))

    @route("story.choose")
    def choose_option(self, context: ActionContext, hero_id: str, token: str, key: str) -> Card:
        update = encounters.choose_option(context, hero_id, token, key)
        return render_story_update(context.reader, update)
