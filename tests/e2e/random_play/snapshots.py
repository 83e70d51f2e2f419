"""Snapshots of every campaign in the test's server."""

from dataclasses import dataclass

from rules.documents import Draft


@dataclass(frozen=True)
class Snapshot:
    documents: dict
    """Each document other than a draft, by campaign id, kind and document id."""
    drafts: dict
    last_numbers: dict
    """The number of the last journal entry, by campaign id."""

    def select_documents(self, kind):
        return {key: d for key, d in self.documents.items() if isinstance(d, kind)}


async def take_snapshot(store, server_id):
    snapshot = Snapshot({}, {}, {})
    for campaign_id in (await store.load_server(server_id)).campaigns:
        live = await store.load_campaign(campaign_id)
        snapshot.last_numbers[campaign_id] = live.last_entry_number
        for document in live.index.list_documents():
            target = snapshot.drafts if isinstance(document, Draft) else snapshot.documents
            target[campaign_id, document.KIND, document.id] = document
    return snapshot
