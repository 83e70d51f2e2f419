"""The buttons that the automatic GM adds to a card: the advised next step, and side steps."""

from collections.abc import Iterator, Sequence

from bot.services.context import ReadContext
from bot.services.street.rolls import IMPROVISED_WEAPON_ID
from bot.views.components import get_player_mention, omit_if_caller
from bot.views.message import Button, ButtonStyle, Card, Select
from bot.views.street.components import PATROL_BUTTON, ROLL_BUTTON_LABELS
from bot.views.street.primary_buttons import (
    build_show_roll_button,
    demote_buttons,
    demote_rows,
    replace_blocked_primary,
)
from rules.characters import find_active_character
from rules.house_rules import is_auto_gm_enabled, is_auto_gm_running
from rules.state import StateReader
from rules.street import scenes
from rules.street.advancement import COSTS, Purchase
from rules.street.auto_gm import advice, dilemmas, director, suggestions
from rules.street.auto_gm.advice import DilemmaStep, PatrolStep, PromptStep, PurchaseStep, RollStep
from rules.street.auto_gm.dilemmas import DilemmaOption
from rules.street.auto_gm.documents import Case, Dilemma, Encounter, SceneType, Story
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.patrol_parameters import TimeOfDay
from rules.street.gimmicks import Gimmick
from rules.street.healing import HealingMethod
from rules.street.heroes import Hero
from rules.street.roll_documents import RollRequest
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene
from rules.types import replace

MAX_CALLED_HEROES = 3
_GM_ROUTES = {
    "foe.edit",
    "foe.file",
    "foe.secrets",
    "incident.notes",
    "scene.notes",
    "turf.offer",
    "cast.secrets",
    "city.secrets",
    "place.notes",
}
_REQUEST_LABELS = {
    SceneType.INFORMANT: "Ask an informant",
    SceneType.INTERROGATION: "Question the crook",
}


def add_next_step(context: ReadContext, card: Card, hero: Hero | None = None) -> Card:
    """Make the advised step of `hero`, or of the caller's hero, the card's only primary button.

    Unless the automatic GM is running, only a primary button that would be refused is replaced,
    and the card can gain the Suggest button.
    """
    if not is_auto_gm_running(context.state):
        if current_hero := _find_card_hero(context, hero):
            card = replace_blocked_primary(context, card, current_hero)
        return add_suggest_button(context, card, hero)
    return add_advised_step(context, omit_gm_buttons(context, card), hero)


def add_suggest_button(context: ReadContext, card: Card, hero: Hero | None = None) -> Card:
    """Add Suggest if a human GM can consult the automatic GM, unless `hero` must choose first."""
    state = context.state
    if not (state.has_gm and is_auto_gm_enabled(state)) or (card.ephemeral and not context.is_gm):
        return card
    if hero and suggestions.is_player_choosing(state, hero):
        return card
    *rows, last_row = card.rows or [[]]
    button = _build_suggest_button(hero)
    rows += [last_row, [button]] if isinstance(last_row, Select) else [[*last_row, button]]
    return replace(card, rows=rows)


def add_advised_step(context: ReadContext, card: Card, hero: Hero | None) -> Card:
    """Do what `add_next_step` does while the automatic GM is running, even if it is not."""
    state = context.state
    if not (hero := _find_card_hero(context, hero)):
        return card
    step = advice.select_step(state, hero, context.caller.channel_id)
    primary = _build_step_button(state, hero, step)
    first_row, *other_rows = card.rows or [[]]
    first_routes = [] if isinstance(first_row, Select) else [b.route for b in first_row]
    if isinstance(step, PromptStep) and step.roll.is_blocking and primary.route not in first_routes:
        primary = build_show_roll_button(hero)  # An option is unclear without its roll's card.
    primary = replace(primary, style=ButtonStyle.PRIMARY)
    if isinstance(step, RollStep) and step.is_called:
        first_row = []  # The hero can make no other roll.
    elif isinstance(step, DilemmaStep):
        options = dilemmas.list_options(state, step.dilemma)
        first_row = [build_dilemma_button(step.dilemma, option) for option in options]
        other_rows = [*card.rows]
    called_heroes = _list_called_teammates(state, hero)
    extra_buttons = [
        *(_build_called_button(state, teammate) for teammate in called_heroes),
        *(_build_side_buttons(state, hero) if isinstance(step, PatrolStep) else ()),
    ]
    if isinstance(first_row, Select):
        first_row, other_rows = [], [*card.rows]
    rows = [[primary, *demote_buttons(first_row, primary), *extra_buttons]]
    mention = (
        omit_if_caller(context, get_player_mention(called_heroes[0])) if called_heroes else None
    )
    return replace(
        card,
        lines=[*card.lines, f"{mention}, your roll." if mention else ""],
        rows=[
            *rows,
            *demote_rows(other_rows, primary),
        ],
        mention=card.mention or mention,
    )


def omit_gm_buttons(context: ReadContext, card: Card) -> Card:
    """Remove the buttons that open or edit secrets, if the automatic GM is running."""
    if not is_auto_gm_running(context.state):
        return card
    rows = [
        row if isinstance(row, Select) else [b for b in row if b.route[0] not in _GM_ROUTES]
        for row in card.rows
    ]
    return replace(card, rows=rows)


