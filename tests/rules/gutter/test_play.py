from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.errors import ActionError
from rules.gutter import magic, rolls, wounds
from rules.gutter.build import Ability, Build, Location
from rules.gutter.condition import get_condition
from rules.gutter.fighters import Punk
from rules.gutter.magic import MagicType, SpellConfirmation
from rules.state import StateTransaction


def create_state(**build):
    punk = Punk(id="a", name="Moth", build=Build(**build), budget=100)
    return StateTransaction(DocumentIndex([punk]), Dice(Random(1))), punk


@pytest.mark.parametrize(
    ("build", "stages"),
    [
        ({}, ["hurt", "badly hurt"]),
        ({"advantages": ["tough"]}, ["grazed", "hurt", "badly hurt"]),
        ({"old_injuries": ["torso"]}, ["badly hurt", "badly hurt"]),
        ({"old_injuries": ["head"]}, ["hurt", "badly hurt"]),
        (
            {"advantages": ["tough"], "old_injuries": ["torso"]},
            ["hurt", "badly hurt", "badly hurt"],
        ),
    ],
)
def test_condition_after_each_hit(build, stages):
    state, punk = create_state(**build)
    for stage in [*stages, "at death's door"]:
        punk = wounds.apply_hit(state, punk, Location.TORSO)
        assert get_condition(punk) == stage


@pytest.mark.parametrize(
    ("spells", "strain"),
    [
        ("LLL", 0),
        ("LLLL", 1),
        ("LLLLL", 2),
        ("H", 1),
        ("HH", 2),
        ("LLLH", 1),
        ("LLLHL", 2),
        ("HLLL", 1),
    ],
)
def test_high_and_low_magic_share_one_strain(spells, strain):
    state, punk = create_state(advantages=["mage", "tough"])
    for spell in spells:
        punk = magic.cast_spell(
            state, punk, MagicType.LOW if spell == "L" else MagicType.HIGH, is_confirmed=True
        )
    assert (punk.strain, punk.is_unconscious) == (strain, strain == 2)


def test_casting_never_kills_and_rest_heals_only_what_casting_did():
    state, punk = create_state(advantages=["mage"])
    punk = wounds.apply_hit(state, wounds.apply_hit(state, punk, Location.HEAD), Location.TORSO)
    punk = magic.cast_spell(state, punk, MagicType.HIGH)
    assert get_condition(punk) == "badly hurt"
    punk = wounds.heal_hit(state, punk, Location.HEAD)
    assert get_condition(punk) == "badly hurt"
    punk = magic.apply_rest(state, punk)
    assert (get_condition(punk), punk.hits) == ("hurt", ("torso",))


def test_an_old_head_injury_worsens_a_casting_hit():
    state, punk = create_state(advantages=["mage"], old_injuries=["head"])
    assert get_condition(magic.cast_spell(state, punk, MagicType.HIGH)) == "badly hurt"


@given(st.integers(-6, 18), st.integers(-10, 45))
def test_odds_equal_the_fraction_of_successful_faces(brawn, difficulty):
    state, punk = create_state(brawn=brawn)
    results = [
        rolls.roll_attempt(
            state, rolls.build_check(punk, Ability.BRAWN, difficulty=difficulty, typed_face=face)
        )
        for face in range(1, 21)
    ]
    assert [roll.is_success for roll in results] == [
        face + brawn >= difficulty for face in range(1, 21)
    ]
    assert results[0].odds == Fraction(sum(roll.is_success for roll in results), 20)


ACTIONS = [
    lambda state, punk: wounds.apply_hit(state, punk, Location.HEAD),
    lambda state, punk: wounds.set_hits(state, punk, 3),
    lambda state, punk: wounds.resolve_death(state, punk, is_fatal=True),
    lambda state, punk: wounds.resolve_death(state, punk, is_fatal=False),
    lambda state, punk: magic.cast_spell(state, punk, MagicType.HIGH),
    lambda state, punk: magic.cast_spell(state, punk, MagicType.LOW, is_confirmed=True),
    wounds.heal_hit,
    magic.apply_rest,
]


@given(st.lists(st.sampled_from(ACTIONS), max_size=25), st.booleans())
def test_any_action_sequence_preserves_invariants_and_is_undoable(actions, is_tough):
    initial_state, punk = create_state(
        advantages=["mage", "tough"] if is_tough else ["mage"], old_injuries=["head"]
    )
    index, images = initial_state.index, []
    for action in actions:
        state = StateTransaction(index, initial_state.dice)
        with suppress(ActionError):
            action(state, state.get(Punk, "a"))
            images.append(state.get_before_images())
            index.apply_changes(state.changes)
            current_punk = state.get(Punk, "a")
            assert (get_condition(current_punk) in ("dead", "at death's door")) == (
                len(current_punk.hits) == (4 if is_tough else 3)
            )
            is_incapacitated = (
                current_punk.is_dying or current_punk.is_dead or current_punk.is_unconscious
            )
            assert len(state.list_all(SpellConfirmation)) <= (0 if is_incapacitated else 1)
    for image in reversed(images):
        index.apply_changes(image)
    assert index.list_documents() == [punk]
