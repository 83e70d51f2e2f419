"""The stored documents of a roll and of the GM's request for one."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import PendingChoice
from rules.events import Event
from rules.street.areas import Area
from rules.street.modifiers import Target
from rules.street.odds import RollResult, split_faces
from rules.street.pool import Pool
from rules.street.roll_parameters import Faces, GimmickIds, RollParameters
from rules.types import Count, Id, Name, Note

EVENT_LIMIT = 60


class RollPrompt(StrEnum):
    BOOST = "boost"
    """Offers XP for a +1 that changes the result. No outcome applies until it is answered."""
    OUTCOME = "outcome"
    CONFIRM = "sure"
    """Confirms an option that permanently lowers a level."""
    RETRY = "retry"
    ONE_USE = "one_use"
    GROUP = "group"
    OBSESSION = "obsession"
    BROKEN = "broken"
    SWAY = "sway"
    FINISH = "finish"


type _Prompts = Annotated[tuple[RollPrompt, ...], Meta(max_length=len(RollPrompt))]
type _Events = Annotated[tuple[Event, ...], Meta(max_length=EVENT_LIMIT)]


class RollRequest(PendingChoice):
    """The GM's request for a roll. `id` is the hero's id."""

    KIND: ClassVar[str] = "call"
    NOUN: ClassVar[str] = "call for a roll"

    area: Area
    target: Target | None = None

    def list_tags(self) -> Iterable[str]:
        if self.target and self.target.bad_guy_id:
            yield f"against:{self.target.bad_guy_id}"


class Roll(PendingChoice):
    """A hero's latest roll. `id` is the hero's id, so each hero has at most one."""

    KIND: ClassVar[str] = "roll"
    NOUN: ClassVar[str] = "roll"

    token: Id
    """Distinguishes this roll's buttons from those of the hero's earlier rolls."""
    scene_id: Id | None = field(name="scene")
    parameters: RollParameters = field(name="plan")
    pool: Pool
    faces: Faces
    unused_faces: Faces = ()
    """The faces that an adjustment to a smaller pool omitted, kept for a later adjustment."""
    gimmick_ids: GimmickIds = field(name="gimmicks", default=())
    is_armed: bool = field(name="armed", default=False)
    had_upper_hand: bool = field(name="upper_hand", default=True)
    """Whether the hero had the upper hand before the roll. It determines who chooses."""
    is_boosted: bool = field(name="boosted", default=False)
    is_called: bool = False
    """Whether the roll answered a foe's move. Set only while the automatic GM is on."""
    approach: Name | None = None
    """What the roll attempts in one of the automatic GM's challenges. It is the card's title."""
    is_answered: bool = False
    """Whether the automatic GM has acted on the result."""
    is_aborted: bool = False
    """Whether the hero backed out. Set only while the automatic GM waits for a human GM."""
    caption: Note = ""
    """The outcome's story text, set when the outcome is applied."""
    prompts: _Prompts = field(name="questions", default=())
    unconfirmed_option_key: Id | None = field(name="held", default=None)
    """The option that `RollPrompt.CONFIRM` confirms."""
    events: _Events = field(name="facts", default=())
    """The public events that the roll has caused."""
    entry_numbers: tuple[Count, ...] = field(name="entries", default=())
    """The journal entries of the roll and of each answer to its prompts."""

    def list_tags(self) -> Iterable[str]:
        if self.prompts:
            yield "waiting"
            if self.parameters.target and self.parameters.target.bad_guy_id:
                yield f"against:{self.parameters.target.bad_guy_id}"

    @property
    def step(self) -> int:
        """A counter that distinguishes the current prompt's buttons from earlier ones."""
        return len(self.entry_numbers)

    @property
    def total(self) -> int:
        return sum(split_faces(self.faces)[0]) + self.pool.modifier + self.is_boosted

    @property
    def result(self) -> RollResult:
        return RollResult.from_total(self.total)

    @property
    def prompt(self) -> RollPrompt | None:
        return self.prompts[0] if self.prompts else None

    @property
    def is_blocking(self) -> bool:
        """Whether the prompt blocks the hero's next roll. A new roll dismisses `RETRY`."""
        return self.prompt not in (None, RollPrompt.RETRY)

    @property
    def is_escape(self) -> bool:
        """Whether this is a completed, successful roll to flee from a bad guy."""
        target = self.parameters.target
        is_fleeing = self.parameters.area is Area.FLEE and bool(target and target.bad_guy_id)
        return is_fleeing and self.result is not RollResult.MISS and not self.prompts

    @property
    def is_gm_choice(self) -> bool:
        if self.prompt in (RollPrompt.OUTCOME, RollPrompt.CONFIRM):
            return self.result is RollResult.MIXED and not self.had_upper_hand
        return self.prompt in (RollPrompt.BROKEN, RollPrompt.SWAY)
