from random import Random

import pytest

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.errors import ActionError
from rules.spy import agents
from rules.spy.game import SPY
from rules.spy.penalties import Penalty
from rules.spy.sheet import Agent, Enhancement, Trait, has_enhancement
from rules.state import StateReader, StateTransaction


def test_the_templates_are_valid_and_cover_every_enhancement():
    state = StateTransaction(DocumentIndex(), Dice(Random(1)))
    created = [
        state.put(agents.build_from_template(state, archetype, None))
        for archetype in agents.Archetype
    ]
    SPY.validate_state(state)
    assert all(any(has_enhancement(agent.traits, e) for agent in created) for e in Enhancement)


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ([Trait(name="Aim"), Trait(name="ÁIM")], "there twice"),
        ([Trait(name="Guns, big")], "can't name one trait"),
        ([Trait(name="\u200b")], "blank or invisible"),
        ([Trait(name=" Aim")], "stray spaces"),
        ([Trait(name="Aim", enhancements=("Master", "Master"))], "same enhancement twice"),
    ],
)
def test_a_sheet_that_no_command_could_write_is_rejected(traits, cause):
    with pytest.raises(ActionError, match=f"Vesper's sheet.*{cause}"):
        SPY.validate_state(
            StateReader(DocumentIndex([Agent(id="v", name="Vesper", traits=tuple(traits))]))
        )


def test_a_penalty_with_a_blank_target_is_rejected():
    with pytest.raises(ActionError, match=r"Competitive penalty.*blank"):
        SPY.validate_state(
            StateReader(DocumentIndex([Penalty(id="p", source="Vesper", target=" ")]))
        )
