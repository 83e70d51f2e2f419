"""Look up the exact odds of a dice pool.

The probability that a subset of the dice sums to a difficulty has no closed form, so
`scripts/generate_spy_odds.py` precomputes the counts in `odds.csv`.
"""

from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple

_ROWS = files(__package__).joinpath("odds.csv").read_bytes().splitlines()[1:]


class Odds(NamedTuple):
    failure: Fraction
    success: Fraction
    dramatic: Fraction


def get_odds(dice_count: int, difficulty: int, *, is_lucky: bool = False) -> Odds:
    """Return the probability of each outcome. If `is_lucky`, one of the dice explodes."""
    # Beyond the table's range, each further 6 of difficulty requires one more exploding six.
    extra_sixes = max(difficulty - 1 - 6 * (dice_count - 1), 0) // 6
    if not dice_count or (extra_sixes and not is_lucky):
        return Odds(Fraction(1), Fraction(0), Fraction(0))
    row = _ROWS[3 * dice_count * (dice_count - 1) + difficulty - 6 * extra_sixes - 1].split(b",")
    success, dramatic = map(int, row[4:] if is_lucky else row[2:4])
    total = 6 ** (2 * dice_count + extra_sixes) * 5 if is_lucky else 6**dice_count
    return Odds(
        *(Fraction(count, total) for count in (total - success - dramatic, success, dramatic))
    )
