"""The /gm subcommands that override a hero's state."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.options import (
    Rating,
    suggest_obsessions,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.transformers import Autocomplete, EnumValues
from bot.services.street import gm_heroes
from bot.views.components import render_report
from rules.street.areas import Area, RatedArea
from rules.street.gm_heroes import DyingHeroOutcome, StatusUpdate, TreatmentChoice
from rules.street.heroes import MAX_OBSESSION_RATING
from rules.street.injuries import InjuryColumn


class GmHeroesCog(CampaignCog):
    @app_commands.command(name="heat", description="Set a hero's Heat")
    @app_commands.describe(to="The new Heat", hero="Which hero")
    async def set_heat(
        self,
        interaction: Interaction,
        to: Range[int, 1, 999],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_heat(context, hero, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="xp", description="Set a hero's unspent XP")
    @app_commands.describe(to="The new XP", hero="Which hero")
    async def set_xp(
        self,
        interaction: Interaction,
        to: Range[int, 0, 9_999],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_xp(context, hero, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="injury", description="Mark or erase boxes on the injury chart")
    @app_commands.describe(column="Which column", to="How many boxes are marked", hero="Which hero")
    async def set_injuries(
        self,
        interaction: Interaction,
        column: Transform[InjuryColumn, EnumValues(InjuryColumn)],
        to: Range[int, 0, 9],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_injuries(context, hero, column, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="level", description="Set a hero's level in an area")
    @app_commands.describe(area="Which area", to="The new level", hero="Which hero")
    async def set_level(
        self,
        interaction: Interaction,
        area: Transform[RatedArea, EnumValues(RatedArea)],
        to: Transform[Rating, EnumValues(Rating)],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_level(context, hero, area, to.level)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="upperhand", description="Give or take the upper hand")
    @app_commands.describe(
        has_it="Give it, or take it", lock="Only areas after this one stay open", hero="Which hero"
    )
    async def set_upper_hand(
        self,
        interaction: Interaction,
        has_it: bool,
        lock: Transform[Area, EnumValues(Area)] | None = None,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_upper_hand(context, hero, lock, has_upper_hand=has_it)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="obsession", description="Add, change or end an obsession")
    @app_commands.describe(name="With what or whom", to="Its rating; 0 ends it", hero="Which hero")
    async def set_obsession(
        self,
        interaction: Interaction,
        name: Transform[str, Autocomplete(suggest_obsessions)],
        to: Range[int, 0, MAX_OBSESSION_RATING],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.set_obsession(context, hero, name, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(
        name="status", description="Set or clear the states that a hero can be in"
    )
    @app_commands.describe(
        exposed="The secret identity is known",
        broken="Out for the scene",
        ignores_injuries="For the scene",
        fought="Owes Heat +1 when the scene ends",
        care="Who treats the wounds",
        bruises_worse="−1 to resting",
        wounds_worse="−2 to treatment",
        hero="Which hero",
    )
    async def set_status(
        self,
        interaction: Interaction,
        exposed: bool | None = None,
        broken: bool | None = None,
        ignores_injuries: bool | None = None,
        fought: bool | None = None,
        care: TreatmentChoice | None = None,
        bruises_worse: bool | None = None,
        wounds_worse: bool | None = None,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            update = StatusUpdate(
                is_exposed=exposed,
                is_broken=broken,
                ignores_injuries=ignores_injuries,
                has_fought=fought,
                treatment=care,
                has_rest_penalty=bruises_worse,
                has_treatment_penalty=wounds_worse,
            )
            gm_heroes.set_status(context, hero, update)
            context.set_response(render_report(context.reader))

    @app_commands.command(
        name="fate", description="Decide whether a dying hero recovers, retires or dies"
    )
    @app_commands.describe(to="What becomes of them", hero="Which hero")
    async def decide_fate(
        self,
        interaction: Interaction,
        to: Transform[DyingHeroOutcome, EnumValues(DyingHeroOutcome)],
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            gm_heroes.decide_fate(context, hero, to)
            context.set_response(render_report(context.reader))
