"""The injury chart: four columns of boxes, in rows of increasing penalty."""

from enum import IntEnum, StrEnum
from typing import Annotated

from msgspec import Meta

from rules.types import StoredStruct, replace


class InjuryColumn(StrEnum):
    FISTS = "Fists"
    STICKS = "Sticks"
    KNIVES = "Knives"
    GUNS = "Guns"

    @property
    def size(self) -> int:
        return sum(ROW_SIZES[self])

    @property
    def is_wound(self) -> bool:
        """Whether healing requires treatment. The other columns (bruises) require only rest."""
        return self in (InjuryColumn.KNIVES, InjuryColumn.GUNS)

    def format_count(self, count: int) -> str:
        singular = "Knife" if self is InjuryColumn.KNIVES else self.removesuffix("s")
        return f"{count} {singular if count == 1 else self}"


class InjuryPenalty(IntEnum):
    """The penalty of a row of the chart. Only the highest marked row applies."""

    NONE = 0
    MINUS_ONE = 1
    ONE_DIE = 2
    TWO_DICE = 3

    def __str__(self) -> str:
        return ("unhurt", "−1", "−1 die", "−2 dice")[self]


ROW_SIZES = {
    InjuryColumn.FISTS: (3, 3, 3),
    InjuryColumn.STICKS: (2, 2, 2),
    InjuryColumn.KNIVES: (0, 3, 3),
    InjuryColumn.GUNS: (0, 2, 2),
}
"""The number of boxes in each row of each column."""

_PENALTY_BY_BOX_COUNT = {
    column: (
        InjuryPenalty.NONE,
        *(InjuryPenalty(row) for row, size in enumerate(rows, 1) for _ in range(size)),
    )
    for column, rows in ROW_SIZES.items()
}
_FIELD_NAMES = {column: column.lower() for column in InjuryColumn}


class Injuries(StoredStruct):
    fists: Annotated[int, Meta(ge=0, le=InjuryColumn.FISTS.size)] = 0
    sticks: Annotated[int, Meta(ge=0, le=InjuryColumn.STICKS.size)] = 0
    knives: Annotated[int, Meta(ge=0, le=InjuryColumn.KNIVES.size)] = 0
    guns: Annotated[int, Meta(ge=0, le=InjuryColumn.GUNS.size)] = 0

    def __getitem__(self, column: InjuryColumn) -> int:
        count: int = getattr(self, _FIELD_NAMES[column])
        return count

    @property
    def penalty(self) -> InjuryPenalty:
        fists, sticks, knives, guns = _PENALTY_BY_BOX_COUNT.values()
        return max(fists[self.fists], sticks[self.sticks], knives[self.knives], guns[self.guns])

    @property
    def is_dying(self) -> bool:
        return self.guns == InjuryColumn.GUNS.size

    @property
    def is_bruised(self) -> bool:
        return bool(self.fists or self.sticks)

    @property
    def is_wounded(self) -> bool:
        return bool(self.knives or self.guns)

    def get_worst_columns(self) -> list[InjuryColumn]:
        """Return the marked columns that set the current penalty."""
        return [
            c for c in InjuryColumn if self[c] and _PENALTY_BY_BOX_COUNT[c][self[c]] is self.penalty
        ]

    def with_count(self, column: InjuryColumn, count: int) -> Injuries:
        return replace(self, **{_FIELD_NAMES[column]: min(max(count, 0), column.size)})

    def mark_boxes(self, column: InjuryColumn, count: int) -> Injuries:
        """Mark `count` boxes, overflowing into later columns. Discard any excess after Guns."""
        injuries, columns = self, list(InjuryColumn)
        for target in columns[columns.index(column) :]:
            if added_count := min(count, target.size - injuries[target]):
                injuries = injuries.with_count(target, injuries[target] + added_count)
                count -= added_count
        return injuries

    def clear_worst_row(self, column: InjuryColumn) -> Injuries:
        """Return a copy in which the highest marked row of `column` is empty."""
        row = _PENALTY_BY_BOX_COUNT[column][self[column]]
        return self.with_count(column, sum(ROW_SIZES[column][: max(row - 1, 0)]))
