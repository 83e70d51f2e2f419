"""Descriptions of an edit's changes, for journal events and cards."""

from collections.abc import Iterable
from typing import Any

from rules.formatting import format_signed
from rules.gutter.build import ADVANTAGE_NAMES, get_injury_label
from rules.gutter.custom_traits import CustomTrait
from rules.gutter.fighters import Punk
from rules.gutter.plans import BuildPlan, get_fields
from rules.house_rules import HouseRules
from rules.state import StateReader

_LABELS = {
    "old_injuries": "Disadvantages",
    "custom_advantage_ids": "Advantages",
    "custom_disadvantage_ids": "Disadvantages",
}


def describe_changes(state: StateReader, plan: BuildPlan, fields: Iterable[str]) -> list[str]:
    """Return a line for each of `fields`, from the sheet's value to the value in `plan`."""
    punk = state.get(Punk, plan.punk_id)
    current, planned = get_fields(punk.name, punk.build), get_fields(plan.name, plan.build)
    return [_describe_change(state, field, current[field], planned[field]) for field in fields]


def _describe_change(state: StateReader, field: str, old: Any, new: Any) -> str:
    label = _LABELS.get(field, field.title())
    if isinstance(old, int):
        return f"{label} {format_signed(old)} → {format_signed(new)}."
    if not isinstance(old, tuple):
        return f"{label} {old or 'none'} → {new or 'none'}."
    differences = {
        "drops": [item for item in old if item not in new],
        "gains": [item for item in new if item not in old],
    }
    clauses = [
        f"{verb} {', '.join(_format_item(state, field, item) for item in items)}"
        for verb, items in differences.items()
        if items
    ]
    return f"{label}: {'; '.join(clauses) or 'reordered'}."


def _format_item(state: StateReader, field: str, item: Any) -> str:
    match field:
        case "skills":
            return str(item)
        case "advantages":
            return ADVANTAGE_NAMES[item]
        case "old_injuries":
            return f"{get_injury_label(state.get_singleton(HouseRules).labels)} ({item})"
        case _:
            trait = state.find(CustomTrait, item)
            return trait.name if trait else "one that the GM has removed"
