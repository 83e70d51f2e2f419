from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.spy import overrule, rolls
from rules.spy.attempts import Attempt
from rules.spy.sheet import Enhancement, Trait, has_enhancement
from rules.state import StateTransaction

ENHANCEMENTS = st.sampled_from([(), ("Master",), ("Lucky",), ("Master", "Lucky")])


@given(st.integers(0, 999), st.lists(ENHANCEMENTS, min_size=1, max_size=6), st.data())
def test_vetoed_traits_never_affect_the_roll(seed, enhancements, data):
    state = StateTransaction(DocumentIndex(), Dice(Random(seed)))
    traits = tuple(Trait(name=f"t{n}", enhancements=e) for n, e in enumerate(enhancements))
    attempt = Attempt(player=1, name="V", traits=traits, difficulty=10)
    original = roll = rolls.create_roll(state, attempt)
    while roll.traits:
        if roll.rerollable_faces and data.draw(st.booleans()):
            roll = rolls.reroll_die(state, roll, data.draw(st.sampled_from(roll.rerollable_faces)))
        else:
            index = data.draw(st.sampled_from([*roll.traits]))
            roll = overrule.overrule_roll(state, roll, [index], 10)
        remaining = roll.traits.values()
        assert roll.trait_dice.keys() == roll.traits.keys()
        assert len(roll.rerolls) <= sum(Enhancement.MASTER in t.enhancements for t in remaining)
        assert roll.explosions == (
            original.explosions if has_enhancement(remaining, Enhancement.LUCKY) else ()
        )
    assert roll.dice == original.luck_faces
