"""Read the recent public journal events and the Heat history for /recap."""

from collections.abc import Sequence
from itertools import chain

from bot.services import journal as journal_service
from bot.services.context import ActionContext
from bot.store import journal
from rules.events import Event
from rules.state import StateReader
from rules.street import heat
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.types import FrozenStruct

MAX_SCANNED_ENTRIES = 300  # keeps the cost of a recap independent of the journal's length
HEAT_EVENT_TYPES = (StreetEventType.HEAT, StreetEventType.TEAM_HEAT)

type ActionEvents = Sequence[Event]
"""The public events of one action."""


class HeatHistory(FrozenStruct):
    hero: Hero | None
    """None if Heat is shared by the team."""
    readings: tuple[int, ...]
    """The initial Heat, the Heat after each change to any listed hero, and the current Heat."""


async def list_recent_actions(context: ActionContext) -> list[ActionEvents]:
    """Return recent actions, oldest first. A recap is public, so secret events are omitted."""
    entries = await journal.list_entries(
        context.store,
        context.campaign.id,
        before_number=context.entry_number,
        limit=MAX_SCANNED_ENTRIES,
    )
    return [
        journal_service.omit_secret_events(entry).events
        for entry in reversed(entries)
        if not entry.is_void
    ]


def list_heat_histories(
    state: StateReader, actions: Sequence[ActionEvents], limit: int
) -> list[HeatHistory]:
    """Return the histories of up to `limit` unretired heroes, highest Heat first."""
    changes = [
        event for event in chain.from_iterable(actions) if event.event_type in HEAT_EVENT_TYPES
    ]
    if heat.is_shared(state):
        team_changes = [event for event in changes if event.event_type == StreetEventType.TEAM_HEAT]
        return [
            HeatHistory(None, _compute_readings(team_changes, None, heat.get_max_heat(state, ())))
        ]
    active_heroes = (hero for hero in state.get_name_index(Hero).values() if not hero.is_retired)
    heroes = sorted(active_heroes, key=lambda hero: (-hero.heat, hero.name))[:limit]
    changes = [event for event in changes if any(_affects_hero(event, hero) for hero in heroes)]
    return [HeatHistory(hero, _compute_readings(changes, hero, hero.heat)) for hero in heroes]


def _affects_hero(change: Event, hero: Hero | None) -> bool:
    return (
        hero is None
        or change.event_type == StreetEventType.TEAM_HEAT
        or hero.id in change.subject_ids
    )


def _compute_readings(
    changes: Sequence[Event], hero: Hero | None, current_heat: int
) -> tuple[int, ...]:
    """Return `HeatHistory.readings`, using only the changes that lead to `current_heat`.

    Export format 1 does not mark overruled rolls, so `changes` can include their events.
    """
    heat_by_index: dict[int, int] = {}
    expected_heat: int | None = current_heat
    for index, event in reversed(list(enumerate(changes))):
        if _affects_hero(event, hero) and event.number and expected_heat in (event.number, None):
            heat_by_index[index], expected_heat = event.number, event.before
    readings = [expected_heat or heat_by_index[min(heat_by_index)]]
    for index in range(len(changes)):
        readings.append(heat_by_index.get(index, readings[-1]))
    return (*readings, current_heat)
