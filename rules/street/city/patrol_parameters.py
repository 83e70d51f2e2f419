"""The parameters of a city patrol: neighborhood, time of day, duration and hunt target."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field

from rules.types import Id, Name, StoredStruct

BLOCK_LIMIT = 42
SHIFT_HOURS = 12


class TimeOfDay(StrEnum):
    DAY = "day"
    NIGHT = "night"


class PatrolParameters(StoredStruct):
    neighborhood_id: Id = field(name="place")
    """A neighborhood's id, or a template's key."""
    time: TimeOfDay = TimeOfDay.NIGHT
    hunt_target: Name | None = field(name="quarry", default=None)
    """The hunted name or case. It need not match a holder."""
    has_background: bool = field(name="background", default=False)
    is_detective: bool | None = field(name="detective", default=None)
    """None derives it from the heroes' figuring ratings."""
    max_blocks: Annotated[int, Meta(ge=1, le=BLOCK_LIMIT)] = field(
        name="blocks", default=BLOCK_LIMIT
    )
    """The maximum number of blocks. A patrol stops at its first incident."""
    block_hours: Literal[1, 4] = 4

    def compute_clock_time(self, minutes: int) -> tuple[int, int, int]:
        """Return the 1-based shift, the hour and the minute after `minutes`. Shifts start at 6."""
        shift, offset = divmod(minutes, SHIFT_HOURS * 60)
        start_hour = 6 if self.time is TimeOfDay.DAY else 18
        return shift + 1, (start_hour + offset // 60) % 24, offset % 60
