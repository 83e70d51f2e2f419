"""Healing: bruises take a day of rest per roll, and wounds a doctor and a week per roll."""

from enum import StrEnum

from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street import calendar, heat, hero_effects, laying_low, pool
from rules.street.areas import Area
from rules.street.calendar import DAYS_PER_WEEK
from rules.street.effects import Effect, MoveContext, Outcome
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero, TreatmentType
from rules.street.injuries import Injuries, InjuryColumn
from rules.street.modifiers import Expiry
from rules.street.odds import RollResult
from rules.street.roll_parameters import RollParameters
from rules.types import replace

EMERGENCY_HEAT = 3
TREATMENT_BY_AREA = {Area.NORMAL: TreatmentType.HOSPITAL, Area.FIGURE: TreatmentType.BACK_ALLEY}


class HealingMethod(StrEnum):
    """The member names appear in `custom_id`s, and the values are the choices of /heal."""

    REST = "rest"
    HOSPITAL = "hospital"
    BACK_ALLEY = "back-alley doctor"
    KNIVES = "treat Knives"
    GUNS = "treat Guns"


COLUMN_BY_METHOD = {
    HealingMethod.REST: InjuryColumn.FISTS,
    HealingMethod.KNIVES: InjuryColumn.KNIVES,
    HealingMethod.GUNS: InjuryColumn.GUNS,
}
SEARCH_AREA_BY_METHOD = {HealingMethod.HOSPITAL: Area.NORMAL, HealingMethod.BACK_ALLEY: Area.FIGURE}
_CAPTIONS = {
    RollResult.HIT: "On the mend.",
    RollResult.MIXED: "Slow going.",
    RollResult.MISS: "It gets worse.",
}


def validate_healing_request(state: StateReader, hero: Hero, parameters: RollParameters) -> None:
    """Raise `ActionError` if a healing roll or doctor search is unnecessary or in a scene."""
    if parameters.healing_column:
        _require_healable(hero, parameters.healing_column)
    if parameters.patient_id:
        _require_treatment_needed(
            state.get(Hero, parameters.patient_id), TREATMENT_BY_AREA[parameters.area]
        )
    if hero.scene_state.scene_id:
        raise ActionError(f"{hero.name} is in a scene now. Run /heal again when it is over.")


def _require_healable(hero: Hero, column: InjuryColumn) -> None:
    if not column.is_wound:
        if not hero.injuries.is_bruised:
            raise ActionError(f"{hero.name} has no Fists or Sticks to sleep off. See /heal.")
    elif not hero.injuries[column]:
        raise ActionError(f"{hero.name} has no {column} to treat. See /heal.")
    elif hero.recovery.treatment is None:
        raise ActionError(f"{hero.name} needs a doctor before treatment can start. See /heal.")


def _require_treatment_needed(patient: Hero, treatment: TreatmentType) -> None:
    if not patient.injuries.is_wounded:
        raise ActionError(f"{patient.name} has no Knives or Guns, so needs no doctor. See /heal.")
    if patient.recovery.treatment in (TreatmentType.HOSPITAL, treatment):
        raise ActionError(f"{patient.name} has a {patient.recovery.treatment} already. See /heal.")


def resolve_healing_roll(move: MoveContext) -> Outcome:
    """Return the outcome of a healing roll, which takes a day or a week whatever its result."""
    parameters = move.roll.parameters
    column = parameters.healing_column or InjuryColumn.FISTS

    def apply_healing(state: StateTransaction, hero: Hero) -> None:
        is_miss = move.result is RollResult.MISS
        if column.is_wound:
            recovery = replace(hero.recovery, has_treatment_penalty=is_miss)
        else:
            recovery = replace(hero.recovery, has_rest_penalty=is_miss)
        hero = state.put(replace(hero, recovery=recovery).expire_modifiers(Expiry.REST))
        if is_miss:
            penalty = 2 if column.is_wound else 1
            state.record_event(
                f"−{penalty} to these healing rolls, until one works", hero, heading=hero.name
            )
        injuries = _reduce_injuries(hero.injuries, column, move.result)
        hero = hero_effects.set_injuries(state, hero, injuries)
        if parameters.is_laying_low:
            laying_low.apply_lay_low(state, hero, 1, is_treatment_week=True)
        else:
            calendar.advance_days(state, hero, DAYS_PER_WEEK if column.is_wound else 1)

    return Outcome(_CAPTIONS[move.result], [Effect(apply=apply_healing)])


