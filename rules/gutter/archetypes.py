"""Pregenerated punks, each with a build for both point budgets."""

from functools import cache
from typing import Literal

from rules import names
from rules.gutter import fighters
from rules.gutter.build import Build
from rules.gutter.plans import BuildPlan
from rules.house_rules import HouseRules
from rules.resources import load_toml
from rules.state import StateTransaction
from rules.types import Name, StoredStruct


class Archetype(StoredStruct):
    name: Name
    pitch: str
    gear: tuple[Name, Name]
    builds: dict[Literal["25", "50"], Build]


@cache
def load_archetypes() -> dict[str, Archetype]:
    return load_toml("rules.gutter", "archetypes.toml", dict[str, Archetype])


def build_archetype_plan(
    state: StateTransaction, archetype_key: str | None, name: str | None
) -> BuildPlan:
    """Return a plan for a new punk. If `archetype_key` is None, pick an archetype at random."""
    key = archetype_key or state.dice.pick(list(load_archetypes()))
    archetype = names.resolve_name(key, load_archetypes(), "ready-made punk")
    name = (
        fighters.find_free_name(state, archetype.name) if name is None else names.clean_name(name)
    )
    budget = state.get_singleton(HouseRules).gutterpunk_points
    build = archetype.builds["25" if budget == 25 else "50"]
    return BuildPlan(punk_id=state.dice.generate_id(), name=name, build=build, gear=archetype.gear)
