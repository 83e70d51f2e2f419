"""Draw text without repeats, and record it as journal events."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from rules.documents import Document
from rules.events import EventType
from rules.state import StateReader, StateTransaction
from rules.street.auto_gm import library
from rules.street.auto_gm.documents import Situation, TextHistory
from rules.street.heroes import Hero
from rules.types import NUMBER_LIMIT

_OFFSET_KEY = "offset"
_TIP_OUTCOME = "tip"


def draw_item[T](state: StateTransaction, group: str, lists: Mapping[str, Sequence[T]]) -> T:
    """Return the next item of the least-used of `lists`. None repeats until all are used."""
    counts = _get_counts(state, group)
    offset = counts.setdefault(_OFFSET_KEY, state.dice.random.randrange(NUMBER_LIMIT))
    key = min(lists, key=lambda key: (counts.get(key, 0) + 0.5) / len(lists[key]))
    count = counts.get(key, 0)
    _save_counts(state, group, counts | {key: (count + 1) % NUMBER_LIMIT})
    return lists[key][(crc32(f"{offset}/{key}".encode()) + count) % len(lists[key])]


def draw_line(state: StateTransaction, file_stem: str, *keys: str, **slots: str) -> str:
    """Draw a line from those of `keys` that the file has, and fill its slots."""
    lines = library.load_lines(file_stem)
    template = draw_item(state, file_stem, {key: lines[key] for key in keys if key in lines})
    return library.fill_slots(template, slots)


def draw_situation(state: StateTransaction, key: str, file_stem: str = "scenes") -> Situation:
    return draw_item(state, file_stem, {key: library.load_situations(file_stem)[key]})


def record_narration(state: StateTransaction, text: str, *subjects: Document | None) -> None:
    state.record_event(text, *filter(None, subjects), event_type=EventType.NARRATION)


def record_note(state: StateTransaction, text: str, *subjects: Document | None) -> None:
    """Record small print that says why something happened."""
    state.record_event(text, *filter(None, subjects), event_type=EventType.NOTE)


def record_tip(state: StateTransaction, hero: Hero, *keys: str) -> None:
    """Record the first tip of `keys` that the player of `hero` has not seen, if any.

    An action has at most one tip.
    """
    if any(event.outcome == _TIP_OUTCOME for event in state.events):
        return
    counts = _get_counts(state, hero.id)
    if key := next((key for key in keys if key not in counts), None):
        _save_counts(state, hero.id, counts | {key: 1})
        text = f"Tip: {library.load_lines('tips')[key][0]}"
        state.record_event(text, event_type=EventType.NOTE, outcome=_TIP_OUTCOME)


def _get_counts(state: StateReader, group: str) -> dict[str, int]:
    history = StateReader(state.index, state.changes).find(TextHistory, group)
    return dict(history.counts) if history else {}


def _save_counts(state: StateTransaction, group: str, counts: Mapping[str, int]) -> None:
    """Save `counts` without recording a read, so that drawing a line never blocks an undo."""
    state.put(TextHistory(id=group, counts=tuple(counts.items())))
    state.reads.discard(f"{TextHistory.KIND}/{group}")
