"""The `Hero` document and its nested structs."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.characters import Character
from rules.street.areas import INVOLUNTARY_AREAS, Area, RatedArea, Ratings
from rules.street.gimmicks import GIMMICK_LIMIT, Gimmick, OneUseGimmick
from rules.street.injuries import Injuries
from rules.street.modifiers import NON_STACKING_SOURCES, Expiry, Modifier
from rules.types import NUMBER_LIMIT, Count, Id, Name, Note, StoredStruct, replace

MAX_OBSESSION_RATING = 3
OBSESSION_LIMIT = 20
CIVILIAN_LIMIT = 10
MODIFIER_LIMIT = 100
LABEL_LIMIT = 10

type Heat = Annotated[int, Meta(ge=1, le=NUMBER_LIMIT)]


class TreatmentType(StrEnum):
    HOSPITAL = "hospital"
    BACK_ALLEY = "back-alley doctor"


class Obsession(StoredStruct):
    name: Name
    rating: Annotated[int, Meta(ge=1, le=MAX_OBSESSION_RATING)] = 1


class SceneState(StoredStruct):
    """The per-scene state of a hero, which is reset when the hero leaves the scene."""

    scene_id: Id | None = field(name="scene", default=None)
    locked_area: Area | None = field(name="lock", default=None)
    """The area in which the upper hand was lost, or None if the hero has it."""
    allowed_area: Area | None = field(name="allowed", default=None)
    """A locked area that the GM has allowed for one roll."""
    last_area: Area | None = None
    has_fought: bool = field(name="fought", default=False)
    ignores_injuries: bool = False
    is_broken: bool = field(name="broken", default=False)

    @property
    def has_upper_hand(self) -> bool:
        return self.locked_area is None

    def is_area_allowed(self, area: Area) -> bool:
        if self.locked_area is None or area in INVOLUNTARY_AREAS or area is self.allowed_area:
            return True
        return area.rank > self.locked_area.rank

    def list_legal_areas(self) -> list[Area]:
        return [area for area in Area if self.is_area_allowed(area)]


DEFAULT_SCENE_STATE = SceneState()


class RecoveryState(StoredStruct):
    """A hero's treatment, healing penalties and downtime position in the calendar."""

    treatment: TreatmentType | None = field(name="care", default=None)
    has_rest_penalty: bool = field(name="bruises_worse", default=False)
    """Whether the last rest roll missed. `has_treatment_penalty` is the same for wounds."""
    has_treatment_penalty: bool = field(name="wounds_worse", default=False)
    downtime_end_day: Count = field(name="free_on", default=0)
    """The calendar day on which the hero's latest downtime ended."""


class Hero(Character):
    KIND: ClassVar[str] = "hero"
    NOUN: ClassVar[str] = "hero"

    ratings: Ratings = Ratings()
    gimmicks: Annotated[tuple[Gimmick, ...], Meta(max_length=GIMMICK_LIMIT)] = ()
    one_use_gimmicks: Annotated[tuple[OneUseGimmick, ...], Meta(max_length=GIMMICK_LIMIT)] = field(
        name="one_use", default=()
    )
    obsessions: Annotated[tuple[Obsession, ...], Meta(max_length=OBSESSION_LIMIT)] = ()
    civilians: Annotated[tuple[Name, ...], Meta(max_length=CIVILIAN_LIMIT)] = ()
    day_to_day: Note = ""
    heat: Heat = 1
    """Individual Heat. Read it with `heat.get_heat`, which applies the `heat_scope` house rule."""
    is_exposed: bool = field(name="exposed", default=False)
    xp: Count = 0
    injuries: Injuries = Injuries()
    recovery: RecoveryState = RecoveryState()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=MODIFIER_LIMIT)] = ()
    scene_state: SceneState = field(name="footing", default=DEFAULT_SCENE_STATE)
    recent_target_labels: Annotated[tuple[Name, ...], Meta(max_length=LABEL_LIMIT)] = field(
        name="labels", default=()
    )
    """The latest targets that were not bad guys, for autocomplete."""
    is_build_locked: bool = field(name="seasoned", default=False)
    """Whether the hero has rolled or spent XP, after which it cannot be rebuilt."""

    def list_tags(self) -> Iterable[str]:
        yield from Character.list_tags(self)
        if self.scene_state.scene_id:
            yield f"scene:{self.scene_state.scene_id}"
        for bonus in self.modifiers + self.one_use_gimmicks:
            if bonus.target and bonus.target.bad_guy_id:
                yield f"against:{bonus.target.bad_guy_id}"

    @property
    def is_incapacitated(self) -> bool:
        return self.scene_state.is_broken or self.injuries.is_dying

    @property
    def is_armed(self) -> bool:
        return any(
            gimmick.is_weapon and gimmick.is_available and RatedArea.VIOLENCE in gimmick.scope
            for gimmick in self.gimmicks
        )

    def with_modifier(self, modifier: Modifier) -> Hero:
        """Return a copy with `modifier`, dropping the oldest modifier at `MODIFIER_LIMIT`.

        Modifiers with the same trigger are summed, unless the source is in `NON_STACKING_SOURCES`.
        """
        existing = next((m for m in self.modifiers if m.has_same_trigger(modifier)), None)
        if existing and modifier.source not in NON_STACKING_SOURCES:
            modifier = replace(modifier, amount=existing.amount + modifier.amount)
        modifiers = (*(m for m in self.modifiers if m is not existing), modifier)
        return replace(self, modifiers=modifiers[-MODIFIER_LIMIT:])

    def without_modifiers(self, predicate: Callable[[Modifier], bool]) -> Hero:
        remaining = tuple(modifier for modifier in self.modifiers if not predicate(modifier))
        return self if len(remaining) == len(self.modifiers) else replace(self, modifiers=remaining)

    def expire_modifiers(self, expiry: Expiry) -> Hero:
        return self.without_modifiers(lambda modifier: expiry in modifier.expiry)

    def with_gimmick(self, gimmick: Gimmick) -> Hero:
        """Return a copy with `gimmick` added, or replacing the gimmick that has its id."""
        by_id = {item.id: item for item in (*self.gimmicks, gimmick)}
        return replace(self, gimmicks=tuple(by_id.values()))

    def without_gimmick(self, gimmick: Gimmick | OneUseGimmick) -> Hero:
        return replace(
            self,
            gimmicks=tuple(item for item in self.gimmicks if item is not gimmick),
            one_use_gimmicks=tuple(item for item in self.one_use_gimmicks if item is not gimmick),
        )
