"""The documents that the automatic GM stores."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from rules.characters import Character
from rules.documents import Document, PendingChoice, SingletonDocument
from rules.street.areas import Area
from rules.types import Count, Id, Name, Note, StoredStruct

MAX_CLOCK_SIZE = 20
MAX_TRUST = 2
RETURN_HISTORY_LIMIT = 30

type HeroIds = Annotated[tuple[Id, ...], Meta(max_length=Character.LIMIT)]


class SceneType(StrEnum):
    """The values are stored. Most are also keys of `scenes.toml`."""

    STREET = "street"
    CONFRONTATION = "confrontation"
    CITY_INCIDENT = "city_incident"
    GRUDGE = "grudge"
    CASE = "case"
    FINALE = "finale"
    DETECTIVE = "detective"
    RAID = "raid"
    HUNTER = "hunter"
    HOME_RAID = "home_raid"
    TALENT = "talent"
    LOCKDOWN = "lockdown"
    CIVILIAN = "civilian"
    HOSTAGE = "hostage"
    DAY_JOB = "day_job"
    INFORMANT = "informant"
    INTERROGATION = "interrogation"


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class Story(SingletonDocument):
    """The current chapter, which lasts from one Kingpin's first scene to his epilogue."""

    KIND: ClassVar[str] = "story"
    NOUN: ClassVar[str] = "story"

    chapter: Count = 0
    """0 until the first scene."""
    scheme_name: Name | None = None
    """The key of the scheme in `schemes.toml`."""
    kingpin_name: Name | None = None
    lieutenant_name: Name | None = None
    reveal_count: Annotated[int, Meta(ge=0, le=4)] = 0
    """How many of the front, the lieutenant, the plot and the Kingpin's name are public."""
    scene_count: Count = 0
    """The number of finished scenes."""
    omen_count: Count = 0
    closed_case_count: Count = 0
    finale_step: Annotated[int, Meta(ge=0, le=3)] = 0
    """The 1-based step that is next or in play, or 0 before the finale."""
    finale_head_start: Count = 0
    """The progress of the Kingpin's clock when the finale started."""
    charged_day: Count = 1
    """The calendar day up to which downtime has advanced the Kingpin's clock."""
    last_played: Annotated[tuple[tuple[SceneType, Count], ...], Meta(max_length=50)] = ()
    """The `scene_count` at which each scene type last started."""
    focus_history: HeroIds = ()
    """The heroes whom personal scenes were about, least recent first."""
    attacked_hero_ids: HeroIds = ()
    """The heroes whom a foe has attacked in this chapter."""
    party_ids: HeroIds = ()
    """The heroes who rolled in the latest scene."""
    raided_hero_ids: HeroIds = ()
    returned_foe_ids: Annotated[tuple[Id, ...], Meta(max_length=RETURN_HISTORY_LIMIT)] = ()
    """The foe of each recent scene whom the heroes had met before."""
    captive_id: Id | None = None
    """The foe who was defeated in the latest scene, and who can be questioned."""
    ending: Ending | None = None
    is_epilogue_told: bool = False
    is_unrestricted: bool = False
    """Maintained by `StateTransaction.put`. See `Document.is_restricted`."""

    def get_secrets(self) -> set[object]:
        secrets = (self.scheme_name, self.lieutenant_name, self.scheme_name, self.kingpin_name)
        return {(i, value) for i, value in enumerate(secrets) if value and i >= self.reveal_count}


class ClockRole(StrEnum):
    """The values are the ids of the clocks."""

    SCHEME = "scheme"
    INVESTIGATION = "investigation"


class Clock(Document):
    KIND: ClassVar[str] = "clock"
    NOUN: ClassVar[str] = "clock"

    name: Name
    size: Annotated[int, Meta(ge=2, le=MAX_CLOCK_SIZE)]
    progress: Annotated[int, Meta(ge=0, le=MAX_CLOCK_SIZE)] = 0

    @property
    def is_full(self) -> bool:
        return self.progress >= self.size


class CaseType(StrEnum):
    STREET = "street"
    CITY = "city"
    MOB = "mob"
    LIEUTENANT = "lieutenant"


class Case(Document):
    """The open case. A closed one is deleted, and remains in the journal."""

    KIND: ClassVar[str] = "case"
    NOUN: ClassVar[str] = "case"
    ID: ClassVar[str] = "case"

    id: Id = ID
    name: Name
    case_type: CaseType
    template_title: Name
    """The key of the case's text."""
    step_count: Annotated[int, Meta(ge=3, le=5)]
    progress: Annotated[int, Meta(ge=0, le=4)] = 0
    """The index of the next step."""
    rung_id: Id | None = None
    """The culprit's rung, unless a city villain is the culprit."""
    holder_id: Id | None = None
    crime: Name | None = None
    """The city's unsolved crime that `holder_id` committed."""
    culprit_id: Id | None = None
    """Set when the culprit is named."""


