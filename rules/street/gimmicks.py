"""Gimmicks: a hero's weapons, powers and edges."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from rules.errors import ActionError
from rules.street.areas import RatedArea
from rules.street.modifiers import Target
from rules.types import Id, Name, StoredStruct

GIMMICK_LIMIT = 30
RATING_LIMIT = 99

type Rating = Annotated[int, Meta(ge=1, le=RATING_LIMIT)]
type Scope = Annotated[tuple[RatedArea, ...], Meta(min_length=1, max_length=len(RatedArea))]


class Drawback(StrEnum):
    EASILY_LOST = "easily lost"
    AWKWARD = "awkward"
    IMMOBILE = "immobile"
    LARGE = "large"


class Gimmick(StoredStruct):
    id: Id
    name: Name
    rating: Rating = 1
    scope: Scope
    drawback: Drawback | None = None
    hampered_area: RatedArea | None = field(name="hampers", default=None)
    """The area in which an awkward gimmick gives -1 while it is equipped."""
    is_weapon: bool = field(name="weapon", default=False)
    is_equipped: bool = field(name="equipped", default=True)
    is_lost: bool = field(name="lost", default=False)

    def __post_init__(self) -> None:
        if (self.drawback is Drawback.AWKWARD) != (self.hampered_area is not None):
            raise ActionError(f"{self.name} must name an area that it hampers if it is awkward.")
        if self.hampered_area in self.scope:
            raise ActionError(
                f"{self.name} can't both help and hamper {self.hampered_area}. Pick another."
            )

    @property
    def is_available(self) -> bool:
        return self.is_equipped and not self.is_lost

    @property
    def is_cumbersome(self) -> bool:
        """Whether each roll needs confirmation that the gimmick is usable."""
        return self.drawback in (Drawback.IMMOBILE, Drawback.LARGE)

    @property
    def bump_cost(self) -> int:
        """The number of bumps that it needs, minus one if it has a drawback."""
        return (self.rating - 1) + (len(self.scope) - 1) - (self.drawback is not None)

    def __str__(self) -> str:
        notes = ["weapon"] if self.is_weapon else []
        if self.drawback:
            area = self.hampered_area
            notes.append(f"awkward: −1 {area}" if area else self.drawback)
        if not self.is_available:
            notes.append("lost" if self.is_lost else "put away")
        summary = f"{self.name} +{self.rating} {', '.join(self.scope)}"
        return f"{summary} ({'; '.join(notes)})" if notes else summary


class OneUseGimmick(StoredStruct):
    """A gimmick that is declared before one roll, and removed by that roll."""

    id: Id
    name: Name
    rating: Rating
    scope: Scope
    target: Target | None = None
    heat_cost: Annotated[int, Meta(ge=0, le=2)] = field(name="heat", default=0)
    """The Heat that the hero gains on using it."""
    is_shareable: bool = field(name="shareable", default=False)
    """Whether it can be transferred to another hero."""

    def is_applicable(self, area: RatedArea, target: Target | None) -> bool:
        return area in self.scope and (self.target is None or self.target.is_same(target))

    def __str__(self) -> str:
        target_text = f" against {self.target.name}" if self.target else ""
        cost_text = f", for Heat +{self.heat_cost}" if self.heat_cost else ""
        return f"{self.name} +{self.rating} {', '.join(self.scope)}{target_text}{cost_text}"


def normalize_scope(areas: Iterable[RatedArea]) -> tuple[RatedArea, ...]:
    """Return `areas` without duplicates, in the order of `RatedArea`."""
    unique_areas = set(areas)
    return tuple(area for area in RatedArea if area in unique_areas)
