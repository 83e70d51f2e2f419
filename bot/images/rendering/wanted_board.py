"""Render the wanted board."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from random import Random

from bot.images.models import BadGuySummary, BoardEntry, BoardTier, WantedBoardData
from bot.images.rendering import palette, portraits
from bot.images.rendering.canvas import ALIGN_LEFT, IMAGE_WIDTH, Canvas
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.geometry import Box, build_star
from bot.images.rendering.text_layout import fit_text
from rules.formatting import format_count

MARGIN, HEADER_HEIGHT, TAB_HEIGHT, GAP = 30, 470, 62, 16
CONTENT_WIDTH = IMAGE_WIDTH - 2 * MARGIN - 2 * 24
PLACEHOLDER_HEIGHT = 104
STORY_ROW_HEIGHT, STORY_PADDING = 64, 16
KINGPIN_BOX = Box(IMAGE_WIDTH - MARGIN - 400, MARGIN + 24, 360, HEADER_HEIGHT - 66)
FATE_STAMPS = {
    "killed": ("Dead", palette.BLACK),
    "scared straight": ("Reformed", palette.GREEN),
    "turned informant": ("Talking", palette.BLUE),
}


def render_png(board: WantedBoardData) -> bytes:
    heights = [TAB_HEIGHT + _compute_tier_height(tier) + 30 for tier in board.tiers]
    row_count = len(board.tracks) + len(board.facts)
    story_height = row_count * STORY_ROW_HEIGHT + 2 * STORY_PADDING + GAP if row_count else 0
    story_y = MARGIN + HEADER_HEIGHT + sum(heights)
    canvas = Canvas.create_blank(IMAGE_WIDTH, story_y + story_height + MARGIN)
    if row_count:
        story_box = Box(MARGIN, story_y + GAP, IMAGE_WIDTH - 2 * MARGIN, story_height - GAP)
        _draw_story(canvas, story_box, board)
    _draw_header(canvas, Box(MARGIN, MARGIN, IMAGE_WIDTH - 2 * MARGIN, HEADER_HEIGHT - 16), board)
    entry_boxes = [(board.kingpin, KINGPIN_BOX)]
    y = MARGIN + HEADER_HEIGHT
    for tier, height in zip(board.tiers, heights, strict=True):
        _draw_tier_background(canvas, Box(MARGIN, y, IMAGE_WIDTH - 2 * MARGIN, height), tier)
        entry_boxes += _lay_out_entries(
            tier, Box(MARGIN + 24, y + TAB_HEIGHT + 6, CONTENT_WIDTH, _compute_tier_height(tier))
        )
        y += height
    pins = [box.get_point(0.5, 0) for entry, box in entry_boxes if entry.is_mob_member]
    string_path = sorted(pins, key=lambda pin: (pin[1], -pin[0]))
    canvas.draw_polyline(string_path, 15)
    canvas.draw_polyline(string_path, 8, palette.RED)
    for entry, box in entry_boxes:
        if entry.bad_guy or box == KINGPIN_BOX:
            _draw_poster(canvas, box, entry, is_kingpin=box == KINGPIN_BOX)
        else:
            _draw_placeholder(canvas, box, entry)
        canvas.draw_circle(
            box.get_point(0.5, 0), 9, palette.RED if entry.is_mob_member else palette.YELLOW, 4
        )
    for entry, box in entry_boxes:
        if entry.is_next:
            text_block = fit_text("Next!", Font.DISPLAY, 200, 30, 30, 30)
            canvas.draw_stamp(text_block, (box.right - 52, box.y - 8), palette.RED, -8)
    return canvas.encode_png()


def _draw_header(canvas: Canvas, box: Box, board: WantedBoardData) -> None:
    with canvas.open_panel(box, palette.NAVY, 8) as panel:
        panel.draw_rays((box.width - 220, box.height / 2), palette.BLUE, 20)
        panel.draw_gradient(palette.NAVY, 0.15, 0.8)
        panel.draw_title("Wanted", Box(30, 40, 860, 200), 196)
        kingpin_fate = board.kingpin.bad_guy and board.kingpin.bad_guy.fate
        line = (
            "The top of the ladder is empty!" if kingpin_fate else "Every rung leads to the top..."
        )
        panel.draw_caption(
            fit_text(line, Font.DISPLAY, 600, 46, 46, 30), (350, 356), palette.BLACK, palette.YELLOW
        )
        panel.draw_polygon(build_star((812, 352), 104, 80, 13), palette.RED, 6)
        panel.draw_text(
            f"{board.bust_count:,}", Box(747, 300, 130, 62), Font.DISPLAY, 60, palette.WHITE
        )
        noun = format_count(board.bust_count, "bust").split()[-1]
        panel.draw_text(noun, Box(747, 370, 130, 30), Font.DISPLAY, 28, palette.WHITE)


def _draw_story(canvas: Canvas, box: Box, board: WantedBoardData) -> None:
    """Draw a row for each track, and then for each fact."""
    labels = [
        *(sanitize_name(track.label, "Progress") for track in board.tracks),
        *(f"{label}: {sanitize_name(value, 'on file')}" for label, value in board.facts),
    ]
    with canvas.open_panel(box, palette.WHITE, 6) as panel:
        for index, (label, track) in enumerate(zip_longest(labels, board.tracks)):
            y = STORY_PADDING + index * STORY_ROW_HEIGHT + 6
            width = CONTENT_WIDTH / 2 - GAP if track else CONTENT_WIDTH
            label_box = Box(24, y, width, STORY_ROW_HEIGHT - 12)
            panel.draw_text(label, label_box, Font.DISPLAY, 44, min_size=20, align=ALIGN_LEFT)
            for segment in range(track.size if track else 0):
                step = CONTENT_WIDTH / 2 / track.size
                cell = Box(label_box.right + GAP + segment * step, y, step - 6, label_box.height)
                panel.draw_rectangle(cell, palette.BLACK)
                color = palette.RED if segment < track.progress else palette.WHITE
                panel.draw_rectangle(cell.inset(4, 4), color)


def _draw_tier_background(canvas: Canvas, box: Box, tier: BoardTier) -> None:
    """Draw a tier's background, which is dark if the tier is not yet reachable."""
    is_reachable = tier.is_current or all(entry.is_reachable for entry in tier.entries)
    with canvas.open_panel(box, palette.CORK if is_reachable else palette.NAVY, 6) as panel:
        panel.draw_gradient(palette.BROWN if is_reachable else palette.BLACK, 0.08, 0.4, 12)
        title = fit_text(tier.title, Font.DISPLAY, 600, 32, 32, 32)
        tab = Box(0, 0, title.width + 48, TAB_HEIGHT - 10)
        panel.draw_rectangle(tab, palette.BLACK)
        panel.draw_text_block(title, tab.inset(0, 2), palette.WHITE)
        if tier.is_current:
            x, y = tab.right + 8, tab.height
            panel.draw_polygon(
                [(x, y / 2), (x + 30, 0), (x + 270, 0), (x + 270, y), (x + 30, y)],
                palette.YELLOW,
                5,
            )
            panel.draw_text(
                "You are here", Box(x + 38, 2, 230, y), Font.DISPLAY, 32, align=ALIGN_LEFT
            )