class PersonRole(StrEnum):
    DETECTIVE = "detective"
    COMMANDER = "task force commander"
    CIVILIAN = "civilian"


class Person(Document):
    """A recurring character who is not a bad guy."""

    KIND: ClassVar[str] = "person"
    NOUN: ClassVar[str] = "person"
    LIMIT: ClassVar[int] = 5_000

    name: Name
    role: PersonRole
    hero_id: Id | None = None
    """The hero whose civilian this is."""
    trust: Annotated[int, Meta(ge=-MAX_TRUST, le=MAX_TRUST)] = 0
    is_met: bool = False
    is_removed: bool = False
    """A removed person stays stored, so that the automatic GM does not create them again."""

    def list_tags(self) -> Iterable[str]:
        if self.is_met and not self.is_removed:
            yield "met"

    def is_erased_with(self, character_ids: Collection[str], names: Collection[str]) -> bool:
        return self.hero_id in character_ids


class Approach(StoredStruct):
    area: Area
    label: Name


class Situation(StoredStruct):
    """The text of one scene. A challenge has `approaches`, and a fight has none."""

    title: Name
    place: Name
    is_indoors: bool
    text: Note
    stake: Note
    won: Note
    lost: Note
    trade: Name | None = None
    approaches: Annotated[tuple[Approach, ...], Meta(max_length=len(Area))] = ()


class Encounter(Document):
    """The automatic GM's state for one scene. `id` is the scene's id."""

    KIND: ClassVar[str] = "encounter"
    NOUN: ClassVar[str] = "encounter"

    scene_type: SceneType
    situation: Situation
    """Its slots are filled, except those of `won` and `lost`."""
    reason: Note = ""
    """Why the scene happens, for the card's small print."""
    neighborhood_name: Name | None = None
    hero_id: Id | None = None
    """The hero whom the scene is about."""
    foe_id: Id | None = None
    person_id: Id | None = None
    """A `Person`, or the bad guy whom a challenge is about."""
    is_boss: bool = False
    is_recurring: bool = False
    """Whether the heroes have met the foe or the person before."""
    obsession: Name | None = None
    """An obsession that applies to the next roll of `hero_id`."""
    obsession_helps: bool = True
    party_ids: HeroIds = ()
    """The heroes who have rolled in the scene, least recently attacked first."""
    exchanges_left: Count = 0
    """The number of attacks that the heroes can make before the foes escape."""
    sway: Count = 0
    """The progress of talking `foe_id` down, in the unit of injuries."""
    has_backup: bool = False
    has_foe_acted: bool = False
    is_won: bool = False

    @property
    def is_challenge(self) -> bool:
        return bool(self.situation.approaches)

    def find_approach_label(self, area: Area) -> str | None:
        return next((a.label for a in self.situation.approaches if a.area is area), None)

    def is_erased_with(self, character_ids: Collection[str], names: Collection[str]) -> bool:
        return self.hero_id in character_ids


class DilemmaType(StrEnum):
    RECOVERY = "recovery"
    QUIET = "quiet"


class Dilemma(PendingChoice):
    """A downtime scene that is a choice with no roll. `id` is the hero's id."""

    KIND: ClassVar[str] = "dilemma"
    NOUN: ClassVar[str] = "choice"

    token: Id
    dilemma_type: DilemmaType
    text: Note
    person_id: Id | None = None


class TextHistory(Document):
    """How many lines have been drawn from each list. `id` names a group of lists, or a hero."""

    KIND: ClassVar[str] = "text_history"
    NOUN: ClassVar[str] = "text history"

    counts: Annotated[tuple[tuple[Name, Count], ...], Meta(max_length=500)] = ()

    def is_erased_with(self, character_ids: Collection[str], names: Collection[str]) -> bool:
        return self.id in character_ids


class AutoGmNotice(SingletonDocument):
    """Exists once a campaign that predates the automatic GM has been told about it."""

    KIND: ClassVar[str] = "auto_gm_notice"
    NOUN: ClassVar[str] = "notice"


DOCUMENT_TYPES = (Story, Clock, Case, Person, Encounter, Dilemma, TextHistory, AutoGmNotice)
