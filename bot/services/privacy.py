"""List and erase the data that is stored about a user."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from bot.services.unit_of_work import GuildContext
from bot.store import activity, campaigns, erasure, erasure_log, user_data, vacuum
from bot.store.errors import WriteConflictError
from bot.store.models import Campaign
from bot.store.store import Store
from bot.store.user_data import UserDataSummary
from rules.errors import ActionError

log = logging.getLogger(__name__)

MAX_ERASURE_ATTEMPTS = 5


async def list_own_data(context: GuildContext, *, full_scan: bool = False) -> list[UserDataSummary]:
    """List the caller's data in this server only, because other processes may own the others."""
    async with context.lock_guild() as server:
        server_campaigns = sorted(server.campaigns.values(), key=lambda campaign: campaign.name)
    return await list_user_data(
        context.store, server_campaigns, context.caller.user_id, full_scan=full_scan
    )


async def erase_own_data(context: GuildContext) -> list[UserDataSummary]:
    store, caller = context.store, context.caller
    summaries = await list_own_data(context, full_scan=True)
    await erase_user(store, summaries, caller.user_id)
    # Recorded even if nothing was found, because a backup may still contain the user.
    await erasure_log.record_erasure(store, caller.user_id, caller.server_id)
    if summaries:
        await vacuum.vacuum_if_requested(store, is_serving=True)
    else:
        await vacuum.truncate_wal(store)
    return summaries


async def reapply_erasures(store: Store) -> int:
    """Apply the recorded erasures that the database predates, and return their count.

    Call this after opening the store, before anything reads a campaign.
    """
    if not (records := await erasure_log.list_pending(store)):
        return 0
    for campaign in await campaigns.list_all_campaigns(store):
        if in_scope := [r for r in records if r.server_id in (None, campaign.server_id)]:
            user_ids = await erasure_log.list_candidate_user_ids(store, campaign)
            # The order matters: erasing a character's player exposes it to its author's erasure.
            for record in sorted(in_scope, key=lambda record: record.erased_at_ns):
                for user_id in filter(record.matches_user, user_ids):
                    await _reapply_erasure(store, campaign, user_id, record.erased_at_ns // 10**9)
    await campaigns.delete_orphaned_campaigns(store)
    await erasure_log.mark_applied(store, records)
    await store.invalidate_caches()  # another shard's process may be serving these campaigns
    return len(records)


async def _reapply_erasure(store: Store, campaign: Campaign, user_id: int, erased_at: int) -> None:
    # Only a record that was unreachable when the database was last opened can be this old.
    if await activity.get_last_user_activity(store, campaign.id, user_id) > erased_at:
        log.warning(
            "An erasure was not applied again to campaign %s: the user has played there since.",
            campaign.id,
        )
        return
    await erase_user(store, await list_user_data(store, [campaign], user_id), user_id)


async def list_user_data(
    store: Store, searched_campaigns: Iterable[Campaign], user_id: int, *, full_scan: bool = True
) -> list[UserDataSummary]:
    summaries = [
        await user_data.summarize_user_data(store, c, user_id, full_scan=full_scan)
        for c in searched_campaigns
    ]
    return list(filter(None, summaries))


async def erase_user(store: Store, summaries: Iterable[UserDataSummary], user_id: int) -> None:
    for summary in summaries:
        if started_erasure := await _erase_current_state(store, summary.campaign, user_id):
            await erasure.erase_history(store, started_erasure)
            await vacuum.request_vacuum(store)
    # A campaign whose deletion was interrupted may also contain the user's data.
    await campaigns.delete_orphaned_campaigns(store)


async def _erase_current_state(
    store: Store, campaign: Campaign, user_id: int
) -> erasure.Erasure | None:
    """Run the part of an erasure that needs the server's lock. None if `campaign` is gone."""
    async with store.get_server_lock(campaign.server_id):
        for _ in range(MAX_ERASURE_ATTEMPTS):
            # Each attempt loads the server, because only that evicts its stale campaigns.
            if campaign.id not in (await store.load_server(campaign.server_id)).campaigns:
                return None
            # A conflict means that the bot and a CLI process wrote concurrently.
            with suppress(WriteConflictError):
                return await erasure.erase_current_state(store, campaign, user_id)
    raise ActionError(f"{campaign.name} is being played without a pause. Try again.")
