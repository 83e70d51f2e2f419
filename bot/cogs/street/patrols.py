"""/patrol, and the buttons that start a patrol."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.city.options import (
    NEIGHBORHOOD_DESCRIPTION,
    HuntTargetOption,
    NeighborhoodOption,
)
from bot.cogs.street.options import HERO_DESCRIPTION
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues
from bot.services.context import ActionContext
from bot.services.street import patrols
from bot.services.street.city import previews
from bot.services.street.city.patrol_options import PatrolOptions
from bot.views.message import Card
from bot.views.street.city.previews import render_preview
from bot.views.street.patrols import render_patrol_outcome
from bot.views.street.scenes import render_active_scene_error
from rules.street.city.patrol_parameters import BLOCK_LIMIT, TimeOfDay
from rules.street.city.previews import PatrolPreview
from rules.street.game import STREET
from rules.street.patrols import ActiveSceneError

TimeOption = Transform[TimeOfDay, EnumValues(TimeOfDay)]


class PatrolsCog(CampaignCog):
    game = STREET
    error_views = {ActiveSceneError: render_active_scene_error}

    @app_commands.command(
        name="patrol", description="Hit the streets and see what trouble turns up"
    )
    @app_commands.describe(
        neighborhood=NEIGHBORHOOD_DESCRIPTION,
        time="Night, unless you say day",
        hunting="A name or an unsolved crime to find clues to",
        blocks="Give up after this many quiet time blocks",
        background="A skill or a past that suits the hunt: +1",
        detective="+1 to the hunt. Assumed of a hero who is GOOD at figuring",
        one_hour="Blocks of one hour, not four",
        hero=HERO_DESCRIPTION,
        preview="GM: see it privately before it is posted",
    )
    async def run_patrol(
        self,
        interaction: Interaction,
        neighborhood: NeighborhoodOption | None = None,
        time: TimeOption | None = None,
        hunting: HuntTargetOption | None = None,
        blocks: Range[int, 1, BLOCK_LIMIT] | None = None,
        background: bool = False,
        detective: bool | None = None,
        one_hour: bool = False,
        hero: PlayableCharacterOption | None = None,
        preview: bool = False,
    ) -> None:
        options = PatrolOptions(time, hunting, blocks, background, detective, one_hour)
        async with self.begin_action(interaction) as context:
            parameters = options.parse_parameters(context, neighborhood)
            result = previews.run_or_preview_patrol(context, parameters, hero, is_preview=preview)
            if isinstance(result, PatrolPreview):
                context.set_response(render_preview(context.reader, result))
            else:
                context.set_response(render_patrol_outcome(context.reader, result))

    @route("patrol")
    def run_default_patrol(self, context: ActionContext) -> Card:
        return render_patrol_outcome(context.reader, patrols.run_patrol(context))

    @route("patrol.anew")
    def end_scene_and_patrol(self, context: ActionContext, scene_id: str) -> Card:
        outcome = patrols.end_scene_and_patrol(context, scene_id)
        return render_patrol_outcome(context.reader, outcome)

    @route("beat.again")
    def repeat_patrol(
        self, context: ActionContext, neighborhood_id: str, time: TimeOfDay, incident_id: str | None
    ) -> Card:
        outcome = patrols.repeat_patrol(context, neighborhood_id, time, incident_id)
        return render_patrol_outcome(context.reader, outcome)

    @route("beat.anew")
    def end_scene_and_resume(self, context: ActionContext, scene_id: str, token: str) -> Card:
        outcome = patrols.end_scene_and_resume(context, scene_id, token)
        return render_patrol_outcome(context.reader, outcome)
