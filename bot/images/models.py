"""The input data of each image. This module does not import Pillow."""

from collections.abc import Callable
from typing import NamedTuple

from rules.types import FrozenStruct

DANGER_LABELS = ("sleepy", "quiet", "rough", "deadly")
NEWSPAPER_NAME = "The Daily Siren"


class District(FrozenStruct):
    id: str
    """Seeds the district's position, so a rename does not move it."""
    name: str
    kind: str
    """A template's key or title, such as slum or waterfront."""
    danger: int
    """The chance of a minor encounter, in twentieths."""
    turf: tuple[str, ...] = ()
    """The names of the known turf holders."""

    @property
    def danger_index(self) -> int:
        """An index into `DANGER_LABELS`."""
        return sum(self.danger > threshold for threshold in (2, 4, 6))


class StorySubject(FrozenStruct):
    """A person or a trade that a story names."""

    name: str
    fallback_name: str
    """Replaces `name` if the fonts cannot render it."""
    id: str | None = None
    """Seeds the portrait."""
    is_kingpin: bool = False


class Story(FrozenStruct):
    headline: str
    """Like `report`, a template with the placeholders {hero}, {foe} and {trade}."""
    report: str
    stamp: str = ""
    hero: StorySubject = StorySubject("Mystery Mask", "Mystery Mask")
    foe: StorySubject = StorySubject("Local Crook", "Local Crook")
    trade: StorySubject = StorySubject("crook", "crook")

    def format_template(
        self, text: str, format_name: Callable[[StorySubject], str] = lambda subject: subject.name
    ) -> str:
        subjects = {"hero": self.hero, "foe": self.foe, "trade": self.trade}
        return text.format_map({key: format_name(subject) for key, subject in subjects.items()})


class HeatSeries(FrozenStruct):
    name: str
    heat_values: tuple[int, ...]
    """At least two values, oldest first. Every series of a chart has the same length."""


class HeatBandLabel(NamedTuple):
    name: str
    range_label: str


class HeatScale(FrozenStruct):
    """The bands of a chart's y axis, from Heat 1 upward. The last has no upper bound."""

    bands: tuple[HeatBandLabel, ...]
    band_width: int

    def get_band_index(self, heat: int) -> int:
        return min((heat - 1) // self.band_width, len(self.bands) - 1)


class FrontPageData(FrozenStruct):
    campaign_name: str
    date: str
    bust_count: int
    stories: tuple[Story, ...]
    """The lead story, and up to three more."""
    heat_series: tuple[HeatSeries, ...]
    """Up to six series."""


class AreaRating(NamedTuple):
    area: str
    dice_count: int
    level: str


class GimmickSummary(NamedTuple):
    name: str
    rating: int


class HeroCardData(FrozenStruct):
    id: str
    """Seeds the costume."""
    name: str
    day_to_day: str
    area_ratings: tuple[AreaRating, ...]
    gimmicks: tuple[GimmickSummary, ...]
    heat: int
    xp: int
    stamp: str = ""
    """Text to overlay on the image, such as Retired."""


class BadGuySummary(FrozenStruct):
    """A bad guy's public data."""

    id: str
    """Seeds the portrait."""
    name: str
    rating: int | None = None
    traits: tuple[str, ...] = ()
    fate: str | None = None


class BoardEntry(FrozenStruct):
    """One rung of the ladder."""

    trade: str
    bad_guy: BadGuySummary | None = None
    is_reachable: bool = False
    is_mob_member: bool = False
    """If true, a red line connects the entry to the Kingpin."""
    is_next: bool = False
    revealed_name: str = ""
    """The name of a Kingpin who is unmasked, but has no `bad_guy` yet."""


class BoardTier(FrozenStruct):
    title: str
    entries: tuple[BoardEntry, ...]
    is_current: bool = False


class BoardTrack(FrozenStruct):
    label: str
    progress: int
    size: int


class WantedBoardData(FrozenStruct):
    kingpin: BoardEntry
    tiers: tuple[BoardTier, ...]
    """Highest tier first."""
    bust_count: int
    tracks: tuple[BoardTrack, ...] = ()
    """The scheme's clock and the open case."""
    facts: tuple[tuple[str, str], ...] = ()
    """The label and the value of each revealed fact about the Kingpin."""
