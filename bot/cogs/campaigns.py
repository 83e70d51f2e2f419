"""/campaign: create campaigns, bind them to channels, and set their GM and house rules."""

from enum import StrEnum
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.import_export import ImportExportCog
from bot.cogs.options import CampaignOption, PlayableCharacterOption
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services import campaigns, characters, house_rules
from bot.services.context import ActionContext
from bot.services.unit_of_work import GuildContext
from bot.views import campaigns as views
from bot.views.components import render_report
from bot.views.house_rules import render_house_rules
from bot.views.message import Card
from rules.games import DEFAULT_GAME, GAMES
from rules.house_rules import (
    AutoGmMode,
    Difficulty,
    GimmickCap,
    HeatScope,
    LabelStyle,
    TraitStrength,
)

GameTitle = StrEnum("GameTitle", {key: game.title for key, game in GAMES.items()})  # type: ignore[misc]


class CampaignsCog(
    ImportExportCog,
    CampaignGroupCog,
    name="campaign",
    description="This server's campaigns, their GMs and their house rules",
):
    error_views = {campaigns.EveryoneRoleError: views.render_everyone_confirmation}

    @app_commands.command(name="new", description="Start a campaign and play it in this channel")
    @app_commands.describe(name="What to call it", game="Street Level, unless you pick another")
    async def create_campaign(
        self,
        interaction: Interaction,
        name: TextOption,
        game: Transform[GameTitle, EnumValues(GameTitle)] | None = None,
    ) -> None:
        async with self.begin_guild_action(interaction) as context:
            selected_game = GAMES[game.name] if game else DEFAULT_GAME
            campaign = await campaigns.create_campaign(context, name, selected_game)
            context.set_response(views.render_campaign_opened(campaign))

    @app_commands.command(
        name="use", description="Play one of this server's campaigns in this channel"
    )
    @app_commands.describe(name="Which campaign")
    async def bind_channel(self, interaction: Interaction, name: CampaignOption) -> None:
        async with self.begin_guild_action(interaction) as context:
            campaign, unclaimed = await campaigns.bind_channel(context, name)
            context.set_response(views.render_campaign_opened(campaign, unclaimed))

    @app_commands.command(
        name="list", description="See this server's campaigns and where they are played"
    )
    async def list_campaigns(self, interaction: Interaction) -> None:
        async with self.begin_guild_action(interaction) as context:
            server, current = await campaigns.list_campaigns(context)
            context.set_response(views.render_campaign_list(server, current))

    @app_commands.command(
        name="gm", description="Appoint this campaign's GM. With no options, take the job yourself"
    )
    @app_commands.describe(
        member="The GM", role="Everyone with this role is a GM", nobody="Play on without a GM"
    )
    async def appoint_gm(
        self,
        interaction: Interaction,
        member: discord.Member | None = None,
        role: discord.Role | None = None,
        nobody: bool = False,
    ) -> None:
        appointment = campaigns.GmAppointment(
            user_id=member.id if member else None,
            role_id=role.id if role else None,
            is_bot=bool(member and member.bot),
            is_nobody=nobody,
        )
        can_mention = not role or role.mentionable or interaction.app_permissions.mention_everyone
        async with self.begin_action(interaction) as context:
            campaign = await campaigns.appoint_gm(context, appointment)
            context.set_response(views.render_gm_appointed(campaign, can_mention=can_mention))

    @route("campaign.gm.everyone")
    async def appoint_everyone(self, context: ActionContext, user_id: int | None) -> Card:
        campaign = await campaigns.appoint_everyone(context, user_id)
        return views.render_gm_appointed(campaign, can_mention=False)

    @app_commands.command(name="settings", description="See or change the house rules")
    @app_commands.describe(
        heat_scope="Whose Heat it is",
        trait_strength="What a trait is worth",
        gimmick_cap="How high XP can take a gimmick",
        labels="Clean words, or the games' own",
        gutterpunk_points="A new punk's budget",
        auto_gm="Runs the game while there is no GM, and suggests when there is one",
        difficulty="How hard the automatic GM presses",
    )
    async def update_house_rules(
        self,
        interaction: Interaction,
        heat_scope: Transform[HeatScope, EnumValues(HeatScope)] | None = None,
        trait_strength: Transform[TraitStrength, EnumValues(TraitStrength)] | None = None,
        gimmick_cap: Transform[GimmickCap, EnumValues(GimmickCap)] | None = None,
        labels: Transform[LabelStyle, EnumValues(LabelStyle)] | None = None,
        gutterpunk_points: Literal[25, 50] | None = None,
        auto_gm: Transform[AutoGmMode, EnumValues(AutoGmMode)] | None = None,
        difficulty: Transform[Difficulty, EnumValues(Difficulty)] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            house_rules.update_house_rules(
                context,
                heat_scope=heat_scope,
                trait_strength=trait_strength,
                gimmick_cap=gimmick_cap,
                labels=labels,
                gutterpunk_points=gutterpunk_points,
                auto_gm=auto_gm,
                difficulty=difficulty,
            )
            context.set_response(render_house_rules(context.reader))

    @app_commands.command(name="assign", description="Hand a character to another player")
    @app_commands.describe(character="Which character", member="Leave out to let anyone claim them")
    async def assign_character(
        self,
        interaction: Interaction,
        character: PlayableCharacterOption,
        member: discord.Member | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            characters.assign_character(context, character, member.id if member else None)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="remove", description="Strike a retired character from the roster")
    @app_commands.describe(character="Which character")
    async def remove_character(
        self, interaction: Interaction, character: PlayableCharacterOption
    ) -> None:
        async with self.begin_action(interaction) as context:
            characters.remove_character(context, character)
            context.set_response(render_report(context.reader))

    @route("dismiss")
    def dismiss_confirmation(self, _context: GuildContext) -> Card:
        return Card("Nothing changed", ephemeral=True).as_edit()
