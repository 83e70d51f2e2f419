from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.street.odds import RollResult, calculate_odds, split_faces


@pytest.mark.parametrize("dice_count", range(1, 7))
def test_the_odds_match_an_exhaustive_enumeration(dice_count):
    sums = Counter(sum(sorted(faces)[-3:]) for faces in product(range(1, 7), repeat=dice_count))
    for modifier in range(-14, 11):
        hits = sum(count for total, count in sums.items() if total + modifier >= 10)
        misses = sum(count for total, count in sums.items() if total + modifier <= 5)
        counts = (hits, 6**dice_count - hits - misses, misses)
        assert calculate_odds(dice_count, modifier) == tuple(
            Fraction(count, 6**dice_count) for count in counts
        )


def test_the_largest_pool_is_exact():
    assert calculate_odds(100, 2).miss == Fraction(1, 6**100)
    assert sum(calculate_odds(100, -8)) == 1


def test_the_three_highest_faces_are_kept():
    assert split_faces((6, 5, 2, 4)) == ((6, 5, 4), (2,))


@pytest.mark.parametrize(
    ("total", "expected"),
    [(-2, "miss"), (0, "miss"), (5, "miss"), (6, "mixed"), (9, "mixed"), (10, "hit")],
)
def test_each_total_maps_to_its_result(total, expected):
    assert RollResult.from_total(total) == expected
