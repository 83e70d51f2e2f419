"""Authorize joining, leaving, ending and adding foes to scenes."""

from bot.services import characters
from bot.services.context import ActionContext, ReadContext
from bot.services.street.city import lookups, npcs
from rules.errors import ActionError
from rules.state import StateReader
from rules.street import scene_actions, scenes
from rules.street.auto_gm import turns
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents
from rules.street.city.incidents import Incident
from rules.street.city.npcs import CityNpc
from rules.street.heroes import Hero
from rules.street.scene_actions import SceneEnding
from rules.street.scenes import Scene


class NoSceneError(ActionError):
    def __init__(self) -> None:
        super().__init__("There is no scene in this channel. /patrol or any roll opens one.")


def get_scene(state: StateReader, channel_id: int, scene_id: str | None = None) -> Scene:
    """Return the scene with `scene_id` or, if that is None, the scene of `channel_id`."""
    if scene_id:
        if scene := state.find(Scene, scene_id):
            return scene
        raise ActionError("That scene is over. /scene show has this channel's, if there is one.")
    if scene := scenes.find_in_channel(state, channel_id):
        return scene
    raise NoSceneError


def get_for_notes(context: ReadContext, scene_id: str) -> tuple[Scene, Incident | None]:
    """Return the scene and its incident, if the caller may read their GM notes."""
    scene = get_scene(context.state, context.caller.channel_id, scene_id)
    require_scene_manager(context, scene, "read the GM's notes")
    return scene, incidents.find_scene_incident(context.state, scene.id)


def can_manage_scene(context: ReadContext, scene: Scene | None) -> bool:
    """Return whether the caller is the GM or, with no GM, `scene` has their hero or no hero."""
    if not context.can_referee():
        return False
    heroes = scenes.list_heroes(context.state, scene) if scene and not context.is_gm else []
    return not heroes or any(map(context.can_play, heroes))


def require_scene_manager(
    context: ReadContext, scene: Scene | None, action_description: str
) -> None:
    context.require_referee(action_description)
    if not can_manage_scene(context, scene):
        raise ActionError(
            f"That is someone else's scene. Only a player who is in it can {action_description}."
        )


def join_scene(context: ActionContext, hero: Hero, scene_id: str | None) -> Scene:
    """Move `hero` into a scene. Without `scene_id`, use or open the scene of the channel."""
    state, channel_id = context.transaction, context.caller.channel_id
    if scene_id:
        scene = get_scene(state, channel_id, scene_id)
    else:
        scene = scenes.find_in_channel(state, channel_id) or scenes.open_scene(state, channel_id)
    scene_actions.join_scene(state, hero, scene)
    return scene


def leave_scene(context: ActionContext, hero_id: str) -> Hero:
    """Remove a hero from their scene, and return the hero as they were before leaving."""
    hero = characters.get_playable_character_by_id(context, Hero, hero_id)
    scene_actions.leave_scene(context.transaction, hero)
    turns.respond_to_action(context.transaction)
    return hero


def leave_current_scene(context: ActionContext, hero: Hero) -> Hero:
    return scene_actions.leave_current_scene(context.transaction, hero)


def end_scene(
    context: ActionContext,
    scene_id: str | None,
    ending: SceneEnding | None = None,
    *,
    waive_heat: bool = False,
    keep_injuries: bool = False,
) -> None:
    state = context.transaction
    scene = get_scene(state, context.caller.channel_id, scene_id)
    require_scene_manager(context, scene, "end a scene")
    scene_actions.end_scene(
        state, scene, ending, waive_heat=waive_heat, keep_injuries=keep_injuries
    )
    turns.respond_to_action(state)


def add_opponent_by_name(context: ActionContext, name: str) -> Scene:
    return add_opponent_by_id(context, lookups.resolve_opponent(context, name).id)


def add_opponent_by_id(context: ActionContext, opponent_id: str) -> Scene:
    """Add a bad guy to the channel's scene. A city villain is converted to a bad guy first."""
    state = context.transaction
    context.require_referee("bring in a bad guy")
    opponent = state.find(CityNpc, opponent_id) or state.get(BadGuy, opponent_id)
    return add_foe(context, npcs.reveal_villain(context, opponent))


def add_foe(context: ActionContext, foe: BadGuy) -> Scene:
    """Move `foe` into the channel's scene. The caller must manage both scenes involved."""
    state, channel_id = context.transaction, context.caller.channel_id
    for scene in (scenes.find_in_channel(state, channel_id), state.find(Scene, foe.scene)):
        require_scene_manager(context, scene, "bring in a bad guy")
    return scene_actions.add_foe(state, channel_id, foe)
