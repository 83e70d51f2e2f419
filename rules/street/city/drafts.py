"""Drafts that keep a user's rejected input, so that they can retry it."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import Draft
from rules.state import StateTransaction
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.patrol_parameters import PatrolParameters
from rules.tables import TEXT_LIMIT, RangeTable
from rules.types import Id


class PendingPatrol(Draft):
    """A city patrol that was blocked by an active scene, or because its author had no hero."""

    KIND: ClassVar[str] = "errand"
    NOUN: ClassVar[str] = "patrol"
    LIMIT: ClassVar[int] = 10_000

    token: Id
    hero_id: Id | None = field(name="hero")
    """None selects the author's active hero when the patrol resumes."""
    parameters: PatrolParameters = field(name="beat")
    preview: bool = False
    """Unused. Stored documents have it."""
    has_restricted_target: bool = field(name="has_restricted_quarry", default=False)
    """Whether `parameters.hunt_target` was copied from a restricted incident."""


class EncounterTableDraft(Draft):
    """The rejected text of an encounter table, for reopening its modal."""

    KIND: ClassVar[str] = "refused_table"
    NOUN: ClassVar[str] = "table"

    neighborhood_id: Id = field(name="place")
    text: Annotated[str, Meta(max_length=TEXT_LIMIT, pattern=r"^[^\x00]*\Z")]
    base_table: RangeTable | None = None
    """The neighborhood's table when `text` was rejected, for detecting a later change."""


def save_pending_patrol(
    state: StateTransaction,
    author: int,
    hero_id: str | None,
    parameters: PatrolParameters,
    *,
    has_restricted_target: bool,
) -> PendingPatrol:
    draft = PendingPatrol(
        id=str(author),
        author=author,
        token=state.dice.generate_id(),
        hero_id=hero_id,
        parameters=parameters,
        has_restricted_target=has_restricted_target,
    )
    return state.put(draft)


def save_table_draft(
    state: StateTransaction, author: int, neighborhood: Neighborhood, text: str
) -> EncounterTableDraft:
    draft = EncounterTableDraft(
        id=str(author),
        author=author,
        neighborhood_id=neighborhood.id,
        text=text.replace("\0", "")[:TEXT_LIMIT],
        base_table=neighborhood.encounter_table,
    )
    return state.put(draft)


def delete_draft(state: StateTransaction, draft: Draft | None) -> None:
    if draft:
        state.delete(draft)
