import pytest

from bot.images.rendering.canvas import Canvas, PaletteColor
from bot.images.rendering.fonts import Font
from bot.images.rendering.geometry import Box


def test_a_panel_clips_what_is_drawn_on_it():
    canvas = Canvas.create_blank(100, 80)
    with (
        canvas.open_panel(Box(20, 30, 80, 50), PaletteColor.PAPER) as outer,
        outer.open_panel(Box(10, 10, 70, 40), PaletteColor.BLUE) as inner,
    ):
        inner.draw_circle((0, 0), 500, PaletteColor.RED)
    assert canvas.image.getbbox() == (30, 40, 100, 80)
    assert canvas.image.histogram()[PaletteColor.RED] == 70 * 40


@pytest.mark.parametrize(
    ("size", "expected_colors"),
    [
        (16, {PaletteColor.WHITE, PaletteColor.GRAY, PaletteColor.BLACK}),
        (60, {PaletteColor.WHITE, PaletteColor.BLACK}),
    ],
)
def test_only_small_text_is_antialiased(size, expected_colors):
    canvas = Canvas.create_blank(600, 200)
    with canvas.open_panel(Box(40, 40, 500, 120), PaletteColor.WHITE) as panel:
        panel.draw_text("九龍 Walled", panel.box, Font.TEXT, size)
    assert set(panel.image.tobytes()) == expected_colors
