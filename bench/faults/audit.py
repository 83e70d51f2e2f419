"""Check that the database is consistent, and that it holds every acknowledged action.

The audit reads the tables directly, so that a bug in the store cannot affect the result.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Table

from bot.store.backups import open_maintenance_engine
from bot.store.schema import documents, journal, mentions
from rules.documents import Draft
from rules.games import DOCUMENT_TYPES
from rules.street.game import STREET

INITIAL_COUNTERS = {"xp": 0, "heat": 1}


@dataclass(frozen=True, slots=True)
class AuditResult:
    stored_ids: frozenset[int]
    """The ids of the interactions in the journal."""
    lost_ids: list[int]
    duplicate_ids: list[int]
    inconsistencies: list[str]
    """Each mismatch between the documents and the journal, such as a partial or lost write."""

    def assert_consistent(self) -> None:
        assert not self.lost_ids, f"acknowledged, then lost: {self.lost_ids[:5]}"
        assert not self.duplicate_ids, f"applied twice: {self.duplicate_ids[:5]}"
        assert not self.inconsistencies, self.inconsistencies[:5]


async def audit_database(url: str, acknowledged_ids: Collection[int]) -> AuditResult:
    async with open_maintenance_engine(url) as engine, engine.connect() as connection:

        async def load_rows_by_campaign(table: Table) -> dict[str, list[Any]]:
            grouped = defaultdict(list)
            for row in await connection.execute(table.select().order_by(*table.primary_key)):
                grouped[row.campaign_id].append(row)
            return grouped

        entries, document_rows, mention_rows = [
            await load_rows_by_campaign(t) for t in (journal, documents, mentions)
        ]
    entry_counts = Counter(entry.interaction_id for rows in entries.values() for entry in rows)
    inconsistencies = [
        f"{campaign}: {error}"
        for campaign in {*entries, *document_rows}
        for error in _iter_journal_errors(
            entries[campaign], document_rows[campaign], mention_rows[campaign]
        )
    ]
    lost_ids = [id_ for id_ in acknowledged_ids if id_ not in entry_counts]
    return AuditResult(
        frozenset(entry_counts),
        lost_ids,
        [id_ for id_, n in entry_counts.items() if n > 1],
        inconsistencies,
    )


def _iter_journal_errors(
    entries: Sequence[Any], document_rows: Sequence[Any], mention_rows: Sequence[Any]
) -> Iterator[str]:
    """Replay the journal, and check each entry's before-images against the preceding entries."""
    if [entry.number for entry in entries] != list(range(1, len(entries) + 1)):
        yield "the journal has a gap"
    hero_counters: dict[str, dict[str, int]] = defaultdict(INITIAL_COUNTERS.copy)
    written_keys = {(document.KIND, document.id) for document in STREET.initial_documents}
    mentioned = set()
    for entry in entries:
        for kind, _, id_, body in json.loads(entry.before):
            if body and (kind, id_) not in written_keys:
                yield f"#{entry.number} found a {kind} that no entry had created"
            if body and kind == "hero" and _get_counters(body) != hero_counters[id_]:
                yield f"#{entry.number} found {_get_counters(body)}, not {hero_counters[id_]}"
            written_keys.add((kind, id_))
        for event in json.loads(entry.facts):
            mentioned |= {(subject, entry.number) for subject in event.get("about", ())}
            if event.get("topic") in INITIAL_COUNTERS:
                hero_counters[event["about"][0]][event["topic"]] += (
                    event["number"] - event["before"]
                )
    if mentioned != {(row.subject_id, row.number) for row in mention_rows}:
        yield "the mentions table does not match the journal"
    yield from _iter_document_errors(document_rows, written_keys, hero_counters)


def _iter_document_errors(
    document_rows: Sequence[Any],
    written_keys: set[tuple[str, str]],
    hero_counters: Mapping[str, dict[str, int]],
) -> Iterator[str]:
    stored = {(row.kind, row.id): json.loads(row.body) for row in document_rows}
    for kind, id_ in stored.keys() - written_keys:
        if not issubclass(DOCUMENT_TYPES[kind], Draft):  # which is never journaled
            yield f"no entry created the {kind} {id_}"
    for id_ in (id_ for kind, id_ in written_keys if kind == "hero"):
        if (hero := stored.get(("hero", id_))) is None or _get_counters(hero) != hero_counters[id_]:
            yield f"the hero {id_} should have {hero_counters[id_]}"


def _get_counters(hero: Mapping[str, Any]) -> dict[str, int]:
    return {counter: hero[counter] for counter in INITIAL_COUNTERS}
