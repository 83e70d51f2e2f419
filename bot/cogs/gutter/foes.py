"""/gutter foe and /gutter foes."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.gutter.options import FoeOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.context import ActionContext
from bot.services.gutter import foes
from bot.services.gutter.fighters import iter_foes
from bot.views.components import render_report
from bot.views.gutter import foes as views
from bot.views.message import Card
from rules.gutter.build import COMBAT_RANGE, Weapon
from rules.gutter.fighters import Foe

STAT_DESCRIPTION = "Their bonus"

StatOption = Range[int, 0, COMBAT_RANGE[-1]]


class FoesCog(CampaignCog):
    @app_commands.command(name="foe", description="GM: add a foe, or change one")
    @app_commands.describe(
        name="A new name, or a foe to show or change",
        dodge=STAT_DESCRIPTION,
        armed=STAT_DESCRIPTION,
        unarmed=STAT_DESCRIPTION,
        ranged=STAT_DESCRIPTION,
        tough="Four hits to kill, not three",
        rename="What to call them from now on",
    )
    async def save_foe(
        self,
        interaction: Interaction,
        name: FoeOption,
        dodge: StatOption | None = None,
        armed: StatOption | None = None,
        unarmed: StatOption | None = None,
        ranged: StatOption | None = None,
        tough: bool | None = None,
        rename: TextOption | None = None,
    ) -> None:
        stats = {"dodge": dodge, "armed": armed, "unarmed": unarmed, "ranged": ranged}
        async with self.begin_action(interaction) as context:
            foe = foes.save_foe(context, name, rename, **stats, is_tough=tough)
            context.set_response(views.render_foe(context.reader, foe))

    @route("gutter.foe")
    def show_foe(self, context: ActionContext, foe_id: str) -> Card:
        return views.render_foe(context.reader, context.state.get(Foe, foe_id))

    @route("gutter.thug")
    def add_thug(self, context: ActionContext) -> Card:
        return views.render_foe(context.reader, foes.add_thug(context))

    @route("gutter.aim.thug")
    def add_thug_as_target(self, context: ActionContext, weapon: Weapon) -> Card:
        return views.render_foe(context.reader, foes.add_thug(context), weapon)

    @route("gutter.foe.remove")
    def remove_foe(self, context: ActionContext, foe_id: str) -> Card:
        foes.remove_foe(context, foe_id)
        return render_report(context.reader).as_edit()

    @app_commands.command(name="foes", description="See who is out for your blood")
    async def list_foes(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(views.render_foe_list(context.reader, iter_foes(context), 0))

    @route("gutter.foes")
    def show_foes_page(self, context: ActionContext, page: int) -> Card:
        return views.render_foe_list(context.reader, iter_foes(context), page).as_edit()
