"""List pending rolls, and close the choices that a scene's end or a defeat makes obsolete."""

from rules.state import StateReader, StateTransaction
from rules.street import bad_guys
from rules.street.areas import INVESTIGATION_AREAS, Area
from rules.street.bad_guys import BadGuy
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.odds import RollResult
from rules.street.roll_documents import EVENT_LIMIT, Roll, RollPrompt, RollRequest
from rules.types import replace


def list_pending_rolls(state: StateReader) -> list[Roll]:
    return [roll for roll in state.list_by_tag(Roll, "waiting") if state.find(Hero, roll.id)]


def is_obsolete(
    state: StateReader, roll: Roll, prompt: RollPrompt, *, is_foe_gone: bool = False
) -> bool:
    """Return whether `prompt` depends on a scene or a bad guy that the hero no longer faces.

    A cost or a reward that concerns only the hero is never obsolete. `is_foe_gone` treats the
    roll's target as out of play, for a bad guy who is about to be deleted.
    """
    area, foe = roll.parameters.area, bad_guys.find_by_target(state, roll.parameters.target)
    is_foe_gone = is_foe_gone or bad_guys.is_defeated_or_removed(state, roll.parameters.target)
    is_attempt_over = is_foe_gone or state.get(Hero, roll.id).scene_state.scene_id != roll.scene_id
    is_out_of_reach = is_attempt_over or (foe is not None and foe.scene != roll.scene_id)
    is_outcome_obsolete = {
        Area.VIOLENCE: is_out_of_reach,
        Area.CHASE: is_out_of_reach,
        Area.SNEAK: is_attempt_over,
        Area.FIGURE: is_foe_gone,
    }.get(area, False)
    return {
        RollPrompt.BOOST: is_outcome_obsolete and roll.result is not RollResult.MISS,
        RollPrompt.OUTCOME: is_outcome_obsolete,
        RollPrompt.RETRY: is_attempt_over,
        RollPrompt.ONE_USE: is_foe_gone and area is Area.FIGURE,
        RollPrompt.SWAY: is_out_of_reach,
        RollPrompt.FINISH: is_out_of_reach,
    }.get(prompt, False)


def close_for_hero(state: StateTransaction, hero: Hero) -> None:
    """Close the pending choice of `hero` if leaving the scene has made it obsolete."""
    if roll := state.find(Roll, hero.id):
        _close_if_obsolete(state, roll)


def close_for_foe(state: StateTransaction, foe: BadGuy, *, is_foe_gone: bool = False) -> None:
    """Close the obsolete choices and requests against `foe`, who has moved or left play."""
    for roll in state.list_by_tag(Roll, f"against:{foe.id}"):
        _close_if_obsolete(state, roll, is_foe_gone=is_foe_gone)
    for request in state.list_by_tag(RollRequest, f"against:{foe.id}"):
        if is_foe_gone or not (foe.found or request.area in INVESTIGATION_AREAS):
            withdraw_request(state, request)


def withdraw_request(state: StateTransaction, request: RollRequest) -> None:
    hero = state.get(Hero, request.id)
    state.record_event(f"{hero.name} need not roll after all.", hero)
    state.delete(request)


def clear_prompts(state: StateTransaction, roll: Roll) -> None:
    """Mark `roll` as being answered, so that its own effects do not report it as obsolete."""
    state.put(replace(roll, prompts=()))


def was_closed(roll: Roll) -> bool:
    return any(event.event_type == StreetEventType.CHOICE_CLOSED for event in roll.events)


def _close_if_obsolete(state: StateTransaction, roll: Roll, *, is_foe_gone: bool = False) -> None:
    """Close `roll` if its current prompt is obsolete. `save_roll` filters the later prompts."""
    if not (roll.prompt and is_obsolete(state, roll, roll.prompt, is_foe_gone=is_foe_gone)):
        return
    hero = state.get(Hero, roll.id)
    text = "The open choice no longer applies, and is closed"
    state.record_event(text, hero, event_type=StreetEventType.CHOICE_CLOSED, heading=hero.name)
    events = (*roll.events[: EVENT_LIMIT - 1], state.events[-1])
    state.put(replace(roll, prompts=(), events=events))
