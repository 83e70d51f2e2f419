"""Render the recap as text and as a tabloid front page image."""

from collections.abc import Sequence

from bot.images.models import FrontPageData, HeatSeries, Story
from bot.services.context import ReadContext
from bot.services.street.recap import ActionEvents, list_heat_histories
from bot.views.markdown import escape_markdown, format_bold, format_subtext, join_with_dots
from bot.views.message import AccentColor, Button, Card
from bot.views.street import headlines
from bot.views.street.images import build_front_page_image
from rules.formatting import capitalize_first, format_count
from rules.street import heat
from rules.street.calendar import Calendar, format_date
from rules.street.ladder import Ladder

MAX_STORIES = 4
MAX_HEROES = 6


def render_recap(context: ReadContext, actions: Sequence[ActionEvents]) -> Card:
    state = context.state
    progress, date = state.get_singleton(Ladder), format_date(state.get_singleton(Calendar).day)
    stories = tuple(headlines.build_stories(state, actions, MAX_STORIES))
    heat_series = tuple(
        HeatSeries(history.hero.name if history.hero else "The team", history.readings)
        for history in list_heat_histories(state, actions, MAX_HEROES)
    )
    page = FrontPageData(context.campaign.name, date, progress.defeat_count, stories, heat_series)
    lead, *other_stories = stories
    lines = [escape_markdown(lead.format_template(lead.report)), *map(_format_story, other_stories)]
    if heat_series:
        lines += [format_bold("Heat"), *map(_format_heat_series, heat_series)]
    defeat_summary = f"{format_count(progress.defeat_count, 'bad guy')} defeated"
    return Card(
        escape_markdown(lead.format_template(lead.headline)),
        lines,
        [[Button("Journal", ("journal", None, None))]],
        footer=join_with_dots(capitalize_first(date), defeat_summary),
        color=AccentColor.NEUTRAL if progress.victory_day is None else AccentColor.TRIUMPH,
        image=build_front_page_image(page),
    )


def _format_story(story: Story) -> str:
    report = escape_markdown(story.format_template(story.report))
    return f"• {format_bold(story.format_template(story.headline))}\n{format_subtext(report)}"


def _format_heat_series(series: HeatSeries) -> str:
    initial, peak, current = series.heat_values[0], max(series.heat_values), series.heat_values[-1]
    change = str(current) if initial == current else f"{initial} → {current}"
    band_name = heat.BANDS[heat.get_tier(current)].name
    peak_note = f"peak {peak}" if peak > max(initial, current) else ""
    return "• " + join_with_dots(f"{escape_markdown(series.name)} {change}", band_name, peak_note)
