"""The exact probabilities of a patrol's dice, against the published procedure."""

from fractions import Fraction

import pytest

from rules.street import ladder
from rules.street.bad_guys import KINGPIN, BadGuy, Fate
from rules.street.city import encounter_rolls, neighborhoods, turf
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.encounter_types import CRIMES, EncounterType
from rules.street.city.neighborhoods import ActiveHours, Turf
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.city.patrol_parameters import PatrolParameters, TimeOfDay
from rules.street.ladder import RUNGS
from rules.types import replace
from tests.rules.street.city.factories import (
    compute_probabilities,
    create_neighborhood,
    create_state,
    script_dice,
)


def compute_odds(state, neighborhood, get_key=lambda result: result.incident_type, **parameters):
    parameters = PatrolParameters(neighborhood_id=neighborhood.id, **{"max_blocks": 1} | parameters)
    return compute_probabilities(
        state, lambda: get_key(encounter_rolls.roll_blocks(state, neighborhood, parameters))
    )


def compute_twist_odds(state, neighborhood, encounter_type):
    odds = compute_odds(
        state, neighborhood, lambda result: (result.encounter_type, result.has_twist)
    )
    return odds.get((encounter_type, True), 0) / (
        odds.get((encounter_type, True), 0) + odds[encounter_type, False]
    )


@pytest.mark.parametrize(("count", "tenths"), [(0, 0), (1, 1), (4, 4), (9, 9), (10, 9), (12, 9)])
def test_each_holder_adds_one_tenth_to_major_chance_up_to_nine(count, tenths):
    state = create_state()
    odds = compute_odds(state, create_neighborhood(state, villain_count=count))
    major = Fraction(tenths, 10)
    assert odds.get(IncidentType.AMBUSH, 0) == major
    assert odds[IncidentType.MINOR] == (1 - major) * Fraction(4, 10)


def test_holders_are_equally_likely():
    state = create_state()
    odds = compute_odds(
        state,
        create_neighborhood(state, villain_count=12),
        lambda result: result.holder and result.holder.id,
    )
    assert {odds[f"v{number}"] for number in range(12)} == {Fraction(9, 10) / 12}


def test_non_aggressive_holder_causes_sighting():
    state = create_state()
    odds = compute_odds(state, create_neighborhood(state, villain_count=1, is_aggressive=False))
    assert (odds[IncidentType.SIGHTING], IncidentType.AMBUSH in odds) == (Fraction(1, 10), False)


def test_night_turf_is_inactive_by_day():
    state = create_state()
    neighborhood = create_neighborhood(state, villain_count=1, hours=ActiveHours.NIGHT)
    assert IncidentType.AMBUSH not in compute_odds(state, neighborhood, time=TimeOfDay.DAY)
    assert compute_odds(state, neighborhood, time=TimeOfDay.NIGHT)[IncidentType.AMBUSH] == Fraction(
        1, 10
    )


@pytest.mark.parametrize("hunt_target", ["villain 0", "The Big Fire"])
@pytest.mark.parametrize("background", [False, True])
@pytest.mark.parametrize("detective", [False, True])
def test_a_clue_comes_between_major_and_minor(hunt_target, background, detective):
    state = create_state()
    neighborhood = create_neighborhood(state, villain_count=1, case="the big fire")
    odds = compute_odds(
        state,
        neighborhood,
        hunt_target=hunt_target,
        has_background=background,
        is_detective=detective,
    )
    clue = Fraction(1 + background + detective, 10)
    assert odds[IncidentType.CLUE] == Fraction(9, 10) * clue
    assert odds[IncidentType.MINOR] == Fraction(9, 10) * (1 - clue) * Fraction(4, 10)


def test_absent_hunt_target_does_not_change_odds():
    state = create_state()
    neighborhood = create_neighborhood(state, villain_count=1)
    assert compute_odds(
        state, neighborhood, hunt_target="Moriarty", is_detective=True
    ) == compute_odds(state, neighborhood)


@pytest.mark.parametrize(
    ("key", "blocks"), [("wealthy", 9.1), ("slum", 4.2), ("waterfront", 4.8), ("suburbs", 36.4)]
)
def test_expected_block_count_per_crime(key, blocks):
    odds = compute_odds(
        create_state(),
        neighborhoods.TEMPLATE_NEIGHBORHOODS[key],
        lambda result: result.encounter_type in CRIMES,
    )
    assert round(float(1 / odds[True]), 1) == blocks


