from random import Random

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.state import StateTransaction
from rules.street import heat, ladder
from rules.street.ladder import RUNGS
from rules.street.name_generator import generate_name


def test_ladder_has_32_rungs_worth_99_xp():
    assert len(RUNGS) == 32
    assert sum(rung.rating + rung.trait_count for rung in RUNGS.values()) == 99


def test_only_mobsters_lead_to_the_kingpin_one_tier_at_a_time():
    def list_next_ids(rung_id):
        return [rung.id for rung in ladder.list_next_rungs(RUNGS[rung_id])]

    assert [list_next_ids(rung_id) for rung_id in ("t2f6", "t3f6")] == [["t3f6"], ["t4f5", "t4f6"]]
    assert [rung_id for rung_id in RUNGS if "kingpin" in list_next_ids(rung_id)] == ["t4f5", "t4f6"]


def test_heat_bands_are_six_wide_and_the_last_is_unbounded():
    tiers = [heat.get_tier(value) for value in (1, 6, 7, 12, 13, 18, 19, 24, 25, 999)]
    assert tiers == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_generator_produces_over_5000_distinct_names():
    state = StateTransaction(DocumentIndex(), Dice(Random(1)))
    assert len({generate_name(state) for _ in range(8_000)}) > 5_000


def test_generated_bad_guy_has_the_rating_and_trait_count_of_its_rung():
    state = StateTransaction(DocumentIndex(), Dice(Random(1)))
    for rung in RUNGS.values():
        foe = ladder.generate_bad_guy(state, rung)
        assert (foe.rating, len(set(foe.traits))) == (rung.rating, rung.trait_count)
