"""Generating a patrol, which changes no document. `rules.street.patrols` applies it."""

from collections.abc import Sequence

from msgspec import field

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street.areas import Level
from rules.street.city import encounter_rolls, incident_text, neighborhoods
from rules.street.city.incidents import Incident, TextHashes
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.encounter_rolls import EncounterRoll, roll_encounter
from rules.street.heroes import Hero
from rules.types import StoredStruct, replace


class GeneratedPatrol(StoredStruct):
    incident: Incident | None
    """None for a patrol that has no neighborhood."""
    text_hashes: TextHashes = field(name="marks", default=())
    encounter_roll: EncounterRoll | None = field(name="draw", default=None)
    """None if the incident has no foe from the bad guy list."""

    def get_encounter_roll(self) -> EncounterRoll:
        if self.encounter_roll is None:
            raise ActionError("Nobody from the bad guy list is behind that patrol.")
        return self.encounter_roll


def generate_patrol(
    state: StateTransaction,
    parameters: PatrolParameters | None,
    heroes: Sequence[Hero],
    party_heat: int | None,
) -> GeneratedPatrol:
    """Generate an incident if `parameters` is set, and a foe if `party_heat` is set."""
    incident: Incident | None = None
    text_hashes: TextHashes = ()
    if parameters:
        neighborhood = neighborhoods.get_neighborhood(state, parameters.neighborhood_id)
        parameters = replace(parameters, neighborhood_id=neighborhood.id)
        is_detective = parameters.is_detective
        if is_detective is None:
            is_detective = any(hero.ratings.figure >= Level.GOOD for hero in heroes)
        result = encounter_rolls.roll_blocks(
            state, neighborhood, replace(parameters, is_detective=is_detective)
        )
        incident, text_hashes = incident_text.build_incident(
            state, neighborhood, parameters, result, party_heat
        )
    has_foe = incident is None or incident.is_crime
    roll = roll_encounter(state, party_heat) if has_foe and party_heat is not None else None
    return GeneratedPatrol(incident=incident, text_hashes=text_hashes, encounter_roll=roll)
