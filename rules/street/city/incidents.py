"""Incidents: the stored results of the most recent city patrols."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.characters import Character
from rules.documents import Document, SingletonDocument
from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.encounter_types import CRIMES, EncounterType
from rules.street.city.patrol_parameters import PatrolParameters
from rules.types import Count, Id, Name, Note, replace

HISTORY_LIMIT = 100
TEXT_HASH_LIMIT = 500  # A patrol adds fewer than 10, so this covers at least 50 patrols.

type HeroIds = Annotated[tuple[Id, ...], Meta(max_length=Character.LIMIT)]
type TextHashes = Annotated[tuple[Count, ...], Meta(max_length=TEXT_HASH_LIMIT)]


class Incident(Document):
    KIND: ClassVar[str] = "incident"
    NOUN: ClassVar[str] = "patrol"
    LIMIT: ClassVar[int] = HISTORY_LIMIT + 1

    parameters: PatrolParameters = field(name="beat")
    neighborhood_name: Name = field(name="where")
    time_label: Name = field(name="when")
    quiet_block_count: Count = field(name="quiet", default=0)
    face: Count = 0
    """The d20 rolled on the encounter table, or 0 if none was rolled."""
    title: Name
    hook: Note
    encounter_type: EncounterType | None = field(name="kind", default=None)

    # These fields are secret until play reveals them.
    incident_type: IncidentType = field(name="event")
    has_twist: bool = field(name="twist", default=False)
    holder_id: Id | None = field(name="who", default=None)
    truth: Note = ""
    """The text that a follow-up reveals."""
    is_hidden: bool = field(name="hidden", default=False)
    """Whether `truth` is still secret."""
    notes: Note = ""
    roll_log: Annotated[tuple[Note, ...], Meta(max_length=5)] = field(name="dice", default=())

    scene_id: Id | None = field(name="scene", default=None)
    foe_id: Id | None = field(name="foe", default=None)
    rolled_hero_ids: HeroIds = field(name="noticed", default=())
    """The heroes who have rolled to notice the ambush."""
    clue_hero_ids: HeroIds = field(name="clued", default=())
    """The heroes who have received the clue's bonus."""
    is_unrestricted: bool = False
    """Maintained by `StateTransaction.put`. See `Document.is_restricted`."""

    def get_secrets(self) -> set[object]:
        secrets: set[object] = {("notes", self.notes, self.roll_log, self.parameters.hunt_target)}
        if self.is_hidden:
            secrets.add(("truth", self.truth, self.holder_id, self.has_twist))
        return secrets

    def list_tags(self) -> Iterable[str]:
        if self.scene_id:
            yield f"scene:{self.scene_id}"
        if self.is_pending_ambush:
            yield "lurking"

    @property
    def is_pending_ambush(self) -> bool:
        return self.is_hidden and self.incident_type is IncidentType.AMBUSH

    @property
    def is_lead(self) -> bool:
        return self.is_hidden and self.incident_type is IncidentType.MINOR

    @property
    def is_crime(self) -> bool:
        return self.encounter_type in CRIMES

    @property
    def is_clue(self) -> bool:
        return (
            self.incident_type is IncidentType.CLUE
            or self.encounter_type is EncounterType.OBSERVATION
        )

    @property
    def opens_scene(self) -> bool:
        return not self.is_clue and self.incident_type is not IncidentType.QUIET

    @property
    def can_add_foe(self) -> bool:
        """Whether a foe can be rolled. A lead must be revealed, true and without a holder."""
        if self.foe_id or self.incident_type is not IncidentType.MINOR:
            return False
        return not self.is_clue or not (self.is_hidden or self.has_twist or self.holder_id)


class IncidentHistory(SingletonDocument):
    KIND: ClassVar[str] = "logbook"
    NOUN: ClassVar[str] = "logbook"

    incident_ids: Annotated[tuple[Id, ...], Meta(max_length=HISTORY_LIMIT)] = field(
        name="incidents", default=()
    )
    """Oldest first."""
    text_hashes: TextHashes = field(name="marks", default=())
    """The hashes of recent hooks and of their lines, oldest first."""


def get_incident(state: StateReader, id_: str) -> Incident:
    if incident := state.find(Incident, id_):
        return incident
    raise ActionError(
        f"That patrol was undone, or is older than the last {HISTORY_LIMIT}. See /journal."
    )


def find_scene_incident(state: StateReader, scene_id: str | None) -> Incident | None:
    """Return the incident that opened the scene with `scene_id`, even if that has ended."""
    return state.find_by_tag(Incident, f"scene:{scene_id}") if scene_id else None


def find_pending_ambush(state: StateReader, scene_id: str | None) -> Incident | None:
    incident = find_scene_incident(state, scene_id)
    return incident if incident and incident.is_pending_ambush else None


def list_open_leads(state: StateReader) -> list[Incident]:
    """Return the leads that have not been followed up, newest first."""
    history = state.get_singleton(IncidentHistory)
    incidents = (state.find(Incident, id_) for id_ in reversed(history.incident_ids))
    return [incident for incident in incidents if incident and incident.is_lead]


def record_incident(
    state: StateTransaction, incident: Incident, text_hashes: Iterable[int]
) -> Incident:
    """Store `incident`, and delete the oldest one if there are more than `HISTORY_LIMIT`."""
    history = state.get_singleton(IncidentHistory)
    ids = (*history.incident_ids, incident.id)
    if len(ids) > HISTORY_LIMIT and (oldest := state.find(Incident, ids[0])):
        state.delete(oldest)
    hashes = (*history.text_hashes, *text_hashes)
    state.put(
        replace(history, incident_ids=ids[-HISTORY_LIMIT:], text_hashes=hashes[-TEXT_HASH_LIMIT:])
    )
    return state.put(incident)
