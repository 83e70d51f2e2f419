"""The roll on the bad guy list that selects a patrol's foe."""

from msgspec import field

from rules.errors import ActionError
from rules.formatting import format_count
from rules.state import StateReader, StateTransaction
from rules.street import heat, ladder
from rules.street.bad_guys import BadGuy
from rules.street.ladder import RUNGS
from rules.types import Count, StoredStruct


class EncounterRoll(StoredStruct):
    foe: BadGuy
    """A new or an existing bad guy. The roll does not store a new one."""
    heat: Count
    face: Count
    """The d6, or 0 if the GM selected the slot."""
    bump_count: Count = field(name="bumps", default=0)
    """The number of tiers skipped because their slots were occupied."""

    def __str__(self) -> str:
        if not self.face:
            return "The GM's pick."
        band = heat.BANDS[heat.get_tier(self.heat)]
        suffix = f", bumped up {format_count(self.bump_count, 'tier')}" if self.bump_count else ""
        return f"A {self.face} on the Heat {band.range_label} list{suffix}."


def roll_encounter(state: StateTransaction, party_heat: int) -> EncounterRoll:
    """Roll on the list for `party_heat`. An occupied slot moves the roll up one tier."""
    (face,), tier = state.roll_dice(1), heat.get_tier(party_heat)
    rungs = [rung for rung in RUNGS.values() if rung.face == face and rung.tier >= tier]
    rung = next((rung for rung in rungs if not ladder.find_occupant(state, rung)), rungs[-1])
    foe = ladder.find_occupant(state, rung)
    if foe is None or not foe.is_at_large or foe.scene is not None:
        foe = ladder.generate_bad_guy(state, rung, holds_slot=foe is None)
    return EncounterRoll(foe=foe, heat=party_heat, face=face, bump_count=rung.tier - tier)


def get_current_foe(state: StateReader, roll: EncounterRoll) -> BadGuy:
    """Return the latest version of `roll.foe`. Raise if it has been defeated since the roll."""
    foe = state.find(BadGuy, roll.foe.id) or roll.foe
    if not foe.is_at_large:
        raise ActionError(f"{foe.name} has been {foe.fate} since. Roll the patrol again.")
    return foe
