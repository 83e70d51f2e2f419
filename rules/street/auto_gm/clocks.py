"""Progress clocks."""

from rules.state import StateTransaction
from rules.street.auto_gm.documents import Clock
from rules.street.event_types import StreetEventType
from rules.types import replace


def set_progress(state: StateTransaction, clock: Clock, progress: int, reason: str) -> Clock:
    """Set the progress of `clock`, clamped to its size, and record the change with `reason`."""
    progress = min(max(progress, 0), clock.size)
    if progress == clock.progress:
        return clock
    state.record_event(
        f"{clock.progress} → {progress} of {clock.size} ({reason})",
        heading=clock.name,
        event_type=StreetEventType.CLOCK,
        before=clock.progress,
        number=progress,
    )
    return state.put(replace(clock, progress=progress))
