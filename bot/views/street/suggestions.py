"""The private preview of a suggestion, and the public card of an applied one."""

from bot.services.context import ReadContext
from bot.services.street.suggestions import Suggestion
from bot.views.components import get_player_mention, omit_if_caller
from bot.views.markdown import escape_markdown, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.street.encounters import render_story_update
from bot.views.street.rolls import render_roll
from bot.views.street.story_steps import add_advised_step
from bot.views.street.story_text import format_story_events
from rules.street.auto_gm.director import StoryUpdate
from rules.street.auto_gm.suggestions import GmStepResult
from rules.street.heroes import Hero
from rules.types import replace


def render_suggestion(suggestion: Suggestion) -> Card:
    context, result = suggestion.context, suggestion.result
    if isinstance(result, StoryUpdate):
        card = render_story_update(context, result)
    else:
        name = context.state.get(Hero, result.id).name
        card = Card(f"After {escape_markdown(name)}'s roll", format_story_events(context.events))
    route = ("suggest.apply", suggestion.hero_id, suggestion.seed, context.entry_number)
    wait_note = "" if context.events else "It would only post this again, and wait for the player."
    return Card(
        f"Suggestion: {card.title}",
        [*card.lines, format_subtext(wait_note)],
        [[Button("Do it", route, ButtonStyle.PRIMARY)]],
        footer="Only you see this. Nothing has happened yet",
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def render_applied_step(context: ReadContext, result: GmStepResult) -> Card:
    if isinstance(result, StoryUpdate):
        card, hero = render_story_update(context, result), result.hero
        if result.encounter and (foe_id := result.encounter.foe_id):
            buttons = [
                Button("GM notes", ("foe.file", foe_id)),
                Button("Edit", ("foe.edit", foe_id)),
            ]
            card = replace(card, rows=[*card.rows, buttons])
    else:
        card, hero = render_roll(context, result), context.state.get(Hero, result.id)
    card = add_advised_step(context, card, hero)
    if not card.mention and (mention := omit_if_caller(context, get_player_mention(hero))):
        return replace(card, lines=[*card.lines, f"{mention}, over to you."], mention=mention)
    return card
