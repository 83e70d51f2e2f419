"""Adding, updating and removing foes."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from rules import names
from rules.errors import ActionError
from rules.gutter import fighters, wounds
from rules.gutter.fighters import HITS_TO_KILL, Foe
from rules.gutter.overrides import set_fields
from rules.state import StateTransaction

THUG_STATS = {"armed": 1, "unarmed": 1}


def add_foe(state: StateTransaction, name: str, stats: Mapping[str, Any]) -> Foe:
    foe = Foe(id=state.dice.generate_id(), name=names.clean_name(name), **stats)
    fighters.require_free_name(state, foe.name, foe.id)
    state.record_event(f"{foe.name} steps out of the shadows.", foe)
    _evict_dead_foes(state)
    return state.put(foe)


def add_thug(state: StateTransaction) -> Foe:
    return add_foe(state, fighters.find_free_name(state, "Thug"), THUG_STATS)


def update_foe(state: StateTransaction, foe: Foe, values: Mapping[str, Any]) -> Foe:
    if "name" in values:
        values = {**values, "name": names.clean_name(values["name"])}
        fighters.require_free_name(state, values["name"], foe.id)
    if values.get("is_tough", foe.is_tough) != foe.is_tough and len(foe.hits) >= HITS_TO_KILL:
        raise ActionError(f"Tough is life or death for {foe.name} just now. Heal a hit first.")
    return set_fields(state, foe, values)


def remove_foe(state: StateTransaction, foe: Foe) -> None:
    state.delete(foe)
    state.record_event(f"{foe.name} leaves the story.", foe)
    wounds.close_all_choices(state, foe)


def _evict_dead_foes(state: StateTransaction) -> None:
    """At `Foe.LIMIT`, remove enough dead foes to fit one more. Their journal entries remain."""
    foes = state.get_name_index(Foe)
    excess_count = max(len(foes) + 1 - Foe.LIMIT, 0)
    for foe in islice((foe for foe in foes.values() if foe.is_dead), excess_count):
        state.delete(foe)
        state.record_event(
            f"{foe.name}'s body is carted off, to make room on the list of foes.", foe
        )
