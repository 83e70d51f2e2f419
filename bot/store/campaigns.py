"""Create, bind, update and delete a server's campaigns."""

import time

from sqlalchemy import Table, bindparam, null, select, tuple_

from bot.store import serialization
from bot.store.executor import Query, Statement, StatementBatch
from bot.store.models import Campaign
from bot.store.schema import bindings, campaigns, documents, journal, mentions
from bot.store.store import Store
from bot.store.throttle import BATCH_SIZE

_IS_CAMPAIGN = campaigns.c.id == bindparam("campaign")
_SELECT_ALL = (
    select(campaigns).where(campaigns.c.server_id.is_not(None)).order_by(campaigns.c.server_id)
)
_INSERT_CAMPAIGN = campaigns.insert()
_INSERT_DOCUMENT = documents.insert()
_INSERT_BINDING = bindings.insert()
_DELETE_BINDING = bindings.delete().where(bindings.c.channel_id == bindparam("channel"))
_SET_GM = (
    campaigns.update()
    .where(_IS_CAMPAIGN, campaigns.c.server_id.is_not(None))
    .values(gm_user_id=bindparam("user"), gm_role_id=bindparam("role"))
)
_MARK_DELETED = (
    campaigns.update()
    .where(_IS_CAMPAIGN)
    .values(server_id=null(), limbo_until=0, gm_user_id=null(), gm_role_id=null())
)
_DELETE_ALL_BINDINGS = bindings.delete().where(bindings.c.campaign_id == bindparam("campaign"))
_SELECT_ORPHANED = select(campaigns.c.id).where(
    campaigns.c.server_id.is_(None), campaigns.c.limbo_until <= bindparam("now")
)
_DELETE_CAMPAIGN = campaigns.delete().where(_IS_CAMPAIGN)


def _build_batch_deletion(table: Table) -> tuple[Query, Statement]:
    """Return a query for a row beyond the first `BATCH_SIZE`, and a DELETE of one batch."""
    key = table.primary_key.columns
    select_keys = select(*key).where(table.c.campaign_id == bindparam("campaign")).order_by(*key)
    delete_batch = table.delete().where(tuple_(*key).in_(select_keys.limit(BATCH_SIZE)))
    return select_keys.offset(BATCH_SIZE).limit(1), delete_batch


_BATCH_DELETIONS = [*map(_build_batch_deletion, (documents, journal, mentions))]


async def add_campaign(store: Store, campaign: Campaign, channel_id: int | None = None) -> None:
    row = serialization.encode_campaign(campaign)
    document_statements = (
        (_INSERT_DOCUMENT, [serialization.encode_document(campaign.id, document)])
        for document in campaign.game.initial_documents
    )
    await _write_and_update_cache(
        store, campaign, channel_id, (_INSERT_CAMPAIGN, [row]), *document_statements
    )


async def bind_channel(store: Store, campaign: Campaign, channel_id: int) -> None:
    await _write_and_update_cache(store, campaign, channel_id)


async def set_gm(store: Store, campaign: Campaign) -> None:
    parameters = {"campaign": campaign.id, "user": campaign.gm_user_id, "role": campaign.gm_role_id}
    await _write_and_update_cache(store, campaign, None, (_SET_GM, [parameters]))


def build_binding_statements(campaign: Campaign, channel_id: int | None) -> list[StatementBatch]:
    """Return the statements that bind `channel_id` to `campaign`, replacing any other binding."""
    if channel_id is None:
        return []
    row = {"campaign_id": campaign.id, "channel_id": channel_id}
    return [(_DELETE_BINDING, [{"channel": channel_id}]), (_INSERT_BINDING, [row])]


async def _write_and_update_cache(
    store: Store, campaign: Campaign, channel_id: int | None, *statements: StatementBatch
) -> None:
    """Execute `statements`, then update the cached server without evicting its campaigns."""
    binding = build_binding_statements(campaign, channel_id)
    invalidation = store.build_invalidation_statements()
    try:
        await store.writer.execute_transaction([*statements, *binding, *invalidation])
    except BaseException:
        store.evict_server(campaign.server_id)  # the write may have committed
        raise
    if server := store.find_cached_server(campaign.server_id):
        server.campaigns[campaign.id] = campaign
        if channel_id is not None:
            server.bindings[channel_id] = campaign.id


async def list_all_campaigns(store: Store) -> list[Campaign]:

    return [serialization.decode_campaign(row) for row in await store.fetch_rows(_SELECT_ALL)]


async def mark_deleted(store: Store, campaign: Campaign) -> None:
    """Detach `campaign` from its server. `delete_orphaned_campaigns` then deletes its rows."""
    key = [{"campaign": campaign.id}]
    statements: list[StatementBatch] = [(_MARK_DELETED, key), (_DELETE_ALL_BINDINGS, key)]
    await store.write_and_evict(campaign.server_id, statements)


async def delete_orphaned_campaigns(store: Store) -> None:
    """Delete the rows of deleted campaigns and of failed or expired imports, in batches."""
    for (campaign_id,) in await store.fetch_rows(_SELECT_ORPHANED, {"now": int(time.time())}):
        key = {"campaign": campaign_id}
        for select_beyond_batch, delete_batch in _BATCH_DELETIONS:
            while await store.fetch_rows(select_beyond_batch, key):
                await store.writer.execute_transaction([(delete_batch, [key])])
        # This cascades to the last batch of each table.
        await store.writer.execute_transaction([(_DELETE_CAMPAIGN, [key])])
