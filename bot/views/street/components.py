"""The text formatters and buttons that Street Level's cards share."""

from collections.abc import Iterable
from functools import lru_cache

from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_percent,
    format_track,
    join_with_dots,
    truncate_text,
)
from bot.views.message import Button, ButtonStyle
from rules.formatting import format_count
from rules.state import StateReader
from rules.street import heat, ladder
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.injuries import ROW_SIZES, Injuries, InjuryColumn
from rules.street.odds import calculate_odds
from rules.street.pool import Pool, PoolTerm

ROLL_BUTTON_LABELS = {
    Area.FIGURE: "Figure it out",
    Area.NORMAL: "Act normal",
    Area.SNEAK: "Sneak",
    Area.CHASE: "Chase",
    Area.TELL: "Talk tough",
    Area.VIOLENCE: "Do violence",
    Area.FLEE: "Run away",
    Area.BEATING: "Take a beating",
    Area.TOGETHER: "Keep it together",
}
PATROL_BUTTON = Button("Patrol", ("patrol",))


def build_roll_button(hero: Hero | None, area: Area, foe: BadGuy | None = None) -> Button:
    """Build a roll button. If `hero` is None, it uses the active hero of the user who clicks."""
    route = ("roll", hero.id if hero else None, area, foe.id if foe else None, None)
    is_locked = hero is not None and not hero.scene_state.is_area_allowed(area)
    return Button(ROLL_BUTTON_LABELS[area], route, disabled=is_locked)


def build_end_scene_button(scene_id: str | None, *, has_foes: bool) -> Button:
    style = ButtonStyle.DANGER if has_foes else ButtonStyle.SECONDARY
    return Button("End scene", ("scene.end", scene_id, None), style)


def build_show_scene_button(scene_id: str | None) -> Button:
    return Button("Show the scene", ("scene.show", scene_id))


def build_leave_button(hero: Hero) -> Button:
    return Button("Leave the scene", ("scene.leave", hero.id))


def build_recovery_buttons(hero: Hero) -> list[Button]:
    """Build the buttons for an incapacitated `hero`."""
    return [
        *([build_heal_button(hero)] if hero.injuries.penalty else ()),
        *([build_leave_button(hero)] if hero.scene_state.is_broken else ()),
    ]


def build_heal_button(hero: Hero) -> Button:
    return Button("Heal", ("heal", hero.id))


@lru_cache(maxsize=256)
def format_odds(dice_count: int, modifier: int) -> str:
    odds = calculate_odds(dice_count, modifier)._asdict()
    return join_with_dots(
        *(f"{format_percent(chance)} {result}" for result, chance in odds.items())
    )


def format_pool_size(pool: Pool) -> str:
    return f"{pool.rating}, {format_count(pool.dice_count, 'die', 'dice')}"


def format_pool_terms(terms: Iterable[PoolTerm]) -> str:
    return join_with_dots(*(escape_markdown(truncate_text(str(term), 40)) for term in terms))


@lru_cache(maxsize=256)
def format_injury_chart(injuries: Injuries) -> tuple[str, ...]:
    """Return the lines of the injury chart, aligned for a code block."""
    lines = ["       −1  −1d −2d"]
    for column in InjuryColumn:
        boxes, rows = format_track(injuries[column], column.size), []
        for size in ROW_SIZES[column]:
            rows.append(boxes[:size].ljust(3))
            boxes = boxes[size:]
        lines.append(f"{column:<6} {' '.join(rows)}".rstrip())
    return tuple(lines)


def format_code_block(lines: Iterable[str]) -> str:
    return "\n".join(("```", *lines, "```"))


def format_hero_status(state: StateReader, hero: Hero) -> str:
    """Format the Heat, injury penalty and scene status of `hero` as markdown."""
    scene_state, penalty = hero.scene_state, hero.injuries.penalty
    if hero.injuries.is_dying:
        status = "dying"
    elif scene_state.is_broken:
        status = "broken"
    else:
        status = "upper hand" if scene_state.has_upper_hand else "on the back foot"
    heat_suffix = " (+1 after the fight)" if scene_state.has_fought else ""
    penalty_suffix = " (ignored)" if scene_state.ignores_injuries else ""
    return join_with_dots(
        f"Heat {heat.get_heat(state, hero)}{heat_suffix}",
        f"hurt {penalty}{penalty_suffix}" if penalty else "",
        status,
    )


def format_foe_details(state: StateReader, foe: BadGuy) -> str:
    """Format the public details of `foe` as markdown."""
    if foe.sized_up:
        injury_limit = foe.get_injury_limit(include_secrets=False)
        health = f"rating {foe.rating} {format_track(foe.injuries, injury_limit)}"
    else:
        health = format_count(foe.injuries, "injury", "injuries") if foe.injuries else ""
    trade = escape_markdown(ladder.get_trade(state, foe))
    return join_with_dots(trade, foe.fate or health, ", ".join(foe.known_traits))


def format_foe_summary(state: StateReader, foe: BadGuy) -> str:
    return join_with_dots(format_bold(foe.name), format_foe_details(state, foe))
