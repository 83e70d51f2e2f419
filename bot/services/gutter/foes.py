"""Adding, updating and removing foes."""

from bot.services.context import ActionContext
from bot.services.gutter.fighters import omit_unset_options
from rules.gutter import foes
from rules.gutter.fighters import Foe


def save_foe(context: ActionContext, name: str, new_name: str | None, **stats: int | None) -> Foe:
    """Add or update a foe. Return an existing foe unchanged if only `name` is set."""
    values = omit_unset_options({"name": new_name, **stats})
    state = context.transaction
    existing = state.find_by_name(Foe, name) if new_name is None else state.get_by_name(Foe, name)
    if existing and not values:
        return existing
    context.require_referee("add or change a foe")
    if existing:
        return foes.update_foe(state, existing, values)
    return foes.add_foe(state, name, values)


def add_thug(context: ActionContext) -> Foe:
    context.require_referee("add a foe")
    return foes.add_thug(context.transaction)


def remove_foe(context: ActionContext, foe_id: str) -> None:
    context.require_referee("remove a foe")
    foes.remove_foe(context.transaction, context.transaction.get(Foe, foe_id))
