"""The bundled fonts, and font fallback for each character."""

import json
import re
import unicodedata
from collections.abc import Callable
from enum import Enum
from pathlib import Path

from PIL import features

FONT_DIRECTORY = Path(__file__).parent.parent / "fonts"
CAN_SHAPE = bool(features.check_feature("raqm"))
"""Pillow can shape and reorder text only if the system has the FriBiDi library."""
COMPOUND_EMOJI = re.compile(".(?:\u200d.)+|[\U0001f1e6-\U0001f1ff]{1,2}")

_COVERAGE: dict[str, str] = json.loads((FONT_DIRECTORY / "coverage.json").read_text("utf-8"))
_JOINERS = "\u200c\u200d"
_SHAPED_SCRIPTS = re.compile("[\u0590-\u0eff\ufb1d-\ufdff\ufe70-\ufefc]")
# Combining accents, variation selectors and skin tones.
_IGNORED_MODIFIERS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_RIGHT_TO_LEFT_CLASSES = frozenset(("R", "AL"))
_GREEK_ACCENT = re.compile("(?<=[\u0391-\u03a9])\u0301|(?<=[\u0391-\u03a9]\u0308)\u0301")


class Font(Enum):
    """A font's file stem, and its cap height in ems."""

    DISPLAY = "Bangers", 0.73
    HEADLINE = "Anton", 0.86
    MASTHEAD = "UnifrakturCook", 0.72
    TEXT = "FiraSans", 0.69
    RIGHT_TO_LEFT = "Rubik", 0.74
    DEVANAGARI = "Mukta", 0.68
    THAI = "Kanit", 0.7
    EMOJI = "NotoEmoji", 0.9
    HAN = "NotoSansSC", 0.8
    HANGUL = "NotoSansKR", 0.8

    __hash__ = object.__hash__  # `Enum.__hash__` is slow, and fonts are cache keys

    def __init__(self, file_stem: str, cap_height: float) -> None:
        self.file_stem = file_stem
        self.cap_height = cap_height
        self.characters = _COVERAGE[file_stem]


SHAPED_FONTS = (Font.RIGHT_TO_LEFT, Font.DEVANAGARI, Font.THAI, Font.EMOJI)
"""The fonts in which a character's glyph depends on the adjacent characters."""
_FALLBACK_FONTS = (Font.TEXT, *SHAPED_FONTS, Font.HAN, Font.HANGUL)
_FONTS_WITH_OWN_SPACES = (Font.DEVANAGARI, Font.THAI)
"""A run in these fonts includes its spaces, since a line shapes almost as fast as a word."""


def _build_fallback_ranks() -> bytearray:
    """Return the 1-based index of the first fallback font that has each code point, or 0."""
    ranks = bytearray(_CODE_POINT_LIMIT)
    for rank, font in reversed([*enumerate(_FALLBACK_FONTS, 1)]):
        for code_point in map(ord, font.characters):
            ranks[code_point] = rank
    return ranks


_CODE_POINT_LIMIT = 0x20000
"""No font has this code point, or any above it."""
_FALLBACK_RANKS, _FONTS_BY_RANK = _build_fallback_ranks(), (None, *_FALLBACK_FONTS)


def sanitize_name(name: str, fallback_name: str) -> str:
    """Return `name` in supported characters, or `fallback_name` if a letter is unsupported.

    Unsupported symbols and combining accents are removed.
    """
    if name.isascii() and name.isprintable():
        return name.strip() or fallback_name
    name = _IGNORED_MODIFIERS.sub("", unicodedata.normalize("NFC", name))
    if not CAN_SHAPE:
        if _SHAPED_SCRIPTS.search(name):
            return fallback_name
        name = COMPOUND_EMOJI.sub("", name)
    # Raqm reorders words only within a run of one font.
    is_supported = (
        Font.RIGHT_TO_LEFT.characters.__contains__
        if has_right_to_left(name)
        else _find_fallback_font
    )
    if not (name.isprintable() and all(map(is_supported, name))):
        name = _replace_unsupported_characters(name, is_supported)
    return " ".join(name.split()).strip(_JOINERS) or fallback_name


def _replace_unsupported_characters(name: str, is_supported: Callable[[str], object]) -> str:
    """Return `name` without unsupported symbols, or "" if a letter is unsupported."""
    characters = []
    for character in name:
        if character in _JOINERS:
            characters.append(character if CAN_SHAPE else "")
        elif unicodedata.category(character)[0] in "CZ":
            characters.append(" " if character.isspace() else "")
        elif is_supported(character):
            characters.append(character)
        elif all(map(is_supported, unicodedata.normalize("NFKC", character))):
            characters.append(unicodedata.normalize("NFKC", character))  # a compatibility form
        elif character.isalnum():
            return ""
    return "".join(characters)


def to_uppercase(text: str) -> str:
    """Return `text` in uppercase, without the accents that Greek omits on capitals."""
    if text.isascii() or text.upper() == text.lower():
        return text.upper()
    unaccented = _GREEK_ACCENT.sub("", unicodedata.normalize("NFD", text.upper()))
    upper = unicodedata.normalize("NFC", unaccented)
    return upper if all(map(_find_fallback_font, upper)) else text


def has_right_to_left(text: str) -> bool:
    return not (
        text.isascii() or _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, text))
    )


def select_primary_font(text: str, preferred_font: Font) -> Font:
    """Select one font for all alphabetic letters of `text`, so that each word has one style."""
    if has_right_to_left(text):
        return Font.RIGHT_TO_LEFT
    letters = set(filter(str.isalpha, text))
    missing_letters = [letter for letter in letters if letter not in preferred_font.characters]
    needs_fallback = missing_letters and (
        len(missing_letters) == len(letters)
        or Font.TEXT in map(_find_fallback_font, missing_letters)
    )
    return Font.TEXT if needs_fallback else preferred_font


def split_font_runs(text: str, primary_font: Font) -> list[tuple[Font, str]]:
    """Split `text` into runs of one font each, omitting the characters that no font has."""
    if text.isascii() and text.isprintable():
        return [(primary_font, text)]
    runs: list[tuple[Font, str]] = []
    for character in text:
        previous_font = runs[-1][0] if runs else None
        if character in _JOINERS:
            font = previous_font if previous_font in SHAPED_FONTS else None
        elif character == " " and previous_font in _FONTS_WITH_OWN_SPACES:
            font = previous_font
        else:
            font = (
                primary_font
                if character in primary_font.characters
                else _find_fallback_font(character)
            )
        if font:
            runs.append((font, runs.pop()[1] + character if font is previous_font else character))
    return runs


def _find_fallback_font(character: str) -> Font | None:
    code_point = ord(character)
    return _FONTS_BY_RANK[_FALLBACK_RANKS[code_point]] if code_point < _CODE_POINT_LIMIT else None
