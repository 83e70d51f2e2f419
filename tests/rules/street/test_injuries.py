import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.street.injuries import Injuries, InjuryColumn, InjuryPenalty

charts = st.builds(
    Injuries, **{column.lower(): st.integers(0, column.size) for column in InjuryColumn}
)


@pytest.mark.parametrize(
    ("column", "count", "expected_penalty"),
    [
        ("Fists", 3, InjuryPenalty.MINUS_ONE),
        ("Fists", 4, InjuryPenalty.ONE_DIE),
        ("Fists", 7, InjuryPenalty.TWO_DICE),
        ("Sticks", 2, InjuryPenalty.MINUS_ONE),
        ("Sticks", 3, InjuryPenalty.ONE_DIE),
        ("Sticks", 5, InjuryPenalty.TWO_DICE),
        ("Knives", 1, InjuryPenalty.ONE_DIE),
        ("Knives", 4, InjuryPenalty.TWO_DICE),
        ("Guns", 1, InjuryPenalty.ONE_DIE),
        ("Guns", 3, InjuryPenalty.TWO_DICE),
    ],
)
def test_a_row_penalty_applies_from_its_first_box(column, count, expected_penalty):
    assert Injuries().mark_boxes(InjuryColumn(column), count).penalty is expected_penalty


def test_fists_overflow_into_sticks_and_the_last_box_means_dying():
    assert Injuries().mark_boxes(InjuryColumn.FISTS, 10) == Injuries(fists=9, sticks=1)
    assert not Injuries().mark_boxes(InjuryColumn.FISTS, 24).is_dying
    assert Injuries().mark_boxes(InjuryColumn.FISTS, 25).is_dying
    assert Injuries().mark_boxes(InjuryColumn.GUNS, 4).is_dying


@pytest.mark.parametrize(
    ("column", "before", "after"),
    [
        ("Fists", 8, 6),
        ("Fists", 5, 3),
        ("Fists", 2, 0),
        ("Knives", 4, 3),
        ("Knives", 3, 0),
        ("Guns", 0, 0),
    ],
)
def test_clear_worst_row_empties_the_highest_marked_row(column, before, after):
    column = InjuryColumn(column)
    assert Injuries().with_count(column, before).clear_worst_row(column)[column] == after


@given(charts, st.sampled_from(InjuryColumn), st.integers(0, 30))
def test_overflow_goes_to_later_columns_up_to_their_capacity(chart, column, count):
    after, columns = chart.mark_boxes(column, count), list(InjuryColumn)
    left, right = columns[: columns.index(column)], columns[columns.index(column) :]
    capacity = sum(c.size - chart[c] for c in right)
    assert all(after[c] == chart[c] for c in left)
    assert sum(after[c] - chart[c] for c in right) == min(count, capacity)
    assert after.penalty >= chart.penalty
