"""Recognize a roll as the retry that the hero's previous roll offered."""

from rules.state import StateReader
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll, RollPrompt
from rules.street.roll_parameters import RollParameters
from rules.street.targets import matches_target
from rules.types import replace


def apply_retry(
    state: StateReader, hero: Hero, parameters: RollParameters, *, is_adjustment: bool = False
) -> RollParameters:
    """Return `parameters` as a retry if it repeats a roll whose prompt is `RETRY`.

    A retry inherits each option that `parameters` leaves unset, unless `is_adjustment` is true.
    """
    roll = state.find(Roll, hero.id)
    if not (roll and roll.prompt is RollPrompt.RETRY):
        return parameters
    previous = roll.parameters
    if not (
        roll.scene_id == hero.scene_state.scene_id
        and parameters.area is previous.area
        and matches_target(state, parameters, previous.target)
    ):
        return parameters
    if not is_adjustment:
        parameters = _inherit_options(parameters, previous)
    specifies_gimmicks = parameters.included_gimmick_ids or parameters.excluded_gimmick_ids
    gimmick_source = parameters if specifies_gimmicks else previous
    return replace(
        parameters,
        retry_count=previous.retry_count + 1,
        target=previous.target,
        rung_id=None,
        is_untargeted=previous.target is None,
        included_gimmick_ids=gimmick_source.included_gimmick_ids,
        excluded_gimmick_ids=gimmick_source.excluded_gimmick_ids,
    )


def _inherit_options(parameters: RollParameters, previous: RollParameters) -> RollParameters:
    """Copy the unset options from `previous`, except its one-use gimmick and its faces."""
    obsession_source = parameters if parameters.obsession else previous
    alarm_source = previous if parameters.alarm_override is None else parameters
    return replace(
        parameters,
        obsession=obsession_source.obsession,
        obsession_helps=obsession_source.obsession_helps,
        involving=parameters.involving or previous.involving,
        modifier=parameters.modifier or previous.modifier,
        extra_dice=parameters.extra_dice or previous.extra_dice,
        alarm_override=alarm_source.alarm_override,
    )
