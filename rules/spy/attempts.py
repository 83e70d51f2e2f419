"""The parameters of a roll: its roller, traits, difficulty and declared enhancement."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from rules.documents import Document
from rules.errors import ActionError
from rules.names import fold_name
from rules.spy.penalties import PENALTY_AMOUNT, Penalty
from rules.spy.sheet import Enhancement, Traits, build_subjects, has_enhancement
from rules.types import Id, Name, Snowflake, StoredStruct

STRANGER_NAME = "A stranger"
DIFFICULTY_LIMIT = 1_000
DIFFICULTIES = {5: "routine", 10: "challenging", 15: "daunting"}

type Face = Annotated[int, Meta(ge=1, le=6)]


class Tactic(StrEnum):
    """An enhancement that uses the luck die. A roll declares at most one."""

    EFFICIENT = Enhancement.EFFICIENT.value
    COMPETITIVE = Enhancement.COMPETITIVE.value
    DECEPTIVE = Enhancement.DECEPTIVE.value


class SpentPenalty(StoredStruct):
    """The ids of a `Penalty` that a roll consumed."""

    id: Id
    source_id: Id | None = None


class Attempt(StoredStruct):
    player: Snowflake
    name: Name
    agent_id: Id | None = None
    traits: Traits = ()
    difficulty: Annotated[int, Meta(ge=1, le=DIFFICULTY_LIMIT)]
    penalty_sources: Annotated[tuple[Name, ...], Meta(max_length=Penalty.LIMIT)] = field(
        name="pressed_by", default=()
    )
    tactic: Tactic | None = None
    opponent: Name | None = None
    opponent_id: Id | None = None
    penalties: Annotated[tuple[SpentPenalty, ...], Meta(max_length=Penalty.LIMIT)] = ()
    """Parallel to `penalty_sources`, or empty in an attempt that was stored without them."""

    @property
    def target(self) -> int:
        """The difficulty plus all Competitive penalties."""
        return self.difficulty + PENALTY_AMOUNT * len(self.penalty_sources)

    @property
    def has_luck_die(self) -> bool:
        return self.tactic in (None, Tactic.DECEPTIVE)

    @property
    def subjects(self) -> list[Document]:
        """The subjects of this attempt's events: its agent, if it has one."""
        return build_subjects(self.agent_id)

    @property
    def roller_tag(self) -> str:
        """The tag shared by all attempts of one agent, one named NPC or one player's stranger."""
        if self.agent_id:
            return f"agent:{self.agent_id}"
        if self.name == STRANGER_NAME:
            return f"stranger:{self.player}"
        return f"npc:{fold_name(self.name)}"

    def list_tags(self) -> Iterator[str]:
        yield f"player:{self.player}"
        yield self.roller_tag
        yield from (f"penalty:{penalty.id}" for penalty in self.penalties)


def validate_attempt(attempt: Attempt) -> None:
    tactic, opponent = attempt.tactic, attempt.opponent
    if tactic and not has_enhancement(attempt.traits, tactic):
        raise ActionError(
            f"No trait in this roll is {tactic}. Add one that is, or roll without it."
        )
    if opponent is not None and tactic is not Tactic.COMPETITIVE:
        raise ActionError(
            f"An opponent is for Competitive, and {tactic} has the luck die. Pick one."
        )
    if opponent is not None and fold_name(opponent) == fold_name(attempt.name):
        raise ActionError(f"{attempt.name} can't be their own opponent. Name someone else.")


def parse_difficulty(text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= DIFFICULTY_LIMIT):
        raise ActionError(
            f"A difficulty is a whole number from 1 to {DIFFICULTY_LIMIT:,}, like 10."
        )
    return int(digits)
