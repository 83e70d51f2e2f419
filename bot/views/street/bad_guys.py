"""Render the list of bad guys, and the public card and GM notes of one bad guy."""

from collections.abc import Mapping
from heapq import nsmallest

from bot.services.context import ReadContext
from bot.views.components import build_undo_buttons, highlight_first_button, render_report
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    format_track,
    join_with_dots,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Select, SelectOption
from bot.views.modal import Modal
from bot.views.pagination import paginate
from bot.views.street.city.buttons import build_turf_offer_buttons
from bot.views.street.components import build_roll_button, format_foe_details, format_foe_summary
from bot.views.street.modals import build_bad_guy_modal
from bot.views.street.story_steps import add_next_step, omit_gm_buttons
from bot.views.street.victory import add_victory_banner
from rules.formatting import format_signed
from rules.state import RESTRICTION_REMEDY, StateReader
from rules.street import bad_guys, ladder
from rules.street.areas import INVESTIGATION_AREAS, Area
from rules.street.bad_guys import BadGuy
from rules.street.traits import Trait
from rules.types import replace

PENALTY_WARNING_THRESHOLD = -6
PAGE_SIZE = 15
CONFRONTATION_AREAS = (Area.VIOLENCE, Area.TELL, Area.SNEAK, Area.FIGURE)
RESTRICTED_NOTICE = f"🔒 Some notes are only for a GM or an admin. {RESTRICTION_REMEDY}"


def render_bad_guy_list(
    context: ReadContext, by_name: Mapping[str, BadGuy], page_index: int, *, include_secrets: bool
) -> Card:
    """Render one page of `by_name`, in alphabetical order."""
    list_route = "foe.secrets" if include_secrets else "foe.list"
    detail_route = "foe.file" if include_secrets else "foe.show"
    format_line = _format_secret_line if include_secrets else format_foe_summary
    first_names = nsmallest((page_index + 1) * PAGE_SIZE, by_name)
    page = paginate(first_names, page_index, PAGE_SIZE, (list_route,), len(by_name))
    foes = [by_name[name] for name in page.items]
    options = [SelectOption(foe.name, foe.id) for foe in foes]
    return Card(
        "GM notes: every bad guy" if include_secrets else "Every bad guy",
        [format_line(context.state, foe) for foe in foes] or ["Nobody yet. /patrol finds someone."],
        [Select("Open a file", (detail_route,), options), page.buttons],
        footer=page.footer,
        color=AccentColor.SECRET if include_secrets else AccentColor.TROUBLE,
        ephemeral=True,
    ).as_edit()


def render_bad_guy(context: ReadContext, foe: BadGuy) -> Card:
    """Render the public fields of `foe`."""
    strength = bad_guys.get_trait_strength(context.state, foe)
    lines = [format_foe_details(context.state, foe)]
    if foe.sized_up:
        lines += [f"• {format_bold(t)}: {t.format_effect(strength)}" for t in foe.known_traits]
    buttons = [
        Button("History", ("journal", foe.id, None)),
        Button("GM notes", ("foe.file", foe.id)),
    ]
    if not foe.is_at_large:
        card = Card(escape_markdown(foe.name), lines, [buttons], color=AccentColor.NEUTRAL)
        return omit_gm_buttons(context, card)
    location = "In a scene now." if foe.scene else "Found." if foe.found else "Whereabouts unknown."
    areas = CONFRONTATION_AREAS if foe.found else INVESTIGATION_AREAS
    roll_buttons = highlight_first_button([build_roll_button(None, area, foe) for area in areas])
    rows = [roll_buttons, buttons]
    card = Card(escape_markdown(foe.name), [*lines, location], rows, color=AccentColor.TROUBLE)
    return omit_gm_buttons(context, card)


def render_gm_notes(context: ReadContext, foe: BadGuy) -> Card:
    """Render all fields of `foe`. A public response would also expose the command's options."""
    buttons = [Button("Edit", ("foe.edit", foe.id), ButtonStyle.PRIMARY)]
    if foe.is_at_large and foe.scene:
        buttons.append(Button("Show the scene", ("scene.show", foe.scene)))
    elif foe.is_at_large:
        buttons.append(Button("Bring into the scene", ("scene.add", foe.id)))
    return Card(
        f"GM notes: {escape_markdown(foe.name)}",
        format_gm_notes(context.state, foe),
        [[*buttons, *build_undo_buttons(context)]],
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def render_added_bad_guy(context: ReadContext, foe: BadGuy) -> Card:
    footer = "The players have heard the name. The secret option keeps it back."
    return replace(render_gm_notes(context, foe), footer=footer)


def render_fate(context: ReadContext) -> Card:
    turf_buttons = build_turf_offer_buttons(context.state, context.events)
    card = render_report(context, *turf_buttons, color=AccentColor.TROUBLE)
    return add_next_step(context, add_victory_banner(context, card, context.events))


def build_edit_modal(foe: BadGuy) -> Modal:
    return build_bad_guy_modal(("foe.revise", foe.id), foe)


def format_gm_notes(state: StateReader, foe: BadGuy) -> list[str]:
    if not state.can_read_secrets(foe):
        return [format_foe_details(state, foe), RESTRICTED_NOTICE]
    strength = bad_guys.get_trait_strength(state, foe)
    trait_lines = [
        f"• {format_bold(trait)}{'' if trait in foe.revealed else ' 🔒'}: "
        f"{trait.format_effect(strength)}"
        for trait in foe.traits
    ]
    totals = {area: strength * sum(trait.get_sign(area) for trait in foe.traits) for area in Area}
    penalties = ", ".join(
        f"{format_signed(total)} {area}"
        for area, total in totals.items()
        if total <= PENALTY_WARNING_THRESHOLD
    )
    kingpin_note = "Mobbed up would suit him, but then only killing him wins the campaign."
    if Trait.MOBBED_UP in foe.traits:
        kingpin_note = "He is mobbed up, so only killing him wins the campaign."
    trade = escape_markdown(ladder.get_trade(state, foe))
    rating = f"rating {foe.rating}{'' if foe.sized_up else ' 🔒'}"
    status = foe.fate or format_track(foe.injuries, foe.get_injury_limit())
    return [
        join_with_dots(trade, rating, status, f"{foe.xp} XP"),
        *(trait_lines or ["No traits."]),
        format_bold(f"Careful: {penalties} is close to hopeless.") if penalties else "",
        format_subtext(kingpin_note) if foe.is_kingpin and foe.is_at_large else "",
        format_quote(foe.notes),
    ]


def _format_secret_line(state: StateReader, foe: BadGuy) -> str:
    trade = escape_markdown(ladder.get_trade(state, foe))
    details = (trade, f"rating {foe.rating}", ", ".join(foe.traits), foe.fate or "")
    return join_with_dots(format_bold(foe.name), *details)
