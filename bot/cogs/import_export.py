"""/campaign export, import and delete."""

from functools import partial

import aiohttp
import discord
from discord import Interaction, app_commands

from bot.cogs.game_registry import get_game_ui
from bot.cogs.options import CampaignOption
from bot.interactions import rate_limits
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services import characters, import_export
from bot.services.unit_of_work import GuildContext
from bot.store.exports.writer import CampaignExport
from bot.store.models import Campaign
from bot.views import import_export as views
from bot.views.message import Card
from bot.views.unexported import describe_unexported
from rules.errors import ActionError


class ImportExportCog(CampaignCog):
    """The subcommands that `CampaignsCog` inherits."""

    @app_commands.command(
        name="export", description="Get this campaign as a file, secrets and all. For the GM"
    )
    @app_commands.describe(name="Which campaign")
    async def export_campaign(
        self, interaction: Interaction, name: CampaignOption | None = None
    ) -> None:
        async with self.begin_guild_action(interaction) as context:
            check_rate_limit = _bind_limiter(rate_limits.EXPORTS, context)
            export = await import_export.export_campaign(context, name, check_rate_limit)
            unexported_lines = await _describe_unexported(context, export)
            context.set_response(views.render_export(export, unexported_lines))

    @app_commands.command(
        name="import", description="Make a new campaign from an export, and play it in this channel"
    )
    @app_commands.describe(
        file="A file from /campaign export", name="What to call it, if not what it was called"
    )
    async def import_campaign(
        self, interaction: Interaction, file: discord.Attachment, name: TextOption | None = None
    ) -> None:
        async with self.begin_guild_action(interaction) as context:
            check_rate_limit = _bind_limiter(rate_limits.IMPORTS, context)
            result = await import_export.import_attachment(
                context, file.size, partial(_download_file, file), name, check_rate_limit
            )
            context.set_response(views.render_import(result))

    @route("campaign.claim")
    async def claim_character(
        self, context: GuildContext, campaign_id: str, character_id: str
    ) -> Card:
        character = await characters.claim_character(context, campaign_id, character_id)
        return views.render_claimed(character, context.caller.user_id)

    @route("campaign.unclaimed")
    async def show_unclaimed_page(self, context: GuildContext, campaign_id: str, page: int) -> Card:
        reader = await context.load_read_context(campaign_id)
        unclaimed = characters.list_unclaimed(reader.state, reader.campaign.game)
        return views.render_unclaimed(reader.campaign, unclaimed, page).as_edit()

    @app_commands.command(
        name="delete", description="Delete a campaign. It hands you the export and asks first"
    )
    @app_commands.describe(name="Which campaign")
    async def confirm_deletion(self, interaction: Interaction, name: CampaignOption) -> None:
        async with self.begin_guild_action(interaction) as context:
            check_rate_limit = _bind_limiter(rate_limits.EXPORTS, context)
            export = await import_export.export_for_deletion(context, name, check_rate_limit)
            warnings = await _list_deletion_warnings(context, export)
            context.set_response(views.render_delete_confirmation(export, warnings))

    @route("campaign.delete")
    async def delete_campaign(
        self, context: GuildContext, campaign_id: str, exported_number: int
    ) -> Card:
        check_rate_limit = _bind_limiter(rate_limits.EXPORTS, context)
        result = await import_export.delete_campaign(
            context, campaign_id, exported_number, check_rate_limit
        )
        if isinstance(result, Campaign):
            return views.render_deleted(result)
        warnings = await _list_deletion_warnings(context, result)
        return views.render_outdated_export(result, warnings).as_edit()


def _bind_limiter(
    limiter: rate_limits.RateLimiter, context: GuildContext
) -> import_export.RateLimitCheck:
    return partial(limiter.consume, context.caller.server_id, context.caller.user_id)


async def _describe_unexported(context: GuildContext, export: CampaignExport) -> list[str]:
    reader = await context.load_read_context(export.campaign.id)
    return describe_unexported(reader, get_game_ui(reader).list_pending)


async def _list_deletion_warnings(context: GuildContext, export: CampaignExport) -> list[str]:
    quota_lines = [views.QUOTA_WARNING] if await import_export.is_over_quota(context) else []
    return [*quota_lines, *await _describe_unexported(context, export)]


async def _download_file(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise ActionError("Discord would not hand over that file. Upload it again.") from error
