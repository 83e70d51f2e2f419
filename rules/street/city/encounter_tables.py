"""Custom encounter tables."""

from rules.state import StateTransaction
from rules.street.city import neighborhoods
from rules.street.city.encounter_types import find_encounter_type
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.templates import TABLE_SIDES, TEMPLATES
from rules.tables import RangeTable, parse_table
from rules.types import replace


def parse_encounter_table(text: str) -> RangeTable | None:
    """Parse `text`, with the full name of each `EncounterType`. Return None if it is blank."""
    if not text.strip():
        return None
    table = parse_table(text, TABLE_SIDES)
    rows = (replace(r, label=str(find_encounter_type(r.label) or r.label)) for r in table.rows)
    return replace(table, rows=tuple(rows))


def set_encounter_table(
    state: StateTransaction, neighborhood: Neighborhood, table: RangeTable | None
) -> Neighborhood:
    """Store `table`. None restores the template's."""
    default = TEMPLATES[neighborhood.template_key].encounter_table
    if (table or default) == neighborhood.encounter_table:
        return neighborhood
    stored = neighborhoods.ensure_stored(state, neighborhood)
    state.record_event(f"{stored.name} has a new encounter table.", stored)
    return state.put(replace(stored, custom_table=None if table == default else table))
