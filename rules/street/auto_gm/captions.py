"""Select a roll's caption from the lines that fit its move, result, foe, weapon and place."""

from rules.state import StateTransaction
from rules.street import bad_guys
from rules.street.areas import Area
from rules.street.auto_gm import narration
from rules.street.auto_gm.documents import Encounter
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll


def draw_caption(state: StateTransaction, roll: Roll) -> str:
    parameters = roll.parameters
    if parameters.is_notice or parameters.patient_id:
        return roll.caption
    if column := parameters.healing_column:
        key = f"{'treatment' if column.is_wound else 'rest'}.{roll.result}"
        return narration.draw_line(state, "captions", key)
    qualifiers, slots = [], {}
    if foe := bad_guys.find_by_target(state, parameters.target):
        qualifiers.append("foe")
        slots["foe"] = foe.name
        if parameters.area is Area.BEATING and foe.weapon in foe.revealed:
            qualifiers.append(foe.injury_column)
    gimmicks = state.get(Hero, roll.id).gimmicks
    if weapon := next((g for g in gimmicks if g.is_weapon and g.id in roll.gimmick_ids), None):
        qualifiers.append("weapon")
        slots["weapon"] = weapon.name
    if encounter := state.find(Encounter, roll.scene_id):
        qualifiers.append("indoors" if encounter.situation.is_indoors else "outdoors")
    key = f"{parameters.area}.{roll.result}"
    return narration.draw_line(state, "captions", *(f"{key}.{q}" for q in qualifiers), key, **slots)
