"""Updating and transferring copper, food and gear."""

from bot.services.context import ActionContext
from rules.gutter import fighters, inventory
from rules.gutter.fighters import Punk


def update_inventory(
    context: ActionContext,
    punk: Punk,
    *,
    copper: int = 0,
    food: int = 0,
    added_item: str | None = None,
    removed_item: str | None = None,
) -> None:
    context.require_player(punk)
    if context.is_gm:
        fighters.require_in_play(punk)
    else:
        fighters.require_conscious(punk)
    if removed_item is not None:
        punk = inventory.remove_item(context.transaction, punk, removed_item)
    if added_item is not None:
        punk = inventory.add_item(context.transaction, punk, added_item)
    inventory.adjust_supplies(context.transaction, punk, copper, food)


def eat_food(context: ActionContext, punk: Punk) -> None:
    fighters.require_conscious(punk)
    update_inventory(context, punk, food=-1)


def transfer_inventory(
    context: ActionContext,
    sender: Punk,
    recipient_name: str,
    copper: int,
    food: int,
    item: str | None,
) -> None:
    context.require_player(sender)
    recipient = context.transaction.get_by_name(Punk, recipient_name)
    inventory.transfer_inventory(context.transaction, sender, recipient, copper, food, item)