def resolve_doctor_search(move: MoveContext, outcome: Outcome) -> Outcome:
    """Add treatment to `outcome` on a 6+. Replace a figuring outcome, which needs a bad guy."""
    area = move.roll.parameters.area

    def admit_patient(state: StateTransaction, _hero: Hero) -> None:
        patient = state.find(Hero, move.roll.parameters.patient_id)
        if (
            patient
            and patient.injuries.is_wounded
            and patient.recovery.treatment is not TreatmentType.HOSPITAL
        ):
            set_treatment(state, patient, TREATMENT_BY_AREA[area])

    if area is Area.FIGURE:
        outcome = {
            RollResult.HIT: Outcome("A door with no name on it, and no questions."),
            RollResult.MIXED: Outcome("A doctor who drinks, and talks.", [move.add_heat(1)]),
            RollResult.MISS: Outcome("Wrong door. Word gets around.", [move.add_heat(2)]),
        }[move.result]
    if move.result is RollResult.MISS:
        return outcome
    return outcome._replace(effects=[*outcome.effects, Effect(apply=admit_patient)])


def can_succeed(state: StateReader, hero: Hero, method: HealingMethod) -> bool:
    """Return whether the roll for `method` can reach 6 if `hero`, the patient, makes it."""
    if area := SEARCH_AREA_BY_METHOD.get(method):
        parameters = RollParameters(area=area, patient_id=hero.id)
    else:
        parameters = RollParameters(area=Area.BEATING, healing_column=COLUMN_BY_METHOD[method])
    return pool.calculate_success_chance(state, hero, parameters) > 0


def can_use_emergency_room(state: StateReader, hero: Hero) -> bool:
    """Return whether `hero` needs a hospital and is certain to miss the roll for admission."""
    if not hero.injuries.is_wounded or hero.recovery.treatment is TreatmentType.HOSPITAL:
        return False
    return not can_succeed(state, hero, HealingMethod.HOSPITAL)


def admit_to_emergency_room(state: StateTransaction, hero: Hero) -> Hero:
    """Give hospital treatment for `EMERGENCY_HEAT`. This added rule lets every wound heal."""
    _require_treatment_needed(hero, TreatmentType.HOSPITAL)
    if not can_use_emergency_room(state, hero):
        raise ActionError(
            f"{hero.name} can still talk a way into the hospital. Try that, with /heal."
        )
    state.record_event(
        f"{hero.name} collapses on the hospital steps.", hero, event_type=StreetEventType.HOSPITAL
    )
    hero = set_treatment(state, hero, TreatmentType.HOSPITAL)
    return heat.change_heat(state, hero, EMERGENCY_HEAT)


def set_treatment(state: StateTransaction, hero: Hero, treatment: TreatmentType | None) -> Hero:
    state.record_event(
        f"In the care of a {treatment}" if treatment else "No doctor", hero, heading=hero.name
    )
    return state.put(replace(hero, recovery=replace(hero.recovery, treatment=treatment)))


def _reduce_injuries(injuries: Injuries, column: InjuryColumn, result: RollResult) -> Injuries:
    if result is RollResult.MISS:
        return injuries
    if column.is_wound:
        if result is RollResult.HIT:
            return injuries.clear_worst_row(column)
        return injuries.with_count(column, injuries[column] - 1)
    if result is RollResult.HIT:
        return injuries.with_count(InjuryColumn.FISTS, 0).clear_worst_row(InjuryColumn.STICKS)
    injuries = injuries.clear_worst_row(InjuryColumn.FISTS)
    return injuries.with_count(InjuryColumn.STICKS, injuries.sticks - 1)
