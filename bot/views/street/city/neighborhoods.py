"""The cards for a neighborhood, and for the city's open leads and cases."""

from bot.services.context import ReadContext
from bot.services.street.city import lookups
from bot.views.components import build_undo_buttons
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
    truncate_text,
)
from bot.views.message import (
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    Select,
    SelectOption,
)
from bot.views.pagination import paginate
from bot.views.street.story_steps import omit_gm_buttons
from rules.state import StateReader
from rules.street.city import incidents, npcs, templates, turf
from rules.street.city.encounter_rolls import MAX_MAJOR_CHANCE
from rules.street.city.encounter_types import find_encounter_type, find_similar_type
from rules.street.city.incidents import Incident
from rules.street.city.neighborhoods import ActiveHours, Neighborhood
from rules.street.city.patrol_parameters import TimeOfDay
from rules.street.city.templates import DANGER_LABELS
from rules.street.city.turf import TurfAssignment
from rules.tables import Row
from rules.types import replace

PAGE_SIZE = 10
LOCK_ICON_LEGEND = "🔒 marks what the players don't know"


def render_neighborhood(context: ReadContext, neighborhood: Neighborhood) -> Card:
    """Render the public data. It omits the encounter table, whose custom entries are secret."""
    state = context.state
    turf_lines = [
        f"• {_format_holder(state, a)}"
        for a in turf.list_visible_turf(state, neighborhood, include_secrets=False)
    ]
    card = Card(
        escape_markdown(neighborhood.name),
        [
            format_subtext(format_description(neighborhood)),
            _format_odds(neighborhood),
            *(["**Turf**", *turf_lines] if turf_lines else []),
        ],
        [
            [
                *_build_patrol_buttons(neighborhood),
                Button("GM notes", ("place.notes", neighborhood.id)),
                *build_undo_buttons(context),
            ]
        ],
    )
    return omit_gm_buttons(context, card)


def render_neighborhood_notes(context: ReadContext, neighborhood: Neighborhood) -> Card:
    """Render all data, ephemerally: Discord shows a command's options under a public response."""
    state, undo_buttons = context.state, build_undo_buttons(context)
    if not turf.can_read_secrets(state, neighborhood):
        return replace(render_neighborhood(context, neighborhood), ephemeral=True)
    assignments = turf.list_assignments(state, neighborhood)
    counts = {time: len(turf.list_active_turf(state, neighborhood, time)) for time in TimeOfDay}
    major_chances = (f"{min(n, MAX_MAJOR_CHANCE)} in 10 by {time}" for time, n in counts.items())
    options = [SelectOption(a.holder.name, a.holder.id) for a in assignments]
    return Card(
        f"GM notes: {escape_markdown(neighborhood.name)}",
        [
            format_subtext(format_description(neighborhood)),
            _format_odds(neighborhood),
            f"Major: {', '.join(major_chances)}." if assignments else "Nobody holds turf here.",
            *map(_format_table_row, neighborhood.encounter_table.rows),
            format_quote(neighborhood.notes),
            *(f"• {format_turf_details(state, a)}" for a in assignments),
        ],
        [
            Select("Change someone's turf", ("turf.show", neighborhood.id), options),
            [
                Button(
                    "Edit the table", ("place.table", neighborhood.id, False), ButtonStyle.PRIMARY
                ),
                *undo_buttons,
            ],
        ],
        footer=LOCK_ICON_LEGEND if any(not a.turf.is_known for a in assignments) else "",
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def format_turf_details(state: StateReader, assignment: TurfAssignment) -> str:
    """Format `assignment` with its secrets."""
    return join_with_dots(
        _format_holder(state, assignment),
        "ambushes" if assignment.turf.is_aggressive else "lies low",
        f"behind {escape_markdown(assignment.turf.case)}" if assignment.turf.case else "",
        "case closed" if assignment.turf.is_case_closed else "",
        "" if turf.is_discoverable(state, assignment.holder) else "out of play",
    )


def render_leads(context: ReadContext, page: int) -> Card:
    """Render the unsolved cases, and then the leads that have not been followed up."""
    entries: list[str | Incident] = [
        *lookups.list_unsolved_cases(context.state),
        *incidents.list_open_leads(context.state),
    ]
    page_data = paginate(entries, page, PAGE_SIZE, ("city.leads",))
    cases = [f"• {escape_markdown(entry)}" for entry in page_data.items if isinstance(entry, str)]
    leads = [entry for entry in page_data.items if not isinstance(entry, str)]
    lines = [
        f"• {format_bold(lead.neighborhood_name)}: {escape_markdown(truncate_text(lead.hook, 110))}"
        for lead in leads
    ]
    options = [SelectOption(lead.neighborhood_name, lead.id, lead.hook) for lead in leads]
    hint = format_subtext("Give one to /patrol as hunting. The right neighborhood may hold a clue.")
    return Card(
        "Loose ends",
        [
            *(["**Unsolved**", *cases, hint] if cases else []),
            *(["**Leads**", *lines] if lines else []),
            "" if entries else "None. A patrol of a neighborhood may turn some up.",
        ],
        [Select("Post a lead again", ("incident.show",), options), page_data.buttons],
        footer=page_data.footer,
        ephemeral=True,
    ).as_edit()


def format_description(neighborhood: Neighborhood) -> str:
    return join_with_dots(
        neighborhood.template_title,
        DANGER_LABELS[neighborhood.danger],
        "street gangs" if neighborhood.has_gangs else "",
    )


def _format_odds(neighborhood: Neighborhood) -> str:
    threshold, sides = templates.get_encounter_chance(neighborhood.danger)
    return f"Minor trouble: {threshold} in {sides} a block."


def _format_holder(state: StateReader, assignment: TurfAssignment) -> str:
    name = format_bold(assignment.holder.name) + ("" if assignment.turf.is_known else " 🔒")
    hours = "" if assignment.turf.hours is ActiveHours.ANY else assignment.turf.hours.label
    return join_with_dots(
        name, escape_markdown(npcs.describe_holder(state, assignment.holder)), hours
    )


def _format_table_row(row: Row) -> str:
    line = f"`{row.faces:>5}` {escape_markdown(row.label)}"
    if find_encounter_type(row.label):
        return line
    similar_type = find_similar_type(row.label)
    return f"{line} *(your own{f', not {similar_type}' if similar_type else ''})*"


def _build_patrol_buttons(neighborhood: Neighborhood) -> list[Button]:
    return [
        Button(
            "Patrol by night",
            ("beat.again", neighborhood.id, TimeOfDay.NIGHT, None),
            ButtonStyle.PRIMARY,
        ),
        Button("By day", ("beat.again", neighborhood.id, TimeOfDay.DAY, None)),
    ]
