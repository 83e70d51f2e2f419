"""Render the city map."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from bot.images.models import DANGER_LABELS, District
from bot.images.rendering import buildings, map_layout, palette
from bot.images.rendering.canvas import ALIGN_LEFT, ALIGN_RIGHT, IMAGE_WIDTH, Canvas
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.geometry import (
    Box,
    Path,
    Point,
    build_star,
    interpolate_points,
    iter_hatch_lines,
    rotate_path,
    smooth_path,
)
from bot.images.rendering.map_layout import DistrictLayout
from bot.images.rendering.text_layout import fit_text
from rules.formatting import capitalize_first

MARGIN, TITLE_HEIGHT, LEGEND_HEIGHT = 30, 230, 120
SHORE_WIDTH = 150
DANGER_HALFTONES = (
    (palette.PAPER, palette.GREEN, 0.4),
    (palette.PAPER, palette.YELLOW, 0.55),
    (palette.YELLOW, palette.ORANGE, 0.6),
    (palette.RED, palette.BLACK, 0.2),
)
"""The background, dot color and coverage for each danger index, in order of luminance."""


def render_png(city_name: str, districts: Sequence[District], caption: str) -> bytes:
    height = min(max(map_layout.compute_row_count(len(districts)) * 290, 900), 1_640)
    canvas = Canvas.create_blank(IMAGE_WIDTH, MARGIN * 2 + TITLE_HEIGHT + height + LEGEND_HEIGHT)
    frame = Box(MARGIN, MARGIN + TITLE_HEIGHT, IMAGE_WIDTH - 2 * MARGIN, height)
    with canvas.open_panel(frame, palette.PAPER, 8) as panel:
        _draw_map(panel, districts)
    with canvas.open_panel(
        Box(MARGIN, MARGIN, frame.width, TITLE_HEIGHT - 20), palette.NAVY, 8
    ) as sky:
        sky.draw_gradient(palette.BLUE, 0, 0.8)
        buildings.draw_skyline(
            sky, Box(0, 70, frame.width, TITLE_HEIGHT - 90), palette.BLACK, Random(city_name)
        )
        sky.draw_title(sanitize_name(city_name, "The city"), sky.box.inset(50, 36), 130)
    if caption:
        text_block = fit_text(caption, Font.DISPLAY, 400, 44, 44, 44)
        canvas.draw_caption(
            text_block, (frame.center[0], frame.y - 10), palette.BLACK, palette.YELLOW
        )
    _draw_legend(
        canvas, Box(MARGIN, canvas.box.bottom - LEGEND_HEIGHT - 6, frame.width, LEGEND_HEIGHT - 20)
    )
    return canvas.encode_png()


def _draw_map(panel: Canvas, districts: Sequence[District]) -> None:
    shore = SHORE_WIDTH if len(districts) <= 40 else SHORE_WIDTH * 0.6
    land = Box(14, 14, panel.box.width - shore - 40, panel.box.height - shore * 0.6 - 28)
    layouts = map_layout.lay_out_districts(districts, land, panel.box)
    scale = min(math.sqrt(12 / max(len(layouts), 1)), 1.3)
    for layout in layouts:
        _draw_streets(panel, layout, scale)
    for layout in layouts:
        panel.draw_polygon(layout.border, None, max(9 * scale, 4))
    _draw_water(panel, land, map_layout.compute_river_path(layouts), scale)
    # Draw all names before the turf labels, because changing the font size is slow.
    turf_labels = [label for layout in layouts for label in _draw_district_label(panel, layout)]
    for turf_label in turf_labels:
        _draw_turf_label(panel, *turf_label)
    if not layouts:
        text_block = fit_text("Nobody has mapped these streets yet", Font.DISPLAY, 700, 300, 70, 70)
        panel.draw_caption(text_block, land.center, palette.BLACK, palette.YELLOW)


def _draw_streets(panel: Canvas, layout: DistrictLayout, scale: float) -> None:
    background, dot_color, coverage = DANGER_HALFTONES[layout.district.danger_index]
    panel.draw_polygon(layout.border, background)
    panel.draw_halftone(layout.border, dot_color, coverage)
    angle = Random(f"streets {layout.district.id}").uniform(-40, 40)
    block_size = max(52 * scale, 36)
    for degrees, gap in ((angle, block_size), (angle + 90, block_size * 1.6)):
        for n, (start, end) in enumerate(iter_hatch_lines(layout.border, degrees, gap)):
            panel.draw_line(start, end, block_size / (4.5 if n % 4 == 1 else 10), palette.WHITE)


def _draw_water(panel: Canvas, land: Box, river: Path, scale: float) -> None:
    rng, edge = Random("shore"), panel.box.inset(-20)
    east = [(land.right + rng.uniform(-6, 64), edge.y + n * land.height / 9) for n in range(9)]
    south = [(land.right * (1 - n / 8), land.bottom + rng.uniform(0, 56)) for n in range(1, 8)]
    bend = [*east, land.get_point(0.99, 0.99), *south, (edge.x, land.bottom)]
    coast = smooth_path(bend, closed=False)
    river_width = max(44 * scale, 20)
    panel.draw_polyline(coast, 18)
    if river:
        bends = [
            interpolate_points(a, b, share)
            for a, b in pairwise(river)
            for share in (0, 0.2, 0.8, 1)
        ]
        stream = smooth_path(bends, closed=False)
        panel.draw_polyline(stream, river_width + 12)
        panel.draw_polyline(stream, river_width, palette.SKY)
    split_index = sum(y < land.bottom - 200 for _, y in coast)
    offshore = (edge.right, coast[split_index][1])
    for sea in (
        [*coast[: split_index + 1], offshore, edge.get_point(1, 0)],
        [*coast[split_index:], edge.get_point(0, 1), edge.get_point(1, 1), offshore],
    ):
        panel.draw_polygon(sea, palette.SKY)
        panel.draw_halftone(sea, palette.BLUE, 0.3, 16)
    for x, y in east[1:8:2]:
        if not river or abs(y - river[-1][1]) > 130:
            panel.draw_rectangle(Box(x - 24, y, 70, 18), palette.CORK, 4)
            panel.draw_rectangle(Box(x - 24, y + 34, 70, 18), palette.CORK, 4)
    for a, b in pairwise(river):
        if (
            math.dist(a, b) > river_width * 3.5
            and interpolate_points(a, b, 0.5)[0] < land.right - 30
        ):
            _draw_bridge(panel, a, b, river_width)
    _draw_compass(panel, panel.box.inset(84).get_point(1, 1), 56 if scale > 0.55 else 40)


def _draw_bridge(panel: Canvas, a: Point, b: Point, river_width: float) -> None:
    middle = interpolate_points(a, b, 0.5)
    heading = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
    deck = Box.from_center(middle, river_width * 0.5, river_width * 1.7)
    panel.draw_polygon(rotate_path(deck.corners, middle, heading), palette.WHITE, 4)


def _draw_compass(panel: Canvas, center: Point, radius: float) -> None:
    panel.draw_circle(center, radius * 0.72, palette.WHITE, 5)
    rose = build_star(center, radius * 1.15, radius * 0.27, 4)
    panel.draw_polygon(rose, palette.BLACK)
    panel.draw_polygon([rose[-1], rose[0], rose[1], center], palette.RED, 3)


def _draw_district_label(panel: Canvas, layout: DistrictLayout) -> Iterator[tuple[Box, str, int]]:
    """Draw a district's name and buildings, and yield the turf labels that fit."""
    district, bounds = layout.district, layout.label_box
    size = min(max(min(bounds.width / 9.5, bounds.height / 6.6), 22), 84)
    name = sanitize_name(district.name, sanitize_name(capitalize_first(district.kind), "District"))
    label = fit_text(
        name, Font.DISPLAY, bounds.width - size * 1.5, size * 2.5, size, max(size * 0.6, 18)
    )
    label_height, turf_label_height = label.height + label.size, max(size * 1.1, 30)
    turf_label_count = min(
        len(district.turf),
        max(int((bounds.height * 0.9 - label_height - size) / turf_label_height), 1),
    )
    free_height = bounds.height * 0.9 - label_height - turf_label_count * turf_label_height
    building_height = min(free_height, bounds.width * 0.3, bounds.height * 0.33)
    building_height = building_height if building_height > 40 else 0
    x = bounds.center[0]
    top = (
        bounds.center[1]
        - (building_height + label_height + turf_label_count * turf_label_height) / 2
    )
    if building_height:
        street = Box(x - building_height * 1.05, top + 4, building_height * 2.1, building_height)
        buildings.draw_street(panel, street, district.kind, Random(f"street {district.id}"))
    label_bottom = panel.draw_caption(
        label, (x, top + building_height + label_height / 2), palette.BLACK, palette.WHITE
    ).bottom
    for n, holder in enumerate(district.turf[:turf_label_count]):
        hidden_count = len(district.turf) - turf_label_count if n == turf_label_count - 1 else 0
        y = label_bottom + n * turf_label_height
        yield Box(bounds.x, y, bounds.width, turf_label_height - 2), holder, hidden_count


