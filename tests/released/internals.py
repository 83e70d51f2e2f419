"""The only calls that these tests make to the store. Everything else goes through SimCord."""

import shutil
from pathlib import Path

import msgspec

from bot.store import campaigns, restore
from bot.store.store import Store
from rules.state import StateReader


def convert_to_json(value):
    """Return `value` with its stored field names, including the defaults that encoding omits."""
    if isinstance(value, msgspec.Struct):
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return {name: convert_to_json(field) for name, field in fields}
    if isinstance(value, tuple | list):
        return [convert_to_json(item) for item in value]
    return msgspec.json.decode(msgspec.json.encode(value))


async def load_documents(database_url):
    """Return every document as JSON, after the bot has decoded it and checked its campaign."""
    store, documents = Store(database_url), {}
    try:
        for campaign in await campaigns.list_all_campaigns(store):
            index = (await store.load_campaign(campaign.id)).index
            campaign.game.validate_state(StateReader(index))
            for document in index.list_documents():
                documents[campaign.id, document.KIND, document.id] = convert_to_json(document)
    finally:
        await store.close()
    return documents


async def restore_backup(database_url, backup, temporary_directory):
    """Restore a copy of `backup`, because reading a WAL database creates files beside it."""
    copy = Path(shutil.copy(backup, temporary_directory / "backup-copy.db"))
    await restore.restore_backup(database_url, copy, temporary_directory)
