"""Replace a card's primary button if the rules would refuse it for the card's hero."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.views.message import Button, ButtonStyle, Card, Row, Select
from bot.views.street.components import (
    PATROL_BUTTON,
    build_recovery_buttons,
    build_roll_button,
    build_show_scene_button,
)
from rules.street import scenes
from rules.street.areas import Area
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.types import replace

_ROLL_ROUTES = {"roll", "heal.roll", "heal.emergency", "patrol", "beat.again"}
"""The routes that a hero's pending roll blocks."""
_FALLBACK_AREAS = (Area.BEATING, Area.TOGETHER)


def replace_blocked_primary(context: ReadContext, card: Card, hero: Hero) -> Card:
    """Return `card`, with a new primary button if `hero` cannot use the current one."""
    buttons = (button for row in card.rows if not isinstance(row, Select) for button in row)
    current = next((button for button in buttons if button.style is ButtonStyle.PRIMARY), None)
    if current is None or (substitute := _find_substitute(context, current, hero)) is None:
        return card
    primary = replace(substitute, style=ButtonStyle.PRIMARY)
    first_row, *other_rows = demote_rows(card.rows, primary)
    rows = [[primary], first_row] if isinstance(first_row, Select) else [[primary, *first_row]]
    return replace(card, rows=[*rows, *other_rows])


def build_show_roll_button(hero: Hero) -> Button:
    return Button("Finish the roll", ("roll.show", hero.id))


def demote_rows(rows: Sequence[Row], primary: Button) -> list[Row]:
    return [row if isinstance(row, Select) else demote_buttons(row, primary) for row in rows]


def demote_buttons(row: Sequence[Button], primary: Button) -> list[Button]:
    """Return `row` without `primary`, and with no other button in the primary style."""
    return [
        replace(button, style=ButtonStyle.SECONDARY)
        if button.style is ButtonStyle.PRIMARY
        else button
        for button in row
        if button.route != primary.route and button.label != primary.label
    ]


def _find_substitute(context: ReadContext, button: Button, hero: Hero) -> Button | None:
    state, route_name = context.state, button.route[0]
    if route_name not in _ROLL_ROUTES:
        return None
    if (roll := state.find(Roll, hero.id)) and roll.is_blocking:
        return build_show_roll_button(hero)
    is_patrol = route_name in (PATROL_BUTTON.route[0], "beat.again")
    if (route_name == "roll" and hero.is_incapacitated) or (is_patrol and hero.injuries.is_dying):
        return build_recovery_buttons(hero)[0]
    if is_patrol:
        scene = scenes.find_in_channel(state, context.caller.channel_id)
        is_blocked = scene and not scenes.is_quiet(state, scene)
        return build_show_scene_button(scene.id) if scene and is_blocked else None
    if route_name == "roll" and not hero.scene_state.is_area_allowed(Area(str(button.route[2]))):
        return build_roll_button(
            hero, next(filter(hero.scene_state.is_area_allowed, _FALLBACK_AREAS))
        )
    return None
