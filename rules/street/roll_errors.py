"""The exceptions that stop a roll before its dice are rolled."""

from collections.abc import Sequence

from rules.errors import ActionError
from rules.street.bad_guys import BadGuy
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero
from rules.street.pool import Pool
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene


class AreaLockedError(ActionError):
    def __init__(self, hero: Hero, parameters: RollParameters, message: str) -> None:
        super().__init__(message)
        self.hero, self.parameters = hero, parameters


class PendingRollError(ActionError):
    def __init__(self, hero: Hero) -> None:
        super().__init__(f"{hero.name}'s last roll is still waiting for an answer. See /pending.")
        self.hero = hero


class InputRequiredError(Exception):
    """A roll requires a decision on the one attribute that is set. The caller must roll back."""

    def __init__(
        self,
        *,
        foes: Sequence[BadGuy] = (),
        gimmick: Gimmick | None = None,
        certain_miss_pool: Pool | None = None,
        scene: Scene | None = None,
    ) -> None:
        self.foes, self.gimmick, self.certain_miss_pool = foes, gimmick, certain_miss_pool
        self.scene = scene
        """The hero's scene in another channel, which the roll would leave."""
