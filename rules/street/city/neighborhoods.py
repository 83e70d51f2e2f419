"""The city and its neighborhoods."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import names
from rules.documents import NamedDocument, SingletonDocument
from rules.errors import ActionError
from rules.formatting import format_list
from rules.state import StateReader, StateTransaction
from rules.street.city import templates
from rules.street.city.patrol_parameters import TimeOfDay
from rules.street.city.templates import DANGER_LABELS, TABLE_SIDES, TEMPLATES, Danger
from rules.street.event_types import StreetEventType
from rules.tables import RangeTable
from rules.types import FrozenStruct, Id, Name, Note, StoredStruct, replace

TURF_LIMIT = 20


class ActiveHours(StrEnum):
    ANY = "any"
    DAY = "day"
    NIGHT = "night"

    def includes(self, time: TimeOfDay) -> bool:
        return self is ActiveHours.ANY or self.value == time.value

    @property
    def label(self) -> str:
        return "at all hours" if self is ActiveHours.ANY else f"by {self}"


class Turf(StoredStruct):
    """A holder's presence in one neighborhood."""

    holder_id: Id = field(name="holder")
    """The id of a `CityNpc` or a `BadGuy`. The entry is ignored if that document is deleted."""
    hours: ActiveHours = ActiveHours.ANY
    is_aggressive: bool = field(name="aggressive")
    is_known: bool = field(name="known", default=False)
    case: Name | None = None
    """A crime. Its name is public, and its holder and neighborhood are secret."""
    is_case_closed: bool = False
    """Whether a clue or a defeat has revealed the holder of `case`."""

    def matches_case(self, case: str) -> bool:
        return self.case is not None and names.fold_name(case) == names.fold_name(self.case)


class City(SingletonDocument):
    KIND: ClassVar[str] = "city"
    NOUN: ClassVar[str] = "city"

    name: Name = "The City"


class Neighborhood(NamedDocument):
    KIND: ClassVar[str] = "neighborhood"
    NOUN: ClassVar[str] = "neighborhood"
    LIMIT: ClassVar[int] = 100

    template_key: Id = field(name="template")
    danger: Danger
    custom_table: RangeTable | None = field(name="own_table", default=None)
    has_gangs: bool = field(name="gangs", default=False)
    """Raises the chance of a rumble. It causes no major encounter."""
    notes: Note = ""
    """Secret."""
    turf: Annotated[tuple[Turf, ...], Meta(max_length=TURF_LIMIT)] = ()
    is_unrestricted: bool = False
    """Maintained by `StateTransaction.put`. See `Document.is_restricted`."""

    def get_secrets(self) -> set[object]:
        secrets: set[object] = {("notes", self.notes)} if self.notes else set()
        if self.custom_table:
            secrets.add(("table", self.custom_table))
        for turf in self.turf:
            secrets.add(("terms", turf.holder_id, turf.is_aggressive, turf.case))
            if not turf.is_known:
                secrets.add(("turf", turf.holder_id, turf.hours))
        return secrets

    def list_tags(self) -> Iterable[str]:
        for turf in self.turf:
            yield f"holder:{turf.holder_id}"
            if turf.is_known:
                yield f"known:{turf.holder_id}"

    @property
    def encounter_table(self) -> RangeTable:
        return self.custom_table or TEMPLATES[self.template_key].encounter_table

    @property
    def template_title(self) -> str:
        return TEMPLATES[self.template_key].title

    @property
    def is_template(self) -> bool:
        """Whether this is an unstored instance from `TEMPLATE_NEIGHBORHOODS`."""
        return self.id in TEMPLATES

    def find_turf(self, holder_id: str) -> Turf | None:
        return next((turf for turf in self.turf if turf.holder_id == holder_id), None)

    def with_turf(self, turf: Turf) -> Neighborhood:
        """Return a copy with `turf` added, or replacing the entry of the same holder."""
        return replace(self, turf=tuple({t.holder_id: t for t in (*self.turf, turf)}.values()))

    def without_turf(self, holder_id: str) -> Neighborhood:
        return replace(self, turf=tuple(turf for turf in self.turf if turf.holder_id != holder_id))


class NeighborhoodUpdate(FrozenStruct):
    """Unvalidated input. A field that is None keeps its value."""

    name: str | None = None
    template_name: str | None = None
    danger: Danger | None = None
    has_gangs: bool | None = None
    notes: str | None = None


def build_from_template(key: str, id_: str, name: str) -> Neighborhood:
    return Neighborhood(id=id_, name=name, template_key=key, danger=TEMPLATES[key].danger)


TEMPLATE_NEIGHBORHOODS = {
    key: build_from_template(key, key, template.title) for key, template in TEMPLATES.items()
}


def get_neighborhood(state: StateReader, id_: str) -> Neighborhood:
    """Return the neighborhood with `id_`. For a template key, prefer a stored one of its name."""
    if template := TEMPLATE_NEIGHBORHOODS.get(id_):
        return state.find_by_name(Neighborhood, template.name) or template
    return state.get(Neighborhood, id_)


