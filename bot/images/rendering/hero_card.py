"""Render a hero's trading card."""

from collections.abc import Sequence

from bot.images.models import AreaRating, GimmickSummary, HeroCardData
from bot.images.rendering import costumes, palette
from bot.images.rendering.canvas import ALIGN_LEFT, ALIGN_RIGHT, IMAGE_WIDTH, Canvas
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.geometry import Box, Point, build_star
from bot.images.rendering.text_layout import fit_text

MARGIN, TITLE_HEIGHT, SCENE_HEIGHT, RATINGS_HEIGHT, ROW_HEIGHT = 36, 230, 1_000, 340, 78
CONTENT_WIDTH = IMAGE_WIDTH - 2 * MARGIN
MAX_VISIBLE_GIMMICKS = 4
PIP_COLORS = (palette.GRAY, palette.BLUE, palette.ORANGE, palette.RED)
MAX_DICE_COUNT = len(PIP_COLORS)


def render_png(data: HeroCardData, heat_band_name: str) -> bytes:
    gimmick_row_count = (min(len(data.gimmicks), MAX_VISIBLE_GIMMICKS) + 1) // 2
    scene = Box(MARGIN, MARGIN + TITLE_HEIGHT - 8, CONTENT_WIDTH, SCENE_HEIGHT)
    ratings_box = Box(MARGIN, scene.bottom + 20, CONTENT_WIDTH, RATINGS_HEIGHT)
    gimmicks_box = Box(
        MARGIN, ratings_box.bottom + 20, CONTENT_WIDTH, gimmick_row_count * ROW_HEIGHT + 36
    )
    canvas = Canvas.create_blank(
        IMAGE_WIDTH, (gimmicks_box if gimmick_row_count else ratings_box).bottom + MARGIN
    )
    with canvas.open_panel(
        Box(MARGIN, MARGIN, CONTENT_WIDTH, TITLE_HEIGHT), palette.NAVY, 8
    ) as sky:
        sky.draw_gradient(palette.BLUE, 0.6, 0)
        sky.draw_title(sanitize_name(data.name, "The masked one"), sky.box.inset(44, 36), 150)
    with canvas.open_panel(scene, palette.NAVY, 8) as panel:
        costumes.draw_hero_scene(panel, data.id, data.name)
        _draw_captions(panel, data, heat_band_name)
    _draw_area_ratings(canvas, ratings_box, data.area_ratings)
    if gimmick_row_count:
        _draw_gimmicks(canvas, gimmicks_box, data.gimmicks)
    return canvas.encode_png()


def _draw_captions(panel: Canvas, data: HeroCardData, heat_band_name: str) -> None:
    if day_to_day := sanitize_name(data.day_to_day, ""):
        text_block = fit_text(day_to_day, Font.TEXT, 350, 290, 34, 25)
        box = Box(24, 24, text_block.width + 48, text_block.height + 54)
        panel.draw_shadowed_box(box, palette.YELLOW, 6)
        panel.draw_text_block(
            text_block,
            box.inset(24),
            palette.BLACK,
            ALIGN_RIGHT if text_block.is_right_to_left else ALIGN_LEFT,
        )
    _draw_heat_badge(panel, (CONTENT_WIDTH - 168, 160), data.heat)
    panel.draw_caption(
        fit_text(heat_band_name, Font.DISPLAY, 260, 36, 36, 36),
        (CONTENT_WIDTH - 168, 300),
        palette.BLACK,
        palette.WHITE,
    )
    xp = fit_text(f"{data.xp:,} XP", Font.DISPLAY, 300, 46, 46, 30)
    panel.draw_caption(
        xp, (CONTENT_WIDTH - 64 - xp.width / 2, SCENE_HEIGHT - 80), palette.BLACK, palette.WHITE
    )
    if data.stamp:
        text_block = fit_text(data.stamp, Font.DISPLAY, 900, 120, 120, 120)
        panel.draw_stamp(text_block, panel.box.get_point(0.5, 0.8), palette.RED, 9)


def _draw_heat_badge(panel: Canvas, center: Point, heat: int) -> None:
    x, y = center
    panel.draw_polygon(build_star(center, 146, 112, 14), palette.RED, 8)
    panel.draw_text("Heat", Box.from_center((x, y - 56), 150, 40), Font.DISPLAY, 38, palette.WHITE)
    number_box = Box.from_center((x - 4, y + 22), 170, 96)
    panel.draw_text(
        str(heat), number_box, Font.DISPLAY, 96, palette.WHITE, min_size=30, shadow=palette.BLACK
    )


def _draw_area_ratings(canvas: Canvas, box: Box, ratings: Sequence[AreaRating]) -> None:
    canvas.draw_rectangle(box, palette.WHITE, 8)
    canvas.draw_line(box.get_point(0.5, 0.06), box.get_point(0.5, 0.94), 4)
    for n, rating in enumerate(ratings):
        column, row = divmod(n, 4)
        line = Box(
            box.x + 34 + column * box.width / 2, box.y + 14 + row * ROW_HEIGHT, 620, ROW_HEIGHT
        )
        canvas.draw_text(rating.area, line._replace(width=240), Font.DISPLAY, 44, align=ALIGN_LEFT)
        for die in range(MAX_DICE_COUNT):
            pip = Box(line.x + 250 + die * 56, line.center[1] - 22, 44, 44)
            canvas.draw_rectangle(
                pip,
                PIP_COLORS[rating.dice_count - 1] if die < rating.dice_count else palette.PAPER,
                5,
            )
        color = palette.RED if rating.dice_count == MAX_DICE_COUNT else palette.BLACK
        canvas.draw_text(
            rating.level,
            Box(line.x + 484, line.y, 136, ROW_HEIGHT),
            Font.DISPLAY,
            36,
            color,
            align=ALIGN_LEFT,
        )


def _draw_gimmicks(canvas: Canvas, box: Box, gimmicks: Sequence[GimmickSummary]) -> None:
    canvas.draw_rectangle(box, palette.YELLOW, 8)
    visible = (
        gimmicks if len(gimmicks) <= MAX_VISIBLE_GIMMICKS else gimmicks[: MAX_VISIBLE_GIMMICKS - 1]
    )
    lines = [
        (f"+{gimmick.rating}", sanitize_name(gimmick.name, "Secret weapon")) for gimmick in visible
    ]
    if hidden_count := len(gimmicks) - len(visible):
        lines.append((str(hidden_count), "more tricks"))
    for n, (number_text, name) in enumerate(lines):
        row, column = divmod(n, 2)
        line = Box(
            box.x + 34 + column * box.width / 2, box.y + 18 + row * ROW_HEIGHT, 620, ROW_HEIGHT
        )
        badge = Box(line.x, line.y + 9, 84, ROW_HEIGHT - 18)
        canvas.draw_rectangle(badge, palette.BLACK)
        canvas.draw_text(number_text, badge.inset(8), Font.DISPLAY, 38, palette.YELLOW)
        name_box = Box(badge.right + 18, line.y + 6, line.width - 102, ROW_HEIGHT - 12)
        canvas.draw_text(name, name_box, Font.DISPLAY, 42, min_size=24, align=ALIGN_LEFT)
