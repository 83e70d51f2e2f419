"""The cards and the modal for editing turf."""

from bot.services.context import ReadContext
from bot.views.components import build_selects, build_undo_buttons
from bot.views.markdown import (
    escape_markdown,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, SelectOption
from bot.views.modal import Modal, SelectField, TextInput
from bot.views.street.city.neighborhoods import format_turf_details
from bot.views.street.city.npcs import format_territory
from rules.formatting import capitalize_first
from rules.street.city import neighborhoods
from rules.street.city.neighborhoods import ActiveHours, Neighborhood
from rules.street.city.npcs import TurfHolder
from rules.street.city.turf import TurfAssignment


def render_turf_offer(context: ReadContext, holder: TurfHolder, suggested_id: str | None) -> Card:
    """Render the neighborhoods in which `holder` can be given turf."""
    state, templates = context.state, neighborhoods.TEMPLATE_NEIGHBORHOODS
    suggested = templates.get(suggested_id or "") or state.find(Neighborhood, suggested_id)
    choices = neighborhoods.list_neighborhoods(state) or templates.values()
    # With no GM, the caller can be a player.
    territory = format_territory(state, holder, include_secrets=context.campaign.has_gm)
    options = [SelectOption(n.name, n.id, n.template_title) for n in choices]
    suggested_buttons = (
        [Button(suggested.name, ("turf.give", holder.id, 0, suggested.id), ButtonStyle.PRIMARY)]
        if suggested
        else []
    )
    return Card(
        f"Turf for {escape_markdown(holder.name)}",
        ["Each block of a patrol there has 1 chance in 10 of running into them.", territory],
        [
            suggested_buttons,
            *build_selects("Pick a neighborhood", ("turf.give", holder.id), options),
        ],
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def render_turf(
    context: ReadContext, neighborhood: Neighborhood, assignment: TurfAssignment
) -> Card:
    ids = (neighborhood.id, assignment.holder.id)
    visibility = (
        "It is on the players' map."
        if assignment.turf.is_known
        else "Hidden until play reveals it."
    )
    edit = Button("Edit", ("turf.edit", *ids), ButtonStyle.PRIMARY)
    remove = Button("Take it away", ("turf.take", *ids), ButtonStyle.DANGER)
    return Card(
        f"Turf: {escape_markdown(neighborhood.name)}",
        [format_turf_details(context.state, assignment), visibility],
        [[edit, *build_undo_buttons(context), remove]],
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def build_turf_modal(neighborhood: Neighborhood, assignment: TurfAssignment) -> Modal:
    current = assignment.turf

    def build_options(yes: str, no: str, *, is_yes: bool) -> list[SelectOption]:
        return [
            SelectOption(yes, "yes", is_selected=is_yes),
            SelectOption(no, "no", is_selected=not is_yes),
        ]

    hours = [
        SelectOption(capitalize_first(value.label), value, is_selected=value is current.hours)
        for value in ActiveHours
    ]
    behaviors = build_options(
        "Ambush them", "Lie low, and get caught in the act", is_yes=current.is_aggressive
    )
    hint = "Players can hunt it by name, without knowing whose it is."
    return Modal(
        f"{assignment.holder.name} in {neighborhood.name}",
        ("turf.revise", neighborhood.id, assignment.holder.id),
        [
            SelectField("hours", "At work", hours),
            SelectField("aggressive", "When heroes come by", behaviors),
            SelectField(
                "known",
                "The players",
                build_options("Know of it", "Don't know", is_yes=current.is_known),
            ),
            TextInput(
                "case", "An unsolved crime of theirs", current.case or "", hint, required=False
            ),
        ],
    )
