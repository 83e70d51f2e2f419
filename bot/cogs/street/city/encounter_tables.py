"""/city table, and its modal."""

from discord import Interaction, app_commands

from bot.cogs.street.city.options import (
    NEIGHBORHOOD_DESCRIPTION,
    NeighborhoodOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street.city import encounter_tables
from bot.services.street.city.encounter_tables import RejectedTable
from bot.views.message import Card
from bot.views.modal import EditConflictError, Modal, ModalValues
from bot.views.street.city import encounter_tables as views
from bot.views.street.city.neighborhoods import render_neighborhood_notes
from rules.errors import ActionError
from rules.street.city.drafts import EncounterTableDraft
from rules.street.city.neighborhoods import Neighborhood, resolve_neighborhood


class EncounterTablesCog(CampaignCog):
    @app_commands.command(name="table", description="GM: rewrite a neighborhood's encounter table")
    @app_commands.describe(neighborhood=NEIGHBORHOOD_DESCRIPTION)
    async def edit_table(self, interaction: Interaction, neighborhood: NeighborhoodOption) -> None:
        async with self.begin_action(interaction) as context:
            neighborhood_id = resolve_neighborhood(context.state, neighborhood).id
            editable = encounter_tables.get_editable_neighborhood(context, neighborhood_id)
            context.set_response(views.build_table_modal(editable))

    @route("place.table")
    def open_table_modal(
        self, context: ActionContext, neighborhood_id: str, use_draft: bool
    ) -> Modal:
        neighborhood = encounter_tables.get_editable_neighborhood(context, neighborhood_id)
        draft = encounter_tables.get_draft(context, neighborhood) if use_draft else None
        return views.build_table_modal(neighborhood, draft)

    @route("place.retable")
    def submit_table(
        self, context: ActionContext, values: ModalValues, neighborhood_id: str
    ) -> Card:
        try:
            neighborhood = encounter_tables.get_editable_neighborhood(context, neighborhood_id)
            draft = encounter_tables.find_draft(context, neighborhood)
            merged = _merge_values(values, neighborhood, draft)
            result = encounter_tables.save_table(
                context, neighborhood_id, _get_text(merged or values), has_conflict=merged is None
            )
        except ActionError as error:
            return views.render_table_error(error, _get_text(values))
        if isinstance(result, RejectedTable):
            return views.render_rejected_table(result)
        return render_neighborhood_notes(context.reader, result).as_edit()


def _get_text(values: ModalValues) -> str:
    """Return the text unstripped, so that an error's line numbers match the modal's."""
    return values.texts.get("lines", "")


def _merge_values(
    values: ModalValues, neighborhood: Neighborhood, draft: EncounterTableDraft | None
) -> ModalValues | None:
    """Return the values to save, or None if they would overwrite a newer table."""
    if draft and values.initial_digests == {
        *views.build_table_modal(neighborhood, draft).compute_digests()
    }:
        # The modal was opened on the draft, so the baseline is `draft.base_table`.
        return values if draft.base_table in (None, neighborhood.encounter_table) else None
    try:
        return values.merge_with(views.build_table_modal(neighborhood))
    except EditConflictError:
        return None
