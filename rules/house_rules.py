"""House rules: a campaign's optional rule settings."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, ClassVar, Literal

from rules.documents import SingletonDocument
from rules.state import StateReader, StateTransaction
from rules.types import replace


class HeatScope(StrEnum):
    PER_HERO = "per hero"
    SHARED = "shared"


class TraitStrength(StrEnum):
    RATING = "rating"
    FLAT = "flat"


class GimmickCap(StrEnum):
    NONE = "none"
    THREE = "rating 3"


class LabelStyle(StrEnum):
    CLEAN = "clean"
    AS_PRINTED = "as printed"


class AutoGmMode(StrEnum):
    ON = "on"
    OFF = "off"


class Difficulty(StrEnum):
    EASY = "easy"
    STANDARD = "standard"
    HARD = "hard"


class HouseRules(SingletonDocument):
    KIND: ClassVar[str] = "house_rules"
    NOUN: ClassVar[str] = "set of house rules"

    heat_scope: HeatScope = HeatScope.PER_HERO
    trait_strength: TraitStrength = TraitStrength.RATING
    gimmick_cap: GimmickCap = GimmickCap.NONE
    labels: LabelStyle = LabelStyle.CLEAN
    gutterpunk_points: Literal[25, 50] = 25
    auto_gm: AutoGmMode | None = None
    """None in a campaign that predates the automatic GM, where it is off."""
    difficulty: Difficulty = Difficulty.STANDARD


def is_auto_gm_enabled(state: StateReader) -> bool:
    return state.get_singleton(HouseRules).auto_gm is AutoGmMode.ON


def is_auto_gm_running(state: StateReader) -> bool:
    """Return whether the automatic GM acts on its own. With a human GM, it only suggests."""
    return not state.has_gm and is_auto_gm_enabled(state)


def find_changes(state: StateReader, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the items of `values` that are neither None nor the current house rule."""
    rules = state.get_singleton(HouseRules)
    return {name: new for name, new in values.items() if new not in (None, getattr(rules, name))}


def apply_changes(
    state: StateTransaction,
    changes: Mapping[str, Any],
    on_change: Callable[[StateTransaction, Mapping[str, Any]], None] | None,
) -> None:
    rules = state.get_singleton(HouseRules)
    for name, new in changes.items():
        heading = f"House rule {name.replace('_', ' ')}"
        state.record_event(f"{getattr(rules, name) or AutoGmMode.OFF} → {new}", heading=heading)
    if on_change:
        on_change(state, changes)
    state.put(replace(rules, **changes))
