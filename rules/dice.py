"""The source of randomness, and parsers for dice notation and manually rolled faces."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from random import Random

from rules.errors import ActionError
from rules.formatting import format_count
from rules.types import NUMBER_LIMIT, FrozenStruct

DICE_LIMIT = 100
SIDES_LIMIT = 1_000
TEXT_LIMIT = 400

_TYPOGRAPHY_TRANSLATION = str.maketrans(
    "\u2010\u2013\u2014\u2212", "----", "\ufeff\u200b\u200e\u200f\u2060"
)
_TERM_PATTERN = re.compile(r"([+-]) ?(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+)) ?")


class Dice:
    """The only source of randomness. Tests script `roll`; other methods generate text and ids."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def roll(self, sides: int) -> int:
        return self.random.randrange(sides) + 1

    def pick[T](self, options: Sequence[T]) -> T:
        return self.random.choice(options)

    def pick_weighted[T](self, weights: Mapping[T, float]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def sample[T](self, options: Sequence[T], count: int) -> list[T]:
        return self.random.sample(options, count)

    def generate_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"


class Term(FrozenStruct):
    """One term of dice notation such as `2d6+1`. `sides` is None for a constant."""

    sign: int
    count: int
    sides: int | None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" if self.sides else str(self.count)


def parse_notation(text: str) -> tuple[Term, ...]:
    """Parse dice notation such as `2d6+1` or `d20 - 1d4`."""
    remaining = _normalize_text(text)
    remaining = remaining if remaining.startswith(("+", "-")) else f"+{remaining}"
    terms = []
    while remaining:
        if not (match := _TERM_PATTERN.match(remaining)):
            raise ActionError(
                f"I can't read “{text[:40]}” as dice. Write them like 2d6+1 or d20-2."
            )
        terms.append(_parse_term(*match.groups()))
        remaining = remaining[match.end() :]
    dice_count = sum(term.count for term in terms if term.sides)
    if not 1 <= dice_count <= DICE_LIMIT:
        raise ActionError(
            f"A roll takes 1 to {DICE_LIMIT} dice, such as 2d6+1. That has {dice_count}."
        )
    return tuple(terms)


def parse_faces(text: str, sides: int = 6) -> tuple[int, ...]:
    """Parse manually rolled faces such as `5 2 1`, `5, 2, 1` or, if `sides` < 10, `521`."""
    tokens = re.findall(r"[^\s,;+/()\[\]]+", _normalize_text(text).removesuffix("."))
    if sides < 10:
        tokens = [face for token in tokens for face in (token if token.isdecimal() else [token])]
    example = "5 2 1" if sides < 10 else sides - 3
    if not tokens:
        raise ActionError(f"No dice there. Type the faces that you rolled, like {example}.")
    for token in tokens:
        if not (token.isdecimal() and 1 <= int(token) <= sides):
            raise ActionError(
                f"“{token[:20]}” is not a face of a d{sides}. Type faces like {example}."
            )
    if len(tokens) > DICE_LIMIT:
        raise ActionError(f"A roll takes at most {DICE_LIMIT} dice, and that is {len(tokens)}.")
    return tuple(map(int, tokens))


def require_pool_size(faces: Sequence[int], pool: int, explanation: str = "") -> None:
    """Raise `ActionError` unless the number of `faces` equals `pool`."""
    if len(faces) != pool:
        suffix = f" ({explanation})" if explanation else ""
        expected = format_count(pool, "die", "dice")
        raise ActionError(f"This roll takes {expected}{suffix}, and you gave {len(faces)}.")


def _normalize_text(text: str) -> str:
    if len(text) > TEXT_LIMIT:
        raise ActionError(f"Dice are written in at most {TEXT_LIMIT} characters.")
    if non_decimal := next((c for c in text if c.isnumeric() and not c.isdecimal()), None):
        # NFKC turns d6² into d62.
        raise ActionError(f"Write dice in plain digits, without “{non_decimal}”.")
    normalized = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY_TRANSLATION)
    return " ".join(normalized.lower().split())


def _parse_term(sign: str, count: str | None, sides: str | None, number: str | None) -> Term:
    direction = -1 if sign == "-" else 1
    if sides is None:
        if (size := int(number or 0)) > NUMBER_LIMIT:
            raise ActionError(f"A roll adds or takes away at most {NUMBER_LIMIT:,}.")
        return Term(direction, size, None)
    faces = 100 if sides == "%" else int(sides)
    if not 2 <= faces <= SIDES_LIMIT:
        raise ActionError(f"A die has 2 to {SIDES_LIMIT} sides.")
    if int(count or 1) == 0:
        raise ActionError(f"0d{faces} rolls nothing. Roll at least one die, or leave it out.")
    return Term(direction, int(count or 1), faces)
