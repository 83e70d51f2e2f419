"""The stored state of a roll, retained for rerolls, dramatic effects and overrules."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import PendingChoice
from rules.spy.attempts import Attempt, Face
from rules.spy.odds import Odds, get_odds
from rules.spy.outcome import Outcome, compute_outcome
from rules.spy.sheet import TRAIT_LIMIT, Enhancement, Trait, has_enhancement
from rules.types import Id, StoredStruct

EFFECT_LIMIT = 500
EXPLOSION_LIMIT = 300  # enough sixes to exceed any difficulty
REPORT_LIMIT = TRAIT_LIMIT + 3  # an overrule, each reroll, keeping the dice, and the drama

type EntryNumber = Annotated[int, Meta(ge=0, le=2**63 - 1)]
type TraitIndex = Annotated[int, Meta(ge=0, lt=TRAIT_LIMIT)]
"""An index into both `Attempt.traits` and `Roll.trait_faces`."""


class DramaStatus(StrEnum):
    OPEN = "open"
    PROPOSED = "proposed"
    APPROVED = "approved"
    DECLINED = "declined"


class Reroll(StoredStruct):
    master_index: TraitIndex = field(name="master")
    die_index: TraitIndex = field(name="die")
    face: Face


class BluffResult(StoredStruct):
    """How a bluff ended."""

    claim: Face
    revealed_face: Face | None = field(name="revealed", default=None)
    """The actual face, if the claim was called."""


class Roll(PendingChoice):
    KIND: ClassVar[str] = "spy_roll"
    NOUN: ClassVar[str] = "roll"
    LIMIT: ClassVar[int] = 5_000

    entry_number: EntryNumber = field(name="number")
    """The number of the journal entry that created it."""
    version: Id = field(name="stamp")
    """Changes with each update, so that stale buttons are rejected."""
    attempt: Attempt
    luck_faces: Annotated[tuple[Face, ...], Meta(max_length=2)] = field(name="luck")
    explosions: Annotated[tuple[Face, ...], Meta(max_length=EXPLOSION_LIMIT)] = ()
    trait_faces: Annotated[tuple[Face, ...], Meta(max_length=TRAIT_LIMIT)] = field(name="faces")
    is_typed: bool = field(name="typed", default=False)
    bluff_result: BluffResult | None = field(name="verdict", default=None)
    vetoed_indexes: Annotated[tuple[TraitIndex, ...], Meta(max_length=TRAIT_LIMIT)] = field(
        name="vetoed", default=()
    )
    rerolls: Annotated[tuple[Reroll, ...], Meta(max_length=TRAIT_LIMIT)] = ()
    is_kept: bool = field(name="kept", default=False)
    """Whether the player has declined Master's remaining rerolls."""
    drama: DramaStatus = DramaStatus.OPEN
    effect: Annotated[str, Meta(max_length=EFFECT_LIMIT, pattern=r"^[^\x00]*\Z")] = ""
    report_numbers: Annotated[tuple[EntryNumber, ...], Meta(max_length=REPORT_LIMIT)] = ()
    """The later journal entries that report its result, until an overrule voids them."""

    def list_tags(self) -> Iterator[str]:
        yield from self.attempt.list_tags()
        if self.rerollable_faces or self.is_drama_open:
            yield "waiting"

    @property
    def user_id(self) -> int | None:
        return self.attempt.player

    @property
    def traits(self) -> dict[int, Trait]:
        """The traits that are not vetoed, by index."""
        traits = enumerate(self.attempt.traits)
        return {index: trait for index, trait in traits if index not in self.vetoed_indexes}

    @property
    def trait_dice(self) -> dict[int, int]:
        """The faces of `traits` after any rerolls, by index."""
        faces = enumerate(self.trait_faces)
        dice = {index: face for index, face in faces if index not in self.vetoed_indexes}
        return dice | {reroll.die_index: reroll.face for reroll in self.rerolls}

    @property
    def dice(self) -> tuple[int, ...]:
        return (*self.luck_faces, *self.explosions, *self.trait_dice.values())

    @property
    def outcome(self) -> Outcome:
        if self.drama is DramaStatus.DECLINED:
            return Outcome.SUCCESS
        return compute_outcome(self.dice, self.attempt.target)

    @property
    def unused_master_indexes(self) -> list[int]:
        """The indexes of the Master traits whose reroll is still available."""
        if self.is_kept or not self.luck_faces:
            return []
        used_indexes = {reroll.master_index for reroll in self.rerolls}
        return [
            index
            for index, trait in self.traits.items()
            if Enhancement.MASTER in trait.enhancements and index not in used_indexes
        ]

    @property
    def rerollable_faces(self) -> list[int]:
        """The faces that Master may reroll now: none lower than the first luck die."""
        if not self.unused_master_indexes:
            return []
        return sorted({face for face in self.trait_dice.values() if face >= self.luck_faces[0]})

    @property
    def is_drama_open(self) -> bool:
        is_undecided = self.drama in (DramaStatus.OPEN, DramaStatus.PROPOSED)
        return is_undecided and self.outcome is Outcome.DRAMATIC

    @property
    def odds(self) -> Odds:
        """The odds of this pool without rerolls or a bluff, so they reveal no hidden die."""
        traits, has_luck_die = self.traits.values(), self.attempt.has_luck_die
        is_lucky = has_luck_die and has_enhancement(traits, Enhancement.LUCKY)
        return get_odds(len(traits) + has_luck_die, self.attempt.target, is_lucky=is_lucky)
