"""The parameters of each difficulty. They apply only while the automatic GM is running."""

from rules.house_rules import Difficulty, HouseRules
from rules.state import StateReader
from rules.types import FrozenStruct


class DifficultyParameters(FrozenStruct):
    gimmick_bonus_limit: int
    """The maximum sum of the gimmick ratings in one roll, excluding one-use gimmicks."""
    scheme_size: int
    """The number of segments of the Kingpin's clock."""
    days_per_segment: int
    """The number of days of downtime that advance the Kingpin's clock by one segment."""
    finale_margin: int
    """The maximum number of empty segments when the finale starts."""
    boss_win_chance: float
    """The estimated chance of winning that a boss's traits and exchange limit aim for."""
    kingpin_win_chance: float
    """The same for the Kingpin, if his clock is empty when the finale starts."""


PARAMETERS = {
    Difficulty.EASY: DifficultyParameters(5, 12, 28, 4, 0.95, 0.97),
    Difficulty.STANDARD: DifficultyParameters(3, 10, 14, 2, 0.88, 0.66),
    Difficulty.HARD: DifficultyParameters(2, 8, 10, 2, 0.82, 0.34),
}


def get_parameters(state: StateReader) -> DifficultyParameters:
    return PARAMETERS[state.get_singleton(HouseRules).difficulty]
