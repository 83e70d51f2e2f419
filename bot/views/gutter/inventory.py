"""The inventory card."""

from bot.views.gutter.components import build_eat_buttons
from bot.views.markdown import escape_markdown, join_with_dots
from bot.views.message import Button, Card
from rules.gutter.fighters import GEAR_LIMIT, Punk


def render_inventory(punk: Punk) -> Card:
    scrounge_button = Button("Scrounge (GM)", ("gutter.scrounge", punk.id))
    return Card(
        f"{escape_markdown(punk.name)}'s pockets",
        [format_supplies(punk), *(f"- {escape_markdown(item)}" for item in punk.gear)],
        [] if punk.is_dead or punk.is_retired else [[*build_eat_buttons(punk), scrounge_button]],
        footer=f"{len(punk.gear)} of {GEAR_LIMIT} things · change with /gutter pockets",
        ephemeral=True,
    )


def format_supplies(punk: Punk) -> str:
    return join_with_dots(f"Copper **{punk.copper:,}**", f"Food **{punk.food:,}**")
