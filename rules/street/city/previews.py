"""Patrol previews: generated patrols that a GM can edit before they are applied.

A user has at most one preview with a neighborhood and one without. Each is stored as its own draft
kind, and loaded as a `PatrolPreview`.
"""

from typing import ClassVar, Literal

from msgspec import field

from rules import names
from rules.documents import Draft
from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street import ladder
from rules.street.bad_guys import BadGuy
from rules.street.city.incidents import Incident
from rules.street.city.patrols import GeneratedPatrol
from rules.street.encounter_rolls import EncounterRoll
from rules.street.ladder import Rung
from rules.types import FrozenStruct, Id, replace

type PreviewField = Literal["name", "rating", "traits", "notes", "story"]


class StreetPreview(Draft):
    KIND: ClassVar[str] = "patrol_preview"
    NOUN: ClassVar[str] = "preview"

    token: Id
    hero_id: Id | None = field(name="hero")
    encounter_roll: EncounterRoll = field(name="draw")


class CityPreview(Draft):
    KIND: ClassVar[str] = "city_preview"
    NOUN: ClassVar[str] = "preview"

    hero_id: Id | None = field(name="hero")
    patrol: GeneratedPatrol = field(name="outing")


class PreviewEdits(Draft):
    """The fields that a user has edited in their open previews."""

    KIND: ClassVar[str] = "preview_edits"
    NOUN: ClassVar[str] = "preview"

    fields_by_token: dict[Id, frozenset[PreviewField]]


class PatrolPreview(FrozenStruct):
    author: int
    token: str
    """Identifies the preview in routes. It is the incident's id, if there is an incident."""
    hero_id: str | None
    patrol: GeneratedPatrol
    edited_fields: frozenset[PreviewField] = frozenset()

    def get_incident(self) -> Incident:
        if self.patrol.incident is None:
            raise ActionError("Only the patrol of a neighborhood has a story to edit.")
        return self.patrol.incident


def list_previews(state: StateReader, author: int) -> list[PatrolPreview]:
    previews = []
    if street := state.find(StreetPreview, str(author)):
        patrol = GeneratedPatrol(incident=None, encounter_roll=street.encounter_roll)
        previews.append(PatrolPreview(author, street.token, street.hero_id, patrol))
    if (city := state.find(CityPreview, str(author))) and city.patrol.incident:
        previews.append(PatrolPreview(author, city.patrol.incident.id, city.hero_id, city.patrol))
    edits = state.find(PreviewEdits, str(author))
    fields = edits.fields_by_token if edits else {}
    return [replace(p, edited_fields=fields.get(p.token, frozenset())) for p in previews]


def create_preview(
    state: StateTransaction, author: int, hero_id: str | None, patrol: GeneratedPatrol
) -> PatrolPreview:
    # `StateTransaction.put` does not classify the secrets of a document nested in a draft.
    if patrol.incident:
        patrol = replace(patrol, incident=state.classify_secrets(patrol.incident))
    token = patrol.incident.id if patrol.incident else state.dice.generate_id()
    preview = PatrolPreview(author, token, hero_id, patrol)
    if patrol.encounter_roll:
        return _save_roll(state, preview, patrol.encounter_roll)
    return _save_preview(state, preview)


def swap_slot(state: StateTransaction, preview: PatrolPreview, rung: Rung) -> PatrolPreview:
    """Replace the preview's foe with a new one from `rung`. Edited fields keep their values."""
    roll = preview.patrol.get_encounter_roll()
    old, foe = roll.foe, ladder.generate_bad_guy(state, rung)
    if "name" in preview.edited_fields:
        foe = replace(foe, name=old.name)
    if "rating" in preview.edited_fields:
        foe = replace(foe, rating=old.rating)
    if "traits" in preview.edited_fields:
        foe = replace(foe, traits=old.traits, revealed=old.revealed, sized_up=old.sized_up)
    if "notes" in preview.edited_fields:
        foe = replace(foe, notes=old.notes)
    return _save_roll(state, preview, EncounterRoll(foe=foe, heat=roll.heat, face=0))


def update_foe(state: StateTransaction, preview: PatrolPreview, foe: BadGuy) -> PatrolPreview:
    roll = preview.patrol.get_encounter_roll()
    is_changed: dict[PreviewField, bool] = {
        "name": foe.name != roll.foe.name,
        "rating": foe.rating != roll.foe.rating,
        "traits": (foe.traits, foe.revealed) != (roll.foe.traits, roll.foe.revealed),
        "notes": foe.notes != roll.foe.notes,
    }
    fields = preview.edited_fields.union(filter(is_changed.get, is_changed))
    return _save_roll(state, replace(preview, edited_fields=fields), replace(roll, foe=foe))


def update_story(
    state: StateTransaction, preview: PatrolPreview, hook: str, truth: str
) -> PatrolPreview:
    """Replace the incident's text. An empty `hook` or `truth` keeps the current value."""
    old = preview.get_incident()
    new = replace(
        old, hook=names.clean_note(hook) or old.hook, truth=names.clean_note(truth) or old.truth
    )
    if new != old:
        preview = replace(preview, edited_fields=preview.edited_fields.union(["story"]))
    return _save_preview(state, replace(preview, patrol=replace(preview.patrol, incident=new)))


def delete_preview(state: StateTransaction, preview: PatrolPreview) -> None:
    state.delete(_build_draft(preview))
    _save_edits(state, replace(preview, edited_fields=frozenset()))


def consume_preview(state: StateTransaction, preview: PatrolPreview) -> None:
    """Delete `preview` to apply it. Its dice count as this action's, for undo's rights check."""
    delete_preview(state, preview)
    state.has_rolled = True


def _save_roll(
    state: StateTransaction, preview: PatrolPreview, roll: EncounterRoll
) -> PatrolPreview:
    foe = state.classify_secrets(roll.foe, state.find(BadGuy, roll.foe.id))
    patrol = replace(preview.patrol, encounter_roll=replace(roll, foe=foe))
    return _save_preview(state, replace(preview, patrol=patrol))


def _save_preview(state: StateTransaction, preview: PatrolPreview) -> PatrolPreview:
    state.put(_build_draft(preview))
    _save_edits(state, preview)
    return preview


def _save_edits(state: StateTransaction, preview: PatrolPreview) -> None:
    old = state.find(PreviewEdits, str(preview.author))
    merged = (old.fields_by_token if old else {}) | {preview.token: preview.edited_fields}
    if fields := {token: value for token, value in merged.items() if value}:
        author = preview.author
        state.put(PreviewEdits(id=str(author), author=author, fields_by_token=fields))
    elif old:
        state.delete(old)


def _build_draft(preview: PatrolPreview) -> Draft:
    author, hero_id, patrol = preview.author, preview.hero_id, preview.patrol
    if patrol.incident:
        return CityPreview(id=str(author), author=author, hero_id=hero_id, patrol=patrol)
    roll = patrol.get_encounter_roll()
    return StreetPreview(
        id=str(author), author=author, token=preview.token, hero_id=hero_id, encounter_roll=roll
    )
