"""The card that shows or changes a campaign's house rules."""

from bot.services.context import ReadContext
from bot.views.components import build_undo_buttons, format_events
from bot.views.markdown import escape_markdown, format_bold, format_subtext
from bot.views.message import Card
from rules.house_rules import AutoGmMode, HouseRules

_DESCRIPTIONS = {
    "auto_gm": "The automatic GM runs the game while there is no GM, and suggests when there is.",
    "difficulty": "How hard the automatic GM presses, and how much gimmicks can add to a roll.",
    "heat_scope": "Each hero has their own Heat, or the team shares one.",
    "trait_strength": "A trait is worth the bad guy's rating, or a flat 1.",
    "gimmick_cap": "Uncapped gimmicks soon make a hero unbeatable.",
    "labels": "The game's own coarse words for things, or clean ones.",
    "gutterpunk_points": "The points that a new punk is built with.",
}


def render_house_rules(context: ReadContext) -> Card:
    title = f"House rules of {escape_markdown(context.campaign.name)}"
    if context.events:
        return Card(title, format_events(context.events), [build_undo_buttons(context)])
    rules = context.state.get_singleton(HouseRules)
    lines = [
        f"{escape_markdown(name)}: {format_bold(str(getattr(rules, name) or AutoGmMode.OFF))}\n"
        f"{format_subtext(_DESCRIPTIONS[name])}"
        for name in context.campaign.game.house_rule_names
    ]
    footer = "Change one with the options of /campaign settings"
    return Card(title, lines, footer=footer, ephemeral=True)
