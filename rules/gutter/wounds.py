"""Applying hits, healing, and death."""

from rules.errors import ActionError
from rules.formatting import format_list
from rules.gutter import fighters
from rules.gutter.build import Location
from rules.gutter.choices import close_choices
from rules.gutter.condition import format_condition_change, get_effective_hits
from rules.gutter.creation import BuildApprovalRequest
from rules.gutter.event_types import GutterEventType
from rules.gutter.faith import Prayer
from rules.gutter.fighters import Fighter, Foe, Punk, get_hits_to_kill, is_down
from rules.gutter.magic import SpellConfirmation
from rules.gutter.rolls import BonusRequest, PendingHit
from rules.state import StateTransaction
from rules.types import replace

CHOICE_TYPES = (BonusRequest, PendingHit, SpellConfirmation, Prayer, BuildApprovalRequest)


def apply_hit(state: StateTransaction, fighter: Fighter, location: Location) -> Fighter:
    fighters.require_standing(fighter)
    state.record_event(f"{fighter.name} takes a hit to the {location}.", fighter)
    if (
        isinstance(fighter, Punk)
        and location in fighter.build.old_injuries
        and location not in get_effective_hits(fighter)
    ):
        state.record_event("It finds an old injury, and feels like two.", fighter)
    return _update_hits(state, fighter, (*fighter.hits, location))


def resolve_pending_hit(
    state: StateTransaction, hit: PendingHit, location: Location | None
) -> Fighter:
    """Delete `hit` and apply it at `location`. If `location` is None, it has no effect."""
    target = fighters.get_fighter_by_id(state, hit.subject_id)
    state.delete(hit)
    if location:
        return apply_hit(state, target, location)
    state.record_event(f"The blow does {target.name} no harm.", target)
    return target


def heal_hit(
    state: StateTransaction, fighter: Fighter, location: Location | None = None
) -> Fighter:
    """Remove the latest hit at `location`, or the latest of all. Strain is unchanged."""
    if not fighter.hits or location not in (None, *fighter.hits):
        if isinstance(fighter, Punk) and fighter.strain and location in (None, Location.HEAD):
            raise ActionError("A hit from casting heals only with a night's sleep: /gutter rest.")
        hint = f" there. Try the {format_list(dict.fromkeys(fighter.hits), 'or')}"
        raise ActionError(f"{fighter.name} has no hit to heal{hint if fighter.hits else ''}.")
    hits = list(reversed(fighter.hits))
    hits.remove(location := location or hits[0])
    state.record_event(f"{fighter.name} recovers from a hit to the {location}.", fighter)
    return _update_hits(state, fighter, tuple(reversed(hits)))


def set_hits(state: StateTransaction, fighter: Fighter, count: int) -> Fighter:
    """Truncate the fighter's hits to the oldest `count`, or pad them with torso hits."""
    return _update_hits(state, fighter, (*fighter.hits, *[Location.TORSO] * count)[:count])


def resolve_death(state: StateTransaction, punk: Punk, *, is_fatal: bool) -> Fighter:
    if not punk.is_dying:
        raise ActionError(f"That is settled already: {punk.name} is not at death's door.")
    if not is_fatal:
        state.record_event(f"{punk.name} pulls through.", punk)
        return _update_hits(state, punk, punk.hits[:-1])
    state.record_event(
        f"{punk.name} dies in the gutter.",
        punk,
        event_type=GutterEventType.DEATH,
        is_highlighted=True,
    )
    close_all_choices(state, punk)
    return state.put(replace(punk, is_dead=True))


def close_all_choices(state: StateTransaction, fighter: Fighter) -> None:
    """Close every choice about, and every pending attack on, a fighter who leaves play."""
    close_choices(state, fighter, *CHOICE_TYPES)
    close_choices(state, fighter, BonusRequest, role="target")


def _update_hits(state: StateTransaction, fighter: Fighter, hits: tuple[Location, ...]) -> Fighter:
    after = (
        replace(fighter, hits=hits)
        if isinstance(fighter, Foe)
        else _replace_punk_hits(fighter, hits)
    )
    heading = f"Hits {len(fighter.hits)} → {len(hits)} of {get_hits_to_kill(after)}"
    state.record_event(f"{format_condition_change(fighter, after)}.", after, heading=heading)
    if is_down(after) and not is_down(fighter):
        if isinstance(after, Foe):
            state.record_event(
                f"{after.name} is dead.",
                after,
                event_type=GutterEventType.DEFEAT,
                is_highlighted=True,
            )
        # A `Prayer` stays open, because it can still be granted.
        close_choices(state, after, BonusRequest, PendingHit, SpellConfirmation)
        close_choices(state, after, BonusRequest, role="target")
    return state.put(after)


def _replace_punk_hits(punk: Punk, hits: tuple[Location, ...]) -> Punk:
    return replace(punk, hits=hits, is_dead=punk.is_dead and len(hits) >= get_hits_to_kill(punk))
