"""A hero's pending modifiers, the rolls that they apply to, and their expiry."""

from enum import Flag, StrEnum, auto
from zlib import crc32

from msgspec import field

from rules.formatting import format_signed
from rules.names import fold_name
from rules.street.areas import Area
from rules.types import Amount, Id, Name, StoredStruct


class Target(StoredStruct):
    """A roll's target: a bad guy, or a label such as 'the night nurse'."""

    name: Name
    bad_guy_id: Id | None = field(name="bad_guy", default=None)

    def is_same(self, other: Target | None) -> bool:
        if other is None or self.bad_guy_id or other.bad_guy_id:
            return other is not None and self.bad_guy_id == other.bad_guy_id
        return fold_name(self.name) == fold_name(other.name)


class Expiry(Flag):
    """The events that remove an unused modifier."""

    NEVER = 0
    SCENE = auto()
    DEFEAT = auto()
    """The defeat of the modifier's target."""
    REST = auto()
    NEXT_ROLL = auto()
    """The hero's next roll, whether or not the modifier applies to it."""


class ModifierSource(StrEnum):
    """The cause of a modifier. Values are stored, and are also the default labels."""

    EDGE = "an edge"
    GRIT = "grit"
    STEADY = "steady"
    OFF_BALANCE = "off balance"
    PRESSING = "pressing the attack"
    CAUTION = "caution"
    TIPPED_OFF = "tipped off"
    SUSPICION = "suspicion"
    EXPECTED = "expected"
    """Has no amount: the next confrontation with the target starts without the upper hand."""
    WATCHED = "being watched"
    SURPRISE = "surprise"
    TRAIL = "a warm trail"
    PATROL = "on patrol"
    RUSTY = "out of practice"
    CLUE = "a clue"
    RULING = "GM's ruling"


_EXPIRY_BY_SOURCE = {
    ModifierSource.EDGE: Expiry.REST,
    ModifierSource.GRIT: Expiry.REST,
    ModifierSource.STEADY: Expiry.REST,
    ModifierSource.OFF_BALANCE: Expiry.REST,
    ModifierSource.PRESSING: Expiry.DEFEAT | Expiry.SCENE,
    ModifierSource.CAUTION: Expiry.DEFEAT,
    ModifierSource.TIPPED_OFF: Expiry.DEFEAT,
    ModifierSource.SUSPICION: Expiry.DEFEAT,
    ModifierSource.EXPECTED: Expiry.DEFEAT,
    ModifierSource.WATCHED: Expiry.NEVER,
    ModifierSource.SURPRISE: Expiry.NEXT_ROLL | Expiry.SCENE,
    ModifierSource.TRAIL: Expiry.DEFEAT,
    ModifierSource.PATROL: Expiry.SCENE,
    ModifierSource.RUSTY: Expiry.NEVER,
    ModifierSource.CLUE: Expiry.DEFEAT,
    ModifierSource.RULING: Expiry.DEFEAT,
}
NON_STACKING_SOURCES = (ModifierSource.PATROL, ModifierSource.CLUE, ModifierSource.EXPECTED)


class Modifier(StoredStruct):
    """A bonus or penalty that the next matching action roll consumes."""

    amount: Amount
    source: ModifierSource = field(name="reason")
    target: Target | None = None
    area: Area | None = None
    note: Name | None = None
    """A custom label set by the GM."""

    @property
    def label(self) -> str:
        return self.note or self.source.value

    @property
    def checksum(self) -> str:
        """The value that identifies this modifier in a select.

        Posted selects contain it, so the hashed text must not change, enum member names included.
        """
        target = self.target and (
            f"Target(name={self.target.name!r}, bad_guy={self.target.bad_guy_id!r})"
        )
        text = (
            f"Modifier(amount={self.amount}, "
            f"reason=<Reason.{self.source.name}: {self.source.value!r}>, "
            f"target={target}, area={self.area!r}, note={self.note!r})"
        )
        return f"{crc32(text.encode()):x}"

    @property
    def expiry(self) -> Expiry:
        if self.source is ModifierSource.SUSPICION and not (self.target and self.target.bad_guy_id):
            return Expiry.SCENE
        return _EXPIRY_BY_SOURCE[self.source]

    def __str__(self) -> str:
        against = f" against {self.target.name}" if self.target else ""
        if self.source is ModifierSource.EXPECTED:
            return f"starts without the upper hand{against}"
        roll = f"{self.area} roll" if self.area else "roll"
        return f"{format_signed(self.amount)} next {roll}{against} ({self.label})"

    def applies_to(self, area: Area, target: Target | None, involving: Target | None) -> bool:
        if self.source is ModifierSource.EXPECTED or self.area not in (None, area):
            return False
        if self.target is None or self.target.is_same(target):
            return True
        return self.source is ModifierSource.WATCHED and self.target.is_same(involving)

    def has_same_trigger(self, other: Modifier) -> bool:
        """Return whether `other` has the same target, area and label."""
        is_same_target = self.target.is_same(other.target) if self.target else other.target is None
        return is_same_target and (self.label, self.area) == (other.label, other.area)
