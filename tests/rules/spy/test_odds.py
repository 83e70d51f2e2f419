from collections import Counter
from fractions import Fraction
from importlib.resources import files
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.spy.odds import get_odds
from rules.spy.outcome import Outcome, compute_outcome, find_exact_match
from scripts.generate_spy_odds import generate_csv_lines


def compute_reference_outcome(faces, difficulty):
    subsets = (s for size in range(1, len(faces) + 1) for s in combinations(faces, size))
    if any(sum(subset) == difficulty for subset in subsets):
        return Outcome.DRAMATIC
    return Outcome.SUCCESS if sum(faces) > difficulty else Outcome.FAILURE


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((4, 6, 3), Outcome.DRAMATIC),
        ((5, 5), Outcome.DRAMATIC),
        ((6, 6), Outcome.SUCCESS),
        ((4, 5), Outcome.FAILURE),
        ((), Outcome.FAILURE),
    ],
)
def test_the_worked_cases_against_ten(faces, outcome):
    assert compute_outcome(faces, 10) is outcome


@given(st.lists(st.integers(1, 6), max_size=8), st.integers(1, 50))
def test_the_dice_shown_as_a_match_were_rolled_and_add_up(faces, difficulty):
    outcome, match = compute_outcome(faces, difficulty), find_exact_match(faces, difficulty)
    assert outcome is compute_reference_outcome(faces, difficulty)
    assert sum(match) == (difficulty if outcome is Outcome.DRAMATIC else 0)
    assert Counter(match) <= Counter(faces)


@pytest.mark.parametrize(
    ("dice_count", "expected"),
    [
        (1, "67/17/17 100/0/0 100/0/0"),
        (2, "17/42/42 83/8/8 100/0/0"),
        (3, "2/31/67 38/29/34 91/5/5"),
        (4, "0/16/84 10/18/72 56/19/25"),
        (5, "0/8/92 2/6/93 22/14/64"),
    ],
)
def test_odds_of_small_pools(dice_count, expected):
    cells = ("/".join(str(round(100 * p)) for p in get_odds(dice_count, d)) for d in (5, 10, 15))
    assert " ".join(cells) == expected


@pytest.mark.parametrize("dice_count", range(5))
def test_odds_match_exhaustive_enumeration(dice_count):
    for difficulty in range(1, 6 * dice_count + 8):
        counts = Counter(
            compute_reference_outcome(f, difficulty)
            for f in product(range(1, 7), repeat=dice_count)
        )
        assert get_odds(dice_count, difficulty) == tuple(
            Fraction(counts[o], 6**dice_count) for o in Outcome
        )


@pytest.mark.parametrize("trait_count", range(3))
def test_lucky_odds_match_exhaustive_enumeration(trait_count):
    for difficulty in range(1, 32):
        chances = Counter()
        max_sixes = difficulty // 6 + 1  # more sixes than this change nothing
        for sixes, last_face, *faces in product(
            range(max_sixes + 1), range(1, 6), *[range(1, 7)] * trait_count
        ):
            probability = Fraction(1, 5 if sixes == max_sixes else 6) / 6**sixes
            chances[compute_outcome([*[6] * sixes, last_face, *faces], difficulty)] += (
                probability / 6**trait_count
            )
        assert get_odds(trait_count + 1, difficulty, is_lucky=True) == tuple(
            chances[o] for o in Outcome
        )


def test_the_largest_pool_is_exact_at_boundary_difficulties():
    assert get_odds(26, 1).dramatic == 1 - Fraction(5, 6) ** 26
    assert get_odds(26, 27).failure == Fraction(1, 6**26)
    assert get_odds(26, 155) == (1 - Fraction(27, 6**26), Fraction(1, 6**26), Fraction(26, 6**26))
    assert get_odds(26, 157).failure == 1
    assert 0 < get_odds(26, 1_500, is_lucky=True).dramatic < Fraction(1, 6**200)


def test_the_bundled_table_matches_the_generator():
    assert files("rules.spy").joinpath("odds.csv").read_text() == "".join(generate_csv_lines())
