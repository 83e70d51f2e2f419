"""A hero's sheet, details and trading card."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from bot.images.models import AreaRating, GimmickSummary, HeroCardData
from bot.services.context import ReadContext
from bot.views.components import get_player_mention, highlight_first_button
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    format_track,
    join_with_dots,
    truncate_text,
)
from bot.views.message import AccentColor, Button, Card
from bot.views.pagination import paginate
from bot.views.street.components import (
    PATROL_BUTTON,
    build_heal_button,
    build_recovery_buttons,
    build_roll_button,
    format_code_block,
    format_injury_chart,
)
from bot.views.street.images import build_hero_card_image
from bot.views.street.story_steps import add_next_step
from rules.formatting import capitalize_first, format_count
from rules.house_rules import HouseRules, LabelStyle
from rules.street import heat, scenes
from rules.street.areas import Area, Level, RatedArea, Ratings
from rules.street.calendar import Calendar, format_date
from rules.street.heroes import Hero
from rules.street.injuries import InjuryPenalty

MAX_LIST_ITEMS = 4
"""The items shown of each list. The Details card has all of them."""
MAX_SUMMARY_LENGTH = 150
DETAILS_PAGE_SIZE = 10


def render_sheet(context: ReadContext, hero: Hero) -> Card:
    state = context.state
    current_heat, labels = heat.get_heat(state, hero), state.get_singleton(HouseRules).labels
    tier = heat.get_tier(current_heat)
    band = heat.BANDS[tier]
    heat_track = format_track(current_heat - tier * heat.BAND_WIDTH, heat.BAND_WIDTH)
    penalty = InjuryPenalty.NONE if hero.scene_state.ignores_injuries else hero.injuries.penalty
    sections = _get_sections(hero)
    section_lines = [
        line
        for title, items in sections.items()
        if items
        for line in _format_section(title, items[:MAX_LIST_ITEMS], len(items) - MAX_LIST_ITEMS)
    ]
    is_truncated = len(hero.day_to_day) > MAX_SUMMARY_LENGTH or any(
        len(items) > MAX_LIST_ITEMS for items in sections.values()
    )
    is_idle = not (hero.is_incapacitated or scenes.list_foes(state, hero.scene_state.scene_id))
    can_roll = not (hero.is_retired or hero.is_incapacitated)
    roll_buttons = [build_roll_button(hero, area) for area in Area] if can_roll else []
    buttons = [] if hero.is_retired else _build_action_buttons(hero, current_heat, is_idle=is_idle)
    if is_truncated:
        buttons.append(Button("Details", ("hero.details", hero.id, 0)))
    buttons.append(Button("Hero card", ("recap.hero", hero.id)))
    date = format_date(state.get_singleton(Calendar).day)
    card = Card(
        escape_markdown(hero.name),
        [
            format_subtext(escape_markdown(_format_summary(hero))),
            *format_ratings(hero.ratings, labels, penalty),
            format_code_block(
                [*format_injury_chart(hero.injuries), f"Heat   {heat_track} {current_heat}"]
            ),
            f"**{band.name}.** {band.description}",
            join_with_dots(format_bold(f"{hero.xp} XP"), *_list_status_labels(hero)),
            *section_lines,
        ],
        [buttons, roll_buttons] if is_idle else [roll_buttons, buttons],
        footer=join_with_dots(str(get_player_mention(hero) or "Unclaimed"), date),
        color=AccentColor.BAD if hero.is_incapacitated else AccentColor.NEUTRAL,
    )
    return card if hero.is_retired else add_next_step(context, card, hero)


def render_hero_card(context: ReadContext, hero: Hero) -> Card:
    """Render the trading card image of `hero`, with a text summary."""
    labels = context.state.get_singleton(HouseRules).labels
    current_heat = heat.get_heat(context.state, hero)
    levels = sorted(((area, hero.ratings[area]) for area in RatedArea), key=lambda pair: -pair[1])
    gimmicks = sorted((g for g in hero.gimmicks if not g.is_lost), key=lambda g: -g.rating)
    data = HeroCardData(
        hero.id,
        hero.name,
        _format_summary(hero),
        tuple(AreaRating(area, level, level.get_label(labels)) for area, level in levels),
        tuple(GimmickSummary(gimmick.name, gimmick.rating) for gimmick in gimmicks),
        current_heat,
        hero.xp,
        stamp="R.I.P." if hero.is_dead else "Retired" if hero.is_retired else "",
    )
    gimmick_labels = [f"{escape_markdown(g.name)} +{g.rating}" for g in gimmicks[:MAX_LIST_ITEMS]]
    if len(gimmicks) > MAX_LIST_ITEMS:
        gimmick_labels.append(f"{len(gimmicks) - MAX_LIST_ITEMS} more")
    return Card(
        escape_markdown(hero.name),
        [
            format_subtext(escape_markdown(data.day_to_day)),
            *format_ratings(hero.ratings, labels),
            join_with_dots(*gimmick_labels),
        ],
        footer=join_with_dots(f"Heat {current_heat}", f"{hero.xp} XP", data.stamp),
        image=build_hero_card_image(data),
    )


def render_details(hero: Hero, page_index: int) -> Card:
    rows = [(title, item) for title, items in _get_sections(hero).items() for item in items]
    page = paginate(rows, page_index, DETAILS_PAGE_SIZE, ("hero.details", hero.id))
    lines = [] if page_index else [format_quote(" ".join(hero.day_to_day.split()))]
    for title, group in groupby(page.items, key=itemgetter(0)):
        lines += _format_section(title, [item for _, item in group], 0)
    title = escape_markdown(hero.name)
    return Card(title, lines, [page.buttons], footer=page.footer, ephemeral=True).as_edit()


@lru_cache(maxsize=256)
def format_ratings(
    ratings: Ratings, labels: LabelStyle, penalty: InjuryPenalty = InjuryPenalty.NONE
) -> tuple[str, ...]:
    """Return a line for each level, with its areas and its dice pool after `penalty`."""
    lines = []
    for level in reversed(Level):
        dice_count = level - max(penalty - 1, 0)
        flat_penalty = (penalty is InjuryPenalty.MINUS_ONE) + max(1 - dice_count, 0)
        pool = f"{max(dice_count, 1)}d{f'−{flat_penalty}' if flat_penalty else ''}"
        if areas := ratings.list_areas_at(level):
            lines.append(f"`{pool}` **{level.get_label(labels)}** {', '.join(areas)}")
    return tuple(lines)


def _format_summary(hero: Hero) -> str:
    return truncate_text(" ".join(hero.day_to_day.split()), MAX_SUMMARY_LENGTH)


def _build_action_buttons(hero: Hero, current_heat: int, *, is_idle: bool) -> list[Button]:
    buttons = highlight_first_button([PATROL_BUTTON]) if is_idle else []
    if hero.is_incapacitated:
        buttons = highlight_first_button(build_recovery_buttons(hero))
    elif hero.injuries.penalty:
        buttons.append(build_heal_button(hero))
    if is_idle and current_heat > 1:
        buttons.append(Button("Lay low", ("laylow.pick", hero.id, 1, None)))
    return [*buttons, Button("Spend XP", ("xp", hero.id)), Button("Edit", ("hero.edit", hero.id))]


def _list_status_labels(hero: Hero) -> list[str]:
    scene_state, recovery = hero.scene_state, hero.recovery
    if hero.is_retired:
        return ["dead" if hero.is_dead else "retired"]
    position = "has the upper hand"
    if not scene_state.has_upper_hand:
        position = f"on the back foot: only {', '.join(scene_state.list_legal_areas())}"
    flags = {
        position: not hero.is_incapacitated,
        "dying": hero.injuries.is_dying,
        "broken": scene_state.is_broken,
        "ignoring injuries": scene_state.ignores_injuries,
        "Heat +1 when the scene ends": scene_state.has_fought,
        "identity exposed": hero.is_exposed,
        f"in the care of a {recovery.treatment}": recovery.treatment is not None,
        "−1 to rest": recovery.has_rest_penalty,
        "−2 to treatment": recovery.has_treatment_penalty,
    }
    return [label for label, is_set in flags.items() if is_set]


def _get_sections(hero: Hero) -> dict[str, Sequence[object]]:
    return {
        "waiting": hero.modifiers,
        "gimmicks": hero.gimmicks,
        "one use": hero.one_use_gimmicks,
        "obsessions": [
            f"{o.name} ({format_count(o.rating, 'die', 'dice')})" for o in hero.obsessions
        ],
        "civilians": hero.civilians,
    }


def _format_section(title: str, items: Iterable[object], omitted_count: int) -> list[str]:
    lines = [f"• {escape_markdown(str(item))}" for item in items]
    if omitted_count > 0:
        lines.append(f"• …and {omitted_count} more")
    return [format_bold(capitalize_first(title)), *lines]
