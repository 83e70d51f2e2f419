"""Find the time of the last journal entry of a server or a user."""

from sqlalchemy import func, or_, select

from bot.store.models import Visibility
from bot.store.schema import campaigns, journal
from bot.store.store import Store

_SELECT_LAST_TIME = select(func.coalesce(func.max(journal.c.at), 0))


async def get_last_server_activity(store: Store, server_id: int) -> int:
    """Return a Unix time, or 0. The empty entry that an erasure appends is not activity."""
    query = _SELECT_LAST_TIME.join_from(journal, campaigns).where(
        campaigns.c.server_id == server_id,
        or_(journal.c.user_id.is_not(None), journal.c.audience != Visibility.HIDDEN.value),
    )
    return int((await store.fetch_rows_pooled(query))[0][0])


async def get_last_user_activity(store: Store, campaign_id: str, user_id: int) -> int:
    """Return a Unix time, or 0."""
    query = _SELECT_LAST_TIME.where(
        journal.c.campaign_id == campaign_id, journal.c.user_id == user_id
    )
    return int((await store.fetch_rows_pooled(query))[0][0])
