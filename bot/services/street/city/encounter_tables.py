"""Editing a neighborhood's encounter table."""

from bot.services.context import ActionContext
from bot.services.street.city import lookups
from rules.errors import ActionError
from rules.street.city import drafts, encounter_tables, neighborhoods
from rules.street.city.drafts import EncounterTableDraft
from rules.street.city.neighborhoods import Neighborhood
from rules.types import FrozenStruct

CONFLICT_MESSAGE = (
    "The table changed while your form was open, so nothing was saved. "
    "To replace it with yours, press Fix it and submit."
)


class RejectedTable(FrozenStruct):
    message: str
    draft: EncounterTableDraft


def get_editable_neighborhood(context: ActionContext, neighborhood_id: str) -> Neighborhood:
    neighborhood = neighborhoods.get_neighborhood(context.transaction, neighborhood_id)
    lookups.require_neighborhood_access(context, neighborhood, "edit this encounter table")
    return neighborhood


def find_draft(context: ActionContext, neighborhood: Neighborhood) -> EncounterTableDraft | None:
    draft = context.find_draft(EncounterTableDraft)
    return draft if draft and draft.neighborhood_id == neighborhood.id else None


def get_draft(context: ActionContext, neighborhood: Neighborhood) -> EncounterTableDraft:
    if (draft := find_draft(context, neighborhood)) is None:
        raise ActionError("That attempt has been mended or replaced since. Run /city table again.")
    return draft


def save_table(
    context: ActionContext, neighborhood_id: str, text: str, *, has_conflict: bool
) -> Neighborhood | RejectedTable:
    """Save `text` as the table, or as the caller's draft if it is invalid or `has_conflict`.

    An `ActionError` leaves the transaction unchanged, so the caller can catch it.
    """
    state, neighborhood = context.transaction, get_editable_neighborhood(context, neighborhood_id)

    def reject_text(message: str) -> RejectedTable:
        draft = drafts.save_table_draft(state, context.caller.user_id, neighborhood, text)
        return RejectedTable(message, draft)

    if has_conflict:
        return reject_text(CONFLICT_MESSAGE)
    try:
        table = encounter_tables.parse_encounter_table(text)
    except ActionError as error:
        return reject_text(str(error))
    with state.rollback_on(ActionError):
        drafts.delete_draft(state, find_draft(context, neighborhood))
        return encounter_tables.set_encounter_table(state, neighborhood, table)