def build_dilemma_button(dilemma: Dilemma, option: DilemmaOption) -> Button:
    return Button(option.label, ("story.choose", dilemma.id, dilemma.token, option.key))


def _find_card_hero(context: ReadContext, hero: Hero | None) -> Hero | None:
    """Return the current document of `hero`, or else the caller's active hero."""
    current = context.state.find(Hero, hero.id) if hero else None
    return current or find_active_character(context.state, Hero, context.caller.user_id)


def _build_suggest_button(hero: Hero | None) -> Button:
    return Button("Suggest", ("suggest", hero.id if hero else None))


def _build_step_button(state: StateReader, hero: Hero, step: advice.Step) -> Button:
    match step:
        case PromptStep(roll, option):
            return Button(option.label, ("roll.answer", roll.id, roll.token, roll.step, option.key))
        case RollStep(parameters, is_called=True):
            return Button(
                ROLL_BUTTON_LABELS[parameters.area], ("roll.called", hero.id, parameters.area)
            )
        case RollStep(parameters) if parameters.healing_column:
            return Button("Rest a day", ("heal.roll", hero.id, HealingMethod.REST.name, 0))
        case RollStep(parameters):
            return _build_advised_roll_button(state, hero, parameters)
        case DilemmaStep(dilemma, dilemma_option):
            return build_dilemma_button(dilemma, dilemma_option)
        case PurchaseStep(Gimmick() as gimmick):
            label = f"Train {gimmick.name}: {COSTS[Purchase.RATING]} XP"
            return Button(label, ("xp.rating", hero.id, hero.xp, 0, gimmick.id))
        case PurchaseStep(area):
            label = f"Train {area}: {COSTS[Purchase.LEVEL]} XP"
            return Button(label, ("xp.level", hero.id, hero.xp, area))
        case PatrolStep():
            return _build_patrol_button(state, hero)


def _build_patrol_button(state: StateReader, hero: Hero) -> Button:
    """Build the button that continues the story. With a human GM, a patrol does not."""
    if not state.has_gm:
        return replace(PATROL_BUTTON, label=_get_patrol_label(state, hero))
    if director.is_epilogue_due(state):
        return Button("Epilogue", ("story.epilogue",))
    is_busy = hero.scene_state.scene_id or dilemmas.needs_recovery(state, hero)
    return _build_suggest_button(hero) if is_busy else PATROL_BUTTON


def _build_advised_roll_button(
    state: StateReader, hero: Hero, parameters: RollParameters
) -> Button:
    """Build a roll button. One that uses no gimmick of `hero` works for any player's hero."""
    area, foe_id = parameters.area, parameters.target.bad_guy_id if parameters.target else None
    label = ROLL_BUTTON_LABELS[area]
    if encounter := state.find(Encounter, hero.scene_state.scene_id):
        label = encounter.find_approach_label(area) or label
    if parameters.has_improvised_weapon:
        return Button(
            "Grab a weapon and swing", ("roll", hero.id, area, foe_id, IMPROVISED_WEAPON_ID)
        )
    if gimmick := next((g for g in hero.one_use_gimmicks if g.id == parameters.one_use_id), None):
        label = f"{label} +{gimmick.rating}: {gimmick.name}"
        return Button(label, ("roll", hero.id, area, foe_id, gimmick.id))
    hero_id = hero.id if not hero.is_active else None
    return Button(label, ("roll", hero_id, area, foe_id, None))


def _get_patrol_label(state: StateReader, hero: Hero) -> str:
    story = state.get_singleton(Story)
    if story.ending:
        return "Play on" if story.is_epilogue_told else "Epilogue"
    if dilemmas.needs_recovery(state, hero):
        return "Recover"
    match director.find_due_plot_type(state):
        case SceneType.FINALE:
            return "Press on" if story.finale_step else "Go after the Kingpin"
        case SceneType.CASE if state.find(Case, Case.ID):
            return "Follow the case"
    return PATROL_BUTTON.label


def _list_called_teammates(state: StateReader, hero: Hero) -> Sequence[Hero]:
    scene = state.find(Scene, hero.scene_state.scene_id)
    heroes = scenes.list_heroes(state, scene) if scene else []
    called = [h for h in heroes if h.id != hero.id and advice.find_binding_request(state, h)]
    return called[:MAX_CALLED_HEROES]


def _build_called_button(state: StateReader, hero: Hero) -> Button:
    request = state.get(RollRequest, hero.id)
    label = f"{hero.name}: {ROLL_BUTTON_LABELS[request.area].lower()}"
    return Button(label, ("roll.called", hero.id, request.area))


def _build_side_buttons(state: StateReader, hero: Hero) -> Iterator[Button]:
    """Offer the scenes that a player can ask for, and a patrol of one of the city's districts."""
    story = state.get_singleton(Story)
    if hero.scene_state.scene_id or story.ending or story.finale_step or hero.injuries.is_wounded:
        return
    for scene_type in () if state.has_gm else director.list_requestable_types(state, hero):
        yield Button(_REQUEST_LABELS[scene_type], ("story.scene", scene_type))
    if neighborhoods := [*state.get_sorted_name_index(Neighborhood).values()]:
        neighborhood = neighborhoods[story.scene_count % len(neighborhoods)]
        route = ("beat.again", neighborhood.id, TimeOfDay.NIGHT, None)
        yield Button(f"Patrol {neighborhood.name}", route)
