"""/gutter hit, heal and set."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.gutter.options import FIGHTER_DESCRIPTION, FighterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues
from bot.services.context import ActionContext
from bot.services.gutter import wounds
from bot.services.gutter.fighters import get_fighter_by_id, get_fighter_by_name
from bot.views.gutter import wounds as views
from bot.views.message import Card
from rules.gutter.build import Location
from rules.gutter.fighters import BUDGET_LIMIT, HITS_TO_KILL, KNOCKOUT_STRAIN
from rules.types import NUMBER_LIMIT

TOTAL_DESCRIPTION = "The new total"

TotalOption = Range[int, 0, NUMBER_LIMIT]


class WoundsCog(CampaignCog):
    @app_commands.command(name="hit", description="GM: deal one hit, with no roll")
    @app_commands.describe(target=FIGHTER_DESCRIPTION, location="Where")
    async def apply_hit(
        self,
        interaction: Interaction,
        target: FighterOption,
        location: Transform[Location, EnumValues(Location)],
    ) -> None:
        async with self.begin_action(interaction) as context:
            fighter = wounds.apply_hit(context, get_fighter_by_name(context, target), location)
            context.set_response(views.render_wound_change(context.reader, fighter))

    @app_commands.command(name="heal", description="GM: remove one hit")
    @app_commands.describe(target=FIGHTER_DESCRIPTION, location="Where, if not the latest hit")
    async def heal_hit(
        self,
        interaction: Interaction,
        target: FighterOption,
        location: Transform[Location, EnumValues(Location)] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            fighter = wounds.heal_hit(context, get_fighter_by_name(context, target), location)
            context.set_response(views.render_wound_change(context.reader, fighter))

    @route("gutter.wounds")
    def show_wounds(self, context: ActionContext, fighter_id: str) -> Card:
        return views.render_wounds(wounds.get_refereed_fighter(context, fighter_id))

    @route("gutter.hit")
    def apply_hit_by_id(self, context: ActionContext, fighter_id: str, location: Location) -> Card:
        fighter = wounds.apply_hit(context, get_fighter_by_id(context, fighter_id), location)
        return views.render_wound_change(context.reader, fighter)

    @route("gutter.heal")
    def heal_hit_by_id(self, context: ActionContext, fighter_id: str, location: Location) -> Card:
        fighter = wounds.heal_hit(context, get_fighter_by_id(context, fighter_id), location)
        return views.render_wound_change(context.reader, fighter)

    @route("gutter.fate")
    def resolve_death(self, context: ActionContext, punk_id: str, is_fatal: bool) -> Card:
        fighter = wounds.resolve_death(context, punk_id, is_fatal=is_fatal)
        return views.render_wound_change(context.reader, fighter).as_edit()

    @app_commands.command(
        name="set", description="GM: set any of a punk's numbers, or a foe's hits"
    )
    @app_commands.describe(
        target=FIGHTER_DESCRIPTION,
        hits="New ones go to the torso",
        strain="1 is a head hit, 2 is out",
        low_spells="Cast since the last rest",
        karma=TOTAL_DESCRIPTION,
        copper=TOTAL_DESCRIPTION,
        food=TOTAL_DESCRIPTION,
        budget="Points to build with",
        unknown_demons="How many names they know",
    )
    async def set_numbers(
        self,
        interaction: Interaction,
        target: FighterOption,
        hits: Range[int, 0, HITS_TO_KILL + 1] | None = None,
        strain: Range[int, 0, KNOCKOUT_STRAIN] | None = None,
        low_spells: Range[int, 0, 100] | None = None,
        karma: TotalOption | None = None,
        copper: TotalOption | None = None,
        food: TotalOption | None = None,
        budget: Range[int, 0, BUDGET_LIMIT] | None = None,
        unknown_demons: Range[int, 2, 8] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            fighter = wounds.set_numbers(
                context,
                get_fighter_by_name(context, target),
                hits=hits,
                strain=strain,
                low_spell_count=low_spells,
                karma=karma,
                copper=copper,
                food=food,
                budget=budget,
                unknown_demon_count=unknown_demons,
            )
            context.set_response(views.render_wound_change(context.reader, fighter))
