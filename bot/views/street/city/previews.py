"""The ephemeral card and the modals of a patrol preview."""

from bot.services.context import ReadContext
from bot.services.street.city.previews import UnsavedEditsError
from bot.views.errors import render_action_error
from bot.views.markdown import escape_markdown, format_bold, format_quote, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Route, Select, SelectOption
from bot.views.modal import Modal, TextInput
from bot.views.street import bad_guys, modals
from bot.views.street.city import gm_notes
from bot.views.street.city.incidents import format_setting
from rules.state import StateReader
from rules.street import heat, ladder
from rules.street.city.previews import PatrolPreview
from rules.street.encounter_rolls import EncounterRoll
from rules.street.ladder import RUNGS
from rules.types import NOTE_LIMIT

DISCARDED_CARD = Card(
    "The preview is discarded", ["/patrol with preview draws another."], ephemeral=True
).as_edit()


def render_preview(context: ReadContext, preview: PatrolPreview) -> Card:
    state, incident, roll = context.state, preview.patrol.incident, preview.patrol.encounter_roll
    title = incident.title if incident else preview.patrol.get_encounter_roll().foe.name
    lines = _format_foe(state, roll) if roll else []
    buttons = [
        Button("Post", _build_route(preview, "post"), ButtonStyle.PRIMARY),
        Button("Reroll", _build_route(preview, "reroll")),
    ]
    if incident:
        lines = [
            format_subtext(format_setting(incident)),
            format_quote(incident.hook),
            *([format_bold(roll.foe.name), *lines] if roll else []),
            *gm_notes.format_incident_notes(state, incident),
        ]
        buttons.append(Button("Edit the story", _build_route(preview, "story")))
    if roll:
        buttons.append(Button("Edit the crook", _build_route(preview, "edit")))
    buttons.append(Button("Discard", _build_route(preview, "discard"), ButtonStyle.DANGER))
    return Card(
        f"Preview: {escape_markdown(title)}",
        lines,
        [buttons, _build_slot_select(state, roll, _build_route(preview, "swap")) if roll else []],
        footer="Nothing in the campaign changes until you post it",
        color=AccentColor.SECRET,
        ephemeral=True,
    ).as_edit()


def render_unsaved_edits(_context: ReadContext, error: UnsavedEditsError) -> Card:
    keep = Button("Keep the preview", ("patrol.keep", error.token), ButtonStyle.PRIMARY)
    label, route = (
        ("Reroll anyway", "patrol.reroll.yes")
        if error.is_reroll
        else ("Discard it", "patrol.discard.yes")
    )
    return render_action_error(
        str(error), [[keep, Button(label, (route, error.token), ButtonStyle.DANGER)]]
    ).as_edit()


def build_foe_modal(preview: PatrolPreview) -> Modal:
    foe = preview.patrol.get_encounter_roll().foe
    return modals.build_bad_guy_modal(_build_route(preview, "revise"), foe)


def build_story_modal(preview: PatrolPreview) -> Modal:
    incident = preview.get_incident()
    hook = TextInput("hook", "What the table sees", incident.hook, max_length=NOTE_LIMIT)
    truth = TextInput("truth", "What comes out later", incident.truth, max_length=NOTE_LIMIT)
    fields = [hook, truth] if incident.is_hidden else [hook]
    return Modal(incident.title, _build_route(preview, "reword"), fields)


def _build_route(preview: PatrolPreview, action: str) -> Route:
    return f"patrol.{action}", preview.token


def _format_foe(state: StateReader, roll: EncounterRoll) -> list[str]:
    return [format_subtext(str(roll)), *bad_guys.format_gm_notes(state, roll.foe)]


def _build_slot_select(state: StateReader, roll: EncounterRoll, route: Route) -> Select:
    """Build a select of the empty slots, nearest to the tier of `roll.heat` first."""
    tier = heat.get_tier(roll.heat)
    empty_rungs = [
        rung for rung in RUNGS.values() if rung.face and not ladder.find_occupant(state, rung)
    ]
    nearest = sorted(empty_rungs, key=lambda rung: abs(rung.tier - tier))
    options = [SelectOption(ladder.format_rung_name(state, rung), rung.id) for rung in nearest]
    return Select("Pick a slot instead", route, options)
