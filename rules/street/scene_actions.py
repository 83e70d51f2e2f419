"""Join, leave and end scenes on request, checking preconditions and recording events."""

from enum import StrEnum

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import archive, defeats, departures, encounters, rolling, scenes
from rules.street.bad_guys import BadGuy
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.scenes import Scene


class SceneEnding(StrEnum):
    """The outcome for heroes without the upper hand. Member names appear in `custom_id`s."""

    CAPTURED = "captured"
    LEFT_FOR_DEAD = "left for dead"


def join_scene(state: StateTransaction, hero: Hero, scene: Scene) -> None:
    if hero.scene_state.scene_id == scene.id:
        raise ActionError(f"{hero.name} is in this scene already.")
    if hero.injuries.is_dying:
        raise ActionError(f"{hero.name} is dying, and can only /heal.")
    rolling.require_no_pending_roll(state, hero)
    departures.require_free_to_leave(state, hero)
    state.record_event(f"{hero.name} joins the scene.", hero)
    scenes.enter_scene(state, hero, scene)
    for foe in scenes.list_foes(state, scene.id):
        scenes.confront_foe(state, state.get(Hero, hero.id), foe)


def leave_scene(state: StateTransaction, hero: Hero) -> None:
    if hero.scene_state.scene_id is None:
        raise ActionError(f"{hero.name} is not in a scene.")
    state.record_event(f"{hero.name} leaves the scene.", hero)
    leave_current_scene(state, hero)


def leave_current_scene(state: StateTransaction, hero: Hero) -> Hero:
    """Remove `hero` from their scene, if any. Raise if a pending roll or a foe prevents it."""
    rolling.require_no_pending_roll(state, hero)
    departures.require_free_to_leave(state, hero)
    return scenes.leave_scene(state, hero)


def end_scene(
    state: StateTransaction,
    scene: Scene,
    ending: SceneEnding | None,
    *,
    waive_heat: bool,
    keep_injuries: bool,
) -> None:
    """Close `scene`. `ending` applies to the heroes without the upper hand, or else to all."""
    if foe := next(filter(defeats.is_down, scenes.list_foes(state, scene.id)), None):
        raise ActionError(
            f"{foe.name} is down. Choose subdued or killed, in /pending or /badguy defeat."
        )
    heroes = scenes.list_heroes(state, scene)
    state.record_event("The scene is over.", *heroes, event_type=StreetEventType.SCENE_END)
    if ending:
        for hero in [hero for hero in heroes if not hero.scene_state.has_upper_hand] or heroes:
            text = f"{hero.name} is {ending}."
            state.record_event(text, hero, event_type=StreetEventType.BEATEN, is_highlighted=True)
    if waive_heat:
        state.record_event("no Heat for the fight.", heading="Nobody saw a thing")
    scenes.close_scene(state, scene, waive_heat=waive_heat, keep_injuries=keep_injuries)


def add_foe(state: StateTransaction, channel_id: int, foe: BadGuy) -> Scene:
    """Move `foe` into the scene of `channel_id`, opening one if there is none."""
    scene = scenes.find_in_channel(state, channel_id)
    if not foe.is_at_large:
        raise ActionError(f"{foe.name} is {foe.fate}. /badguy defeat can set them at large again.")
    if scene and foe.scene == scene.id:
        raise ActionError(f"{foe.name} is in this scene already.")
    state.record_event(f"{foe.name} steps out of the shadows.", foe)
    archive.move_events_last(state)
    scene = scene or scenes.open_scene(state, channel_id)
    encounters.add_foe_to_scene(state, scene, foe)
    return scene
