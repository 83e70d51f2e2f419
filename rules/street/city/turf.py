"""Turf: which holders operate in a neighborhood, and which of them are public."""

from typing import NamedTuple

from rules.errors import ActionError
from rules.names import clean_name, fold_name
from rules.state import StateReader, StateTransaction
from rules.street.bad_guys import KINGPIN
from rules.street.city import npcs
from rules.street.city.neighborhoods import (
    TURF_LIMIT,
    ActiveHours,
    Neighborhood,
    Turf,
    ensure_stored,
)
from rules.street.city.npcs import CityNpc, NpcRole, TurfHolder
from rules.street.city.patrol_parameters import TimeOfDay
from rules.street.event_types import StreetEventType
from rules.street.ladder import Ladder
from rules.types import FrozenStruct, replace


class TurfUpdate(FrozenStruct):
    """Unvalidated input. A field that is None keeps its value or takes its default."""

    hours: ActiveHours | None = None
    is_aggressive: bool | None = None
    is_known: bool | None = None
    case: str | None = None


class TurfAssignment(NamedTuple):
    holder: TurfHolder
    turf: Turf

    def matches_target(self, hunt_target: str) -> bool:
        return fold_name(hunt_target) == self.holder.folded_name or self.turf.matches_case(
            hunt_target
        )


def list_assignments(state: StateReader, neighborhood: Neighborhood) -> list[TurfAssignment]:
    """Return the public and hidden turf in `neighborhood`, except that of deleted holders."""
    return [
        TurfAssignment(holder, entry)
        for entry in neighborhood.turf
        if (holder := npcs.find_holder(state, entry.holder_id))
    ]


def is_at_large(state: StateReader, holder: TurfHolder) -> bool:
    foe = npcs.find_bad_guy(state, holder)
    return foe is None or foe.is_at_large


def is_discoverable(state: StateReader, holder: TurfHolder) -> bool:
    """Return whether `holder` is at large and is not a Kingpin whose rung is locked."""
    if (foe := npcs.find_bad_guy(state, holder)) is None:
        return True
    return foe.is_at_large and (
        not foe.is_kingpin or KINGPIN in state.get_singleton(Ladder).unlocked
    )


def is_available(state: StateReader, holder: TurfHolder) -> bool:
    """Return whether `holder` is discoverable and in no scene."""
    foe = npcs.find_bad_guy(state, holder)
    return is_discoverable(state, holder) and not (foe and foe.scene)


def list_discoverable_turf(state: StateReader, neighborhood: Neighborhood) -> list[TurfAssignment]:
    """Return the turf that can produce clues, at any time of day."""
    return [a for a in list_assignments(state, neighborhood) if is_discoverable(state, a.holder)]


def list_active_turf(
    state: StateReader, neighborhood: Neighborhood, time: TimeOfDay
) -> list[TurfAssignment]:
    """Return the turf that can produce a major encounter at `time`."""
    return [
        assignment
        for assignment in list_assignments(state, neighborhood)
        if assignment.turf.hours.includes(time) and is_available(state, assignment.holder)
    ]


def list_visible_turf(
    state: StateReader, neighborhood: Neighborhood, *, include_secrets: bool
) -> list[TurfAssignment]:
    """Return the turf to draw on the map."""
    assignments = list_assignments(state, neighborhood)
    visible = (a for a in assignments if include_secrets or a.turf.is_known)
    return [a for a in visible if is_at_large(state, a.holder)]


def can_read_secrets(state: StateReader, neighborhood: Neighborhood) -> bool:
    """Return whether the secrets of `neighborhood`, which name its holders, may be shown."""
    return state.can_read_secrets(neighborhood) and all(
        npcs.can_read_name(state, assignment.holder)
        for assignment in list_assignments(state, neighborhood)
    )


def has_gangs(state: StateReader, neighborhood: Neighborhood) -> bool:
    holders = (assignment.holder for assignment in list_assignments(state, neighborhood))
    return neighborhood.has_gangs or any(
        isinstance(holder, CityNpc) and holder.role is NpcRole.GANG for holder in holders
    )


def list_territory(
    state: StateReader, holder: TurfHolder, *, known_only: bool = False
) -> list[Neighborhood]:
    """Return the neighborhoods where `holder` has turf, or only public turf with `known_only`."""
    return state.list_by_tag(Neighborhood, f"{'known' if known_only else 'holder'}:{holder.id}")


