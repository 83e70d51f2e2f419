"""Compare dice with a difficulty."""

from collections.abc import Sequence
from enum import StrEnum


class Outcome(StrEnum):
    FAILURE = "failure"
    SUCCESS = "success"
    DRAMATIC = "dramatic success"


def extend_subset_sums(sums: int, face: int) -> int:
    """Add a die to the bitset `sums`, where bit n is set if a subset of the dice sums to n."""
    return sums | sums << face


def find_exact_match(faces: Sequence[int], difficulty: int) -> tuple[int, ...]:
    """Return a subset of `faces` that sums to `difficulty`, in descending order, or `()`."""
    ascending = sorted(faces)
    prefix_sums = [1]
    for face in ascending:
        prefix_sums.append(extend_subset_sums(prefix_sums[-1], face))
    if not prefix_sums.pop() >> difficulty & 1:
        return ()
    match = []
    for face, sums in zip(reversed(ascending), reversed(prefix_sums), strict=True):
        if face <= difficulty and sums >> (difficulty - face) & 1:
            match.append(face)
            difficulty -= face
    return tuple(match)


def compute_outcome(faces: Sequence[int], difficulty: int) -> Outcome:
    """Return the outcome. A total equal to `difficulty` counts as an exact match."""
    sums = 1
    for face in faces:
        sums = extend_subset_sums(sums, face)
    if sums >> difficulty & 1:
        return Outcome.DRAMATIC
    return Outcome.SUCCESS if sum(faces) > difficulty else Outcome.FAILURE
