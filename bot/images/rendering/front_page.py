"""Render the newspaper's front page."""

from collections.abc import Sequence
from random import Random

from bot.images.models import NEWSPAPER_NAME, FrontPageData, HeatScale, Story, StorySubject
from bot.images.rendering import buildings, costumes, heat_chart, palette, portraits
from bot.images.rendering.canvas import ALIGN_LEFT, ALIGN_RIGHT, IMAGE_WIDTH, Canvas
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.geometry import Box, build_star
from bot.images.rendering.text_layout import fit_text
from rules.formatting import format_count

MARGIN = 40
CONTENT_WIDTH = IMAGE_WIDTH - 2 * MARGIN
MAX_HEADLINE_HEIGHT, BODY_HEIGHT, CHART_HEIGHT = 400, 760, 470
MAX_NAME_LENGTH = 32


def render_png(data: FrontPageData, heat_scale: HeatScale) -> bytes:
    lead, *other_stories = data.stories
    headline = fit_text(
        _format_story_text(lead, lead.headline),
        Font.HEADLINE,
        CONTENT_WIDTH,
        MAX_HEADLINE_HEIGHT,
        230,
        70,
    )
    banner = Box(MARGIN, 310, CONTENT_WIDTH, headline.height + headline.size * 0.2 + 50)
    body_box = Box(MARGIN, banner.bottom, CONTENT_WIDTH, BODY_HEIGHT)
    canvas = Canvas.create_blank(
        IMAGE_WIDTH, body_box.bottom + (CHART_HEIGHT + 24 if data.heat_series else 0) + MARGIN
    )
    _draw_masthead(canvas, data)
    canvas.draw_text_block(headline, banner, palette.BLACK)
    _draw_lead_story(canvas, body_box._replace(width=800) if other_stories else body_box, lead)
    _draw_story_column(
        canvas, Box(MARGIN + 830, body_box.y, CONTENT_WIDTH - 830, body_box.height), other_stories
    )
    if data.heat_series:
        heat_chart.draw_chart(
            canvas,
            Box(MARGIN, body_box.bottom + 24, CONTENT_WIDTH, CHART_HEIGHT),
            data.heat_series,
            heat_scale,
        )
    return canvas.encode_png()


def _format_story_text(story: Story, text: str) -> str:
    def format_name(subject: StorySubject) -> str:
        name = sanitize_name(subject.name, subject.fallback_name)
        return (
            name if len(name) <= MAX_NAME_LENGTH else name[:MAX_NAME_LENGTH].rsplit(" ", 1)[0] + "…"
        )

    return story.format_template(text, format_name)


def _draw_masthead(canvas: Canvas, data: FrontPageData) -> None:
    with canvas.open_panel(Box(MARGIN, MARGIN, CONTENT_WIDTH, 196), palette.RED, 7) as panel:
        panel.draw_gradient(palette.BLACK, 0, 0.26, 12)
        panel.draw_text(
            NEWSPAPER_NAME,
            Box(226, 20, 910, 140),
            Font.MASTHEAD,
            110,
            palette.WHITE,
            shadow=palette.BLACK,
        )
        panel.draw_polygon(build_star((108, 98), 104, 78, 12), palette.YELLOW, 5)
        panel.draw_text("Extra!", Box.from_center((106, 98), 140, 60), Font.DISPLAY, 48)
        count_box = Box(CONTENT_WIDTH - 200, 24, 174, 148)
        panel.draw_rectangle(count_box, palette.WHITE, 5)
        panel.draw_text(
            f"{data.bust_count:,}", Box(count_box.x + 12, 40, 150, 76), Font.HEADLINE, 72
        )
        noun = format_count(data.bust_count, "crook").split()[-1]
        panel.draw_text(
            f"{noun} down", Box(count_box.x + 10, 128, 154, 30), Font.HEADLINE, 24, palette.RED
        )
    line = Box(MARGIN, 248, CONTENT_WIDTH, 46)
    campaign = sanitize_name(data.campaign_name, "City edition")
    canvas.draw_text(
        campaign, line._replace(width=860), Font.HEADLINE, 30, min_size=22, align=ALIGN_LEFT
    )
    canvas.draw_text(f"{data.date} · 15¢", line, Font.HEADLINE, 30, align=ALIGN_RIGHT)
    canvas.draw_rectangle(Box(MARGIN, line.bottom + 6, CONTENT_WIDTH, 8), palette.BLACK)


