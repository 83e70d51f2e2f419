"""Adding foes to scenes, and the major encounters that reveal a turf holder."""

from rules.state import StateTransaction
from rules.street import archive, ladder, pending_choices, scenes
from rules.street.bad_guys import BadGuy
from rules.street.city import npcs, turf
from rules.street.city.incidents import Incident
from rules.street.city.npcs import CityNpc, NpcRole, TurfHolder
from rules.street.event_types import StreetEventType
from rules.street.scenes import Scene
from rules.types import replace


def add_foe_to_scene(state: StateTransaction, scene: Scene, foe: BadGuy) -> BadGuy:
    """Store `foe` in `scene`, and make each hero there confront it."""
    foe = archive.add_bad_guy(state, replace(foe, scene=scene.id, found=True))
    pending_choices.close_for_foe(state, foe)
    for hero in scenes.list_heroes(state, scene):
        scenes.confront_foe(state, hero, foe)
    return foe


def reveal_holder(state: StateTransaction, holder: TurfHolder) -> TurfHolder:
    """Make the name of `holder` public. In a campaign with heroes, a villain becomes a bad guy."""
    if not isinstance(holder, CityNpc):
        return holder
    if holder.role is not NpcRole.VILLAIN or not npcs.has_heroes(state):
        return holder if holder.is_known else state.put(replace(holder, is_known=True))
    if (foe := npcs.find_bad_guy(state, holder)) is None:
        archive.ensure_capacity(state, holder)
        foe = state.put(npcs.build_bad_guy(state, holder))
        if holder.is_restricted:
            foe = state.restrict_secrets(foe)
    if foe.id != holder.id:
        turf.transfer_turf(state, holder, foe)
    if holder.notes in foe.notes:
        state.delete(holder)
    else:  # `foe` only shares the name, so `holder` has the only copy of these notes.
        state.put(replace(holder, is_known=True))
    return foe


def start_major_encounter(state: StateTransaction, incident: Incident) -> Incident:
    """Reveal the holder of `incident` and their turf, and add a foe to its scene if it has one."""
    holder = npcs.find_holder(state, incident.holder_id)
    if holder is None or not turf.is_available(state, holder):
        state.record_event("Whoever it was has slipped away.")
        return incident
    holder = reveal_holder(state, holder)
    text = f"It is {holder.name}, {npcs.describe_holder(state, holder)}."
    state.record_event(text, holder, event_type=StreetEventType.MAJOR, is_highlighted=True)
    turf.reveal_turf(state, incident.parameters.neighborhood_id, holder)
    scene = state.find(Scene, incident.scene_id)
    if scene is None:
        return state.put(replace(incident, holder_id=holder.id))
    foe = npcs.build_bad_guy(state, holder) if isinstance(holder, CityNpc) else holder
    if foe is not holder:
        text = f"{foe.name}, {ladder.get_trade(state, foe)}."
        state.record_event(text, foe, heading="Out in front", event_type=StreetEventType.NAMED)
    add_foe_to_scene(state, scene, foe)
    if isinstance(holder, CityNpc) and holder.is_restricted:  # `foe` has the rating of `holder`.
        state.restrict_secrets(foe)
    return state.put(replace(incident, holder_id=holder.id, foe_id=foe.id))