def _compute_poster_width(tier: BoardTier) -> float:
    known_count = sum(entry.bad_guy is not None for entry in tier.entries)
    columns = known_count + math.ceil((len(tier.entries) - known_count) / 3)
    return min((CONTENT_WIDTH + GAP) / columns - GAP, 290)


def _compute_tier_height(tier: BoardTier) -> int:
    has_poster = any(entry.bad_guy for entry in tier.entries)
    return round(_compute_poster_width(tier) * 0.86 + 112) if has_poster else PLACEHOLDER_HEIGHT


def _lay_out_entries(tier: BoardTier, bounds: Box) -> Iterator[tuple[BoardEntry, Box]]:
    """Yield the box of each known bad guy's poster, and then of each placeholder."""
    known = [entry for entry in tier.entries if entry.bad_guy]
    unknown = [entry for entry in tier.entries if not entry.bad_guy]
    step = _compute_poster_width(tier) + GAP
    for n, entry in enumerate(known):
        yield entry, Box(bounds.x + n * step, bounds.y, step - GAP, bounds.height)
    free_width = bounds.width + GAP - len(known) * step
    rows = (2 if len(unknown) in (2, 4) and free_width > len(unknown) * 110 else 3) if known else 1
    columns = math.ceil(len(unknown) / rows)
    for column in range(columns):
        stack = unknown[column * rows : (column + 1) * rows]
        x = bounds.x + len(known) * step + column * free_width / columns
        height = (bounds.height + GAP) / max(len(stack), min(rows, 2))
        for row, entry in enumerate(stack):
            yield entry, Box(x, bounds.y + row * height, free_width / columns - GAP, height - GAP)


