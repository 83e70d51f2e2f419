import pytest

from rules.street.areas import Area
from rules.street.modifiers import Modifier, ModifierSource, Target

FOE = Target(name="Vic O'Neil", bad_guy_id="abc")
GROUP = Target(name="the locals")


@pytest.mark.parametrize(
    ("amount", "source", "fields", "expected"),
    [
        (1, ModifierSource.EDGE, {}, "231c370a"),
        (-1, ModifierSource.WATCHED, {"target": GROUP}, "4c8b15df"),
        (-2, ModifierSource.RULING, {"target": FOE, "area": Area.FLEE, "note": "limp"}, "6567c294"),
    ],
)
def test_the_checksum_equals_the_value_in_released_selects(amount, source, fields, expected):
    assert Modifier(amount=amount, source=source, **fields).checksum == expected
