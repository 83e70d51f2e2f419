"""The cards of the GM's request for a roll, and of a player's request to unlock an area."""

from bot.services.context import ReadContext
from bot.views.components import (
    build_undo_button,
    get_gm_mention,
    get_player_mention,
    highlight_first_button,
    omit_if_caller,
)
from bot.views.markdown import escape_markdown, format_bold
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.street.components import ROLL_BUTTON_LABELS, build_roll_button
from rules.house_rules import HouseRules
from rules.street.areas import Area
from rules.street.heroes import Hero
from rules.street.roll_documents import RollRequest


def render_roll_request(context: ReadContext, request: RollRequest) -> Card:
    hero = context.state.get(Hero, request.id)
    against = f" against {format_bold(request.target.name)}" if request.target else ""
    roll_route = ("roll.called", hero.id, request.area)
    buttons = [
        Button(ROLL_BUTTON_LABELS[request.area], roll_route, ButtonStyle.PRIMARY),
        Button("Withdraw", ("gm.withdraw", hero.id)),
    ]
    area = request.area.get_label(context.state.get_singleton(HouseRules).labels)
    return Card(
        f"{escape_markdown(hero.name)}, roll",
        [f"The GM calls for {format_bold(area)}{against}. {get_player_mention(hero) or ''}"],
        [buttons],
        color=AccentColor.TROUBLE,
        mention=omit_if_caller(context, get_player_mention(hero)),
    )


def render_unlock_granted(context: ReadContext, hero: Hero, area: Area) -> Card:
    return Card(
        f"{escape_markdown(hero.name)} gets one chance",
        [f"The GM allows it, this once. {get_player_mention(hero) or ''}"],
        [highlight_first_button([build_roll_button(hero, area), build_undo_button(context)])],
        mention=omit_if_caller(context, get_player_mention(hero)),
    )


def render_unlock_request(context: ReadContext, hero: Hero, area: Area) -> Card:
    mention = get_gm_mention(context)
    return Card(
        f"{escape_markdown(hero.name)} asks for a break",
        [f"May they try {format_bold(area.get_label())} without the upper hand? {mention or ''}"],
        [[Button("Allow anyway", ("gm.allow", hero.id, area), ButtonStyle.PRIMARY)]],
        mention=mention,
    )
