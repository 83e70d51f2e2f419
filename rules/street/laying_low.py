"""Laying low: weeks of downtime that reduce Heat and reopen ladder slots."""

from collections.abc import Sequence

from rules.errors import ActionError
from rules.formatting import format_count
from rules.state import StateReader, StateTransaction
from rules.street import calendar, heat, hero_effects, ladder
from rules.street.bad_guys import BadGuy, Fate
from rules.street.calendar import DAYS_PER_WEEK
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.street.modifiers import Expiry, Modifier, ModifierSource
from rules.types import replace

WEEK_LIMIT = 52


def apply_lay_low(
    state: StateTransaction,
    hero: Hero,
    week_count: int,
    reopen_order: Sequence[BadGuy] | None = None,
    *,
    is_treatment_week: bool = False,
) -> Hero:
    """For each week, reduce Heat by 1, add -1 to the next roll, and reopen one ladder slot.

    A week in which another hero has already laid low reopens no slot and reduces no shared Heat.
    """
    if not 1 <= week_count <= WEEK_LIMIT:
        raise ActionError(
            f"A hero lays low for 1 to {WEEK_LIMIT} weeks at a time, not {week_count:,}."
        )
    state.record_event(
        f"{hero.name} lays low for {format_count(week_count, 'week')}.",
        hero,
        event_type=StreetEventType.LAY_LOW,
    )
    new_week_count = calendar.record_lay_low_period(state, hero, week_count)
    if reopen_order is None:
        reopen_order = list_reopenable_bad_guys(state)
    for foe in reopen_order[:new_week_count]:
        reopen_slot(state, foe)
    hero = calendar.advance_days(
        state, hero.expire_modifiers(Expiry.REST), week_count * DAYS_PER_WEEK
    )
    if not is_treatment_week:
        recovery = replace(hero.recovery, has_rest_penalty=False, has_treatment_penalty=False)
        hero = state.put(replace(hero, recovery=recovery))
    hero = heat.change_heat(state, hero, -(new_week_count if heat.is_shared(state) else week_count))
    penalty = Modifier(amount=-week_count, source=ModifierSource.RUSTY)
    return hero_effects.add_modifier(state, hero, penalty)


def list_reopenable_bad_guys(state: StateReader) -> list[BadGuy]:
    """Return defeated slot occupants: those at large first, then oldest first, informants last."""
    occupants = filter(None, (ladder.find_occupant(state, rung) for rung in RUNGS.values()))
    defeated = [foe for foe in occupants if foe.bust and not foe.is_kingpin]
    return sorted(
        defeated, key=lambda foe: (not foe.is_at_large, foe.fate is Fate.TURNED, foe.bust)
    )


def reopen_slot(state: StateTransaction, foe: BadGuy) -> None:
    """Free the ladder slot of `foe`, whose document and history remain."""
    state.put(replace(foe, holds_slot=False))
    state.record_event(
        f"A new {ladder.get_trade(state, foe)} can take the place of {foe.name}.", foe
    )
