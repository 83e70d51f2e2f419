"""A fighter's condition, derived from their hits. It applies no penalty to rolls."""

from enum import StrEnum

from rules.gutter.build import Location
from rules.gutter.fighters import Fighter, Punk, is_down


class Condition(StrEnum):
    UNHURT = "unhurt"
    GRAZED = "grazed"
    """The first stage for a fighter who is Tough."""
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DYING = "at death's door"
    DEAD = "dead"


_DEFAULT_STAGES = (Condition.UNHURT, Condition.HURT, Condition.BADLY_HURT)
_TOUGH_STAGES = (Condition.UNHURT, Condition.GRAZED, Condition.HURT, Condition.BADLY_HURT)


def get_condition(fighter: Fighter) -> Condition:
    """Return the condition. Strain and old injuries worsen it, but only `hits` can kill."""
    if is_down(fighter):
        return Condition.DEAD if fighter.is_dead else Condition.DYING
    stages = _TOUGH_STAGES if fighter.is_tough else _DEFAULT_STAGES
    return stages[min(_count_effective_hits(fighter), len(stages) - 1)]


def format_condition_change(before: Fighter, after: Fighter) -> str:
    old, new = get_condition(before), get_condition(after)
    return f"still {new}" if old is new else f"{old} → {new}"


def get_effective_hits(punk: Punk) -> tuple[Location, ...]:
    """Return `punk.hits`, plus a head hit if `punk.strain` is positive."""
    return (*punk.hits, Location.HEAD) if punk.strain else punk.hits


def _count_effective_hits(fighter: Fighter) -> int:
    if not isinstance(fighter, Punk):
        return len(fighter.hits)
    hits = get_effective_hits(fighter)
    return len(hits) + sum(location in hits for location in fighter.build.old_injuries)
