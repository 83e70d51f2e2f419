"""The conditions under which a hero may leave a scene, whichever command makes them leave."""

from rules.errors import ActionError
from rules.formatting import format_list
from rules.state import StateReader
from rules.street import ambushes, scenes
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.street.scenes import Scene


class StillFightingError(ActionError):
    """The action is blocked because the hero or its target is in a fight in `scene`."""

    def __init__(self, scene: Scene, message: str) -> None:
        super().__init__(message)
        self.scene = scene


def require_free_to_leave(state: StateReader, hero: Hero) -> None:
    """Raise if an ambush or a foe keeps `hero` in their scene."""
    ambushes.require_no_ambush(state, hero)
    foes = scenes.list_foes(state, hero.scene_state.scene_id)
    if not foes or hero.is_incapacitated:
        return
    last_roll = state.find(Roll, hero.id)
    scene = state.find(Scene, hero.scene_state.scene_id)
    if scene and not (last_roll and last_roll.is_escape and last_roll.scene_id == scene.id):
        raise StillFightingError(
            scene,
            f"{hero.name} is still facing {format_list(foe.name for foe in foes[:3])}. "
            "Win, run away, or have the scene ended.",
        )


def find_blocking_reason(state: StateReader, hero: Hero) -> str | None:
    """Return the reason that `hero` cannot leave their scene, or None if they can."""
    try:
        require_free_to_leave(state, hero)
    except ActionError as error:
        return str(error)
    return None


def requires_confirmation(state: StateReader, hero: Hero) -> bool:
    """Return whether leaving is blocked, abandons a foe, or restores the upper hand."""
    has_foes = bool(scenes.list_foes(state, hero.scene_state.scene_id))
    return (
        has_foes
        or not hero.scene_state.has_upper_hand
        or find_blocking_reason(state, hero) is not None
    )
