"""Render scenes, and the encounters of street patrols."""

from collections.abc import Iterable, Sequence

from bot.services.context import ReadContext
from bot.services.street.scenes import NoSceneError, can_manage_scene
from bot.views.components import (
    build_undo_button,
    format_events,
    highlight_first_button,
    render_report,
)
from bot.views.errors import render_action_error
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
)
from bot.views.message import (
    MAX_SELECT_OPTIONS,
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    Route,
    Select,
    SelectOption,
)
from bot.views.street import bad_guys, next_steps
from bot.views.street.city import buttons as city_buttons
from bot.views.street.city import gm_notes
from bot.views.street.components import (
    PATROL_BUTTON,
    build_end_scene_button,
    format_foe_details,
    format_foe_summary,
    format_hero_status,
)
from bot.views.street.roll_prompts import build_remote_scene_buttons
from bot.views.street.story_steps import add_next_step, add_suggest_button
from rules.characters import find_active_character
from rules.events import Event
from rules.formatting import capitalize_first, format_list
from rules.state import StateReader
from rules.street import defeats, ladder, scenes
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents
from rules.street.city.incidents import Incident
from rules.street.encounter_rolls import EncounterRoll
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.patrols import ActiveSceneError
from rules.street.scene_actions import SceneEnding
from rules.street.scenes import Scene

MAX_LISTED_LINES = 10
MAX_FOES_IN_NOTES = 5
UNPREPARED_NOTICE = "Caught unprepared: −1 to each hero's first roll"


def render_scene(context: ReadContext, scene: Scene, event_lines: Sequence[str] = ()) -> Card:
    state = context.state
    foes, heroes = scenes.list_foes(state, scene.id), scenes.list_heroes(state, scene)
    lines = [
        *event_lines,
        format_quote(scene.caption),
        *_truncate_lines([format_foe_summary(state, foe) for foe in foes]),
        *(format_hero_lines(context, heroes) or ["No hero is here yet."]),
    ]
    rows = [
        _build_next_step_buttons(state, scene, foes),
        [*_build_scene_buttons(scene), build_end_scene_button(scene.id, has_foes=bool(foes))],
    ]
    if foes and any(not h.scene_state.has_upper_hand or h.is_incapacitated for h in heroes):
        rows.append([_build_ending_button(scene, ending) for ending in SceneEnding])
    color = AccentColor.TROUBLE if foes else AccentColor.NEUTRAL
    return add_next_step(context, Card("The scene", lines, rows, color=color))


def render_scene_update(context: ReadContext, scene: Scene) -> Card:
    """Render `scene` below the public events of the action."""
    return render_scene(context, scene, format_events(context.events))


def render_departure(context: ReadContext, previous_hero: Hero) -> Card:
    """Report that a hero left a scene. `previous_hero` is the document before the action."""
    scene_id = previous_hero.scene_state.scene_id
    turf_buttons = city_buttons.build_turf_offer_buttons(context.state, context.events, scene_id)
    hero = context.state.get(Hero, previous_hero.id)
    buttons = next_steps.build_departure_buttons(context.state, hero, scene_id)
    return add_next_step(context, render_report(context, *buttons, *turf_buttons), hero)


def render_encounter(context: ReadContext, scene: Scene, encounter: EncounterRoll) -> Card:
    """Render the encounter of a patrol that has no neighborhood."""
    state = context.state
    foe = state.get(BadGuy, encounter.foe.id)
    trade = format_bold(capitalize_first(ladder.get_trade(state, foe)))
    lines = [
        format_foe_details(state, foe) if foe.sized_up else trade,
        format_subtext(str(encounter)),
        *format_side_effects(context.events),
        *format_hero_lines(context, scenes.list_heroes(state, scene)),
    ]
    buttons = [
        *_build_scene_buttons(scene),
        Button("Edit", ("foe.edit", foe.id)),
        *city_buttons.build_turf_offer_buttons(state, context.events),
        build_undo_button(context),
    ]
    rows = [next_steps.build_opening_buttons([foe]), buttons]
    title = f"Trouble: {escape_markdown(foe.name)}"
    card = Card(title, lines, rows, footer=UNPREPARED_NOTICE, color=AccentColor.TROUBLE)
    return add_suggest_button(context, card)


def render_scene_end(context: ReadContext, scene_id: str) -> Card:
    """Report the end of a scene, with buttons to patrol again and to give turf to escaped foes."""
    incident = incidents.find_scene_incident(context.state, scene_id)
    repeat_buttons = [city_buttons.build_repeat_button(incident)] if incident else []
    patrol_buttons = highlight_first_button([*repeat_buttons, PATROL_BUTTON])
    turf_buttons = city_buttons.build_turf_offer_buttons(context.state, context.events, scene_id)
    return add_next_step(context, render_report(context, *patrol_buttons, *turf_buttons))


