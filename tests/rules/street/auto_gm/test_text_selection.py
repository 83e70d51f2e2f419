import pytest

from rules.house_rules import AutoGmMode, HouseRules
from rules.state import StateTransaction
from rules.street import defeats, patrols
from rules.street.auto_gm import epilogue, foes, library, scheme, turns
from rules.street.auto_gm.documents import Encounter, Ending, SceneType
from rules.street.bad_guys import KINGPIN, BadGuy, Fate
from rules.street.city import city_generator
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.city.patrols import generate_patrol
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.street.simulation.campaigns import SimulationConfig, create_runner
from rules.street.simulation.policies import POLICIES
from rules.types import replace

MOBSTER = next(rung.id for rung in RUNGS.values() if rung.type == "mobster")
CONFIG = SimulationConfig(HouseRules(auto_gm=AutoGmMode.ON), ("brawler",), POLICIES["sensible"])


@pytest.fixture
def runner():
    return create_runner(CONFIG, 0)


@pytest.fixture
def state(runner):
    return StateTransaction(runner.index, runner.dice)


def list_lines(file_stem, key, **slots):
    return [library.fill_slots(line, slots) for line in library.load_lines(file_stem)[key]]


@pytest.mark.parametrize(
    ("rung", "is_boss", "expected_key", "expected_label"),
    [
        (None, False, "yield", "scared straight"),
        (None, True, "boss.yield", "scared straight"),
        (MOBSTER, True, "boss.yield", "talked into surrender"),
        (KINGPIN, True, "kingpin.yield", "talked into surrender"),
    ],
)
def test_yield_text_depends_on_the_rank(state, rung, is_boss, expected_key, expected_label):
    foe = state.put(BadGuy(id="foe", name="Eddie", rating=1, rung=rung, scene="scene"))
    state.put(
        Encounter(
            id="scene",
            scene_type=SceneType.CASE,
            situation=library.load_situations("scenes")["rematch"][0],
            foe_id=foe.id,
            is_boss=is_boss,
        )
    )
    foes.narrate_move(state, foe, "yield")
    foes.narrate_move(state, foe, "ambush")
    defeats.apply_defeat(state, foe, Fate.SCARED_STRAIGHT)
    assert state.events[0].text in list_lines("foes", expected_key, foe="Eddie")
    assert state.events[1].text in list_lines("foes", "ambush", foe="Eddie")
    assert state.events[2].text == f"Eddie is {expected_label}!"


@pytest.mark.parametrize(
    ("fate", "key"),
    [
        (None, "at_large"),
        (Fate.SUBDUED, "subdued"),
        (Fate.KILLED, "killed"),
        (Fate.SCARED_STRAIGHT, "scared"),
    ],
)
def test_epilogue_has_separate_lines_for_the_lieutenant_and_villains(state, fate, key):
    story = state.put(replace(scheme.ensure_chapter(state), ending=Ending.WON))
    subjects = [
        ("lieutenant.", story.lieutenant_name, "mobster"),
        ("villain.", "Deadbolt", "villain"),
        ("", "Eddie", "mugger"),
    ]
    for _, name, trade in subjects:
        state.put(BadGuy(id=trade, name=name, rating=1, trade=trade, fate=fate, met=True))
    epilogue.tell_epilogue(state)
    texts = {event.text for event in state.events}
    for prefix, name, _ in subjects:
        assert texts & set(list_lines("story", f"epilogue.{prefix}{key}", person=name))


def test_city_patrol_gets_a_situation_for_its_incident(runner, state):
    city_generator.generate_city(state, None, city_generator.DEFAULT_CITY_SIZE)
    runner.index.apply_changes(state.changes)
    expected_keys = {
        "Assault": "city_assault",
        "Another hero": "city_hero",
        "Caught in the act": "city_confrontation",
        "Citizens Endangered": "city_rescue",
        "Law Enforcement": "city_law",
        "Weird Stuff": "city_weird",
    }
    for _ in range(3_000):
        state = StateTransaction(runner.index, runner.dice)
        heroes, neighborhood = state.list_all(Hero), state.dice.pick(state.list_all(Neighborhood))
        patrol = generate_patrol(
            state, PatrolParameters(neighborhood_id=neighborhood.id), heroes, 1
        )
        if patrol.incident.title not in expected_keys:
            continue
        incident = patrols.apply_patrol(state, 1, heroes, patrol).incident
        turns.respond_to_city_patrol(state, incident, state.list_all(Hero)[0])
        situations = library.load_situations("scenes")[expected_keys.pop(incident.title)]
        won_text = state.get(Encounter, incident.scene_id).situation.won
        assert won_text in [situation.won for situation in situations]
        if not expected_keys:
            break
    assert not expected_keys
