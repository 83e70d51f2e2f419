"""/laylow and its buttons."""

from discord import Interaction, app_commands

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.options import (
    HERO_DESCRIPTION,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import heroes, laying_low
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.street.laying_low import render_lay_low_preview
from bot.views.street.next_steps import build_downtime_buttons
from bot.views.street.story_steps import add_next_step
from rules.street.game import STREET


class LayingLowCog(CampaignCog):
    game = STREET

    @app_commands.command(
        name="laylow",
        description="Hang up the costume until the heat dies down. It shows the cost first",
    )
    @app_commands.describe(weeks="How many, up to 52", hero=HERO_DESCRIPTION)
    async def preview_lay_low(
        self, interaction: Interaction, weeks: int = 1, hero: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            selected_hero = heroes.get_playable_hero(context, hero)
            preview = laying_low.preview_lay_low(context, selected_hero, weeks)
            context.set_response(render_lay_low_preview(context.reader, preview))

    @route("laylow.pick")
    def update_preview(
        self, context: ActionContext, hero_id: str, week_count: int, first_bad_guy_id: str | None
    ) -> Card:
        hero = heroes.get_playable_hero_by_id(context, hero_id)
        preview = laying_low.preview_lay_low(context, hero, week_count, first_bad_guy_id)
        return render_lay_low_preview(context.reader, preview)

    @route("laylow")
    def confirm_lay_low(
        self,
        context: ActionContext,
        hero_id: str,
        week_count: int,
        expected_end_day: int,
        first_bad_guy_id: str | None,
    ) -> Card:
        hero = laying_low.confirm_lay_low(
            context, hero_id, week_count, expected_end_day, first_bad_guy_id
        )
        card = render_report(context.reader, *build_downtime_buttons(hero))
        return add_next_step(context.reader, card, hero)
