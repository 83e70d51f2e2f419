"""Save a roll that requires input before its dice are rolled, and apply that input."""

from enum import StrEnum

from rules.state import StateTransaction
from rules.street import rolling
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.street.roll_errors import InputRequiredError
from rules.street.roll_parameters import RollDraft, RollParameters
from rules.types import FrozenStruct, replace


class PendingRollPrompt(FrozenStruct):
    """A saved draft and the input that it requires."""

    hero: Hero
    draft: RollDraft
    required_input: InputRequiredError


class RollPromptAnswer(StrEnum):
    """An answer to a `PendingRollPrompt`. The values appear in custom_ids."""

    TARGET = "target"
    WITH = "with"
    WITHOUT = "without"
    ANYWAY = "anyway"
    STAY = "stay"
    LEAVE = "leave"


def roll_or_save_draft(
    state: StateTransaction, hero: Hero, parameters: RollParameters, channel_id: int, author_id: int
) -> Roll | PendingRollPrompt:
    """Make the roll. If it requires input, roll back and save it as the draft of `author_id`."""
    try:
        with state.rollback_on(InputRequiredError):
            return rolling.make_roll(state, hero, parameters, channel_id)
    except InputRequiredError as required_input:
        draft = RollDraft(
            id=str(author_id),
            author=author_id,
            token=state.dice.generate_id(),
            hero_id=hero.id,
            parameters=parameters,
            channel_id=channel_id,
        )
        return PendingRollPrompt(hero, state.put(draft), required_input)


def consume_draft(
    state: StateTransaction, draft: RollDraft, answer: RollPromptAnswer, subject_id: str | None
) -> RollParameters:
    """Delete `draft`, and return its parameters with `answer` applied.

    `subject_id` is the id of the scene, bad guy or gimmick that `answer` refers to.
    """
    state.delete(draft)
    parameters = draft.parameters
    match answer:
        case RollPromptAnswer.STAY:
            return parameters
        case RollPromptAnswer.LEAVE:
            return replace(parameters, leaving_scene_id=subject_id)
        case RollPromptAnswer.ANYWAY:
            return replace(parameters, is_certain_miss_confirmed=True)
    if subject_id is None:
        return replace(parameters, is_untargeted=True)
    match answer:
        case RollPromptAnswer.TARGET:
            return replace(parameters, target=state.get(BadGuy, subject_id).target)
        case RollPromptAnswer.WITH:
            included_ids = (*parameters.included_gimmick_ids, subject_id)
            return replace(parameters, included_gimmick_ids=included_ids)
        case RollPromptAnswer.WITHOUT:
            excluded_ids = (*parameters.excluded_gimmick_ids, subject_id)
            return replace(parameters, excluded_gimmick_ids=excluded_ids)
