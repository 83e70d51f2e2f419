"""Format counts, lists and numbers as English text."""

from collections.abc import Iterable


def format_count(number: int, noun: str, plural: str | None = None) -> str:
    """Return `number` with the singular or plural noun, such as '1 die' or '2 dice'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def format_list(words: Iterable[str], conjunction: str = "and") -> str:
    """Join `words` with commas and `conjunction`, such as 'a, b and c'."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def capitalize_first(text: str) -> str:
    """Uppercase the first character. Unlike `str.capitalize`, keep the case of the others."""
    return text[:1].upper() + text[1:]


def format_signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
