"""Format a card's events with the story first and the bookkeeping after it."""

from collections.abc import Sequence

from bot.views.components import format_events
from bot.views.markdown import escape_markdown, format_quote, format_subtext, join_with_dots
from rules.events import Event, EventType
from rules.formatting import format_count
from rules.house_rules import is_auto_gm_running
from rules.state import StateReader
from rules.street.auto_gm.documents import Encounter
from rules.street.event_types import StreetEventType

_QUOTED_TYPES = (StreetEventType.STAKE, StreetEventType.REVEAL)
_OMITTED_TYPES = (StreetEventType.LEAD, StreetEventType.SCENE_END, StreetEventType.UPPER_HAND)
"""These no longer matter, or would compete with the primary button, once the scene is over."""
_BOOKKEEPING_TYPES = (
    StreetEventType.CITY,
    StreetEventType.CLOCK,
    StreetEventType.DAY,
    StreetEventType.HEAT,
    StreetEventType.TEAM_HEAT,
    StreetEventType.TURF,
    StreetEventType.XP,
)


def format_story_events(events: Sequence[Event], subject: str | None = None) -> list[str]:
    """Format `events`. If they conclude a scene, quote its story and shrink its bookkeeping."""
    if not any(event.event_type in _QUOTED_TYPES for event in events):
        return format_events(events, subject=subject)
    lines, bookkeeping, notes = [], [], []
    for event in events:
        if event.is_secret or event.event_type in _OMITTED_TYPES:
            continue
        if event.event_type == StreetEventType.CASE_CLOSED:
            lines.append(f"### {escape_markdown(event.text)}")
        elif event.event_type == StreetEventType.REVEAL:
            lines += ["**A step closer to the Kingpin**", format_quote(event.text)]
        elif event.event_type == StreetEventType.STAKE:
            lines.append(format_quote(event.text))
        elif event.event_type in _BOOKKEEPING_TYPES:
            text = event.format_without_heading() if event.heading == subject else event.text
            bookkeeping.append(escape_markdown(text.removesuffix(".")))
        elif event.event_type == EventType.NOTE:
            notes += format_events([event])
        else:
            lines += format_events([event], subject=subject)
    return [*lines, format_subtext(join_with_dots(*bookkeeping)), *notes]


def format_exchanges_left(state: StateReader, scene_id: str | None) -> str:
    """Format the countdown of a boss fight that the automatic GM runs, or else return ''."""
    encounter = state.find(Encounter, scene_id)
    if not (encounter and encounter.is_boss and is_auto_gm_running(state)):
        return ""
    return f"Gets away after **{format_count(encounter.exchanges_left, 'more exchange')}**."
