"""Generate the odds table: `python -m scripts.generate_spy_odds > rules/spy/odds.csv`.

Rolls with the same subset sums are counted together, which reduces the largest pool's 6**26 rolls
to a few thousand cases. The denominator is 6**dice for plain counts, and 5 * 6**(2 * dice) for
Lucky counts.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from rules.spy.outcome import extend_subset_sums
from rules.spy.sheet import TRAIT_LIMIT

SubsetSumCounts = Counter[int]
"""The number of rolls for each bitset of subset sums."""


def generate_csv_lines() -> Iterator[str]:
    yield "dice,difficulty,success,dramatic,lucky_success,lucky_dramatic\n"
    trait_counts = Counter({1: 1})
    for dice_count in range(1, TRAIT_LIMIT + 2):
        pool_counts = _add_die(trait_counts, range(1, 7))
        columns = zip(
            _count_outcomes(pool_counts, dice_count),
            _count_outcomes(_add_exploding_die(trait_counts, dice_count), dice_count),
            strict=True,
        )
        for difficulty, (plain, lucky) in enumerate(columns, 1):
            yield ",".join(map(str, (dice_count, difficulty, *plain, *lucky))) + "\n"
        trait_counts = pool_counts


def _add_die(counts: SubsetSumCounts, faces: Iterable[int]) -> SubsetSumCounts:
    new_counts: SubsetSumCounts = Counter()
    for face in faces:
        for sums, count in counts.items():
            new_counts[extend_subset_sums(sums, face)] += count
    return new_counts


def _add_exploding_die(trait_counts: SubsetSumCounts, dice_count: int) -> SubsetSumCounts:
    """Add a Lucky die, which is a sequence of sixes followed by a lower face.

    `dice_count` sixes reach every difficulty in the table, so that case includes longer sequences.
    """
    counts: SubsetSumCounts = Counter()
    run_counts = _add_die(trait_counts, range(1, 6))
    for six_count in range(dice_count + 1):
        weight = 6 if six_count == dice_count else 5 * 6 ** (dice_count - six_count)
        for sums, count in run_counts.items():
            counts[sums] += count * weight
        run_counts = _add_die(run_counts, [6])
    return counts


def _count_outcomes(counts: SubsetSumCounts, dice_count: int) -> Iterator[tuple[int, int]]:
    """Yield the success and dramatic counts for each difficulty up to `6 * dice_count`."""
    total_counts: Counter[int] = Counter()
    unmatched_counts: Counter[int] = Counter()
    for sums, count in counts.items():
        total = sums.bit_length() - 1
        total_counts[total] += count
        unmatched = ~sums & ((2 << min(total, 6 * dice_count)) - 1)
        while unmatched:
            unmatched_counts[difficulty := unmatched.bit_length() - 1] += count
            unmatched ^= 1 << difficulty
    at_least_count = total_counts.total()
    for difficulty in range(1, 6 * dice_count + 1):
        at_least_count -= total_counts[difficulty - 1]
        yield unmatched_counts[difficulty], at_least_count - unmatched_counts[difficulty]


if __name__ == "__main__":
    sys.stdout.writelines(generate_csv_lines())
