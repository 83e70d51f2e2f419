"""The `Game` definition of the Simple Spy System."""

from rules.errors import ActionError
from rules.game import Game
from rules.names import clean_name
from rules.oracle_twists import TwistTable
from rules.resources import load_toml
from rules.spy import traits
from rules.spy.bluffs import Bluff, HiddenDie
from rules.spy.opponents import RollDraft
from rules.spy.penalties import Penalty
from rules.spy.roll_state import Roll
from rules.spy.sheet import Agent
from rules.state import StateReader


def validate_state(state: StateReader) -> None:
    """Raise if `state` has a trait or a penalty that no command could have stored."""
    for agent in state.list_all(Agent):
        try:
            _validate_traits(agent)
        except ActionError as error:
            raise ActionError(f"On {agent.name}'s sheet: {error}") from error
    for penalty in state.list_all(Penalty):
        for name in (penalty.source, penalty.target):
            try:
                clean_name(name)
            except ActionError as error:
                raise ActionError(f"In a {Penalty.NOUN}: {error}") from error


def _validate_traits(agent: Agent) -> None:
    for trait in traits.require_distinct(agent.traits):
        normalized = traits.build_trait(trait.name, trait.kind, trait.enhancements, trait.custom)
        if normalized.name != trait.name:
            raise ActionError(
                f"The trait {normalized.name} has stray spaces or invisible characters."
            )
        if len(normalized.enhancements) != len(trait.enhancements):
            raise ActionError(f"{trait.name} has the same enhancement twice.")


SPY = Game(
    key="spy",
    title="Simple Spy System",
    character_type=Agent,
    document_types=(Penalty, Roll, Bluff, HiddenDie, RollDraft),
    command_hint="Here you play with /spy roll. Get an agent with /spy quick or /spy create.",
    validate_state=validate_state,
    twist_table=load_toml(__package__, "oracle.toml", TwistTable),
)
