"""The cards of the automatic GM's scenes, downtime choices and epilogue."""

from functools import partial

from bot.services.context import ReadContext
from bot.views.components import (
    build_undo_buttons,
    format_events,
    get_player_mention,
    highlight_first_button,
    omit_if_caller,
)
from bot.views.errors import render_action_error
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
)
from bot.views.message import AccentColor, Button, Card
from bot.views.pending import PendingChoiceSummary
from bot.views.street import next_steps
from bot.views.street.components import (
    PATROL_BUTTON,
    ROLL_BUTTON_LABELS,
    build_heal_button,
    build_roll_button,
    format_foe_summary,
    format_hero_status,
)
from bot.views.street.images import build_portrait_image
from bot.views.street.scenes import UNPREPARED_NOTICE, format_hero_lines
from bot.views.street.story_steps import add_next_step, build_dilemma_button
from bot.views.street.story_text import format_exchanges_left, format_story_events
from rules.street import scenes
from rules.street.auto_gm import dilemmas
from rules.street.auto_gm.director import StoryUpdate
from rules.street.auto_gm.documents import Dilemma, DilemmaType, Encounter, Ending, Story
from rules.street.auto_gm.turns import RollRequiredError
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.scenes import Scene
from rules.types import replace

_DILEMMA_TITLES = {DilemmaType.RECOVERY: "is in a bad way", DilemmaType.QUIET: "lays low"}


def render_story_update(context: ReadContext, update: StoryUpdate) -> Card:
    if update.encounter:
        card = _render_encounter(context, update.encounter)
    elif update.dilemma:
        card = _render_dilemma(context, update.hero, update.dilemma)
    elif context.events[0].event_type == StreetEventType.EPILOGUE:
        card = _render_epilogue(context)
    else:
        card = _render_aftermath(context, update.hero)
    scene = context.state.find(Scene, update.encounter.id if update.encounter else None)
    if scene and (update.hero.is_incapacitated or update.hero.id in scene.broken_hero_ids):
        notice = f"{escape_markdown(update.hero.name)} is out until the team ends this scene."
        card = replace(card, lines=[*card.lines, notice])
    return add_next_step(context, card, update.hero)


def render_roll_required(_context: ReadContext, error: RollRequiredError) -> Card:
    request = error.request
    button = Button(ROLL_BUTTON_LABELS[request.area], ("roll.called", request.id, request.area))
    return render_action_error(str(error), [highlight_first_button([button])])


def list_pending_dilemmas(context: ReadContext) -> list[PendingChoiceSummary]:
    """List the dilemmas that can be answered, which excludes those of heroes in a scene."""
    return [
        PendingChoiceSummary(
            dilemma.token,
            f"{hero.name} {_DILEMMA_TITLES[dilemma.dilemma_type]}",
            get_player_mention(hero),
            partial(_render_dilemma, context, hero, dilemma),
        )
        for dilemma in context.state.list_all(Dilemma)
        if (hero := context.state.find(Hero, dilemma.id)) and not hero.scene_state.scene_id
    ]


def _render_encounter(context: ReadContext, encounter: Encounter) -> Card:
    state, situation = context.state, encounter.situation
    scene, foes = state.get(Scene, encounter.id), scenes.list_foes(state, encounter.id)
    focus = state.find(Hero, encounter.hero_id)
    mention = (
        omit_if_caller(context, get_player_mention(focus)) if focus and context.events else None
    )
    events = [event for event in context.events if event.event_type != StreetEventType.ENCOUNTER]
    place = join_with_dots(situation.place, encounter.neighborhood_name or "")
    lines = [
        format_subtext(escape_markdown(place)),
        format_quote(situation.text),
        f"At stake: {format_bold(situation.stake)}",
        *(format_foe_summary(state, foe) for foe in foes),
        format_exchanges_left(state, encounter.id),
        *format_story_events(events),
        f"{mention}, this one is yours." if mention else "",
        format_subtext(escape_markdown(encounter.reason)),
        *map(format_subtext, format_hero_lines(context, scenes.list_heroes(state, scene))),
    ]
    approach_buttons = [
        Button(approach.label, build_roll_button(None, approach.area).route)
        for approach in situation.approaches
    ]
    roll_buttons = next_steps.build_opening_buttons(foes) if foes else approach_buttons
    return Card(
        escape_markdown(situation.title),
        lines,
        [roll_buttons, [Button("Join", ("scene.join", scene.id)), *build_undo_buttons(context)]],
        footer=UNPREPARED_NOTICE if scene.is_patrol else "",
        color=AccentColor.TROUBLE if foes else AccentColor.MIXED,
        mention=mention,
        thumbnail=build_portrait_image(foes[0]) if foes and context.events else None,
    )


def _render_dilemma(context: ReadContext, hero: Hero, dilemma: Dilemma) -> Card:
    options = dilemmas.list_options(context.state, dilemma)
    other_buttons = [replace(build_heal_button(hero), label="Roll to heal instead")]
    if not hero.injuries.is_dying:
        route = PATROL_BUTTON.route if context.campaign.has_gm else ("story.scene", None)
        other_buttons.append(Button("Go out anyway", route))
    return Card(
        f"{escape_markdown(hero.name)} {_DILEMMA_TITLES[dilemma.dilemma_type]}",
        [
            format_quote(dilemma.text),
            format_subtext("Each choice heals every injury, and lost days help the Kingpin."),
        ],
        [
            highlight_first_button([build_dilemma_button(dilemma, option) for option in options]),
            [*other_buttons, *build_undo_buttons(context)],
        ],
        footer=format_hero_status(context.state, hero),
        color=AccentColor.BAD,
    )


def _render_epilogue(context: ReadContext) -> Card:
    headline, *events = context.events
    is_won = context.state.get_singleton(Story).ending is Ending.WON
    return Card(
        "Epilogue",
        [
            format_quote(headline.format_without_heading()),
            *(f"• {line}" for line in format_events(events)),
        ],
        [[PATROL_BUTTON, Button("Front page", ("recap",)), *build_undo_buttons(context)]],
        footer="Play on, and a successor takes the Kingpin's place",
        color=AccentColor.TRIUMPH if is_won else AccentColor.BAD,
    )


def _render_aftermath(context: ReadContext, hero: Hero) -> Card:
    hero = context.state.get(Hero, hero.id)
    return Card(
        "Afterward",
        format_story_events(context.events, subject=hero.name),
        [next_steps.build_downtime_buttons(hero), build_undo_buttons(context)],
        footer=format_hero_status(context.state, hero),
    )
