"""/heal and its buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import FACES_DESCRIPTION, CharacterOption, PlayableCharacterOption
from bot.cogs.street.options import (
    GIMMICKS_DESCRIPTION,
    ActiveGimmicksOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.street import healing
from bot.services.street.healing import HealingOptions
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.street.healing import build_healing_buttons, render_healing_status
from bot.views.street.rolls import render_roll_or_prompt
from rules.street.game import STREET
from rules.street.healing import HealingMethod
from rules.street.heroes import Hero


class HealingCog(CampaignCog):
    game = STREET

    @app_commands.command(
        name="heal", description="Rest, find a doctor, or take a week of treatment"
    )
    @app_commands.describe(
        remedy="Leave out to see what is needed",
        hero="The patient, if not your hero",
        dice=FACES_DESCRIPTION,
        lay_low="A week of treatment is also a week laid low",
        gimmicks=GIMMICKS_DESCRIPTION,
        seeker="Who looks for the doctor",
    )
    async def heal_hero(
        self,
        interaction: Interaction,
        remedy: Transform[HealingMethod, EnumValues(HealingMethod)] | None = None,
        hero: CharacterOption | None = None,
        dice: TextOption | None = None,
        lay_low: bool = False,
        gimmicks: ActiveGimmicksOption | None = None,
        seeker: PlayableCharacterOption | None = None,
    ) -> None:
        options = HealingOptions(dice, gimmicks, seeker_name=seeker, is_laying_low=lay_low)
        async with self.begin_action(interaction) as context:
            patient = healing.get_patient(context, hero, remedy, options)
            if remedy:
                result = healing.roll_healing(context, patient.id, remedy, options)
                context.set_response(render_roll_or_prompt(context.reader, result))
            else:
                context.set_response(render_healing_status(context.reader, patient))

    @route("heal")
    def show_status(self, context: ActionContext, hero_id: str) -> Card:
        return render_healing_status(context.reader, context.state.get(Hero, hero_id))

    @route("heal.roll")
    def roll_healing(
        self, context: ActionContext, hero_id: str, method_name: str, is_laying_low: bool
    ) -> Card:
        options = HealingOptions(is_laying_low=is_laying_low)
        result = healing.roll_healing(context, hero_id, HealingMethod[method_name], options)
        return render_roll_or_prompt(context.reader, result)

    @route("heal.emergency")
    def admit_to_emergency_room(self, context: ActionContext, hero_id: str) -> Card:
        hero = healing.admit_to_emergency_room(context, hero_id)
        return render_report(context.reader, *build_healing_buttons(context.state, hero))