def resolve_neighborhood(state: StateReader, text: str) -> Neighborhood:
    """Return the stored neighborhood named `text`, or else the template of that name."""
    if stored := state.find_by_name(Neighborhood, text):
        return stored
    if key := templates.find_template_key(text):
        return get_neighborhood(state, key)
    by_name = index_by_name(state)
    suggestions = (by_name[folded].name for folded in names.list_near_misses(text, by_name.keys()))
    hint = "Pick one from the list, or a kind such as slum or waterfront."
    raise names.build_unknown_name_error(text, Neighborhood.NOUN, suggestions, hint)


def index_by_name(state: StateReader) -> dict[str, Neighborhood]:
    """Return the stored neighborhoods and then the templates, by folded name."""
    stored_by_name = state.get_sorted_name_index(Neighborhood)
    return {**stored_by_name} | {
        template.folded_name: template
        for template in TEMPLATE_NEIGHBORHOODS.values()
        if template.folded_name not in stored_by_name
    }


def list_neighborhoods(state: StateReader) -> list[Neighborhood]:
    """Return the stored neighborhoods in alphabetical order."""
    return sorted(state.list_all(Neighborhood), key=lambda n: n.folded_name)


def ensure_stored(state: StateTransaction, neighborhood: Neighborhood) -> Neighborhood:
    """Return `neighborhood`, or a stored copy with a new id if it is a template."""
    if not neighborhood.is_template:
        return neighborhood
    return add_neighborhood(state, replace(neighborhood, id=state.dice.generate_id()))


def add_neighborhood(state: StateTransaction, neighborhood: Neighborhood) -> Neighborhood:
    state.record_event(
        f"{neighborhood.name} is on the map.", neighborhood, event_type=StreetEventType.NEIGHBORHOOD
    )
    return state.put(neighborhood)


def validate_neighborhood(neighborhood: Neighborhood) -> None:
    """Raise if an imported `neighborhood` is invalid."""
    if neighborhood.template_key not in TEMPLATES:
        raise ActionError(
            f"{neighborhood.name} is of an unknown kind, {neighborhood.template_key}."
        )
    if neighborhood.is_template:
        raise ActionError(
            f"{neighborhood.name} has the id {neighborhood.id}, which belongs to a template."
        )
    if neighborhood.encounter_table.sides != TABLE_SIDES:
        raise ActionError(f"The table of {neighborhood.name} is not for a d{TABLE_SIDES}.")
    if len({turf.holder_id for turf in neighborhood.turf}) < len(neighborhood.turf):
        raise ActionError(f"Somebody holds turf in {neighborhood.name} twice.")


def rename_city(state: StateTransaction, name: str) -> None:
    old, new = state.get_singleton(City), City(name=names.clean_name(name))
    if new == old:
        raise ActionError(f"It is called {old.name} already.")
    state.record_event(f"{old.name} is called {new.name} now.", event_type=StreetEventType.CITY)
    state.put(new)


def create_neighborhood(
    state: StateTransaction, name: str, update: NeighborhoodUpdate
) -> Neighborhood:
    """Add a neighborhood. Without `update.template_name`, `name` must be a template's."""
    if update.template_name is not None:
        key: str | None = templates.resolve_template_key(update.template_name)
    else:
        key = templates.find_template_key(name)
    if key is None:
        raise ActionError(
            "Say what kind of place it is with the kind option, like slum or waterfront."
        )
    neighborhood = build_from_template(key, state.dice.generate_id(), names.clean_name(name))
    return add_neighborhood(state, _apply_update(neighborhood, update))


def update_neighborhood(
    state: StateTransaction, old: Neighborhood, update: NeighborhoodUpdate
) -> Neighborhood:
    new = _apply_update(old, update)
    if new == old:
        return old
    new = state.put(ensure_stored(state, new))
    gangs_text = "has street gangs" if new.has_gangs else "has no street gangs"
    is_changed = {
        f"is called {new.name}": new.name != old.name,
        f"counts as {new.template_title}": new.template_key != old.template_key,
        f"is {DANGER_LABELS[new.danger]}": new.danger != old.danger,
        gangs_text: new.has_gangs != old.has_gangs,
    }
    if public_changes := format_list(filter(is_changed.get, is_changed)):
        state.record_event(f"{old.name} {public_changes} now.", new)
    if new.notes != old.notes:
        state.record_event(f"The notes on {new.name} are changed.", new, is_secret=True)
    return new


def remove_neighborhood(state: StateTransaction, neighborhood: Neighborhood) -> None:
    state.record_event(f"{neighborhood.name} is off the map.", neighborhood)
    state.delete(neighborhood)


def _apply_update(old: Neighborhood, update: NeighborhoodUpdate) -> Neighborhood:
    """Apply `update`. A new template also sets the danger and table, unless they are custom."""
    key = old.template_key
    if update.template_name is not None:
        key = templates.resolve_template_key(update.template_name)
    has_default_danger = old.danger == TEMPLATES[old.template_key].danger
    return replace(
        old,
        name=old.name if update.name is None else names.clean_name(update.name),
        template_key=key,
        danger=update.danger or (TEMPLATES[key].danger if has_default_danger else old.danger),
        has_gangs=old.has_gangs if update.has_gangs is None else update.has_gangs,
        notes=old.notes if update.notes is None else names.clean_note(update.notes),
    )
