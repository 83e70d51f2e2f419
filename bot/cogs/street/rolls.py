"""The nine /roll subcommands, and the buttons that make a roll."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import FACES_DESCRIPTION, PlayableCharacterOption
from bot.cogs.street import options
from bot.cogs.street.options import ActiveGimmicksOption, ModifierOption, Rating, TargetOption
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.street import rolls
from bot.services.street.roll_options import RollOptions
from bot.views.message import Card
from bot.views.street import roll_prompts
from bot.views.street.heroes import render_first_hero_prompt
from bot.views.street.rolls import render_quick_roll, render_roll, render_roll_or_prompt
from rules.street.areas import Area
from rules.street.departures import StillFightingError
from rules.street.game import STREET
from rules.street.roll_documents import Roll
from rules.street.roll_errors import AreaLockedError, PendingRollError

type Subcommand = app_commands.Command[Any, ..., None]


def _create_subcommand(callback: Any, area: Area, description: str) -> Subcommand:
    """Wrap `callback` as a subcommand. `describe` consumes its arguments, so each call is new."""
    command: Subcommand = app_commands.command(name=area.value, description=description)(callback)
    return app_commands.describe(
        target=options.TARGET_DESCRIPTION,
        modifier=options.MODIFIER_DESCRIPTION,
        dice=FACES_DESCRIPTION,
        hero=options.HERO_DESCRIPTION,
        rating="Roll with no sheet and no consequences",
        gimmicks=options.GIMMICKS_DESCRIPTION,
        one_use="Spend a one-use gimmick",
        obsession="One that helps or hinders",
        extra_dice=options.EXTRA_DICE_DESCRIPTION,
        improvised="Use whatever is lying there as a weapon",
        follows="Whether it follows from your sneaking",
        involving="Suspicious people it touches",
        alarm="GM: whether Heat 13+ hinders it",
    )(command)


class RollsCog(
    CampaignGroupCog, name="roll", description="Roll for your hero, with every modifier applied"
):
    game = STREET
    error_views = {
        AreaLockedError: roll_prompts.render_area_locked,
        StillFightingError: roll_prompts.render_still_fighting,
        PendingRollError: roll_prompts.render_pending_roll_error,
    }

    async def _roll_area(
        self,
        interaction: Interaction,
        target: TargetOption | None = None,
        modifier: ModifierOption = 0,
        dice: TextOption | None = None,
        hero: PlayableCharacterOption | None = None,
        rating: Transform[Rating, EnumValues(Rating)] | None = None,
        gimmicks: ActiveGimmicksOption | None = None,
        one_use: Transform[str, Autocomplete(options.suggest_one_use_gimmicks)] | None = None,
        obsession: Transform[str, Autocomplete(options.suggest_obsession_uses)] | None = None,
        extra_dice: ModifierOption = 0,
        improvised: bool = False,
        follows: bool = True,
        involving: Transform[str, Autocomplete(options.suggest_involved_groups)] | None = None,
        alarm: bool | None = None,
    ) -> None:
        """Handle each of the nine subcommands, whose names are the `Area` values."""
        command: Any = interaction.command
        area = Area(command.name)
        roll_options = RollOptions(
            target=target,
            modifier=modifier,
            dice=dice,
            gimmicks=gimmicks,
            one_use=one_use,
            obsession=obsession,
            extra_dice=extra_dice,
            involving=involving,
            improvised=improvised,
            follows=follows,
            alarm=alarm,
        )
        async with self.begin_action(interaction) as context:
            if rating:
                quick_roll = rolls.make_quick_roll(context, area, rating.level, roll_options)
                card = render_quick_roll(context.reader, quick_roll)
            elif result := rolls.roll_from_command(context, hero, area, roll_options):
                card = render_roll_or_prompt(context.reader, result)
            elif roll_options == RollOptions():
                card = render_first_hero_prompt(context.reader, area)
            else:
                card = render_first_hero_prompt(context.reader, must_repeat_command=True)
            context.set_response(card)

    roll_figure = _create_subcommand(
        _roll_area, Area.FIGURE, "Figure things out: investigate a bad guy or follow a lead"
    )
    roll_normal = _create_subcommand(
        _roll_area, Area.NORMAL, "Act normal: pass as an ordinary citizen"
    )
    roll_sneak = _create_subcommand(_roll_area, Area.SNEAK, "Sneak around unseen")
    roll_chase = _create_subcommand(_roll_area, Area.CHASE, "Run after someone")
    roll_tell = _create_subcommand(_roll_area, Area.TELL, "Tell people what's what")
    roll_violence = _create_subcommand(_roll_area, Area.VIOLENCE, "Do violence")
    roll_flee = _create_subcommand(_roll_area, Area.FLEE, "Run away")
    roll_beating = _create_subcommand(_roll_area, Area.BEATING, "Take a beating")
    roll_together = _create_subcommand(_roll_area, Area.TOGETHER, "Keep it together")

    @route("roll")
    def roll_from_button(
        self,
        context: ActionContext,
        hero_id: str | None,
        area: Area,
        foe_id: str | None,
        aid_id: str | None,
    ) -> Card:
        if (hero := rolls.find_button_hero(context, hero_id)) is None:
            return render_first_hero_prompt(context.reader, area, foe_id)
        result = rolls.roll_from_button(context, hero, area, foe_id, aid_id)
        return render_roll_or_prompt(context.reader, result)

    @route("roll.lead")
    def investigate_rung(self, context: ActionContext, rung_id: str) -> Card:
        if prompt := rolls.find_lead_prompt(context, rung_id):
            return roll_prompts.render_lead_prompt(context.reader, prompt)
        return render_roll_or_prompt(context.reader, rolls.investigate_rung(context, rung_id))

    @route("roll.rung")
    def investigate_rung_in_area(self, context: ActionContext, rung_id: str, area: Area) -> Card:
        result = rolls.investigate_rung(context, rung_id, area)
        return render_roll_or_prompt(context.reader, result)

    @route("roll.called")
    def roll_from_request(self, context: ActionContext, hero_id: str, area: Area) -> Card:
        result = rolls.roll_from_request(context, hero_id, area)
        return render_roll_or_prompt(context.reader, result)

    @route("roll.show")
    def show_roll(self, context: ActionContext, hero_id: str) -> Card:
        return render_roll(context.reader, context.state.get(Roll, hero_id))
