"""Cards for applying hits, healing, and confirming a death."""

from bot.services.context import ReadContext
from bot.views.components import render_report
from bot.views.gutter.components import (
    append_prompt,
    build_new_punk_buttons,
    format_health,
    get_referee_mention,
)
from bot.views.markdown import escape_markdown
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Route
from rules.gutter.build import Location
from rules.gutter.fighters import Fighter, Punk, is_down
from rules.types import replace


def render_wounds(fighter: Fighter) -> Card:
    heal_buttons = [
        Button(f"Heal {location}", ("gutter.heal", fighter.id, location))
        for location in dict.fromkeys(fighter.hits)
    ]
    hit_rows = [] if is_down(fighter) else build_location_rows(fighter, ("gutter.hit", fighter.id))
    prompt = "Deal a hit where?" if hit_rows else ""
    return Card(
        escape_markdown(fighter.name),
        [format_health(fighter), prompt],
        [*hit_rows, heal_buttons],
        ephemeral=True,
    )


def render_wound_change(context: ReadContext, target: Fighter) -> Card:
    color = AccentColor.BAD if target.is_dead else AccentColor.NEUTRAL
    card = render_report(context, *build_new_punk_buttons(target), color=color)
    return append_death_prompt(context, card, target)


def render_death_prompt(context: ReadContext, punk: Punk) -> Card:
    return append_death_prompt(
        context, Card(f"{escape_markdown(punk.name)} is at death's door"), punk
    )


def build_location_rows(target: Fighter | None, route: Route) -> list[list[Button]]:
    old_injuries = target.build.old_injuries if isinstance(target, Punk) else ()
    buttons = [
        Button(
            location.capitalize() + (" (old injury)" if location in old_injuries else ""),
            (*route, location),
            ButtonStyle.PRIMARY,
        )
        for location in Location
    ]
    return [buttons[:3], buttons[3:]]


def append_death_prompt(context: ReadContext, card: Card, target: Fighter | None) -> Card:
    if not (isinstance(target, Punk) and target.is_dying):
        return card
    buttons = [
        Button("Pulls through", ("gutter.fate", target.id, 0), ButtonStyle.PRIMARY),
        Button("Dies", ("gutter.fate", target.id, 1), ButtonStyle.DANGER),
    ]
    card = replace(card, rows=[buttons, *card.rows], color=AccentColor.BAD)
    return append_prompt(context, card, get_referee_mention(context, target), "Is this the end?")