def format_side_effects(events: Sequence[Event]) -> list[str]:
    """Format the events after the headline, except `SCENE_END`, which is of the previous scene."""
    return format_events(e for e in events[1:] if e.event_type != StreetEventType.SCENE_END)


def render_scene_notes(
    context: ReadContext, scene: Scene | None, incident: Incident | None
) -> Card:
    """Render the GM notes of `incident` and of the foes in `scene`."""
    foes = scenes.list_foes(context.state, scene.id if scene else None)
    lines = list(gm_notes.format_incident_notes(context.state, incident)) if incident else []
    for foe in foes[:MAX_FOES_IN_NOTES]:
        lines += [format_bold(foe.name), *bad_guys.format_gm_notes(context.state, foe)]
    return Card(
        "GM notes",
        lines if any(lines) else ["Nothing is hidden here."],
        [Select("Open a file", ("foe.file",), [SelectOption(foe.name, foe.id) for foe in foes])],
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def render_active_scene_error(
    context: ReadContext, error: ActiveSceneError, retry_route: Route | None = None
) -> Card:
    """Render `error`. `retry_route` ends the scene and then retries the requested patrol."""
    buttons = [Button("Show the scene", ("scene.show", error.scene.id))]
    is_fate_pending = any(map(defeats.is_down, scenes.list_foes(context.state, error.scene.id)))
    if can_manage_scene(context, error.scene) and not is_fate_pending:
        label = "End it and patrol" if retry_route else "End scene"
        route = retry_route or ("scene.end", error.scene.id, None)
        buttons.insert(0, Button(label, route, ButtonStyle.PRIMARY))
    return render_action_error(str(error), [buttons])


def render_no_scene_error(context: ReadContext, error: NoSceneError) -> Card:
    """Render `error` with the scene of the caller's hero or, for a GM, a menu of all scenes."""
    state = context.state
    hero = find_active_character(state, Hero, context.caller.user_id)
    message, buttons = str(error), []
    if hero and (own_scene := state.find(Scene, hero.scene_state.scene_id)):
        message = f"There is no scene in this channel. {hero.name} is in another channel's."
        buttons = highlight_first_button(build_remote_scene_buttons(context, own_scene))
    all_scenes = state.list_all(Scene) if context.is_gm else []
    fights_first = sorted(all_scenes, key=lambda scene: scenes.is_quiet(state, scene))
    options = [
        SelectOption(_format_participants(state, scene), scene.id)
        for scene in fights_first[:MAX_SELECT_OPTIONS]
    ]
    select = Select("Show another channel's scene", ("scene.show",), options)
    return render_action_error(message, [buttons, select])


def _format_participants(state: StateReader, scene: Scene) -> str:
    heroes, foes = scenes.list_heroes(state, scene), scenes.list_foes(state, scene.id)
    names = [*(hero.name for hero in heroes[:2]), *(foe.name for foe in foes[:2])]
    return format_list(names) or "An empty scene"


def format_hero_lines(context: ReadContext, heroes: Iterable[Hero]) -> list[str]:
    state = context.state
    lines = [join_with_dots(format_bold(h.name), format_hero_status(state, h)) for h in heroes]
    return _truncate_lines(lines)


def _build_next_step_buttons(
    state: StateReader, scene: Scene, foes: Sequence[BadGuy]
) -> list[Button]:
    incident = incidents.find_scene_incident(state, scene.id)
    if incident and incident.is_pending_ambush:
        return city_buttons.build_ambush_buttons(incident)
    follow_up_buttons = city_buttons.build_follow_up_buttons(incident) if incident else []
    if foes:
        return [*next_steps.build_opening_buttons(foes), *follow_up_buttons]
    if incident is None:
        return highlight_first_button([PATROL_BUTTON])
    buttons = [*follow_up_buttons, city_buttons.build_repeat_button(incident), PATROL_BUTTON]
    return highlight_first_button([*buttons, *city_buttons.build_add_foe_buttons(incident)])


def _build_scene_buttons(scene: Scene) -> list[Button]:
    return [Button("Join", ("scene.join", scene.id)), Button("GM notes", ("scene.notes", scene.id))]


def _build_ending_button(scene: Scene, ending: SceneEnding) -> Button:
    return Button(f"End: {ending}", ("scene.end", scene.id, ending.name), ButtonStyle.DANGER)


def _truncate_lines(lines: list[str]) -> list[str]:
    omitted_count = len(lines) - MAX_LISTED_LINES
    return [*lines[:MAX_LISTED_LINES], f"…and {omitted_count} more"] if omitted_count > 0 else lines
