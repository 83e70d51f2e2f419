"""/gm gimmick."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.options import (
    suggest_areas,
    suggest_gimmicks,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.transformers import Autocomplete, EnumValues
from bot.services.street import gm_gimmicks
from bot.views.components import render_report
from rules.street.areas import RatedArea
from rules.street.gimmicks import RATING_LIMIT
from rules.street.gm_gimmicks import DrawbackChoice, GimmickUpdate


class GmGimmicksCog(CampaignCog):
    @app_commands.command(name="gimmick", description="Add, change, take away or return a gimmick")
    @app_commands.describe(
        name="A new name, with areas, adds one",
        rating="Its bonus",
        areas="What it helps with",
        drawback="Its flaw",
        hampers="What it is awkward for",
        weapon="Whether it injures the tough",
        lost="Take it away, or give it back",
        one_use="It is a one-use gimmick",
        remove="Delete it for good",
        hero="Which hero",
    )
    async def set_gimmick(
        self,
        interaction: Interaction,
        name: Transform[str, Autocomplete(suggest_gimmicks)],
        rating: Range[int, 1, RATING_LIMIT] | None = None,
        areas: Transform[str, Autocomplete(suggest_areas)] | None = None,
        drawback: DrawbackChoice | None = None,
        hampers: Transform[RatedArea, EnumValues(RatedArea)] | None = None,
        weapon: bool | None = None,
        lost: bool | None = None,
        one_use: bool = False,
        remove: bool = False,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if remove:
                gm_gimmicks.remove_gimmick(context, hero, name, is_one_use=one_use)
            elif one_use:
                gm_gimmicks.add_one_use_gimmick(context, hero, name, areas, rating)
            else:
                update = GimmickUpdate(rating, drawback, hampers, is_weapon=weapon, is_lost=lost)
                gm_gimmicks.set_gimmick(context, hero, name, areas, update)
            context.set_response(render_report(context.reader))
