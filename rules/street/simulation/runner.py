"""Run a simulated player's steps against an in-memory campaign, one transaction each."""

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.events import Event
from rules.house_rules import HouseRules
from rules.state import StateReader, StateTransaction
from rules.street import advancement, laying_low
from rules.street.auto_gm import dilemmas, director, turns
from rules.street.auto_gm.advice import DilemmaStep, PatrolStep, PromptStep, PurchaseStep, RollStep
from rules.street.auto_gm.documents import Dilemma, Encounter
from rules.street.effects import MoveContext
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll
from rules.street.roll_parameters import RollParameters
from rules.street.roll_prompts import RETRY_KEY
from rules.street.simulation import policies
from rules.street.simulation.policies import LayLowStep, Policy, SideSceneStep
from rules.types import FrozenStruct, replace

CHANNEL_ID = 1
PLAYER_ID = 1


class StepResult(FrozenStruct):
    events: list[Event]
    caption: str
    """The caption of a roll whose outcome this step applied."""
    encounters: list[Encounter]
    """The encounters that the step changed, each as it was last saved."""
    dilemma: Dilemma | None = None
    """The downtime choice that the step opened."""


class SimulationRunner:
    def __init__(self, house_rules: HouseRules, policy: Policy, dice: Dice) -> None:
        self.index, self.policy, self.dice = DocumentIndex([house_rules]), policy, dice
        self.state = StateReader(self.index)

    def run_step(self, hero_id: str) -> StepResult:
        """Select the next step of the hero by the policy, apply it, and commit it."""
        state = StateTransaction(self.index, self.dice)
        hero, previous = state.get(Hero, hero_id), state.find(Roll, hero_id)
        self._apply_step(state, hero)
        self.index.apply_changes(state.changes)
        roll = self.state.find(Roll, hero_id)
        is_old = previous and roll and previous.token == roll.token and previous.caption
        encounters = [d for d in state.changes.values() if isinstance(d, Encounter)]
        dilemma = next((d for d in state.changes.values() if isinstance(d, Dilemma)), None)
        caption = roll.caption if roll and not is_old else ""
        return StepResult(state.events, caption, encounters, dilemma)

    def _apply_step(self, state: StateTransaction, hero: Hero) -> None:
        match policies.select_step(state, self.policy, hero, CHANNEL_ID):
            case PromptStep(roll, option) if option.key == RETRY_KEY:
                _make_roll(state, hero, RollParameters(area=roll.parameters.area))
            case PromptStep(roll, option):
                turns.apply_option(state, MoveContext(state, roll), option)
            case RollStep(parameters):
                _make_roll(state, hero, parameters)
            case DilemmaStep(dilemma, dilemma_option):
                dilemmas.apply_option(state, dilemma, dilemma_option.key)
            case PurchaseStep(Gimmick() as gimmick):
                advancement.raise_rating(state, hero, gimmick)
            case PurchaseStep(area) if not isinstance(area, Gimmick):
                advancement.raise_level(state, hero, area)
            case LayLowStep(week_count):
                turns.respond_to_lay_low(state, laying_low.apply_lay_low(state, hero, week_count))
            case SideSceneStep(scene_type):
                director.continue_story(state, hero, CHANNEL_ID, scene_type)
            case PatrolStep():
                director.continue_story(state, hero, CHANNEL_ID)


def _make_roll(state: StateTransaction, hero: Hero, parameters: RollParameters) -> None:
    parameters = replace(parameters, is_certain_miss_confirmed=True)
    if not isinstance(turns.make_roll(state, hero, parameters, CHANNEL_ID, PLAYER_ID), Roll):
        raise TypeError(f"the roll {parameters!r} requires input that the simulator cannot give")
