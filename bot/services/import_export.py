"""Export, import and delete campaigns."""

import asyncio
from collections.abc import Awaitable, Callable
from math import isinf
from weakref import WeakValueDictionary

from bot.services import campaigns, characters
from bot.services.unit_of_work import (
    GuildContext,
    find_channel_campaign,
    find_free_campaign_name,
    get_campaign_by_id,
)
from bot.store import campaigns as campaign_store
from bot.store import import_staging, quota, vacuum
from bot.store.exports import reader, writer
from bot.store.exports.schema import IMPORT_LIMITS, ImportLimits
from bot.store.exports.writer import CampaignExport
from bot.store.models import Campaign, ServerCampaigns
from bot.store.throttle import LONG_JOBS
from rules.characters import Character
from rules.errors import ActionError
from rules.state import StateReader
from rules.types import FrozenStruct, replace

type RateLimitCheck = Callable[[], None]
"""Counts one authorized request, and raises `ActionError` if it exceeds a rate limit."""

_UPLOAD_LOCKS = WeakValueDictionary[int, asyncio.Lock]()
"""By server id, so that each server holds at most one downloaded file in memory."""


class ImportResult(FrozenStruct):
    campaign: Campaign
    unclaimed: list[Character]
    entry_count: int


async def export_campaign(
    context: GuildContext, name: str | None, check_rate_limit: RateLimitCheck | None = None
) -> CampaignExport:
    """Export the campaign named `name` or, if it is None, the channel's campaign."""
    async with context.lock_guild() as server:
        campaign = find_channel_campaign(server, context.caller)
        if name is not None:
            campaign = campaigns.get_campaign_by_name(server, name)
    if campaign is None:
        raise ActionError("No campaign is played in this channel. Name one from /campaign list.")
    if not context.caller.is_gm_of(campaign):
        raise ActionError(
            "An export holds the campaign's secrets, so only its GM, "
            "or someone with Manage Server, can have one."
        )
    if check_rate_limit:
        check_rate_limit()
    return await _run_export(context, campaign)


async def import_attachment(
    context: GuildContext,
    size: int,
    download: Callable[[], Awaitable[bytes]],
    name: str | None,
    check_rate_limit: RateLimitCheck | None = None,
) -> ImportResult:
    """Import an attachment. Check permission, `size` and the rate limit before `download`."""
    context.caller.require_manager("import a campaign")
    reader.require_file_size(size)
    if check_rate_limit:
        check_rate_limit()
    async with _UPLOAD_LOCKS.setdefault(context.caller.server_id, asyncio.Lock()):
        return await import_campaign(context, await download(), name)


async def import_campaign(
    context: GuildContext, content: bytes, name: str | None, limits: ImportLimits = IMPORT_LIMITS
) -> ImportResult:
    """Create a campaign from `content`, with no GM and no owners, and bind the channel to it.

    The server's storage quota applies unless `limits.max_json_bytes` is infinite.
    """
    context.caller.require_manager("import a campaign")
    channel_id = context.caller.channel_id or None  # a CLI caller has no channel
    server_id = context.caller.server_id
    async with LONG_JOBS.acquire(server_id):
        parsed = await reader.parse_export(content, limits)
        if channel_id and parsed.game.on_import:
            parsed.game.on_import(parsed.index, channel_id)

        def build_campaign(server: ServerCampaigns) -> Campaign:
            campaign_name = find_free_campaign_name(server, parsed.name) if name is None else name
            return campaigns.build_campaign(context, server, campaign_name, parsed.game)

        async with context.lock_guild() as server:
            campaign = build_campaign(server)
        has_quota = not isinf(limits.max_json_bytes)
        usage = await quota.measure_usage(context.store, server_id) if has_quota else None
        async with import_staging.stage_import(context.store, campaign, usage) as staging:
            await parsed.stage_rows(staging, campaign.id)
            # Check the campaign limit and the name again, since the lock was released.
            async with context.lock_guild() as server:
                campaign = replace(build_campaign(server), id=campaign.id)
                await staging.publish_campaign(campaign, channel_id)
    unclaimed = characters.list_unclaimed(StateReader(parsed.index), campaign.game)
    return ImportResult(campaign, unclaimed, parsed.entry_count)


async def is_over_quota(context: GuildContext) -> bool:
    """Return whether play has taken the caller's server past its storage quota."""
    async with LONG_JOBS.acquire(context.caller.server_id):
        usage = await quota.measure_usage(context.store, context.caller.server_id)
    return not usage.has_capacity(0)


async def export_for_deletion(
    context: GuildContext, name: str, check_rate_limit: RateLimitCheck
) -> CampaignExport:
    """Export the campaign named `name`, which is required before its deletion."""
    context.caller.require_manager("delete a campaign")
    return await export_campaign(context, name, check_rate_limit)


async def delete_campaign(
    context: GuildContext,
    campaign_id: str,
    last_exported_number: int,
    check_rate_limit: RateLimitCheck,
) -> Campaign | CampaignExport:
    """Delete a campaign or, if it was played after its last export, export it again instead."""
    context.caller.require_manager("delete a campaign")
    async with context.lock_guild() as server:
        campaign = get_campaign_by_id(server, campaign_id)
        is_current = await writer.is_export_current(context.store, campaign, last_exported_number)
        if is_current:
            await campaign_store.mark_deleted(context.store, campaign)
    if not is_current:
        try:
            check_rate_limit()
        except ActionError as error:
            raise ActionError(
                f"Not deleted yet: someone has played, so it needs a new export. {error}"
            ) from error
        return await _run_export(context, campaign)
    await campaign_store.delete_orphaned_campaigns(context.store)
    await vacuum.truncate_wal(context.store)
    return campaign


async def _run_export(context: GuildContext, campaign: Campaign) -> CampaignExport:
    async with LONG_JOBS.acquire(campaign.server_id):
        return await writer.export_campaign(context.store, campaign)
