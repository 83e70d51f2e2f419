"""Copper, food and gear."""

from rules import names
from rules.errors import ActionError
from rules.gutter.fighters import GEAR_LIMIT, Punk, require_conscious, require_in_play
from rules.state import StateTransaction
from rules.types import replace


def adjust_supplies(state: StateTransaction, punk: Punk, copper: int = 0, food: int = 0) -> Punk:
    for label, amount, delta in (("copper", punk.copper, copper), ("food", punk.food, food)):
        if amount + delta < 0:
            raise ActionError(f"{punk.name} has {amount:,} {label}, and that takes {-delta:,}.")
        if delta:
            state.record_event(
                f"{amount:,} → {amount + delta:,}.", punk, heading=f"{punk.name}'s {label}"
            )
    return state.put(replace(punk, copper=punk.copper + copper, food=punk.food + food))


def add_item(state: StateTransaction, punk: Punk, item: str, verb: str = "picks up") -> Punk:
    if len(punk.gear) >= GEAR_LIMIT:
        raise ActionError(
            f"{punk.name} can carry {GEAR_LIMIT} things. Drop one with /gutter pockets."
        )
    item = names.clean_name(item)
    state.record_event(item, punk, heading=f"{punk.name} {verb}")
    return state.put(replace(punk, gear=(*punk.gear, item)))


def remove_item(state: StateTransaction, punk: Punk, item: str) -> Punk:
    gear = list(punk.gear)
    gear.remove(item := _resolve_item(punk, item))
    state.record_event(item, punk, heading=f"{punk.name} parts with")
    return state.put(replace(punk, gear=tuple(gear)))


def transfer_inventory(
    state: StateTransaction, sender: Punk, recipient: Punk, copper: int, food: int, item: str | None
) -> None:
    if sender.id == recipient.id or recipient.is_retired:
        raise ActionError("Pick another character, one who is still in play.")
    require_conscious(sender)
    require_in_play(recipient)
    if not (copper or food or item):
        raise ActionError("Say what changes hands: copper, food or an item.")
    state.record_event(f"{sender.name} shares with {recipient.name}.", sender, recipient)
    sender = adjust_supplies(state, sender, -copper, -food)
    recipient = adjust_supplies(state, recipient, copper, food)
    if item:
        remove_item(state, sender, item)
        add_item(state, recipient, _resolve_item(sender, item), "gets")


def _resolve_item(punk: Punk, item: str) -> str:
    return names.resolve_name(item, {name: name for name in punk.gear}, "item")