def _draw_lead_story(canvas: Canvas, box: Box, story: Story) -> None:
    photo = box._replace(height=box.height - 170)
    _draw_photo(canvas, photo, story)
    if story.stamp:
        text_block = fit_text(story.stamp, Font.DISPLAY, 420, 76, 76, 40)
        canvas.draw_stamp(
            text_block,
            (photo.right - text_block.width / 2 - 70, photo.bottom - 110),
            palette.RED,
            10,
        )
    caption = Box(box.x, photo.bottom - 8, box.width - 8, 170)
    canvas.draw_shadowed_box(caption, palette.YELLOW)
    canvas.draw_text(
        _format_story_text(story, story.report),
        caption.inset(26, 24),
        Font.TEXT,
        36,
        align=ALIGN_LEFT,
    )


def _draw_photo(canvas: Canvas, box: Box, story: Story) -> None:
    """Draw the bad guy with an inset of the hero. Fall back on the hero, and then the skyline."""
    hero, foe = story.hero, story.foe
    if not foe.id:
        with canvas.open_panel(box, palette.NAVY, 8) as panel:
            if not hero.id:
                _draw_night_skyline(panel)
            elif box.height > 450:
                costumes.draw_hero_scene(panel, hero.id, hero.name)
            else:
                costumes.draw_hero_portrait(panel, hero.id, hero.name)
        return
    portraits.draw_portrait(canvas, box, foe.id, foe.name, is_kingpin=foe.is_kingpin)
    if hero.id and box.width > 600:
        inset = Box(box.x + 20, box.y + 20, 170, 190)
        canvas.draw_shadowed_box(inset, palette.BLACK)
        with canvas.open_panel(inset, palette.NAVY, 6) as panel:
            costumes.draw_hero_portrait(panel, hero.id, hero.name)


def _draw_night_skyline(panel: Canvas) -> None:
    box = panel.box
    panel.draw_gradient(palette.BLUE, 0, 0.9)
    panel.draw_circle(box.get_point(0.72, 0.34), box.height * 0.24, palette.YELLOW, 6)
    rooftops = Box(0, box.height * 0.2, box.width, box.height * 0.8)
    buildings.draw_skyline(panel, rooftops, palette.BLACK, Random(NEWSPAPER_NAME), palette.YELLOW)


def _draw_story_column(canvas: Canvas, box: Box, stories: Sequence[Story]) -> None:
    for n, story in enumerate(stories):
        height = box.height / len(stories)
        slot = Box(box.x, box.y + n * height, box.width, height)
        canvas.draw_rectangle(slot._replace(height=8), palette.BLACK)
        size = 30 if len(stories) > 2 else 35
        report = fit_text(
            _format_story_text(story, story.report), Font.TEXT, slot.width, height * 0.4, size, 20
        )
        max_height = min(height - report.height - 78, 250)
        headline = fit_text(
            _format_story_text(story, story.headline), Font.HEADLINE, slot.width, max_height, 84, 26
        )
        color = palette.BLACK if n % 2 else palette.RED
        top = canvas.draw_text_block(
            headline, Box(slot.x, slot.y + 28, slot.width, headline.height), color, ALIGN_LEFT
        )
        text = Box(slot.x, top.bottom + 22, slot.width, report.height)
        canvas.draw_text_block(report, text, palette.BLACK, ALIGN_LEFT)
        free_box = Box(slot.x, text.bottom + 32, slot.width, slot.bottom - text.bottom - 32)
        if free_box.height > 200:
            _draw_photo(canvas, free_box, story)
