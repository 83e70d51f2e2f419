"""Summarize what a campaign stores about one user."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, or_, select

from bot.store.erasure import SELECT_REMOVED
from bot.store.models import Campaign
from bot.store.schema import journal
from bot.store.store import Store
from rules.characters import Character
from rules.documents import Document
from rules.types import FrozenStruct

RECENT_ENTRY_COUNT = 100

_IS_BY_USER = journal.c.user_id == bindparam("user")
_REFERENCES_USER = (
    c.contains(bindparam("user_text")) for c in journal.c["facts", "reads", "writes", "before"]
)
_COUNT_ENTRIES = select(
    func.count().filter(_IS_BY_USER), func.count().filter(or_(_IS_BY_USER, *_REFERENCES_USER))
).where(journal.c.campaign_id == bindparam("campaign"), journal.c.number > bindparam("after"))


class UserDataSummary(FrozenStruct):
    campaign: Campaign
    is_gm: bool
    documents: Sequence[Document]
    entry_count: int
    """The number of journal entries by the user."""
    reference_count: int
    """The number of other entries that contain the user's id, mostly in before-images."""
    is_partial: bool
    """Whether the journal has older entries than those searched."""
    removed_count: int
    """The number of the user's removed characters, which remain only in the journal."""

    def __bool__(self) -> bool:
        has_history = (
            self.entry_count or self.reference_count or self.is_partial or self.removed_count
        )
        return bool(self.is_gm or self.documents or has_history)


async def summarize_user_data(
    store: Store, campaign: Campaign, user_id: int, *, full_scan: bool
) -> UserDataSummary:
    """Search the last `RECENT_ENTRY_COUNT` entries, or all of them if `full_scan` is true.

    `journal.user_id` has no index, since one would slow down every commit.
    """
    async with store.get_server_lock(campaign.server_id):
        cached = await store.load_campaign(campaign.id)
    documents = [d for d in cached.index.list_documents() if _references_user(d, user_id)]
    characters = cached.index.get_collection(campaign.game.character_type).by_id
    removed = await store.fetch_rows(SELECT_REMOVED, {"campaign": campaign.id, "user": user_id})
    removed_count = sum(id_ not in characters for (id_,) in removed)
    after = 0 if full_scan else max(cached.last_entry_number - RECENT_ENTRY_COUNT, 0)
    parameters = {
        "campaign": campaign.id,
        "after": after,
        "user": user_id,
        "user_text": str(user_id),
    }
    is_long_scan = cached.last_entry_number - after > RECENT_ENTRY_COUNT
    fetch_rows = store.fetch_rows_pooled if is_long_scan else store.fetch_rows
    ((entry_count, total_count),) = await fetch_rows(_COUNT_ENTRIES, parameters)
    is_gm = campaign.gm_user_id == user_id
    return UserDataSummary(
        campaign, is_gm, documents, entry_count, total_count - entry_count, after > 0, removed_count
    )


def _references_user(document: Document, user_id: int) -> bool:
    is_author = isinstance(document, Character) and document.author == user_id
    return is_author or document.user_id == user_id
