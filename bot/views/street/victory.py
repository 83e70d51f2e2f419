"""The banner that announces the end of a campaign."""

from collections.abc import Iterable

from bot.services.context import ReadContext
from bot.views.markdown import escape_markdown, format_bold, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from rules.events import Event
from rules.formatting import format_count, format_list
from rules.street import defeats, heat
from rules.street.bad_guys import BadGuy, Fate
from rules.street.calendar import Calendar
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.types import replace

MAX_CREDITED_HEROES = 8


def add_victory_banner(context: ReadContext, card: Card, events: Iterable[Event]) -> Card:
    """Return `card`, with the banner prepended if `events` has a `VICTORY` event."""
    state = context.state
    victory = next((e for e in events if e.event_type == StreetEventType.VICTORY), None)
    kingpin = victory and state.find(BadGuy, victory.subject_ids[0])
    if not victory or not kingpin:
        return card
    heroes = [hero for hero_id in kingpin.opponent_ids if (hero := state.find(Hero, hero_id))]
    hero_names = format_list(format_bold(hero.name) for hero in heroes[:MAX_CREDITED_HEROES])
    totals = (
        format_count(state.get_singleton(Calendar).day, "day"),
        f"{format_count(victory.number or 0, 'crook')} off the streets",
        f"Heat {heat.get_max_heat(state, heroes)}",
    )
    fate = defeats.get_fate_label(state, kingpin, kingpin.fate or Fate.SUBDUED)
    lines = [
        "# THE KINGPIN FALLS",
        f"{format_bold(kingpin.name)} is {fate}, and the whole rotten ladder comes down.",
        f"The city owes it to {hero_names}." if heroes else "",
        f"It took {format_list(totals)}.",
        format_subtext("The campaign is won. The streets are still there, if you want them."),
        f"### {card.title}",
        *card.lines,
    ]
    title = f"Extra! Extra! {escape_markdown(context.campaign.name)}"
    rows = [[Button("Front page", ("recap",), ButtonStyle.PRIMARY)], *card.rows]
    return replace(card, title=title, lines=lines, rows=rows, color=AccentColor.TRIUMPH)
