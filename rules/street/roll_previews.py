"""Calculate the pools that a hero would roll, without rolling."""

from collections.abc import Iterable
from fractions import Fraction

from rules.state import StateReader, StateTransaction
from rules.street import departures, rolling, scenes
from rules.street.areas import INVESTIGATION_AREAS, UNOPPOSED_AREAS, Area
from rules.street.heroes import Hero
from rules.street.modifiers import Target
from rules.street.pool import Pool, build_pool, calculate_success_chance
from rules.street.roll_parameters import RollParameters
from rules.street.roll_retries import apply_retry
from rules.types import FrozenStruct, replace


class RollPreview(FrozenStruct):
    parameters: RollParameters
    pool: Pool


def prepare_hero(state: StateTransaction, hero: Hero, channel_id: int) -> Hero:
    """Move `hero` to the scene in `channel_id` if a roll could. The caller discards `state`."""
    if departures.find_blocking_reason(state, hero) is None:
        scene = scenes.find_in_channel(state, channel_id) or scenes.open_scene(state, channel_id)
        hero = scenes.enter_scene(state, hero, scene)
    rolling.require_active(hero)
    return hero


def list_previews(
    state: StateReader, hero: Hero, parameters: RollParameters, areas: Iterable[Area]
) -> list[RollPreview]:
    """Preview `parameters` in each of `areas`, omitting hidden traits."""
    foes = scenes.list_foes(state, hero.scene_state.scene_id)
    default_target = foes[0].target if len(foes) == 1 and parameters.uses_default_target else None
    previews = []
    for area in areas:
        target = parameters.target or (None if area in UNOPPOSED_AREAS else default_target)
        area_parameters = apply_retry(state, hero, replace(parameters, area=area, target=target))
        pool = build_pool(state, hero, area_parameters, include_secrets=False)
        previews.append(RollPreview(area_parameters, pool))
    return previews


def calculate_investigation_chances(
    state: StateReader, hero: Hero, target: Target | None = None
) -> dict[Area, Fraction]:
    """Return the probability of finding `target` in each area that `hero` may roll."""
    return {
        area: calculate_success_chance(state, hero, RollParameters(area=area, target=target))
        for area in filter(hero.scene_state.is_area_allowed, INVESTIGATION_AREAS)
    }
