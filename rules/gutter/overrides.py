"""GM overrides of a fighter's fields."""

from collections.abc import Mapping
from typing import Any

from rules.errors import ActionError
from rules.gutter import wounds
from rules.gutter.build import COMBAT_STATS
from rules.gutter.choices import close_choices
from rules.gutter.fighters import Fighter, Foe, Punk
from rules.gutter.magic import SpellConfirmation
from rules.gutter.rolls import BonusRequest
from rules.state import StateTransaction
from rules.types import replace

_FIELD_LABELS = {
    "is_tough": "Tough",
    "low_spell_count": "Low spells",
    "unknown_demon_count": "Unknown demons",
}


def set_numbers(state: StateTransaction, fighter: Fighter, values: Mapping[str, int]) -> Fighter:
    """Set the `Punk` fields in `values`. The key `hits` is a count, and also applies to a foe."""
    numbers = {field: value for field, value in values.items() if field != "hits"}
    if isinstance(fighter, Foe) and numbers:
        stats = ", ".join(COMBAT_STATS)
        raise ActionError(f"Only a foe's hits are set here. /gutter foe sets {stats} and tough.")
    if isinstance(fighter, Punk):
        fighter.build.require_within_budget(numbers.get("budget", fighter.budget), fighter.name)
        before, fighter = fighter, set_fields(state, fighter, numbers)
        if (before.strain, before.low_spell_count) != (fighter.strain, fighter.low_spell_count):
            close_choices(state, fighter, SpellConfirmation)
        if fighter.is_unconscious:
            close_choices(state, fighter, BonusRequest)
    if (hit_count := values.get("hits", len(fighter.hits))) != len(fighter.hits):
        if not state.events:
            state.record_event(f"{fighter.name} is set by hand.", fighter)
        fighter = wounds.set_hits(state, fighter, hit_count)
    if not state.events:
        raise ActionError(f"That changes nothing for {fighter.name}. Give a new number to set.")
    return fighter


def set_fields[F: (Punk, Foe)](state: StateTransaction, fighter: F, values: Mapping[str, Any]) -> F:
    changes = {field: value for field, value in values.items() if getattr(fighter, field) != value}
    if not changes:
        return fighter
    state.record_event(f"{fighter.name} is set by hand.", fighter)
    for field, value in changes.items():
        label = _FIELD_LABELS.get(field, field.capitalize())
        old, new = _format_value(getattr(fighter, field)), _format_value(value)
        state.record_event(f"{label} {old} → {new}.", fighter)
    return state.put(replace(fighter, **changes))


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