def _draw_placeholder(canvas: Canvas, box: Box, entry: BoardEntry) -> None:
    canvas.draw_shadowed_box(box, palette.WHITE if entry.is_reachable else palette.GRAY, 4)
    text_box = box.inset(12, 12)._replace(y=box.y + 15)
    if entry.is_reachable and box.width > 280:
        mark = Box(box.x + 14, box.y, 64, box.height)
        canvas.draw_text("?", mark, Font.DISPLAY, 76, palette.RED)
        text_box = Box(mark.right, text_box.y, text_box.right - mark.right, text_box.height)
    size = 38 if box.height > PLACEHOLDER_HEIGHT else 33
    canvas.draw_text(sanitize_name(entry.trade, "crook"), text_box, Font.DISPLAY, size, min_size=18)


def _draw_poster(canvas: Canvas, box: Box, entry: BoardEntry, *, is_kingpin: bool) -> None:
    bad_guy, trade = entry.bad_guy, sanitize_name(entry.trade, "crook")
    canvas.draw_shadowed_box(box, palette.WHITE, 7 if is_kingpin else 5)
    photo = Box(box.x + 12, box.y + 14, box.width - 24, box.height - (132 if is_kingpin else 122))
    name = Box(box.x + 12, photo.bottom + 12, box.width - 24, 66 if is_kingpin else 60)
    footer = Box(name.x, name.bottom + 4, name.width, box.bottom - name.bottom - 12)
    size = 50 if is_kingpin else 36
    if bad_guy is None:
        portraits.draw_silhouette(canvas, photo)
        canvas.draw_text(f"The {trade}", name, Font.DISPLAY, size, min_size=20)
        status = "You have a lead" if entry.is_reachable else "Nobody dares say"
        if entry.revealed_name:
            status = sanitize_name(entry.revealed_name, "Unmasked")
        canvas.draw_text(status, footer, Font.TEXT, 26, palette.RED, min_size=16)
        return
    portraits.draw_portrait(canvas, photo, bad_guy.id, bad_guy.name, is_kingpin=is_kingpin)
    canvas.draw_text(
        sanitize_name(bad_guy.name, "Alias unknown"), name, Font.DISPLAY, size, min_size=20
    )
    canvas.draw_text(trade, footer._replace(height=24), Font.TEXT, 23, palette.RED, min_size=16)
    _draw_portrait_overlays(canvas, photo, bad_guy)


def _draw_portrait_overlays(canvas: Canvas, photo: Box, bad_guy: BadGuySummary) -> None:
    if bad_guy.fate:
        label, color = FATE_STAMPS.get(bad_guy.fate, ("Busted", palette.RED))
        size = photo.width / 7.5
        text_block = fit_text(label, Font.DISPLAY, photo.width * 0.8, size, size, size / 2)
        canvas.draw_stamp(
            text_block, photo.get_point(0.5, 0.87), color, Random(bad_guy.id).uniform(4, 9)
        )
        return
    if bad_guy.rating is not None:
        center = (photo.x + 22, photo.y + 24)
        canvas.draw_polygon(build_star(center, 36, 27, 9), palette.YELLOW, 4)
        canvas.draw_text(str(bad_guy.rating), Box.from_center(center, 40, 34), Font.DISPLAY, 32)
    if bad_guy.traits:
        strip = Box(photo.x, photo.bottom - 34, photo.width, 34)
        canvas.draw_rectangle(strip, palette.BLACK)
        text_block = fit_text(", ".join(bad_guy.traits), Font.TEXT, strip.width - 8, 19, 19, 16)
        canvas.draw_text_block(text_block, strip.inset(0, 2)._replace(y=strip.y), palette.YELLOW)
