from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import convert

from rules.errors import ActionError
from rules.names import clean_name
from rules.tables import RangeTable, Row, parse_table
from rules.types import replace

CANONICAL_TEXT = "1-3 Assault\n4 Rope\n5-6 Weird Stuff"


def test_each_face_maps_to_its_rows_label():
    table = parse_table(CANONICAL_TEXT, 6)
    labels = [table.get_label(face) for face in range(1, 7)]
    assert labels == [*["Assault"] * 3, "Rope", *["Weird Stuff"] * 2]
    assert table.format_text() == CANONICAL_TEXT


@pytest.mark.parametrize("face", [0, 7])
def test_an_out_of_range_face_is_rejected(face):
    with pytest.raises(ActionError, match="not a face of a d6"):
        parse_table(CANONICAL_TEXT, 6).get_label(face)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff1-3 Assault\r\n\r\n4 Rope\r\n5-6 Weird Stuff\r\n",
        "1–3: Assault\n4. Rope\n5—6, Weird Stuff",
        "  1 - 3\tAssault  \n \n4\tRope\n5 −6   Weird\u00a0 Stuff",
        "1 to 3 Assault\n4 - Rope\n5 TO 6 : Weird Stuff",
        "1-3 Assault\n4 Rope\n5+ Weird Stuff",
        "5-6;Weird Stuff\r01-03Assault\r4-4) Rope",
    ],
)
def test_formatting_variants_parse_to_the_same_table(text):
    assert parse_table(text, 6) == parse_table(CANONICAL_TEXT, 6)


@pytest.mark.parametrize(
    ("line", "label"),
    [("2 3 coppers", "3 coppers"), ("2 - 10-foot pole", "10-foot pole"), ("2 torch", "torch")],
)
def test_a_label_may_look_like_faces(line, label):
    assert parse_table(f"1 Rope\n{line}", 2).get_label(2) == label


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 A\n\n4-5 B", r"Nothing covers 2-3 \(before line 3\) and 6 \(after line 3\)"),
        ("", "Nothing covers 1-6"),
        ("3-6 A\n1-4 B", "Both line 1 and line 2 cover 3-4"),
        ("1-6 A\n2 B", "Both line 1 and line 2 cover 2"),
        ("1-3 A\n6-4 B", "6-4 on line 2 runs backwards. Write 4-6"),
        ("1-3 A\n4-7 B", "1 to 6, and line 2 has 4-7"),
        ("0-6 A", "line 1 has 0-6"),
        ("1-5 A\nRope", "Line 2 .“Rope”. does not start with its faces"),
        ("1-6:", "Line 1 has 1-6 and no result"),
        ("1-6 " + "x" * 61, "Line 1: A name holds 60"),
        ("1" * 4_001, "holds 4,000 characters"),
    ],
)
def test_an_invalid_table_is_rejected_with_its_faces_and_line(text, cause):
    with pytest.raises(ActionError, match=cause):
        parse_table(text, 6)


def test_replace_and_convert_validate_the_table():
    with pytest.raises(ActionError, match=r"7-8 \(after row 3\)"):
        replace(parse_table(CANONICAL_TEXT, 6), sides=8)
    with pytest.raises(ActionError, match="Nothing covers 2"):
        convert({"sides": 2, "rows": [{"low": 1, "high": 1, "label": "Rope"}]}, RangeTable)


@st.composite
def generate_tables(draw):
    highs = sorted(draw(st.sets(st.integers(2, 100), min_size=1, max_size=12)))
    words = st.lists(st.sampled_from(["to", "7", "-", ":", ".", " ", "é", "Rope"]), min_size=1)
    labels = words.map(lambda parts: "".join(parts)[:60]).filter(str.strip).map(clean_name)
    ranges = zip([0, *highs], highs, strict=False)
    rows = tuple(Row(low=last + 1, high=high, label=draw(labels)) for last, high in ranges)
    return RangeTable(sides=highs[-1], rows=rows)


@given(generate_tables())
def test_table_text_round_trips(table):
    assert parse_table(table.format_text(), table.sides) == table


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=3))
def test_a_table_is_accepted_exactly_when_it_covers_each_face_once(ranges):
    covered = sorted(face for low, high in ranges for face in range(low, high + 1))
    table = None
    with suppress(ActionError):
        table = parse_table("\n".join(f"{low}-{high} Rope" for low, high in ranges), 3)
    assert bool(table) == (covered == [1, 2, 3] and all(low <= high for low, high in ranges))
