"""The nine roll areas and a hero's ratings in them."""

from enum import IntEnum, StrEnum

from rules.house_rules import LabelStyle
from rules.types import StoredStruct, replace


class Area(StrEnum):
    """A roll area. Member order determines which areas lock when the upper hand is lost."""

    FIGURE = "figure"
    NORMAL = "normal"
    SNEAK = "sneak"
    CHASE = "chase"
    TELL = "tell"
    VIOLENCE = "violence"
    FLEE = "flee"
    BEATING = "beating"
    TOGETHER = "together"

    @property
    def rated_area(self) -> RatedArea:
        return _RATED_AREAS[self]

    @property
    def rank(self) -> int:
        return _RANKS[self]

    def get_label(self, style: LabelStyle = LabelStyle.CLEAN) -> str:
        clean, *printed = _LABELS[self]
        return printed[0] if printed and style is LabelStyle.AS_PRINTED else clean


class RatedArea(StrEnum):
    """An area that a rating or gimmick covers. `RUNNING` covers both `CHASE` and `FLEE`."""

    FIGURE = "figure"
    NORMAL = "normal"
    SNEAK = "sneak"
    RUNNING = "running"
    TELL = "tell"
    VIOLENCE = "violence"
    BEATING = "beating"
    TOGETHER = "together"

    def get_label(self, style: LabelStyle = LabelStyle.CLEAN) -> str:
        return "running" if self is RatedArea.RUNNING else Area(self.value).get_label(style)


class Level(IntEnum):
    """A rating level, whose value is its dice count."""

    LOUSY = 1
    OK = 2
    GOOD = 3
    GREAT = 4

    def get_label(self, style: LabelStyle = LabelStyle.CLEAN) -> str:
        if self is Level.LOUSY:
            return "SHIT" if style is LabelStyle.AS_PRINTED else "Lousy"
        return self.name


class Ratings(StoredStruct):
    figure: Level = Level.OK
    normal: Level = Level.OK
    sneak: Level = Level.OK
    running: Level = Level.OK
    tell: Level = Level.OK
    violence: Level = Level.OK
    beating: Level = Level.OK
    together: Level = Level.OK

    def __getitem__(self, area: RatedArea) -> Level:
        level: Level = getattr(self, area)
        return level

    def with_level(self, area: RatedArea, level: Level) -> Ratings:
        return replace(self, **{area.value: level})

    def list_areas_at(self, level: Level) -> list[RatedArea]:
        return [area for area in RatedArea if self[area] is level]


INVESTIGATION_AREAS = (Area.FIGURE, Area.SNEAK, Area.TELL)
"""The areas whose rolls can find a bad guy."""
CONFRONTATION_AREAS = (Area.CHASE, Area.TELL, Area.VIOLENCE, Area.FLEE, Area.BEATING)
"""A roll in one of these areas adds its target, if found, to the scene."""
UNOPPOSED_AREAS = (Area.NORMAL, Area.TOGETHER)
"""The areas whose rolls have no default target."""
INVOLUNTARY_AREAS = (Area.BEATING, Area.TOGETHER)
"""The areas that are never locked, because the hero does not choose to roll them."""

_RANKS = {area: rank for rank, area in enumerate(Area)}
_RATED_AREAS = {
    area: RatedArea.RUNNING if area in (Area.CHASE, Area.FLEE) else RatedArea(area) for area in Area
}
_LABELS = {
    Area.FIGURE: ("figuring things out", "figuring shit out"),
    Area.NORMAL: ("acting normal",),
    Area.SNEAK: ("sneaking around",),
    Area.CHASE: ("running after", "running after shit"),
    Area.TELL: ("telling people what's what",),
    Area.VIOLENCE: ("doing violence",),
    Area.FLEE: ("running away", "running away from shit"),
    Area.BEATING: ("taking a beating",),
    Area.TOGETHER: ("keeping it together", "keeping your shit together"),
}
