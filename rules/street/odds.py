"""Roll results and their exact probabilities."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

KEPT_DICE_COUNT = 3
HIT_THRESHOLD = 10
MIXED_THRESHOLD = 6


class RollResult(StrEnum):
    HIT = "hit"
    MIXED = "mixed"
    MISS = "miss"

    @classmethod
    def from_total(cls, total: int) -> RollResult:
        if total >= HIT_THRESHOLD:
            return cls.HIT
        return cls.MIXED if total >= MIXED_THRESHOLD else cls.MISS


class Odds(NamedTuple):
    hit: Fraction
    mixed: Fraction
    miss: Fraction

    @property
    def expected_damage(self) -> float:
        """The mean number of injuries that an attack deals: 2 on a hit, 1 on a mixed result."""
        return 2 * float(self.hit) + float(self.mixed)


@lru_cache(maxsize=512)
def split_faces(faces: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the kept faces and the dropped faces, each in descending order."""
    ranked = sorted(faces, reverse=True)
    return tuple(ranked[:KEPT_DICE_COUNT]), tuple(ranked[KEPT_DICE_COUNT:])


@lru_cache(maxsize=1024)
def calculate_odds(dice_count: int, modifier: int) -> Odds:
    counts: Counter[RollResult] = Counter()
    for total, count in _count_totals(dice_count, min(dice_count, KEPT_DICE_COUNT), 6).items():
        counts[RollResult.from_total(total + modifier)] += count
    return Odds(*(Fraction(counts[result], 6**dice_count) for result in RollResult))


@cache
def _count_totals(dice_count: int, kept_count: int, max_face: int) -> Counter[int]:
    """Count the rolls with no face above `max_face` by the sum of the `kept_count` highest."""
    totals: Counter[int] = Counter()
    if max_face == 0:
        return totals
    max_total = kept_count * max_face
    totals[max_total] = max_face**dice_count
    for max_count in range(kept_count):  # Fewer than `kept_count` dice show `max_face`.
        combinations, lower_count = comb(dice_count, max_count), dice_count - max_count
        totals[max_total] -= combinations * (max_face - 1) ** lower_count
        lower_totals = _count_totals(lower_count, kept_count - max_count, max_face - 1)
        for subtotal, count in lower_totals.items():
            totals[max_count * max_face + subtotal] += combinations * count
    return totals