@pytest.mark.parametrize("hours", [1, 4])
def test_skipping_quiet_blocks_preserves_encounter_odds(hours):
    odds = compute_odds(
        create_state(),
        neighborhoods.TEMPLATE_NEIGHBORHOODS["slum"],
        lambda result: (result.quiet_block_count, result.encounter_type),
        max_blocks=3,
        block_hours=hours,
    )
    quiet, assault = Fraction(6, 10), Fraction(4, 10) * Fraction(5, 20)
    assert [odds[n, EncounterType.ASSAULT] for n in range(3)] == [
        quiet**n * assault for n in range(3)
    ]
    assert odds[3, None] == quiet**3


def test_patrol_stops_after_42_blocks():
    result = encounter_rolls.roll_blocks(
        script_dice(create_state(), *[10] * 42),
        neighborhoods.TEMPLATE_NEIGHBORHOODS["slum"],
        PatrolParameters(neighborhood_id="slum"),
    )
    assert (result.incident_type, result.quiet_block_count) == (IncidentType.QUIET, 42)


def test_rumbles_are_likelier_among_gangs():
    state = create_state()
    neighborhood = create_neighborhood(state)
    assert compute_twist_odds(state, neighborhood, EncounterType.ASSAULT) == Fraction(1, 10)
    assert compute_twist_odds(
        state, replace(neighborhood, has_gangs=True), EncounterType.ASSAULT
    ) == Fraction(1, 6)
    assert IncidentType.AMBUSH not in compute_odds(state, replace(neighborhood, has_gangs=True))
    gang = state.put(CityNpc(id="gang", name="Dukes", role=NpcRole.GANG))
    neighborhood = turf.grant_turf(
        state, neighborhood, gang, Turf(holder_id=gang.id, is_aggressive=False)
    )
    assert compute_twist_odds(state, neighborhood, EncounterType.ASSAULT) == Fraction(1, 6)


@pytest.mark.parametrize(
    ("count", "chance"), [(0, 0), (1, Fraction(1, 10)), (2, Fraction(1, 6)), (5, Fraction(1, 6))]
)
def test_npc_hero_chance_depends_on_npc_hero_count(count, chance):
    state = create_state()
    for number in range(count):
        state.put(CityNpc(id=f"h{number}", name=f"Hero {number}", role=NpcRole.HERO))
    assert compute_twist_odds(state, create_neighborhood(state), EncounterType.LAW) == chance


def test_red_herrings_and_scams():
    state = create_state()
    assert compute_twist_odds(
        state, neighborhoods.TEMPLATE_NEIGHBORHOODS["slum"], EncounterType.OBSERVATION
    ) == Fraction(1, 6)
    assert compute_twist_odds(
        state, neighborhoods.TEMPLATE_NEIGHBORHOODS["slum"], EncounterType.WEIRD
    ) == Fraction(1, 10)


@pytest.mark.parametrize(
    ("fields", "is_met"), [({}, True), ({"fate": Fate.SUBDUED}, False), ({"scene": "other"}, False)]
)
def test_bad_guy_turf_is_active_only_while_available(fields, is_met):
    state = create_state()
    foe = state.put(BadGuy(id="eddie", name="Eddie", rating=1, **fields))
    neighborhood = turf.grant_turf(
        state, create_neighborhood(state), foe, Turf(holder_id=foe.id, is_aggressive=True)
    )
    assert (IncidentType.AMBUSH in compute_odds(state, neighborhood)) is is_met


def test_the_kingpin_counts_only_once_unlocked():
    state = create_state()
    kingpin = state.put(ladder.generate_bad_guy(state, RUNGS[KINGPIN]))
    neighborhood = turf.grant_turf(
        state, create_neighborhood(state), kingpin, Turf(holder_id=kingpin.id, is_aggressive=True)
    )
    assert compute_odds(state, neighborhood, hunt_target=kingpin.name).keys() == {
        IncidentType.MINOR,
        IncidentType.QUIET,
    }
    ladder.unlock_rung(state, RUNGS[KINGPIN])
    assert compute_odds(state, neighborhood, hunt_target=kingpin.name).keys() >= {
        IncidentType.AMBUSH,
        IncidentType.CLUE,
    }
