"""Simulate one seeded campaign, from hero creation to its epilogue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from rules.dice import Dice
from rules.house_rules import HouseRules
from rules.state import StateTransaction
from rules.street import heat, hero_creation
from rules.street.areas import RatedArea
from rules.street.auto_gm.documents import Encounter, Ending, SceneType, Story
from rules.street.calendar import Calendar
from rules.street.event_types import StreetEventType
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.street.simulation.policies import Policy
from rules.street.simulation.runner import SimulationRunner, StepResult
from rules.types import FrozenStruct, replace

STEP_LIMIT = 3_000
"""A campaign that has no epilogue after this many steps is reported as unfinished."""
TEAM_LIMIT = 6


class SimulationConfig(FrozenStruct):
    house_rules: HouseRules
    archetypes: tuple[str, ...]
    policy: Policy
    seed: int = 1


class SimulationResult(FrozenStruct):
    ending: Ending | None
    scene_count: int
    roll_count: int
    day_count: int
    final_heat: int
    """The highest Heat of any hero."""
    scarred_count: int
    """The number of heroes with an area below the archetype's initial level."""
    fight_count: int
    active_fight_count: int
    """The number of fights in which a foe acted."""
    recurring_count: int
    """The number of scenes that involved someone met before."""
    has_met_police: bool
    """Whether the heroes met both the detective and the task force."""
    top_caption_share: float
    """The share of the rolls that had the campaign's commonest caption."""


def create_runner(config: SimulationConfig, index: int) -> SimulationRunner:
    """Seed the dice from `config.seed` and `index`, so the campaign count affects no result."""
    dice = Dice(Random(f"{config.seed}/{index}"))
    runner = SimulationRunner(config.house_rules, config.policy, dice)
    state = StateTransaction(runner.index, dice)
    for archetype in config.archetypes:
        state.put(replace(hero_creation.create_from_archetype(state, archetype), is_active=True))
    runner.index.apply_changes(state.changes)
    return runner


def play_campaign(runner: SimulationRunner) -> Iterator[StepResult]:
    """Yield each step until the epilogue. The heroes take turns, and each finishes their roll."""
    hero_ids = [hero.id for hero in runner.state.get_name_index(Hero).values()]
    turn = 0
    for _ in range(STEP_LIMIT):
        hero_id = hero_ids[turn % len(hero_ids)]
        yield runner.run_step(hero_id)
        if runner.state.get_singleton(Story).is_epilogue_told:
            return
        roll = runner.state.find(Roll, hero_id)
        turn += not (roll and roll.prompt)


def simulate_campaign(config: SimulationConfig, index: int) -> SimulationResult:
    runner = create_runner(config, index)
    hero_ids = [hero.id for hero in runner.state.get_name_index(Hero).values()]
    steps = list(play_campaign(runner))
    heroes = [runner.state.get(Hero, hero_id) for hero_id in hero_ids]
    encounters = {e.id: e for step in steps for e in step.encounters}.values()
    fights = [encounter for encounter in encounters if encounter.foe_id]
    captions = Counter(step.caption for step in steps if step.caption)
    return SimulationResult(
        ending=runner.state.get_singleton(Story).ending,
        scene_count=len(encounters),
        roll_count=sum(e.event_type == StreetEventType.ROLL for s in steps for e in s.events),
        day_count=runner.state.get_singleton(Calendar).day,
        final_heat=heat.get_max_heat(runner.state, heroes),
        scarred_count=sum(map(_is_scarred, heroes, config.archetypes, strict=True)),
        fight_count=len(fights),
        active_fight_count=sum(fight.has_foe_acted for fight in fights),
        recurring_count=sum(encounter.is_recurring for encounter in encounters),
        has_met_police=_has_met_police([*encounters]),
        top_caption_share=max(captions.values(), default=0) / max(captions.total(), 1),
    )


def _has_met_police(encounters: Sequence[Encounter]) -> bool:
    return {SceneType.DETECTIVE, SceneType.RAID} <= {e.scene_type for e in encounters}


def _is_scarred(hero: Hero, archetype: str) -> bool:
    return any(hero.ratings[area] < ARCHETYPES[archetype].ratings[area] for area in RatedArea)
