"""`BuildPlan`, and the three-way merge of an edit with the punk's current sheet."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from rules.errors import ActionError
from rules.gutter.build import MAX_CUSTOM_TRAITS, Advantage, Build, Location
from rules.gutter.fighters import Punk
from rules.gutter.skills import parse_skills
from rules.names import clean_name
from rules.state import StateReader
from rules.types import Id, Name, StoredStruct, replace

STARTING_ITEM_COUNT = 2

_UNORDERED_FIELDS = {
    "advantages",
    "old_injuries",
    "custom_advantage_ids",
    "custom_disadvantage_ids",
}

type Fields = dict[str, Any]


class BuildPlan(StoredStruct):
    punk_id: Id
    name: Name
    build: Build = Build()
    gear: Annotated[tuple[Name, ...], Meta(max_length=STARTING_ITEM_COUNT)] = ()
    base_build: Build | None = msgspec.field(name="was", default=None)
    """The build that an edit started from, or None for a new punk."""
    base_name: Name | None = None
    """The name that an edit started from. If None, any other name on the sheet is a conflict."""


def start_edit(punk: Punk) -> BuildPlan:
    name, build = punk.name, punk.build
    return BuildPlan(punk_id=punk.id, name=name, build=build, base_build=build, base_name=name)


def set_basics(plan: BuildPlan, name: str, skills_text: str, gear: Sequence[str]) -> BuildPlan:
    build = replace(plan.build, skills=parse_skills(skills_text))
    items = tuple(clean_name(item) for item in gear if item)
    return replace(plan, name=name, build=build, gear=items)


def update_build(plan: BuildPlan, changes: Mapping[str, Any]) -> BuildPlan:
    return replace(plan, build=replace(plan.build, **changes))


def parse_trait_fields(
    advantages: Sequence[str], disadvantages: Sequence[str], details: Mapping[str, str]
) -> Fields:
    """Return `Build` fields. Each trait is an `Advantage`, a `Location` or a `CustomTrait` id."""
    custom_fields = {
        "custom_advantage_ids": tuple(value for value in advantages if value not in Advantage),
        "custom_disadvantage_ids": tuple(value for value in disadvantages if value not in Location),
    }
    if any(len(ids) > MAX_CUSTOM_TRAITS for ids in custom_fields.values()):
        raise ActionError(f"Take at most {MAX_CUSTOM_TRAITS} of the GM's additions from each list.")
    return {
        "advantages": tuple(advantage for advantage in Advantage if advantage in advantages),
        "old_injuries": tuple(location for location in Location if location in disadvantages),
        **custom_fields,
        **{key: clean_name(text) if text else None for key, text in details.items()},
    }


def get_fields(name: str | None, build: Build) -> Fields:
    return {"name": name, **asdict(build)}


def list_differences(first: Fields, second: Fields) -> list[str]:
    """Return the names of the fields that differ, ignoring the order of traits."""
    return [
        field
        for field, value in first.items()
        if (
            set(value) != set(second[field])
            if field in _UNORDERED_FIELDS
            else value != second[field]
        )
    ]


def list_changes(plan: BuildPlan) -> list[str]:
    """Return the names of the fields that an edit changes, or an empty list for a new punk."""
    if plan.base_build is None:
        return []
    return list_differences(
        get_fields(plan.base_name, plan.base_build), get_fields(plan.name, plan.build)
    )


def has_build_changes(plan: BuildPlan) -> bool:
    return any(field != "name" for field in list_changes(plan))


def list_conflicts(state: StateReader, plan: BuildPlan) -> list[str]:
    """Return the fields that both the edit and the sheet have changed, to different values."""
    if plan.base_build is None or (punk := state.find(Punk, plan.punk_id)) is None:
        return []
    base, current = get_fields(plan.base_name, plan.base_build), get_fields(punk.name, punk.build)
    changed_on_sheet = list_differences(base, current)
    different = list_differences(get_fields(plan.name, plan.build), current)
    return [
        field for field in list_changes(plan) if field in changed_on_sheet and field in different
    ]


def rebase_plan(state: StateReader, plan: BuildPlan) -> BuildPlan:
    """Merge the sheet's later changes into an edit. A conflicting field keeps its old base."""
    if plan.base_build is None or (punk := state.find(Punk, plan.punk_id)) is None:
        return plan
    base, planned = get_fields(plan.base_name, plan.base_build), get_fields(plan.name, plan.build)
    current = get_fields(punk.name, punk.build)
    planned = current | {field: planned[field] for field in list_changes(plan)}
    base = current | {field: base[field] for field in list_conflicts(state, plan)}
    name, base_name = planned.pop("name"), base.pop("name")
    return replace(
        plan, name=name, build=Build(**planned), base_build=Build(**base), base_name=base_name
    )


def resolve_conflicts(state: StateReader, plan: BuildPlan, *, keep_planned: bool) -> BuildPlan:
    """Resolve each conflict to the plan's value if `keep_planned`, and otherwise the sheet's."""
    punk = state.get(Punk, plan.punk_id)
    fields, current = get_fields(plan.name, plan.build), get_fields(punk.name, punk.build)
    if not keep_planned:
        fields |= {field: current[field] for field in list_conflicts(state, plan)}
    name = fields.pop("name")
    return replace(start_edit(punk), name=name, build=Build(**fields))
