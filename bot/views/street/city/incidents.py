"""The public cards of an incident."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.views.components import (
    build_undo_button,
    format_events,
    get_gm_mention,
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
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.pending import PendingChoiceSummary
from bot.views.street import next_steps
from bot.views.street import scenes as scene_views
from bot.views.street.city import buttons
from bot.views.street.components import ROLL_BUTTON_LABELS, build_roll_button, format_foe_summary
from bot.views.street.story_steps import add_next_step, omit_gm_buttons
from rules.formatting import capitalize_first, format_count, format_list
from rules.street import ambushes, scenes
from rules.street.ambushes import NoticeRollRequiredError
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.city import npcs
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.encounter_types import EncounterType
from rules.street.city.incidents import Incident
from rules.street.patrols import CityPatrolResult
from rules.street.scenes import Scene

_AREAS_BY_TYPE: dict[EncounterType | None, tuple[Area, ...]] = {
    EncounterType.CITIZENS: (Area.CHASE, Area.FIGURE, Area.BEATING, Area.TOGETHER),
    EncounterType.LAW: (Area.TELL, Area.NORMAL, Area.SNEAK, Area.FLEE),
    EncounterType.WEIRD: (Area.FIGURE, Area.TOGETHER, Area.SNEAK),
    None: (Area.FIGURE, Area.TELL, Area.SNEAK, Area.CHASE),
}
_RESCUE_LABELS = {Area.CHASE: "Run to the rescue", Area.BEATING: "Take the brunt"}
"""No area covers a rescue, so the closest ones have other labels."""


def render_city_patrol(context: ReadContext, result: CityPatrolResult) -> Card:
    state, events = context.state, context.events
    incident, roll = result.incident, result.encounter_roll
    foe = state.find(BadGuy, incident.foe_id)
    foe_lines = (
        [f"Behind it: {format_foe_summary(state, foe)}", format_subtext(str(roll))]
        if foe and roll
        else []
    )
    lines = [
        format_subtext(format_setting(incident)),
        format_quote(incident.hook),
        *foe_lines,
        *scene_views.format_side_effects(events),
    ]
    extra_buttons = [*buttons.build_turf_offer_buttons(state, events), build_undo_button(context)]
    footer = scene_views.UNPREPARED_NOTICE if incident.scene_id else ""
    return _render_incident(context, incident, incident.title, lines, extra_buttons, footer)


def render_revealed_incident(context: ReadContext, incident: Incident) -> Card:
    """Render a triggered ambush, or an incident that has been followed up."""
    title = "Ambush!" if incident.incident_type is IncidentType.AMBUSH else "Followed up"
    lines = [
        format_subtext(escape_markdown(incident.neighborhood_name)),
        format_quote(incident.truth),
        *format_events(context.events[1:]),
    ]
    return _render_incident(context, incident, title, lines, [build_undo_button(context)])


def render_reminder(context: ReadContext, incident: Incident) -> Card:
    """Render an open lead or a pending ambush again."""
    return _render_incident(
        context,
        incident,
        incident.title,
        [format_subtext(format_setting(incident)), format_quote(incident.hook)],
    )


def _render_incident(
    context: ReadContext,
    incident: Incident,
    title: str,
    lines: Sequence[str],
    extra_buttons: Sequence[Button] = (),
    footer: str = "",
) -> Card:
    state = context.state
    scene, foes = state.find(Scene, incident.scene_id), scenes.list_foes(state, incident.scene_id)
    join = [Button("Join", ("scene.join", scene.id))] if scene else []
    edit = [Button("Edit", ("foe.edit", incident.foe_id))] if foes and incident.foe_id else []
    party = (
        scene_views.format_hero_lines(context, scenes.list_heroes(state, scene)) if scene else []
    )
    card = Card(
        escape_markdown(title),
        [*lines, _format_prompt(context, incident), *party],
        [
            _build_next_buttons(context, incident, scene, foes),
            [*join, buttons.build_notes_button(incident), *edit, *extra_buttons],
        ],
        footer=footer,
        color=_get_accent_color(incident),
    )
    return add_next_step(context, card) if foes else omit_gm_buttons(context, card)


def format_setting(incident: Incident) -> str:
    """Format the location and time. The hunt target is omitted, because it can be secret."""
    block_length = "" if incident.parameters.block_hours == 4 else "one-hour "
    duration = (
        format_count(incident.quiet_block_count, f"quiet {block_length}block")
        if incident.quiet_block_count
        else ""
    )
    return join_with_dots(
        escape_markdown(incident.neighborhood_name),
        capitalize_first(incident.time_label),
        duration
        if incident.incident_type is IncidentType.QUIET or not duration
        else f"after {duration}",
        "on the hunt" if incident.parameters.hunt_target else "",
        f"d20: {incident.face}" if incident.face else "",
    )


def render_follow_up_request(context: ReadContext, incident: Incident) -> Card:
    """Render a player's follow-up for the GM to answer."""
    return Card(
        f"Following up in {escape_markdown(incident.neighborhood_name)}",
        [
            format_quote(incident.hook),
            f"{format_bold('The GM has the answer.')} {get_gm_mention(context) or ''}",
        ],
        [
            [
                Button("Tell them", ("incident.tell", incident.id), ButtonStyle.PRIMARY),
                buttons.build_notes_button(incident),
            ]
        ],
        color=AccentColor.MIXED,
        mention=omit_if_caller(context, get_gm_mention(context)),
    )


