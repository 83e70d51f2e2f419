"""Reading and editing a holder's turf."""

from bot.services.context import ActionContext
from bot.services.street.city import lookups
from bot.services.street.city.npcs import save_npc
from rules.errors import ActionError
from rules.street.bad_guys import BadGuy
from rules.street.city import neighborhoods, npcs, turf
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npc_edits import NpcUpdate
from rules.street.city.npcs import NpcRole, TurfHolder
from rules.street.city.turf import TurfAssignment, TurfUpdate


def resolve_ids(
    context: ActionContext, neighborhood_name: str, holder_name: str, role: NpcRole | None
) -> tuple[str, str]:
    """Return the ids of the neighborhood and the holder. `role` creates or updates an NPC."""
    context.require_referee("hand out turf")
    holder = lookups.find_holder(context, holder_name)
    if holder is None or (role and not isinstance(holder, BadGuy)):
        holder = save_npc(context, holder_name, NpcUpdate(role=role))
    return neighborhoods.resolve_neighborhood(context.transaction, neighborhood_name).id, holder.id


def get_holder(context: ActionContext, holder_id: str) -> TurfHolder:
    context.require_referee("hand out turf")
    holder = npcs.find_holder(context.transaction, holder_id)
    if holder and npcs.can_read_name(context.state, holder):
        return holder
    raise ActionError("Whoever that was is gone: removed or undone since. See /city who.")


def get_turf(
    context: ActionContext, neighborhood_id: str, holder_id: str
) -> tuple[Neighborhood, TurfAssignment]:
    neighborhood, holder = _get_editable(context, neighborhood_id, holder_id)
    if entry := neighborhood.find_turf(holder.id):
        return neighborhood, TurfAssignment(holder, entry)
    raise ActionError(
        f"{holder.name} has no turf in {neighborhood.name}. /city turf gives them some."
    )


def set_turf(
    context: ActionContext, neighborhood_id: str, holder_id: str, update: TurfUpdate
) -> tuple[Neighborhood, TurfAssignment]:
    """Add or change turf. New turf is hidden by default only if the caller is a GM."""
    neighborhood, holder = _get_editable(context, neighborhood_id, holder_id)
    stored = turf.update_turf(
        context.transaction, neighborhood, holder, update, is_known_by_default=not context.is_gm
    )
    return get_turf(context, stored.id, holder.id)


def remove_turf(context: ActionContext, neighborhood_id: str, holder_id: str) -> None:
    turf.remove_turf(context.transaction, *get_turf(context, neighborhood_id, holder_id))


def _get_editable(
    context: ActionContext, neighborhood_id: str, holder_id: str
) -> tuple[Neighborhood, TurfHolder]:
    holder = get_holder(context, holder_id)
    neighborhood = neighborhoods.get_neighborhood(context.transaction, neighborhood_id)
    action_description = f"change turf in {neighborhood.name}"
    lookups.require_neighborhood_access(context, neighborhood, action_description)
    return neighborhood, holder
