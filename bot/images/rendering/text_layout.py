"""Fit text into a box by shrinking and wrapping it, and truncating it as a last resort."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.images.rendering import fonts, text_rendering
from bot.images.rendering.fonts import Font
from bot.images.rendering.geometry import Point
from bot.images.rendering.text_rendering import measure_text

_CJK_RANGE = "\u3040-\u9fff"  # these scripts may break between any two characters
_WORD_PATTERN = re.compile(f"[{_CJK_RANGE}][、。ー]? ?|[^ {_CJK_RANGE}]+ ?")
# The zero-width joiner, the virama and Thai's leading vowels.
_NO_BREAK_AFTER = "\u200d\u094d\u0e40\u0e41\u0e42\u0e43\u0e44"


class TextBlock(NamedTuple):
    """Wrapped lines of text, with their font and metrics."""

    lines: tuple[str, ...]
    font: Font
    size: int
    width: float
    line_height: float
    """From one baseline to the next."""
    is_right_to_left: bool

    @property
    def height(self) -> float:
        return self.size + self.line_height * (len(self.lines) - 1)

    def render_mask(self, align: float, origin: Point) -> tuple[Image.Image, tuple[int, int]]:
        """Return the text as a grayscale mask, and its position if the block is at `origin`."""
        width, size = self.width, self.size
        mask = Image.new("L", (round(width) + 2 * size, round(self.height) + 2 * size))
        image_draw = ImageDraw.Draw(mask)
        for n, line in enumerate(self.lines):
            x = size + (width - measure_text(line, self.font) * size) * align
            for font, run in fonts.split_font_runs(line, self.font):
                start = (x, 2 * size + n * self.line_height)
                text_rendering.draw_run(image_draw, start, run, font, size, self.is_right_to_left)
                x += text_rendering.measure_run(run, font) * size
        bounds = mask.getbbox() or (0, 0, 1, 1)
        x, y = round(origin[0]) - size + bounds[0], round(origin[1]) - size + bounds[1]
        return mask.crop(bounds), (x, y)


def fit_text(
    text: str, font: Font, width: float, height: float, size: float, min_size: float
) -> TextBlock:
    """Lay out `text` at the largest size from `size` down to `min_size` that fits."""
    is_balanced = font is not Font.TEXT
    if font in (Font.DISPLAY, Font.HEADLINE):
        text = fonts.to_uppercase(text)
    leading = 1.2 if text.isascii() and text.isupper() else 1.5
    font, size = fonts.select_primary_font(text, font), max(min(size, height), min_size)
    is_right_to_left = font is Font.RIGHT_TO_LEFT and "L" not in map(
        unicodedata.bidirectional, text
    )
    words = _WORD_PATTERN.findall(text) or [""]
    while True:
        max_width, is_min_size = width / int(size), size <= min_size
        max_line_count = max(1 + int((height - size) / (size * leading)), 1)
        segments = _split_long_words(words, font, max_width) if is_min_size else words
        lines = _wrap_words(segments, font, max_width, max_line_count)
        if is_min_size and len(lines) > max_line_count:
            lines[max_line_count - 1 :] = [
                _truncate_line("".join(lines[max_line_count - 1 :]), font, max_width)
            ]
        elif is_balanced and not is_min_size and 1 < len(lines) <= max_line_count:
            lines = _balance_lines(words, font, max_width, len(lines))
        if is_min_size or len(lines) <= max_line_count:
            break
        size = max(size * 0.92, min_size)
    lines = [line.strip() for line in lines]
    block_width = max(measure_text(line, font) for line in lines) * int(size)
    return TextBlock(tuple(lines), font, int(size), block_width, size * leading, is_right_to_left)


def _wrap_words(
    words: Iterable[str], font: Font, max_width: float, max_line_count: int
) -> list[str]:
    """Wrap `words` to `max_width`. More than `max_line_count` lines means that they do not fit."""
    lines, line_width = [""], 0.0
    for word in words:
        word_width = measure_text(word.rstrip(), font)
        if word_width > max_width:
            return [*lines, *[word] * max_line_count]
        if line_width + word_width > max_width:
            lines.append("")
            line_width = 0
        lines[-1] += word
        line_width += measure_text(word, font)
        if len(lines) > max_line_count:
            break
    return lines


def _balance_lines(words: list[str], font: Font, max_width: float, line_count: int) -> list[str]:
    """Wrap `words` into `line_count` lines of nearly equal width."""
    while len(_wrap_words(words, font, max_width * 0.95, line_count)) <= line_count:
        max_width *= 0.95
    return _wrap_words(words, font, max_width, line_count)


def _split_long_words(words: list[str], font: Font, max_width: float) -> Iterator[str]:
    for word in words:
        yield from (
            _split_graphemes(word) if measure_text(word.rstrip(), font) > max_width else (word,)
        )


def _truncate_line(line: str, font: Font, max_width: float) -> str:
    prefix, line_width = "", measure_text("…", font)
    for cluster in _split_graphemes(line):
        line_width += measure_text(cluster, font)
        if line_width > max_width:
            break
        prefix += cluster
    return prefix.rstrip(" ,.") + "…"


def _split_graphemes(word: str) -> Iterator[str]:
    """Split `word` into clusters that a line break must not divide."""
    cluster = word[:1]
    for character in word[1:]:
        is_combining = (
            unicodedata.category(character) in ("Mn", "Mc", "Cf") or character == "\u0e33"
        )
        is_partial_flag = len(cluster) == 1 and "\U0001f1e6" <= cluster <= "\U0001f1ff"
        if not (is_combining or is_partial_flag or cluster[-1] in _NO_BREAK_AFTER):
            yield cluster
            cluster = ""
        cluster += character
    yield cluster
