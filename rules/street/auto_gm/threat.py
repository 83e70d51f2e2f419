"""Match a foe to the heroes, by choosing its traits and a boss's exchange limit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil
from typing import NamedTuple

from rules.state import StateReader, StateTransaction
from rules.street import bad_guys, difficulty, pool
from rules.street.areas import Area
from rules.street.auto_gm import scheme
from rules.street.auto_gm.documents import Story
from rules.street.auto_gm.scheme import Standing
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.injuries import Injuries
from rules.street.odds import calculate_odds
from rules.street.pool import Pool
from rules.street.roll_parameters import RollParameters
from rules.street.traits import Trait
from rules.types import replace

MAX_SPARE_EXCHANGES = 4
"""How far an exchange limit can exceed the number of hits that defeat the boss."""
MIN_WIN_CHANCE = 0.8
"""The chance of winning that the traits of an ordinary foe leave the heroes, if any do."""
CHANCE_PER_SEGMENT = 0.01
"""What each segment that was filled before the finale takes from the chance against the Kingpin."""
_CANDIDATE_COUNT = 30
_TYPICAL_ATTACK_COUNT = 4
_FOLLOW_UP_BONUSES = {Area.VIOLENCE: 1, Area.TELL: 1}
"""The bonus that a hit in each attack area gives the next, beyond a one-use gimmick."""

type HeroPools = dict[Area, Pool]


class _Attack(NamedTuple):
    dice_count: int
    modifier: int
    follow_up_bonus: int
    survival_chance: float
    """The chance of staying able to win when a miss lets the foe strike back."""
    is_trade_costly: bool
    """Whether trading injuries means taking wounds, which a hero declines half of the time."""


def select_traits(state: StateTransaction, foe: BadGuy, *, is_boss: bool = False) -> BadGuy:
    """Return `foe` with as many traits as it has, chosen for the heroes of the latest scene.

    A boss is never mobbed up, so that no case requires a killing.
    """
    untracked = StateReader(state.index, state.changes)  # A hero's later undo stays possible.
    heroes = filter(None, (untracked.find(Hero, i) for i in state.get_singleton(Story).party_ids))
    party = [_build_pools(state, hero) for hero in heroes]
    options = [t for t in Trait if not (is_boss and t is Trait.MOBBED_UP)]
    trait_sets = [*combinations(options, len(foe.traits))]
    sample_size = len(trait_sets) if foe.is_kingpin else min(len(trait_sets), _CANDIDATE_COUNT)
    sample = state.dice.sample(trait_sets, sample_size)
    target = _get_target_chance(state, foe)

    def measure_mismatch(candidate: BadGuy) -> float:
        if not is_boss:
            return max(MIN_WIN_CHANCE - _estimate_chance(state, party, candidate, 3), 0)
        chances = (_estimate_chance(state, party, candidate, spare) for spare in (1, 2))
        return round(min(abs(chance - target) for chance in chances) * 20)

    return min((replace(foe, traits=traits) for traits in sample), key=measure_mismatch)


def compute_exchange_limit(state: StateReader, hero: Hero, boss: BadGuy) -> int:
    """Return the limit that brings the chance of `hero` nearest to the difficulty's target."""
    party, target = [_build_pools(state, hero)], _get_target_chance(state, boss)
    hit_count = ceil(boss.get_injury_limit() / 2)
    spare_count = min(
        range(hit_count == 1, MAX_SPARE_EXCHANGES + 1),
        key=lambda spare: abs(_estimate_chance(state, party, boss, spare) - target),
    )
    is_first_blow_wasted = Trait.TOUGH in boss.traits and not hero.is_armed
    return hit_count + spare_count + is_first_blow_wasted


def _get_target_chance(state: StateReader, boss: BadGuy) -> float:
    """Return the difficulty's chance. Before the finale, halve the risk for heroes who trail."""
    parameters = difficulty.get_parameters(state)
    if boss.is_kingpin:
        head_start = state.get_singleton(Story).finale_head_start
        return parameters.kingpin_win_chance - CHANCE_PER_SEGMENT * head_start
    is_behind = scheme.get_standing(state) is Standing.BEHIND
    return (1 + parameters.boss_win_chance) / 2 if is_behind else parameters.boss_win_chance


def _build_pools(state: StateReader, hero: Hero) -> HeroPools:
    """Build the pools of `hero` when rested, with the bonuses that last a whole fight."""
    rested, pools = replace(hero, modifiers=(), injuries=Injuries()), {}
    boost = int(hero.xp >= 2 * pool.BOOST_COST)
    for area in (*_FOLLOW_UP_BONUSES, Area.BEATING):
        ratings = sorted(
            gimmick.rating
            for gimmick in hero.one_use_gimmicks
            if gimmick.is_applicable(area.rated_area, None) and not gimmick.heat_cost
        )
        bonus = boost + sum(ratings[-_TYPICAL_ATTACK_COUNT:]) // _TYPICAL_ATTACK_COUNT
        parameters = RollParameters(area=area, modifier=bonus)
        pools[area] = pool.build_pool(state, rested, parameters, include_secrets=False)
    return pools


def _estimate_chance(
    state: StateReader, party: Sequence[HeroPools], foe: BadGuy, spare_count: int
) -> float:
    """Return the best chance in `party` of defeating `foe` with `spare_count` spare exchanges."""
    strength, injury_limit = bad_guys.get_trait_strength(state, foe), foe.get_injury_limit()
    exchange_count, best = ceil(injury_limit / 2) + spare_count, 0.0
    for pools in party:
        modifiers = {
            area: base.modifier + strength * sum(trait.get_sign(area) for trait in foe.traits)
            for area, base in pools.items()
        }
        defense = calculate_odds(pools[Area.BEATING].dice_count, modifiers[Area.BEATING] - 1)
        for area, bonus in _FOLLOW_UP_BONUSES.items():
            if not (area is Area.TELL and Trait.MOBBED_UP in foe.traits):
                attack = _Attack(
                    pools[area].dice_count,
                    modifiers[area],
                    bonus,
                    survival_chance=(1 - float(defense.miss)) ** 2,
                    is_trade_costly=area is Area.VIOLENCE and foe.weapon is not None,
                )
                best = max(best, _compute_win_chance(attack, injury_limit, exchange_count, 0))
    return best


@lru_cache(maxsize=2_048)
def _compute_win_chance(
    attack: _Attack, injury_count: int, exchange_count: int, bonus: int
) -> float:
    """Return the chance of dealing `injury_count`: 2 on each hit, and 1 on each mixed result."""
    if injury_count <= 0 or not exchange_count:
        return float(injury_count <= 0)
    hit, mixed, miss = map(float, calculate_odds(attack.dice_count, attack.modifier + bonus))
    trade = mixed / 2 if attack.is_trade_costly and injury_count > 1 else mixed

    def compute_rest(dealt_count: int, next_bonus: int) -> float:
        return _compute_win_chance(
            attack, injury_count - dealt_count, exchange_count - 1, next_bonus
        )

    return (
        hit * compute_rest(2, attack.follow_up_bonus)
        + trade * compute_rest(1, 0)
        + (mixed - trade) * compute_rest(0, 1)
        + miss * attack.survival_chance * compute_rest(0, -2)
    )
