"""Creating, updating and removing the city's NPCs."""

from rules import names
from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street.bad_guys import BadGuy
from rules.street.city import turf
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.traits import Trait
from rules.types import FrozenStruct, replace


class NpcUpdate(FrozenStruct):
    """Unvalidated input. A field that is None keeps its value."""

    role: NpcRole | None = None
    name: str | None = None
    rating: int | None = None
    is_known: bool | None = None
    notes: str | None = None
    traits: tuple[Trait, ...] | None = None


def build_npc(state: StateTransaction, name: str, role: NpcRole, *, is_known: bool) -> CityNpc:
    """Return an unstored NPC. An NPC hero is known regardless of `is_known`."""
    return CityNpc(
        id=state.dice.generate_id(),
        name=names.clean_name(name),
        role=role,
        rating=1 if role is NpcRole.GANG else 2,
        is_known=is_known or role is NpcRole.HERO,
    )


def apply_update(npc: CityNpc, update: NpcUpdate) -> CityNpc:
    return replace(
        npc,
        role=update.role or npc.role,
        name=npc.name if update.name is None else names.clean_name(update.name),
        rating=update.rating or npc.rating,
        traits=npc.traits if update.traits is None else update.traits,
        is_known=npc.is_known if update.is_known is None else update.is_known,
        notes=npc.notes if update.notes is None else names.clean_note(update.notes),
    )


def save_npc(state: StateTransaction, old: CityNpc | None, new: CityNpc) -> CityNpc:
    """Replace `old` with `new`. An unknown NPC's turf is hidden, and its event is secret."""
    if (old is None or new.name != old.name) and state.find_by_name(BadGuy, new.name):
        raise ActionError(f"The name {new.name} is taken by a bad guy. Pick another.")
    territory = turf.list_territory(state, new)
    if territory and not new.is_criminal:
        raise ActionError(f"{new.name} holds turf, and an NPC hero cannot. Take that away first.")
    for neighborhood in territory:
        entry = neighborhood.find_turf(new.id)
        if entry and entry.is_known and not new.is_known:
            state.put(neighborhood.with_turf(replace(entry, is_known=False)))
    if new.is_known and not (old and old.is_known):
        state.record_event(f"{new.name}, {new.role}.", new, heading="Word on the street")
    elif old and new.is_known and new.name != old.name:
        state.record_event(f"{old.name} goes by {new.name} now.", new)
    else:
        text = f"{new.role}, rating {new.rating}."
        state.record_event(text, new, heading=f"The file on {new.name}", is_secret=True)
    return state.put(new)


def remove_npc(state: StateTransaction, npc: CityNpc) -> None:
    for neighborhood in turf.list_territory(state, npc):
        state.put(neighborhood.without_turf(npc.id))
    state.record_event(f"{npc.name} is gone from the city.", npc, is_secret=not npc.is_known)
    state.delete(npc)
