"""Invariant: replaying the journal's XP and Heat events gives the values on the sheets."""

from bot.store import journal
from bot.store.models import EntryStatus
from rules.street import heat
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero

TEAM_HEAT = ("heat", "team")
INITIAL_VALUES = {"xp": 0, "heat": 1}


def parse_event(event, state):
    """Return the changes in `event` as ((field name, subject id), old value or None, new value)."""
    if event.event_type in (StreetEventType.XP, StreetEventType.HEAT):
        return [((event.event_type, event.subject_ids[0]), event.before, event.number)]
    if event.event_type != StreetEventType.TEAM_HEAT:
        return []
    keys = [TEAM_HEAT]
    if event.before is None:  # a change of `heat_scope`, which sets every active hero's Heat
        keys += [("heat", hero.id) for hero in state.list_all(Hero) if not hero.is_retired]
    return [(key, event.before, event.number) for key in keys]


class JournalReplay:
    """One campaign's events. They are kept from their first read, as an erasure deletes some."""

    def __init__(self, initial_values=()):
        self.initial_values, self.changes_by_number = dict(initial_values), {}
        self.void_numbers = set()

    async def read_entries(self, store, campaign_id, state):
        for entry in await journal.list_entries(
            store, campaign_id, before_number=10**6, limit=10**6, include_secrets=True
        ):
            if entry.status is EntryStatus.FINAL:  # imported, a redo, or finalized by an erasure
                continue
            if entry.number not in self.changes_by_number:
                changes = [change for event in entry.events for change in parse_event(event, state)]
                self.changes_by_number[entry.number] = changes
            self.void_numbers.discard(entry.number)
            if entry.is_void:
                self.void_numbers.add(entry.number)

    def compute_values(self):
        values = dict(self.initial_values)
        for number in sorted(self.changes_by_number.keys() - self.void_numbers):
            for key, old_value, new_value in self.changes_by_number[number]:
                assert old_value in (None, values.get(key, INITIAL_VALUES[key[0]])), (number, key)
                values[key] = new_value
        return values

    def check_sheets(self, state):
        actual = {(f, h.id): getattr(h, f) for h in state.list_all(Hero) for f in INITIAL_VALUES}
        if heat.is_shared(state):
            actual[TEAM_HEAT] = state.get_singleton(heat.TeamHeat).heat
        replayed = self.compute_values()
        assert actual == {key: replayed.get(key, INITIAL_VALUES[key[0]]) for key in actual}