def _draw_turf_label(panel: Canvas, bounds: Box, holder: str, hidden_count: int) -> None:
    size = bounds.height * 0.54
    count_block = fit_text(
        f"+{hidden_count}" if hidden_count else "", Font.TEXT, bounds.width, size, size, size
    )
    reserved_width = size + (count_block.width + size * 0.4 if hidden_count else 0)
    width = bounds.width - reserved_width - size * 0.6
    text_block = fit_text(
        sanitize_name(holder, "Somebody"), Font.TEXT, width, size, size, max(size * 0.8, 15)
    )
    label_box = Box.from_center(bounds.center, text_block.width + reserved_width, bounds.height)
    panel.draw_rectangle(label_box, palette.BLACK)
    panel.draw_text_block(text_block, label_box.inset(size / 2, 0), palette.WHITE, ALIGN_LEFT)
    if hidden_count:
        panel.draw_text_block(
            count_block, label_box.inset(size / 2, 0), palette.YELLOW, ALIGN_RIGHT
        )


def _draw_legend(canvas: Canvas, box: Box) -> None:
    step = box.width / 5.15
    for n, (label, (background, dot_color, coverage)) in enumerate(
        zip(DANGER_LABELS, DANGER_HALFTONES, strict=True)
    ):
        swatch = Box(box.x + n * step, box.y + 16, 72, 68)
        with canvas.open_panel(swatch, background, 5) as sample:
            sample.draw_halftone(sample.box.corners, dot_color, coverage)
        canvas.draw_text(
            label, Box(swatch.right + 16, swatch.y, 180, 68), Font.DISPLAY, 42, align=ALIGN_LEFT
        )
    turf_box = Box(box.x + 4 * step, box.y + 16, box.width - 4 * step, 68)
    canvas.draw_rectangle(turf_box, palette.BLACK)
    canvas.draw_text("Whose turf", turf_box.inset(14), Font.TEXT, 34, palette.WHITE)
