"""The parameters that a player declares before a roll."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.dice import DICE_LIMIT
from rules.documents import Draft
from rules.street.areas import Area
from rules.street.gimmicks import GIMMICK_LIMIT
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Target
from rules.types import Amount, Count, Id, Name, Snowflake, StoredStruct

type Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=DICE_LIMIT)]
type GimmickIds = Annotated[tuple[Id, ...], Meta(max_length=GIMMICK_LIMIT)]


class RollParameters(StoredStruct):
    area: Area
    target: Target | None = None
    rung_id: Id | None = field(name="rung", default=None)
    """A rung to investigate. If it is empty, the roll generates a bad guy as the target."""
    is_untargeted: bool = field(name="aimless", default=False)
    """Whether the player explicitly chose no target."""
    involving: Target | None = None

    included_gimmick_ids: GimmickIds = field(name="brought", default=())
    """Explicitly included gimmicks. Others apply unless they are cumbersome or excluded."""
    excluded_gimmick_ids: GimmickIds = field(name="left", default=())
    one_use_id: Id | None = field(name="one_use", default=None)
    obsession: Name | None = None
    obsession_helps: bool = True
    has_improvised_weapon: bool = field(name="improvised", default=False)
    follows_sneak: bool = field(name="follows", default=True)
    """Whether the surprise modifier of a preceding sneak roll applies."""
    alarm_override: bool | None = field(name="alarm", default=None)
    """Whether the "city on alert" penalty applies. If None, `area` determines it."""
    modifier: Amount = 0
    extra_dice: Amount = 0
    retry_count: Count = field(name="retries", default=0)

    faces: Faces = ()
    """The faces of physical dice, if the player entered them."""
    is_certain_miss_confirmed: bool = field(name="warned", default=False)
    leaving_scene_id: Id | None = field(name="leaving_scene", default=None)
    """The scene that the player has agreed to leave for this roll."""
    injury_column: InjuryColumn | None = field(name="column", default=None)
    """The GM's override of the column that takes the hero's injuries."""

    is_notice: bool = field(name="notice", default=False)
    """Whether this figuring roll is to notice an ambush, and so is not an investigation."""

    patient_id: Id | None = field(name="patient", default=None)
    """The hero to be treated, on a roll to find a doctor."""
    healing_column: InjuryColumn | None = field(name="healing", default=None)
    """The column of a healing roll. `FISTS` means a day's rest, which also heals Sticks."""
    is_laying_low: bool = field(name="lying_low", default=False)
    """Whether the week of treatment also counts as a week of laying low."""

    @property
    def uses_default_target(self) -> bool:
        return not (self.target or self.rung_id or self.is_untargeted)

    @property
    def is_downtime(self) -> bool:
        return self.patient_id is not None or self.healing_column is not None


class RollDraft(Draft):
    """The parameters of a roll that requires more input before its dice are rolled."""

    KIND: ClassVar[str] = "held_plan"
    NOUN: ClassVar[str] = "roll"
    LIMIT: ClassVar[int] = 10_000

    token: Id
    hero_id: Id = field(name="hero")
    parameters: RollParameters = field(name="plan")
    channel_id: Snowflake | None = field(name="channel", default=None)
    """The channel whose scene the roll is made in."""
