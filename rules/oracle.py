"""Answer a yes/no question with dice, in any game."""

from enum import StrEnum

from rules import names
from rules.errors import ActionError
from rules.game import Game
from rules.oracle_twists import Twist, generate_twist
from rules.state import StateTransaction
from rules.types import FrozenStruct

QUESTION_LIMIT = 200
ANSWER_SIDES, QUALIFIER_SIDES = 20, 6
TWIST_FACE = 5


class Likelihood(StrEnum):
    SURE_THING = "sure thing"
    LIKELY = "likely"
    TOSS_UP = "toss-up"
    UNLIKELY = "unlikely"
    LONG_SHOT = "long shot"


class Qualifier(StrEnum):
    BUT = "but"
    AND = "and"


YES_THRESHOLDS = {
    Likelihood.SURE_THING: 3,
    Likelihood.LIKELY: 7,
    Likelihood.TOSS_UP: 11,
    Likelihood.UNLIKELY: 15,
    Likelihood.LONG_SHOT: 19,
}
"""The lowest face of the answer die that is a yes."""
_QUALIFIERS_BY_FACE = {1: Qualifier.BUT, 6: Qualifier.AND}


class OracleResult(FrozenStruct):
    question: str
    likelihood: Likelihood
    answer_face: int
    qualifier_face: int
    twist: Twist | None

    @property
    def is_yes(self) -> bool:
        return self.answer_face >= YES_THRESHOLDS[self.likelihood]

    @property
    def qualifier(self) -> Qualifier | None:
        return _QUALIFIERS_BY_FACE.get(self.qualifier_face)

    @property
    def answer(self) -> str:
        word = "Yes" if self.is_yes else "No"
        return f"{word}, {self.qualifier}…" if self.qualifier else word


def ask_oracle(
    state: StateTransaction, game: Game, question: str, likelihood: Likelihood, *, is_secret: bool
) -> OracleResult:
    """Roll an answer to `question` and record it. If `is_secret`, only the GM can read it."""
    question = _clean_question(question)
    (answer_face,) = state.roll_dice(1, ANSWER_SIDES)
    (qualifier_face,) = state.roll_dice(1, QUALIFIER_SIDES)
    twist = (
        generate_twist(state, game.twist_table, game.character_type, game.twist_foe_filter)
        if qualifier_face == TWIST_FACE
        else None
    )
    result = OracleResult(question, likelihood, answer_face, qualifier_face, twist)
    # Another user's undo entry quotes the headline and survives the asker's erasure, so the
    # question is a separate event. So is the twist, which is erased with the character it names.
    state.record_event(
        f"{result.answer} (d{ANSWER_SIDES} {answer_face}, d{QUALIFIER_SIDES} {qualifier_face})",
        heading=f"Oracle, {likelihood}",
        is_secret=is_secret,
    )
    state.record_event(question, heading="Question", is_secret=is_secret)
    if twist:
        state.record_event(twist.text, *twist.subjects, heading="Twist", is_secret=is_secret)
    return result


def _clean_question(text: str) -> str:
    question = " ".join(names.clean_note(text).split())
    if not any(character.isalnum() for character in question):
        raise ActionError("That question has no words. Ask one like “Is the door locked?”")
    if len(question) > QUESTION_LIMIT:
        raise ActionError(
            f"A question holds {QUESTION_LIMIT} characters, and that one has {len(question):,}."
        )
    return question
