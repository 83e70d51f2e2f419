"""The nine types of minor encounter."""

from enum import StrEnum

from rules.names import fold_name, list_near_misses


class EncounterType(StrEnum):
    ASSAULT = "Assault"
    BURGLARY = "Burglary"
    CITIZENS = "Citizens Endangered"
    CONTRABAND = "Contraband"
    GTA = "Grand Theft Auto"
    LAW = "Law Enforcement"
    OBSERVATION = "Observation Rewarded"
    VANDALISM = "Vandalism"
    WEIRD = "Weird Stuff"


CRIMES = (
    EncounterType.ASSAULT,
    EncounterType.BURGLARY,
    EncounterType.CONTRABAND,
    EncounterType.GTA,
    EncounterType.VANDALISM,
)
"""The types that have a foe from the bad guy list."""

_BY_FOLDED_NAME = {
    fold_name(name): member for member in EncounterType for name in (member.value, member.name)
}


def find_encounter_type(label: str) -> EncounterType | None:
    """Return the type whose full or short name is `label`, or None for a custom entry."""
    return _BY_FOLDED_NAME.get(fold_name(label))


def find_similar_type(label: str) -> EncounterType | None:
    """Return the type that a custom `label` may be a misspelling of."""
    matches = list_near_misses(label, (fold_name(member) for member in EncounterType), 1)
    return _BY_FOLDED_NAME[matches[0]] if matches else None
