"""Range tables, which map ranges of die faces to results, such as `1-3 Assault`."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.dice import SIDES_LIMIT
from rules.errors import ActionError
from rules.formatting import format_list
from rules.names import clean_name
from rules.types import Count, Name, StoredStruct

TEXT_LIMIT = 4_000  # Discord's maximum length of a modal text input
MAX_REPORTED_GAPS = 6

_DASH = r"[-~\u2010-\u2015\u2212\uff0d]"
_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060]")
# A number followed by a dash and a word is part of the label, as in `7 - 10-foot pole`.
_LINE_PATTERN = re.compile(
    rf"(\d{{1,6}})(?:\s*(?:{_DASH}+|to|\.\.)\s*(\d{{1,6}})(?!{_DASH}\w)|(\+)(?!\w))?(?!\d)"
    rf"\s*(?:[:.,;)=|]|{_DASH}+)?(.*)",
    re.IGNORECASE,
)


class Row(StoredStruct):
    low: Count
    high: Count
    label: Name

    @property
    def faces(self) -> str:
        return _format_range(self.low, self.high)


class RangeTable(StoredStruct):
    """A table whose rows cover each face of one die exactly once."""

    sides: Annotated[int, Meta(ge=2, le=SIDES_LIMIT)]
    rows: Annotated[tuple[Row, ...], Meta(max_length=SIDES_LIMIT)]

    def __post_init__(self) -> None:
        _validate_rows(self.sides, list(enumerate(self.rows, 1)), "row")

    def get_label(self, face: int) -> str:
        """Return the label of the row that contains `face`."""
        for row in self.rows:
            if row.low <= face <= row.high:
                return row.label
        raise ActionError(f"{face} is not a face of a d{self.sides}.")

    def format_text(self) -> str:
        """Return one line per row, in the format that `parse_table` accepts."""
        return "\n".join(map(_format_row, self.rows))


def parse_table(text: str, sides: int) -> RangeTable:
    """Parse lines such as `1-3 Assault`, `7 Rope` or `18+ Cat`, in any order."""
    if len(text) > TEXT_LIMIT:
        raise ActionError(
            f"A table holds {TEXT_LIMIT:,} characters, and that one has {len(text):,}."
        )
    lines = enumerate(map(str.strip, _INVISIBLE.sub("", text).splitlines()), 1)
    numbered_rows = [(number, _parse_row(number, line, sides)) for number, line in lines if line]
    _validate_rows(sides, numbered_rows, "line")
    rows = sorted((row for _, row in numbered_rows), key=lambda row: row.low)
    return RangeTable(sides=sides, rows=tuple(rows))


def _parse_row(number: int, line: str, sides: int) -> Row:
    if not (match := _LINE_PATTERN.fullmatch(line)):
        raise ActionError(
            f"Line {number} (“{line[:40]}”) does not start with its faces. "
            "Write a face or a range, then the result, like 1-3 Trouble."
        )
    low, label = int(match[1]), match[4]
    high = max(low, sides) if match[3] else int(match[2] or low)
    if not label.strip():
        raise ActionError(
            f"Line {number} has {_format_range(low, high)} and no result. Write one after it."
        )
    try:
        return Row(low=low, high=high, label=clean_name(label))
    except ActionError as error:
        raise ActionError(f"Line {number}: {error}") from None


def _format_row(row: Row) -> str:
    """Format `row`, with a colon if its label could parse as a range, such as `to 5 thugs`."""
    line = f"{row.faces} {row.label}"
    match = _LINE_PATTERN.fullmatch(line)
    return line if match and match[4] == row.label else f"{row.faces}: {row.label}"


def _validate_rows(sides: int, numbered_rows: Sequence[tuple[int, Row]], noun: str) -> None:
    for number, row in numbered_rows:
        if row.low > row.high:
            raise ActionError(
                f"The range {row.faces} on {noun} {number} runs backwards. "
                f"Write {row.high}-{row.low}."
            )
        if row.low < 1 or row.high > sides:
            raise ActionError(
                f"A d{sides} shows 1 to {sides}, and {noun} {number} has {row.faces}."
            )
    gaps, highest_face, last_number = [], 0, 0
    for number, row in sorted(numbered_rows, key=lambda pair: pair[1].low):
        if row.low <= highest_face:
            first, second = sorted((last_number, number))
            raise ActionError(
                f"Both {noun} {first} and {noun} {second} cover "
                f"{_format_range(row.low, min(row.high, highest_face))}. Give each face one result."
            )
        if row.low > highest_face + 1:
            gaps.append(f"{_format_range(highest_face + 1, row.low - 1)} (before {noun} {number})")
        highest_face, last_number = row.high, number
    if highest_face < sides:
        gaps.append(
            _format_range(highest_face + 1, sides)
            + (f" (after {noun} {last_number})" if last_number else "")
        )
    if gaps:
        listed_gaps = [*gaps[:MAX_REPORTED_GAPS], "more"] if len(gaps) > MAX_REPORTED_GAPS else gaps
        raise ActionError(
            f"Nothing covers {format_list(listed_gaps)}. Each face of the d{sides} needs a result."
        )


def _format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
