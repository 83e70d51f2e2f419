"""Measure and draw runs of text."""

import re

from PIL import Image, ImageDraw, ImageFont

from bot.images.executor import cache_per_render
from bot.images.rendering import fonts
from bot.images.rendering.fonts import SHAPED_FONTS, Font
from bot.images.rendering.geometry import Point

MEASUREMENT_SIZE = 128
"""The size at which text is measured. Widths at other sizes are scaled from it."""
_LARGE_FONT_WIDTHS = {Font.HAN: 1, Font.HANGUL: 0.92}
"""The multi-megabyte fonts, each with its fixed advance width in ems."""
_LIGATURE = "(?:.\u093c?\u094d[\u200c\u200d]?)+.?|\u0930[\u0941\u0942]"
_CLUSTER_PATTERN = re.compile(f"{_LIGATURE}|{fonts.COMPOUND_EMOJI.pattern}|.")
"""Matches a unit of measurement: a Devanagari ligature, a compound emoji or one character."""


@cache_per_render
def measure_text(text: str, primary_font: Font) -> float:
    """Return the width of `text` in cap heights, with font fallback."""
    return sum(measure_run(run, font) for font, run in fonts.split_font_runs(text, primary_font))


def measure_run(run: str, font: Font) -> float:
    """Return the width of `run` in cap heights."""
    if font in _LARGE_FONT_WIDTHS:
        return len(run) * _LARGE_FONT_WIDTHS[font] / font.cap_height
    clusters = (
        re.findall("[^ ]+| ", run) if font is Font.RIGHT_TO_LEFT else _CLUSTER_PATTERN.findall(run)
    )
    return sum(_measure_cluster(cluster, font) for cluster in clusters)


def draw_run(
    image_draw: ImageDraw.ImageDraw,
    start: Point,
    run: str,
    font: Font,
    size: int,
    is_right_to_left: bool,
) -> None:
    """Draw `run` from `start`, the left end of its baseline, with a cap height of `size`."""
    x, y = start[0], round(start[1])
    if font in SHAPED_FONTS or font in _LARGE_FONT_WIDTHS:  # few glyphs repeat, so none is cached
        get_font = _get_large_font if font in _LARGE_FONT_WIDTHS else _get_small_font
        face = get_font(font, size, font in SHAPED_FONTS)
        direction = ("rtl" if is_right_to_left else "ltr") if fonts.has_right_to_left(run) else None
        image_draw.text((round(x), y), run, 255, face, "ls", direction=direction)
        return
    for character in run:
        left, top, glyph = _render_glyph(character, font, size)
        image_draw.bitmap((round(x) + left, y + top), glyph, 255)
        x += _measure_cluster(character, font) * size


@cache_per_render
def _render_glyph(character: str, font: Font, size: int) -> tuple[int, int, Image.Image]:
    cell = Image.new("L", (3 * size, 3 * size))
    ImageDraw.Draw(cell).text(
        (size // 2, 2 * size), character, 255, _get_small_font(font, size), "ls"
    )
    bounds = cell.getbbox() or (0, 0, 1, 1)
    return bounds[0] - size // 2, bounds[1] - 2 * size, cell.crop(bounds)


@cache_per_render
def _measure_cluster(cluster: str, font: Font) -> float:
    """Measure `cluster`. Shaping one character is slow and adds a dotted circle to a mark."""
    return (
        _get_small_font(font, MEASUREMENT_SIZE, len(cluster) > 1).getlength(cluster)
        / MEASUREMENT_SIZE
    )


def _load_font(font: Font, size: int, is_shaped: bool = False) -> ImageFont.FreeTypeFont:
    engine = ImageFont.Layout.RAQM if is_shaped and fonts.CAN_SHAPE else ImageFont.Layout.BASIC
    path = fonts.FONT_DIRECTORY / f"{font.file_stem}.ttf"
    return ImageFont.FreeTypeFont(path, size / font.cap_height, layout_engine=engine)


# Each loaded size maps the font file again, so few large fonts are cached.
_get_small_font, _get_large_font = cache_per_render(_load_font, 24), cache_per_render(_load_font, 2)
