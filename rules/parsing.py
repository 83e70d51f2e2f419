"""Parse user-entered integers."""

import unicodedata

from rules.errors import ActionError

_MINUS_TRANSLATION = str.maketrans("\u2010\u2013\u2014\u2212", "----", " ")


def parse_integer(text: str, min_value: int, max_value: int) -> int:
    try:
        number = int(unicodedata.normalize("NFKC", text).translate(_MINUS_TRANSLATION))
    except ValueError:
        number = None
    if number is None or not min_value <= number <= max_value:
        raise ActionError(
            f"“{text[:20]}” is not a whole number from {min_value:,} to {max_value:,}."
        )
    return number
