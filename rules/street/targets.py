"""Resolve the scene and the target of a roll."""

from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street import archive, bad_guys, heat, ladder, scenes
from rules.street.areas import CONFRONTATION_AREAS, INVESTIGATION_AREAS, UNOPPOSED_AREAS
from rules.street.bad_guys import BadGuy
from rules.street.departures import StillFightingError
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Rung
from rules.street.modifiers import Target
from rules.street.roll_errors import InputRequiredError
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene
from rules.types import replace


def enter_scene_and_resolve_target(
    state: StateTransaction, hero: Hero, parameters: RollParameters, channel_id: int
) -> tuple[Hero, RollParameters]:
    """Add `hero` to the scene in `channel_id`, and set the target of `parameters`."""
    scene = scenes.find_in_channel(state, channel_id) or scenes.open_scene(state, channel_id)
    hero = scenes.enter_scene(state, hero, scene)
    foe = _resolve_foe(state, hero, parameters, scene)
    if foe is None:
        return hero, parameters
    if not foe.is_at_large:
        raise ActionError(f"{foe.name} is {foe.fate} already. /patrol finds someone new.")
    if foe.rung and not (foe.found or foe.met or foe.opponent_ids):
        _require_reachable(state, RUNGS[foe.rung], scene)
    if parameters.area in CONFRONTATION_AREAS and foe.found:
        if foe.scene and foe.scene != scene.id:
            raise StillFightingError(
                state.get(Scene, foe.scene),
                f"{foe.name} is in another channel's scene. Roll there to join it.",
            )
        hero = scenes.confront_foe(state, hero, foe)
    elif not foe.found and parameters.area not in INVESTIGATION_AREAS:
        raise ActionError(
            f"Nobody knows where {foe.name} is. Track them down first, "
            "with a 6 or more on /roll figure, sneak or tell."
        )
    return hero, replace(parameters, target=foe.target, rung_id=None)


def matches_target(state: StateReader, parameters: RollParameters, target: Target | None) -> bool:
    """Return whether `parameters` specifies `target`, by name or rung, or can default to it."""
    if bad_guys.is_defeated_or_removed(state, target):
        return False
    rung_id = parameters.rung_id
    occupant = ladder.find_occupant(state, RUNGS[rung_id]) if rung_id else None
    if specified_target := occupant.target if occupant else parameters.target:
        return specified_target.is_same(target)
    return parameters.uses_default_target or (parameters.is_untargeted and not target)


def _resolve_foe(
    state: StateTransaction, hero: Hero, parameters: RollParameters, scene: Scene
) -> BadGuy | None:
    if parameters.rung_id:
        rung = RUNGS[parameters.rung_id]
        return ladder.find_occupant(state, rung) or _create_occupant(state, rung, scene)
    if target := parameters.target:
        return state.get(BadGuy, target.bad_guy_id) if target.bad_guy_id else None
    if parameters.is_untargeted or parameters.area in UNOPPOSED_AREAS:
        return None
    foes = scenes.list_foes(state, hero.scene_state.scene_id)
    if len(foes) > 1:
        raise InputRequiredError(foes=foes)
    return foes[0] if foes else None


def _create_occupant(state: StateTransaction, rung: Rung, scene: Scene) -> BadGuy:
    _require_reachable(state, rung, scene)
    foe = archive.add_bad_guy(state, ladder.generate_bad_guy(state, rung))
    heading = f"The {ladder.get_rung_label(state, rung)} has a name"
    state.record_event(f"{foe.name}.", foe, heading=heading, event_type=StreetEventType.NAMED)
    return foe


def _require_reachable(state: StateTransaction, rung: Rung, scene: Scene) -> None:
    team_heat = heat.get_max_heat(state, scenes.list_heroes(state, scene))
    ladder.require_reachable(state, rung, team_heat)
