"""/city turf, and the buttons and modal that edit turf."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.street.city.options import (
    NEIGHBORHOOD_DESCRIPTION,
    ROLE_DESCRIPTION,
    HolderOption,
    NeighborhoodOption,
    RoleOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.street.city import turf
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street.city import turf as views
from bot.views.street.city.npcs import render_private_report
from rules.street.city.neighborhoods import ActiveHours
from rules.street.city.turf import TurfUpdate

HoursOption = Transform[ActiveHours, EnumValues(ActiveHours)]


class TurfCog(CampaignCog):
    @app_commands.command(
        name="turf", description="GM: say who operates in a neighborhood, and when"
    )
    @app_commands.describe(
        who="One of the cast, a bad guy, or someone new",
        neighborhood=NEIGHBORHOOD_DESCRIPTION,
        role=ROLE_DESCRIPTION,
        hours="When they are about",
        aggressive="Whether they ambush heroes",
        known="Whether it is on the players' map",
        case="An unsolved crime of theirs to hunt, or none",
        remove="Take the turf away",
    )
    async def set_turf(
        self,
        interaction: Interaction,
        who: HolderOption,
        neighborhood: NeighborhoodOption,
        role: RoleOption | None = None,
        hours: HoursOption | None = None,
        aggressive: bool | None = None,
        known: bool | None = None,
        case: TextOption | None = None,
        remove: bool = False,
    ) -> None:
        async with self.begin_action(interaction) as context:
            ids = turf.resolve_ids(context, neighborhood, who, role)
            if remove:
                turf.remove_turf(context, *ids)
                context.set_response(render_private_report(context.reader).as_edit())
            else:
                result = turf.set_turf(context, *ids, TurfUpdate(hours, aggressive, known, case))
                context.set_response(views.render_turf(context.reader, *result))

    @route("turf.offer")
    def offer_turf(self, context: ActionContext, holder_id: str, suggested_id: str | None) -> Card:
        holder = turf.get_holder(context, holder_id)
        return views.render_turf_offer(context.reader, holder, suggested_id)

    @route("turf.give")
    def grant_turf(
        self, context: ActionContext, holder_id: str, _select_index: int, neighborhood_id: str
    ) -> Card:
        result = turf.set_turf(context, neighborhood_id, holder_id, TurfUpdate())
        return views.render_turf(context.reader, *result).as_edit()

    @route("turf.show")
    def show_turf(self, context: ActionContext, neighborhood_id: str, holder_id: str) -> Card:
        return views.render_turf(
            context.reader, *turf.get_turf(context, neighborhood_id, holder_id)
        )

    @route("turf.edit")
    def open_turf_modal(
        self, context: ActionContext, neighborhood_id: str, holder_id: str
    ) -> Modal:
        return views.build_turf_modal(*turf.get_turf(context, neighborhood_id, holder_id))

    @route("turf.revise")
    def submit_turf(
        self, context: ActionContext, values: ModalValues, neighborhood_id: str, holder_id: str
    ) -> Card:
        current = turf.get_turf(context, neighborhood_id, holder_id)
        values = values.merge_with(views.build_turf_modal(*current))
        update = TurfUpdate(
            hours=ActiveHours(values.get_selection("hours") or ActiveHours.ANY),
            is_aggressive=values.get_selection("aggressive") == "yes",
            is_known=values.get_selection("known") == "yes",
            case=values.get_text("case"),
        )
        result = turf.set_turf(context, neighborhood_id, holder_id, update)
        return views.render_turf(context.reader, *result).as_edit()

    @route("turf.take")
    def remove_turf(self, context: ActionContext, neighborhood_id: str, holder_id: str) -> Card:
        turf.remove_turf(context, neighborhood_id, holder_id)
        return render_private_report(context.reader).as_edit()
