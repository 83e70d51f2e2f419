"""The simulated players' styles. Each is a deviation from the advised step."""

from rules.state import StateReader
from rules.street import heat
from rules.street.areas import Area
from rules.street.auto_gm import advice, director, foes, tactics
from rules.street.auto_gm.advice import PatrolStep, RollStep, Step
from rules.street.auto_gm.documents import SceneType
from rules.street.heroes import Hero
from rules.street.traits import Trait
from rules.types import FrozenStruct


class Policy(FrozenStruct):
    name: str
    description: str
    attack_area: Area | None = None
    """The area that the hero attacks with whenever it is allowed."""
    investigates: bool = False
    """Whether the hero asks every informant and questions every captive."""
    lays_low: bool = False


class SideSceneStep(FrozenStruct):
    scene_type: SceneType


class LayLowStep(FrozenStruct):
    week_count: int


POLICIES = {
    policy.name: policy
    for policy in (
        Policy("sensible", "always presses the primary button"),
        Policy("fighter", "settles things with violence", attack_area=Area.VIOLENCE),
        Policy("talker", "talks before hitting", attack_area=Area.TELL),
        Policy("sleuth", "questions every captive and informant", investigates=True),
        Policy("careful", "lays low if unmasked", lays_low=True),
    )
}


def select_step(
    state: StateReader, policy: Policy, hero: Hero, channel_id: int
) -> Step | SideSceneStep | LayLowStep:
    step, area = advice.select_step(state, hero, channel_id), policy.attack_area
    if area and isinstance(step, RollStep) and step.parameters.area in tactics.ATTACK_AREAS:
        foe = None if step.is_called else foes.find_main_foe(state, hero.scene_state.scene_id)
        is_futile = foe and area is Area.TELL and Trait.MOBBED_UP in foe.revealed
        if foe and hero.scene_state.is_area_allowed(area) and not is_futile:
            return RollStep(tactics.build_parameters(hero, area, foe))
    if not isinstance(step, PatrolStep) or hero.scene_state.scene_id or hero.injuries.penalty:
        return step
    if policy.investigates and (scene_types := director.list_requestable_types(state, hero)):
        return SideSceneStep(scene_types[0])
    excess_heat = heat.get_heat(state, hero) - heat.EXPOSURE_THRESHOLD + 1
    return LayLowStep(min(excess_heat, 4)) if policy.lays_low and excess_heat > 0 else step
