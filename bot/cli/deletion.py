"""Implement `purge` and `forget`, which list what they found and confirm before deleting."""

import asyncio
import time
from collections.abc import Iterable
from datetime import timedelta

import aiohttp
import click
import discord

from bot.cli.copies import report_copies
from bot.config import Settings
from bot.hosting import logs
from bot.services import privacy
from bot.store import activity, campaigns, erasure_log, vacuum
from bot.store.backups import build_timestamped_path, create_backup
from bot.store.engine import describe_database
from bot.store.models import Campaign
from bot.store.restore import MOVED_FROM_NOTE
from bot.store.store import Store
from bot.store.user_data import UserDataSummary
from rules.errors import ActionError
from rules.formatting import format_count

INACTIVE_DAYS = 30


async def purge_servers(
    settings: Settings, store: Store, is_confirmed: bool, allow_all: bool
) -> None:
    if settings.token is None:
        raise ActionError(
            "Discord is asked which servers the bot is in, so set DISCORD_TOKEN first."
        )
    token = settings.token
    await campaigns.delete_orphaned_campaigns(store)
    # Read before asking Discord, or a server that adds the bot in between would look removed.
    stored = await campaigns.list_all_campaigns(store)
    server_ids = {campaign.server_id for campaign in stored}
    if not (missing_ids := await _fetch_removed_server_ids(token, server_ids)):
        click.echo("Every stored server still has the bot. Nothing to purge.")
        return
    removed_ids = await _filter_inactive(store, missing_ids)
    if active_ids := missing_ids - removed_ids:
        click.echo(f"Kept, because of activity in the last {INACTIVE_DAYS} days:")
        _print_campaigns(campaign for campaign in stored if campaign.server_id in active_ids)
    if not removed_ids:
        click.echo("Nothing to purge.")
        return
    click.echo(f"{format_count(len(removed_ids), 'server')} removed the bot. Stored for them:")
    _print_campaigns(campaign for campaign in stored if campaign.server_id in removed_ids)
    if missing_ids == server_ids and not allow_all:
        raise ActionError(
            "The bot is in none of the stored servers, so this may be another bot's token or a "
            "fault at Discord. Nothing was deleted. If it is true, add --all."
        )
    if not is_confirmed:
        _require_confirmation("Delete these campaigns?")
        # The bot may have been added again while the prompt was open.
        removed_ids = await _fetch_removed_server_ids(token, removed_ids)
    backup = build_timestamped_path(settings.backup_dir, "before-purge")
    await create_backup(settings.database_url, backup)
    click.echo(f"Backed up to {backup}.")
    removed_ids = await _filter_inactive(store, removed_ids)  # play may have resumed
    to_delete = [campaign for campaign in stored if campaign.server_id in removed_ids]
    for campaign in to_delete:
        await campaigns.mark_deleted(store, campaign)
    if to_delete:
        await campaigns.delete_orphaned_campaigns(store)
        await vacuum.request_vacuum(store)
    deleted = format_count(len(to_delete), "campaign")
    click.echo(f"Deleted {deleted} of {format_count(len(removed_ids), 'server')}.")
    await _vacuum_database(store)


async def forget_user(settings: Settings, store: Store, user_id: int, is_confirmed: bool) -> None:
    if summaries := await _list_user_data(store, user_id):
        click.echo(f"User {user_id} is stored in:")
        _print_campaigns(summary.campaign for summary in summaries)
        if not is_confirmed:
            _require_confirmation(
                "Erase them, the characters that they made and their journal lines for good?"
            )
            store.clear_caches()  # the user may have played while the prompt was open
            summaries = await _list_user_data(store, user_id)
    await privacy.erase_user(store, summaries, user_id)
    await erasure_log.record_erasure(store, user_id, None)
    database = describe_database(settings.database_url)
    if summaries:
        click.echo(f"Erased from {format_count(len(summaries), 'campaign')} in {database}.")
    else:
        click.echo(f"Nothing is stored about user {user_id} in {database}.")
    moved_from = await store.find_note(MOVED_FROM_NOTE)
    await asyncio.to_thread(report_copies, settings, user_id, moved_from)
    await _vacuum_database(store)


async def _list_user_data(store: Store, user_id: int) -> list[UserDataSummary]:
    return await privacy.list_user_data(store, await campaigns.list_all_campaigns(store), user_id)


async def _filter_inactive(store: Store, server_ids: set[int]) -> set[int]:
    """Omit recently active servers: a commands-only installation is not in the guild list."""
    cutoff = time.time() - timedelta(INACTIVE_DAYS).total_seconds()
    return {
        server_id
        for server_id in server_ids
        if await activity.get_last_server_activity(store, server_id) < cutoff
    }


async def _vacuum_database(store: Store) -> None:
    if await vacuum.vacuum_if_requested(store):
        click.echo("The deleted rows are zeroed. The file is rewritten at the bot's next start.")


def _print_campaigns(stored: Iterable[Campaign]) -> None:
    for campaign in stored:
        click.echo(f"  {campaign.server_id}  {campaign.name}")


def _require_confirmation(question: str) -> None:
    try:
        click.confirm(question, abort=True)
    except click.Abort:
        raise ActionError("\nNothing was deleted.") from None


async def _fetch_removed_server_ids(token: str, server_ids: set[int]) -> set[int]:
    """Return the `server_ids` that are not in the bot's guild list and cannot be fetched by id."""
    logs.hide_expected_warnings()
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            guilds = client.fetch_guilds(limit=None, with_counts=False)
            unlisted_ids = server_ids - {guild.id async for guild in guilds}
            return {id_ for id_ in unlisted_ids if not await _is_bot_in_server(client, id_)}
    except discord.LoginFailure as error:
        raise ActionError("Discord refused the token. Nothing was deleted.") from error
    except (discord.DiscordException, aiohttp.ClientError, OSError, KeyError, TypeError) as error:
        reason = getattr(error, "status", type(error).__name__)
        raise ActionError(
            f"Discord gave no full server list ({reason}). Nothing was deleted. Try again later."
        ) from error


async def _is_bot_in_server(client: discord.Client, server_id: int) -> bool:
    """Fetch the guild by id, since a truncated guild list looks like a complete one."""
    try:
        await client.fetch_guild(server_id, with_counts=False)
    except discord.NotFound, discord.Forbidden:
        return False
    return True
