"""GM overrides of the ladder."""

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import archive, ladder
from rules.street.bad_guys import BadGuy
from rules.street.ladder import Ladder, Rung
from rules.types import replace


def lock_rung(state: StateTransaction, rung: Rung) -> None:
    current = state.get_singleton(Ladder)
    if rung.id in current.unlocked:
        state.record_event(f"The lead to the {ladder.format_rung_name(state, rung)} goes cold.")
        unlocked = tuple(rung_id for rung_id in current.unlocked if rung_id != rung.id)
        state.put(replace(current, unlocked=unlocked))


def rename_rung(state: StateTransaction, rung: Rung, label: str | None) -> None:
    """Set the label of `rung`, or restore its default if `label` is None."""
    current, previous_name = state.get_singleton(Ladder), ladder.format_rung_name(state, rung)
    labels = {rung_id: name for rung_id, name in current.renamed if rung_id != rung.id}
    if label is not None:
        labels[rung.id] = label
    if labels != dict(current.renamed):
        state.put(replace(current, renamed=tuple(labels.items())))
        state.record_event(f"The {previous_name} is now the {ladder.get_rung_label(state, rung)}.")


def set_slot(state: StateTransaction, foe: BadGuy, *, holds_slot: bool) -> None:
    if foe.rung is None:
        raise ActionError(f"{foe.name} is not from the list, so has no slot.")
    if foe.holds_slot != holds_slot:
        archive.add_bad_guy(state, replace(foe, holds_slot=holds_slot))
        verb = "holds" if holds_slot else "gives up"
        state.record_event(f"{foe.name} {verb} the {ladder.get_trade(state, foe)} slot.", foe)
