"""The modal for an encounter table, and the cards for a rejected submission."""

from bot.services.street.city.encounter_tables import RejectedTable
from bot.views.errors import render_action_error
from bot.views.message import Button, ButtonStyle, Card, FileAttachment
from bot.views.modal import Modal, TextInput
from rules.errors import ActionError
from rules.street.city.drafts import EncounterTableDraft
from rules.street.city.neighborhoods import Neighborhood
from rules.tables import TEXT_LIMIT
from rules.types import NOTE_LIMIT, replace


def build_table_modal(
    neighborhood: Neighborhood, draft: EncounterTableDraft | None = None
) -> Modal:
    text = draft.text if draft else neighborhood.encounter_table.format_text()
    hint = "Faces, then a result: one of the nine kinds, or your own. Empty it to reset."
    field = TextInput(
        "lines", "Encounters on a d20", text, hint, required=False, max_length=TEXT_LIMIT
    )
    return Modal(neighborhood.name, ("place.retable", neighborhood.id), [field])


def render_rejected_table(result: RejectedTable) -> Card:
    neighborhood_id = result.draft.neighborhood_id
    buttons = [
        Button("Fix it", ("place.table", neighborhood_id, True), ButtonStyle.PRIMARY),
        Button("Show the saved table", ("place.notes", neighborhood_id)),
    ]
    return render_action_error(f"{result.message} What you typed is kept.", [buttons]).as_edit()


def render_table_error(error: ActionError, text: str) -> Card:
    """Render `error` with `text`, as an attachment if the card could truncate it."""
    if len(text) <= NOTE_LIMIT:
        return render_action_error(str(error), typed_texts=[text])
    card = render_action_error(f"{error} What you typed is attached.")
    return replace(card, file=FileAttachment("table.txt", text.encode()))
