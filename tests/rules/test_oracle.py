"""The oracle's probabilities, and the selection of a twist's subject."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec import ValidationError, convert

from bot.demo.simulated_guild import ScriptedDice
from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.games import GAMES
from rules.gutter.fighters import Foe
from rules.oracle import Likelihood, ask_oracle
from rules.oracle_twists import SCAN_LIMIT, FoeFilter, TwistTable, generate_twist
from rules.state import StateTransaction
from rules.street.bad_guys import BadGuy, Fate
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.heroes import Hero
from rules.types import replace


def collect_twist_names(game, documents):
    state = StateTransaction(DocumentIndex(documents), Dice(Random(0)))
    twists = [
        generate_twist(state, game.twist_table, game.character_type, game.twist_foe_filter)
        for _ in range(200)
    ]
    assert all(subject.name in twist.text for twist in twists for subject in twist.subjects)
    assert not state.reads
    return {subject.name for twist in twists for subject in twist.subjects}


@pytest.mark.parametrize(
    ("likelihood", "percent"), [*zip(Likelihood, (90, 70, 50, 30, 10), strict=True)]
)
def test_probabilities_match_the_documented_table(likelihood, percent):
    counts = Counter()
    for faces in product(range(1, 21), range(1, 7)):
        state = StateTransaction(DocumentIndex(), ScriptedDice(0))
        state.dice.queue_faces(*faces)
        result = ask_oracle(state, GAMES["street"], "Is it?", likelihood, is_secret=False)
        counts.update(yes=result.is_yes, twist=result.twist is not None)
        counts[result.qualifier] += 1
    assert Fraction(counts["yes"], 120) == Fraction(percent, 100)
    assert counts["and"] == counts["but"] == counts["twist"] == 20


def test_street_twist_omits_secret_retired_dead_and_defeated_people():
    documents = [
        Hero(id="a", name="Active"),
        Hero(id="b", name="Retired", is_retired=True),
        Hero(id="c", name="Dead", is_dead=True),
        BadGuy(id="d", name="Met", rating=1, met=True),
        BadGuy(id="e", name="In a scene", rating=1, scene="s"),
        BadGuy(id="f", name="Unseen", rating=1),
        BadGuy(id="g", name="Defeated", rating=1, met=True, fate=Fate.SUBDUED),
        CityNpc(id="h", name="Secret", role=NpcRole.VILLAIN),
    ]
    assert collect_twist_names(GAMES["street"], documents) == {"Active", "Met", "In a scene"}


def test_gutter_twist_omits_dead_foes():
    foe = Foe(id="a", name="Alive")
    dead_foe = convert({"id": "b", "name": "Dead", "hits": ["head"] * 3}, Foe)
    assert dead_foe.is_dead
    assert collect_twist_names(GAMES["gutter"], [foe, dead_foe]) == {"Alive"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_empty_campaign_gets_a_nameless_twist(game):
    assert collect_twist_names(game, []) == set()


def test_twist_examines_only_the_most_recently_changed_foes():
    foes = [BadGuy(id=f"f{index}", name=f"Foe {index}", rating=1) for index in range(2_000)]
    index, examined = DocumentIndex(foes), []
    index.apply_changes({(BadGuy, "f0"): replace(foes[0], met=True)})
    foe_filter = FoeFilter(BadGuy, lambda foe: examined.append(foe) or foe.met)
    state = StateTransaction(index, Dice(Random(0)))
    assert "Foe 0" in generate_twist(state, GAMES["street"].twist_table, Hero, foe_filter).text
    assert len(examined) == SCAN_LIMIT


@pytest.mark.parametrize("line", ["No slot.", "{name} and {name}.", "{nmae} runs.", "{name} runs"])
def test_malformed_twist_is_rejected(line):
    with pytest.raises(ValidationError, match="character"):
        convert({"character": [line], "nameless": ["It rains."]}, TwistTable)
