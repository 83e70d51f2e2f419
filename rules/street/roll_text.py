"""The text of a roll's journal event."""

from rules.formatting import format_signed
from rules.state import StateReader
from rules.street.areas import Area
from rules.street.city import incidents
from rules.street.city.encounter_types import EncounterType
from rules.street.heroes import Hero
from rules.street.odds import RollResult, split_faces
from rules.street.pool import Pool
from rules.street.roll_documents import Roll
from rules.street.roll_parameters import RollParameters

_ACTION_PHRASES = {
    Area.FIGURE: ("digs for answers", "looks into"),
    Area.NORMAL: ("acts normal", "acts normal around"),
    Area.SNEAK: ("sneaks around", "sneaks up on"),
    Area.CHASE: ("gives chase", "runs after"),
    Area.TELL: ("lays down the law", "lays down the law to"),
    Area.VIOLENCE: ("does violence", "does violence to"),
    Area.FLEE: ("runs for it", "runs from"),
    Area.BEATING: ("takes a beating", "takes a beating from"),
    Area.TOGETHER: ("tries to keep it together", "tries to keep it together, facing"),
}
_RESCUE_PHRASES = {Area.CHASE: "runs to the rescue", Area.BEATING: "takes the brunt"}


def describe_action(state: StateReader, roll: Roll) -> str:
    """Return the verb phrase that follows the hero's name in the headline of `roll`."""
    parameters, area = roll.parameters, roll.parameters.area
    if column := parameters.healing_column:
        return f"is treated for {column}" if column.is_wound else "rests for a day"
    if patient := state.find(Hero, parameters.patient_id):
        phrase = "tries the hospital" if area is Area.NORMAL else "hunts for a back-alley doctor"
        return phrase if patient.id == roll.id else f"{phrase} for {patient.name}"
    if parameters.is_notice:
        return "watches for trouble"
    untargeted_phrase, targeted_phrase = _ACTION_PHRASES[area]
    if parameters.target:
        return f"{targeted_phrase} {parameters.target.name}"
    if area in _RESCUE_PHRASES:
        incident = incidents.find_scene_incident(state, roll.scene_id)
        if incident and incident.encounter_type is EncounterType.CITIZENS:
            return _RESCUE_PHRASES[area]
    return untargeted_phrase


def format_dice_summary(faces: tuple[int, ...], pool: Pool, parameters: RollParameters) -> str:
    """Format a roll for the journal, such as '5 4 1 (dropped 1) +1 = 11, hit'."""
    kept, dropped = split_faces(faces)
    total = sum(kept) + pool.modifier
    words = [
        *map(str, kept),
        f"(dropped {' '.join(map(str, dropped))})" if dropped else "",
        format_signed(pool.modifier) if pool.modifier else "",
        f"= {total}, {RollResult.from_total(total)}",
        "(table dice)" if parameters.faces else "",
    ]
    return " ".join(filter(None, words))
