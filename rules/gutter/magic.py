"""High and Low magic, strain, and rest."""

from enum import StrEnum
from typing import ClassVar

from rules.errors import ActionError
from rules.gutter import fighters
from rules.gutter.build import Advantage
from rules.gutter.choices import GutterChoice, close_choices, discard_choices
from rules.gutter.condition import format_condition_change
from rules.gutter.fighters import KNOCKOUT_STRAIN, Line, Punk
from rules.gutter.rolls import BonusRequest
from rules.state import StateTransaction
from rules.types import replace

FREE_LOW_SPELLS = 3


class MagicType(StrEnum):
    LOW = "low"
    HIGH = "high"


class SpellConfirmation(GutterChoice):
    """A spell that awaits confirmation, because it would leave its caster unconscious."""

    KIND: ClassVar[str] = "gutter_brink"
    LABEL: ClassVar[str] = "uncast spell"

    magic: MagicType
    spell: Line | None = None


def count_free_spells(punk: Punk) -> int:
    return max(FREE_LOW_SPELLS - punk.low_spell_count, 0)


def compute_strain_after(punk: Punk, magic_type: MagicType) -> int:
    is_free = magic_type is MagicType.LOW and count_free_spells(punk) > 0
    return punk.strain if is_free else punk.strain + 1


def cast_spell(
    state: StateTransaction,
    punk: Punk,
    magic_type: MagicType,
    spell: str | None = None,
    *,
    is_confirmed: bool = False,
) -> Punk | SpellConfirmation:
    """Cast a spell. If it causes a knockout and `is_confirmed` is false, request confirmation."""
    fighters.require_conscious(punk)
    if not punk.has_advantage(Advantage.MAGE):
        raise ActionError(f"{punk.name} is no Mage. It is an advantage to buy with /gutter edit.")
    discard_choices(state, punk, SpellConfirmation)
    strain, spell = compute_strain_after(punk, magic_type), fighters.clean_line(spell or "") or None
    if strain >= KNOCKOUT_STRAIN and not is_confirmed:
        state.record_event(f"{punk.name} weighs one spell too many.", punk)
        return state.put(
            SpellConfirmation(
                id=state.dice.generate_id(), subject_id=punk.id, magic=magic_type, spell=spell
            )
        )
    after = replace(punk, strain=strain)
    if magic_type is MagicType.LOW:
        after = replace(after, low_spell_count=punk.low_spell_count + 1)
    state.record_event(f"{punk.name} casts {magic_type.title()} Magic.", punk)
    if spell:
        state.record_event(f"“{spell}”", punk)
    if strain == punk.strain:
        state.record_event(
            f"Free Low spells {count_free_spells(punk)} → {count_free_spells(after)}.", punk
        )
    elif after.is_unconscious:
        state.record_event(
            f"Strain 1 → 2. It works, and {punk.name} is out cold.", punk, is_highlighted=True
        )
        close_choices(state, punk, BonusRequest)
    else:
        state.record_event(
            f"{format_condition_change(punk, after)}.",
            punk,
            heading="Strain 0 → 1, a hit to the head",
            is_highlighted=True,
        )
    return state.put(after)


def cancel_spell(state: StateTransaction, punk: Punk, confirmation: SpellConfirmation) -> None:
    state.delete(confirmation)
    state.record_event(f"{punk.name} lets the spell go unspoken.", punk)


def apply_rest(state: StateTransaction, punk: Punk) -> Punk:
    """Reset `strain` and `low_spell_count`. `hits` is unchanged."""
    fighters.require_standing(punk)
    after = replace(punk, strain=0, low_spell_count=0)
    state.record_event(f"{punk.name} gets a night's rest.", punk)
    if punk.strain:
        state.record_event(
            f"{format_condition_change(punk, after)}.", punk, heading=f"Strain {punk.strain} → 0"
        )
    if punk.low_spell_count:
        state.record_event(f"Free Low spells {count_free_spells(punk)} → {FREE_LOW_SPELLS}.", punk)
    close_choices(state, punk, SpellConfirmation)
    return state.put(after)


def rest_all_punks(state: StateTransaction) -> None:
    state.record_event("Night falls on the Lower City.")
    for punk in sorted(state.list_all(Punk), key=lambda punk: punk.folded_name):
        if not (punk.is_retired or fighters.is_down(punk)):
            apply_rest(state, punk)