def grant_turf(
    state: StateTransaction, neighborhood: Neighborhood, holder: TurfHolder, entry: Turf
) -> Neighborhood:
    """Add or replace the turf of `holder`. Public turf also makes the holder's name public."""
    if isinstance(holder, CityNpc) and not holder.is_criminal:
        raise ActionError(
            f"{holder.name} is an NPC hero, and may turn up anywhere. Heroes hold no turf."
        )
    entries = tuple(assignment.turf for assignment in list_assignments(state, neighborhood))
    neighborhood = replace(neighborhood, turf=entries)
    if len(neighborhood.turf) >= TURF_LIMIT and not neighborhood.find_turf(holder.id):
        raise ActionError(
            f"{neighborhood.name} has room for {TURF_LIMIT} holders of turf. Take one out first."
        )
    if entry.is_known and isinstance(holder, CityNpc) and not holder.is_known:
        state.put(replace(holder, is_known=True))
    return state.put(neighborhood.with_turf(entry))


def reveal_turf(state: StateTransaction, neighborhood_id: str, holder: TurfHolder) -> bool:
    """Make the turf of `holder` public. Return whether it was hidden."""
    neighborhood = state.find(Neighborhood, neighborhood_id)
    entry = neighborhood.find_turf(holder.id) if neighborhood else None
    if neighborhood is None or entry is None or entry.is_known:
        return False
    state.put(neighborhood.with_turf(replace(entry, is_known=True)))
    _record_turf(state, neighborhood, TurfAssignment(holder, entry), is_secret=False)
    return True


def update_turf(
    state: StateTransaction,
    neighborhood: Neighborhood,
    holder: TurfHolder,
    update: TurfUpdate,
    *,
    is_known_by_default: bool,
) -> Neighborhood:
    """Add or change the turf of `holder`. The event is secret unless the public map changes."""
    old = neighborhood.find_turf(holder.id)
    if not is_at_large(state, holder) and old is None:
        raise ActionError(
            f"{holder.name} is off the streets. /badguy defeat can set them at large again."
        )
    base = old or Turf(
        holder_id=holder.id, is_aggressive=npcs.is_aggressive(holder), is_known=is_known_by_default
    )
    new = Turf(
        holder_id=holder.id,
        hours=update.hours or base.hours,
        is_aggressive=base.is_aggressive if update.is_aggressive is None else update.is_aggressive,
        is_known=base.is_known if update.is_known is None else update.is_known,
        case=base.case if update.case is None else _parse_case(update.case),
    )
    if new.case and base.matches_case(new.case):
        new = replace(new, is_case_closed=base.is_case_closed)
    if new == old:
        return neighborhood
    neighborhood = grant_turf(state, ensure_stored(state, neighborhood), holder, new)
    is_public = new.is_known and not (old and old.is_known and old.hours is new.hours)
    _record_turf(state, neighborhood, TurfAssignment(holder, new), is_secret=not is_public)
    return neighborhood


def remove_turf(
    state: StateTransaction, neighborhood: Neighborhood, assignment: TurfAssignment
) -> None:
    holder, entry = assignment
    text = f"{neighborhood.name} is no longer the turf of {holder.name}."
    state.record_event(text, holder, neighborhood, is_secret=not entry.is_known)
    state.put(neighborhood.without_turf(holder.id))


def transfer_turf(state: StateTransaction, source: TurfHolder, destination: TurfHolder) -> None:
    for neighborhood in list_territory(state, source):
        if entry := neighborhood.find_turf(source.id):
            transferred = replace(entry, holder_id=destination.id)
            state.put(neighborhood.without_turf(source.id).with_turf(transferred))


def _record_turf(
    state: StateTransaction,
    neighborhood: Neighborhood,
    assignment: TurfAssignment,
    *,
    is_secret: bool,
) -> None:
    holder, entry = assignment
    text = f"{neighborhood.name} is the turf of {holder.name}, {entry.hours.label}."
    state.record_event(
        text, holder, neighborhood, event_type=StreetEventType.TURF, is_secret=is_secret
    )


def _parse_case(text: str) -> str | None:
    return None if fold_name(text) in ("", "none") else clean_name(text)
