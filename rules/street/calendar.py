"""The campaign calendar. Only downtime advances it, and heroes' downtime can overlap."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import SingletonDocument
from rules.state import StateReader, StateTransaction
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.types import Count, replace

DAYS_PER_WEEK = 7
LAY_LOW_PERIOD_LIMIT = 50


class Calendar(SingletonDocument):
    KIND: ClassVar[str] = "calendar"
    NOUN: ClassVar[str] = "calendar"

    day: Count = 1
    last_scene_day: Count = field(name="last_scene", default=1)
    """The day of the latest scene, which is the earliest start of any downtime."""
    lay_low_periods: Annotated[
        tuple[tuple[Count, Count], ...], Meta(max_length=LAY_LOW_PERIOD_LIMIT)
    ] = field(name="lulls", default=())
    """The start and end day of each lay-low period since `last_scene_day`."""


def format_date(day: int) -> str:
    week, weekday = divmod(day - 1, DAYS_PER_WEEK)
    return f"week {week + 1}, day {weekday + 1}"


def get_downtime_start_day(state: StateReader, hero: Hero) -> int:
    return max(hero.recovery.downtime_end_day, state.get_singleton(Calendar).last_scene_day)


def advance_days(state: StateTransaction, hero: Hero, day_count: int) -> Hero:
    calendar, end_day = (
        state.get_singleton(Calendar),
        get_downtime_start_day(state, hero) + day_count,
    )
    if end_day > calendar.day:
        state.put(replace(calendar, day=end_day))
        _record_day(state, end_day)
    return state.put(replace(hero, recovery=replace(hero.recovery, downtime_end_day=end_day)))


def record_lay_low_period(state: StateTransaction, hero: Hero, week_count: int) -> int:
    """Record a lay-low period, and return its number of weeks that overlap no earlier period."""
    calendar, start = state.get_singleton(Calendar), get_downtime_start_day(state, hero)
    end = start + week_count * DAYS_PER_WEEK
    periods = calendar.lay_low_periods
    overlapping_days = {
        day for first, last in periods for day in range(max(first, start), min(last, end))
    }
    periods = (*periods, (start, end))[-LAY_LOW_PERIOD_LIMIT:]
    state.put(replace(calendar, lay_low_periods=periods))
    return week_count - round(len(overlapping_days) / DAYS_PER_WEEK)


def record_scene_day(state: StateTransaction) -> None:
    calendar = state.get_singleton(Calendar)
    if calendar.last_scene_day != calendar.day:
        state.put(Calendar(day=calendar.day, last_scene_day=calendar.day))


def set_day(state: StateTransaction, day: int) -> None:
    """Set the calendar to `day`, and end any downtime that would extend past it."""
    previous_day = state.get_singleton(Calendar).day
    if day == previous_day:
        return
    _record_day(state, day)
    state.put(Calendar(day=day, last_scene_day=day))
    if day < previous_day:
        for hero in state.list_all(Hero):
            if hero.recovery.downtime_end_day > day:
                state.put(replace(hero, recovery=replace(hero.recovery, downtime_end_day=day)))


def _record_day(state: StateTransaction, day: int) -> None:
    state.record_event(f"It is {format_date(day)}.", event_type=StreetEventType.DAY, number=day)