def render_notice_required(_context: ReadContext, error: NoticeRollRequiredError) -> Card:
    return render_action_error(str(error), [buttons.build_ambush_buttons(error.incident)])


def list_pending_ambushes(context: ReadContext) -> list[PendingChoiceSummary]:
    def build_summary(incident: Incident) -> PendingChoiceSummary:
        heroes = ambushes.list_heroes_to_roll(context.state, incident)
        own_heroes = (hero for hero in heroes if hero.owner == context.caller.user_id)
        hero = next(own_heroes, heroes[0]) if heroes else None
        mention = get_player_mention(hero) if hero else get_gm_mention(context)
        label = f"A roll to notice, in {incident.neighborhood_name}"
        return PendingChoiceSummary(
            incident.id, label, mention, lambda: render_reminder(context, incident)
        )

    return [build_summary(incident) for incident in ambushes.list_pending_ambushes(context.state)]


def _build_next_buttons(
    context: ReadContext, incident: Incident, scene: Scene | None, foes: Sequence[BadGuy]
) -> list[Button]:
    if incident.is_pending_ambush:
        return buttons.build_ambush_buttons(incident)
    next_buttons = buttons.build_follow_up_buttons(incident)
    if foes:
        return [*next_steps.build_opening_buttons(foes), *next_buttons]
    if scene:
        next_buttons = [
            *_build_roll_buttons(incident.encounter_type),
            *next_buttons,
            *buttons.build_add_foe_buttons(incident),
        ]
    elif incident.is_clue and npcs.has_heroes(context.state):
        next_buttons += buttons.build_add_foe_buttons(incident)
        if incident.is_hidden or not incident.has_twist:
            next_buttons.append(Button("Figure it out", ("incident.dig", incident.id)))
    return highlight_first_button([*next_buttons, buttons.build_repeat_button(incident)])


def _build_roll_buttons(encounter_type: EncounterType | None) -> list[Button]:
    """Build the roll buttons for a scene that has no foe."""
    labels = (
        ROLL_BUTTON_LABELS | _RESCUE_LABELS
        if encounter_type is EncounterType.CITIZENS
        else ROLL_BUTTON_LABELS
    )
    areas = _AREAS_BY_TYPE.get(encounter_type, _AREAS_BY_TYPE[None])
    return [Button(labels[area], build_roll_button(None, area).route) for area in areas]


def _format_prompt(context: ReadContext, incident: Incident) -> str:
    if not incident.is_pending_ambush:
        return ""
    if incident.scene_id is None:
        return format_bold("Give the heroes a chance to notice, by your game's rules.")
    heroes = ambushes.list_heroes_to_roll(context.state, incident)
    names = format_list(hero.name for hero in heroes[:6]) or "Each hero"
    return f"{format_bold(f'{names}: roll figuring to notice.')} A 6 or more keeps the upper hand."


def _get_accent_color(incident: Incident) -> AccentColor:
    if incident.incident_type is IncidentType.QUIET:
        return AccentColor.NEUTRAL
    return AccentColor.MIXED if incident.is_clue else AccentColor.TROUBLE
