"""Write campaigns directly to a store, with a row in every table."""

from contextlib import asynccontextmanager

from bot.store import campaigns
from bot.store.models import Campaign, ChangeSet, EntryStatus, JournalEntry
from bot.store.schema import removed_characters
from bot.store.store import Store
from rules.events import Event
from rules.house_rules import HouseRules
from rules.street.game import STREET
from rules.types import replace

SERVER_ID = 2**62  # too large for a 32-bit column


@asynccontextmanager
async def open_test_store(url, backup_dir=None):
    store = Store(url)
    try:
        await store.open(backup_dir)
        yield store
    finally:
        await store.close()


async def create_campaign(store, name="city", server_id=SERVER_ID):
    campaign = Campaign(name, server_id, name, STREET)
    await campaigns.add_campaign(store, campaign, channel_id=server_id + sum(name.encode()))
    await commit_action(store, name)
    return campaign


async def commit_action(store, campaign_id, points=50, **entry_fields):
    cached, rules = await store.load_campaign(campaign_id), HouseRules(gutterpunk_points=points)
    events = (Event(text="Señor 🦇 changes the rules.", subject_ids=(rules.id,)),)
    entry = JournalEntry(cached.last_entry_number + 1, SERVER_ID, 0, EntryStatus.ACTIVE, events)
    changes = {(HouseRules, rules.id): rules}
    await store.commit(cached, ChangeSet(campaign_id, replace(entry, **entry_fields), changes))


async def populate_database(url, *names):
    async with open_test_store(url) as store:
        for name in names or ["city"]:
            await create_campaign(store, name)
        removed = {"campaign_id": name, "id": "gone", "user_id": SERVER_ID}
        await store.writer.execute_transaction([(removed_characters.insert(), [removed])])
        await store.set_note("weather", "rain")


async def get_points(store, campaign_id):
    (rules,) = (await store.load_campaign(campaign_id)).index.list_documents()
    return rules.gutterpunk_points
