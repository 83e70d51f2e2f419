"""City generation, and validation of imported cities."""

import pytest

from rules.errors import ActionError
from rules.street.bad_guys import BadGuy
from rules.street.city import city_generator, turf
from rules.street.city.incidents import IncidentHistory
from rules.street.city.neighborhoods import Neighborhood, Turf
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.game import STREET
from rules.tables import parse_table
from rules.types import replace
from tests.rules.street.city.factories import create_neighborhood, create_state


@pytest.mark.parametrize(
    "size", range(city_generator.MIN_CITY_SIZE, city_generator.MAX_CITY_SIZE + 1)
)
def test_generated_city_is_valid_and_hides_villains(size):
    state = create_state(size)
    city_generator.generate_city(state, None, size)
    STREET.validate_state(state)
    neighborhoods, npcs = state.list_all(Neighborhood), state.list_all(CityNpc)
    assert len(neighborhoods) == size
    assert {npc.role for npc in npcs} == set(NpcRole)
    assert (
        max(len(neighborhood.turf) for neighborhood in neighborhoods)
        <= city_generator.MAX_GENERATED_HOLDERS
    )
    assert all(turf.list_territory(state, npc) for npc in npcs if npc.is_criminal)
    public_roles = {
        assignment.holder.role
        for neighborhood in neighborhoods
        for assignment in turf.list_visible_turf(state, neighborhood, include_secrets=False)
    }
    assert public_roles == {NpcRole.GANG}


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda neighborhood: replace(neighborhood, template_key="moon"), "unknown kind"),
        (
            lambda neighborhood: replace(neighborhood, id="slum", name="Other"),
            "belongs to a template",
        ),
        (
            lambda neighborhood: replace(neighborhood, custom_table=parse_table("1-6 Assault", 6)),
            "not for a d20",
        ),
        (lambda neighborhood: replace(neighborhood, turf=neighborhood.turf * 2), "twice"),
        (lambda _: CityNpc(id="v0", name="Villain 0", role=NpcRole.HERO), "cannot hold turf"),
        (lambda _: BadGuy(id="v0", name="Eddie", rating=1), "shares an id"),
        (lambda _: IncidentHistory(incident_ids=("lost",)), "logbook"),
    ],
)
def test_invalid_documents_are_rejected(corrupt, message):
    state = create_state()
    neighborhood = create_neighborhood(state, villain_count=1)
    STREET.validate_state(state)
    state.put(corrupt(neighborhood))
    with pytest.raises(ActionError, match=message):
        STREET.validate_state(state)


def test_turf_limit_ignores_deleted_holders():
    state = create_state()
    neighborhood, foe = (
        create_neighborhood(state, villain_count=20),
        state.put(BadGuy(id="ed", name="Ed", rating=1)),
    )
    with pytest.raises(ActionError, match="room for 20"):
        turf.grant_turf(state, neighborhood, foe, Turf(holder_id=foe.id, is_aggressive=True))
    state.delete(state.get(CityNpc, "v3"))
    STREET.validate_state(state)
    assert turf.grant_turf(
        state, neighborhood, foe, Turf(holder_id=foe.id, is_aggressive=True)
    ).find_turf("ed")
