from random import Random

import pytest

from rules.dice import Dice
from rules.house_rules import (
    AutoGmMode,
    Difficulty,
    GimmickCap,
    HeatScope,
    HouseRules,
    TraitStrength,
)
from rules.street.auto_gm import library
from rules.street.auto_gm.documents import Ending, Story
from rules.street.event_types import StreetEventType
from rules.street.game import validate_campaign
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.street.ladder import Ladder
from rules.street.simulation import campaigns
from rules.street.simulation.campaigns import (
    SimulationConfig,
    create_runner,
    play_campaign,
    simulate_campaign,
)
from rules.street.simulation.policies import POLICIES
from rules.types import replace

DEFAULT_CONFIG = SimulationConfig(
    HouseRules(auto_gm=AutoGmMode.ON), ("brawler",), POLICIES["sensible"]
)


class FixedDice(Dice):
    def __init__(self, face):
        super().__init__(Random(0))
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


def generate_config(seed):
    random = Random(seed)
    house_rules = HouseRules(
        auto_gm=AutoGmMode.ON,
        difficulty=random.choice([*Difficulty]),
        heat_scope=random.choice([*HeatScope]),
        trait_strength=random.choice([*TraitStrength]),
        gimmick_cap=random.choice([*GimmickCap]),
    )
    team = random.choices([*ARCHETYPES], k=random.choice((1, 1, 2, 3, campaigns.TEAM_LIMIT)))
    policy = [*POLICIES.values()][seed % len(POLICIES)]
    return SimulationConfig(house_rules, tuple(team), policy, seed)


def list_events(runner):
    return [event for step in play_campaign(runner) for event in step.events]


@pytest.mark.parametrize("seed", range(15))
def test_random_campaign_reaches_an_epilogue_with_a_valid_state(seed):
    runner = create_runner(generate_config(seed), 0)
    events = list_events(runner)
    validate_campaign(runner.state)
    story = runner.state.get_singleton(Story)
    assert story.is_epilogue_told
    assert [e.outcome for e in events if e.event_type == StreetEventType.EPILOGUE] == [story.ending]
    has_victory = runner.state.get_singleton(Ladder).victory_day is not None
    assert (story.ending is Ending.WON) == has_victory
    assert not any(library.SLOT_PATTERN.search(event.text) for event in events)


def test_seed_and_index_determine_the_result():
    result = simulate_campaign(DEFAULT_CONFIG, 0)
    assert result == simulate_campaign(DEFAULT_CONFIG, 0)
    assert result != simulate_campaign(DEFAULT_CONFIG, 1)
    assert result != simulate_campaign(replace(DEFAULT_CONFIG, seed=2), 0)


def test_result_matches_the_played_campaign():
    runner = create_runner(DEFAULT_CONFIG, 0)
    event_types = [event.event_type for event in list_events(runner)]
    result, story = simulate_campaign(DEFAULT_CONFIG, 0), runner.state.get_singleton(Story)
    assert (result.ending, result.scene_count) == (story.ending, story.scene_count)
    assert result.roll_count == event_types.count(StreetEventType.ROLL)
    assert 0 < result.active_fight_count <= result.fight_count < result.scene_count


@pytest.mark.parametrize(("face", "expected_ending"), [(6, Ending.WON), (1, Ending.LOST)])
def test_die_face_in_scenes_determines_the_ending(face, expected_ending):
    runner = create_runner(DEFAULT_CONFIG, 0)
    runner.dice = FixedDice(face)
    (hero,) = runner.state.list_all(Hero)
    for _ in play_campaign(runner):
        # A hero who missed every healing roll would rest forever.
        runner.dice.face = face if runner.state.get(Hero, hero.id).scene_state.scene_id else 6
    assert runner.state.get_singleton(Story).ending is expected_ending
    assert not any(hero.is_retired for hero in runner.state.list_all(Hero))


def test_campaign_that_exceeds_the_step_limit_has_no_ending(monkeypatch):
    monkeypatch.setattr(campaigns, "STEP_LIMIT", 5)
    assert simulate_campaign(DEFAULT_CONFIG, 0).ending is None


def test_policy_determines_the_attack_area():
    def compute_violence_share(policy_name):
        runner = create_runner(replace(DEFAULT_CONFIG, policy=POLICIES[policy_name]), 0)
        rolls = [e.text for e in list_events(runner) if e.event_type == StreetEventType.ROLL]
        return sum("does violence" in text for text in rolls) / len(rolls)

    assert compute_violence_share("talker") < compute_violence_share("fighter")
