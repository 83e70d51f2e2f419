"""Rate a hero's possible rolls by their odds, using only public information."""

from rules.state import StateReader
from rules.street import heat, pool
from rules.street.areas import Area
from rules.street.auto_gm.documents import Encounter
from rules.street.bad_guys import BadGuy
from rules.street.gimmicks import Drawback, Gimmick
from rules.street.heroes import Hero
from rules.street.odds import Odds
from rules.street.roll_parameters import RollParameters
from rules.street.traits import Trait
from rules.types import replace

ATTACK_AREAS = (Area.VIOLENCE, Area.TELL)


def rule_on_gimmicks(
    state: StateReader, hero: Hero, parameters: RollParameters, encounter: Encounter | None
) -> RollParameters:
    """Include or exclude each cumbersome gimmick that `parameters` does not mention."""
    for gimmick in pool.list_unconfirmed_gimmicks(state, hero, parameters):
        if is_gimmick_at_hand(state, hero, gimmick, encounter):
            ids = (*parameters.included_gimmick_ids, gimmick.id)
            parameters = replace(parameters, included_gimmick_ids=ids)
        else:
            ids = (*parameters.excluded_gimmick_ids, gimmick.id)
            parameters = replace(parameters, excluded_gimmick_ids=ids)
    return parameters


def is_gimmick_at_hand(
    state: StateReader, hero: Hero, gimmick: Gimmick, encounter: Encounter | None
) -> bool:
    """Return whether a large gimmick is outdoors, or an immobile one is outside of a fight."""
    if gimmick.drawback is Drawback.LARGE:
        return not (encounter and encounter.situation.is_indoors)
    can_go_home = heat.get_heat(state, hero) < heat.EXPOSURE_THRESHOLD
    return can_go_home and (encounter is None or encounter.is_challenge)


def build_parameters(hero: Hero, area: Area, foe: BadGuy | None = None) -> RollParameters:
    """Build a roll with an improvised weapon if it needs one, or else a free one-use gimmick."""
    target = foe.target if foe else None
    if foe and area is Area.VIOLENCE and Trait.TOUGH in foe.revealed and not hero.is_armed:
        return RollParameters(area=area, target=target, has_improvised_weapon=True)
    gimmicks = (
        gimmick
        for gimmick in hero.one_use_gimmicks
        if not gimmick.heat_cost and gimmick.is_applicable(area.rated_area, target)
    )
    best = max(gimmicks, key=lambda gimmick: gimmick.rating, default=None)
    return RollParameters(area=area, target=target, one_use_id=best.id if best else None)


def get_odds(
    state: StateReader,
    hero: Hero,
    parameters: RollParameters,
    encounter: Encounter | None = None,
    *,
    include_secrets: bool = False,
) -> Odds:
    parameters = rule_on_gimmicks(state, hero, parameters, encounter)
    return pool.build_pool(state, hero, parameters, include_secrets=include_secrets).odds


def estimate_damage(
    state: StateReader, hero: Hero, parameters: RollParameters, foe: BadGuy
) -> float:
    if parameters.area is Area.TELL and Trait.MOBBED_UP in foe.revealed:
        return 0
    return get_odds(state, hero, parameters).expected_damage


def select_attack(state: StateReader, hero: Hero, foe: BadGuy) -> RollParameters:
    """Return the attack with the most expected damage, whether or not its area is locked."""
    attacks = (build_parameters(hero, area, foe) for area in ATTACK_AREAS)
    return max(attacks, key=lambda attack: estimate_damage(state, hero, attack, foe))
