from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import ActionError
from rules.spy import traits
from rules.spy.sheet import Agent, TraitType

VESPER = Agent(
    id="v", name="Vesper", traits=tuple(traits.parse_traits("Cars, Cars of Italy, Café Society"))
)


@pytest.mark.parametrize(
    "text",
    [
        "Dexterity, Aim (Master, Lucky), Rifles",
        "Dexterity + Aim (lucky + MASTER) + Rifles",
        "Dexterity+Aim(Master;Lucky)+Rifles",
        "\ufeff Dexterity\r\nAim (Master, Lucky, Master)\r\n\r\nRifles\u00a0,",
        "Dexterity\uff0cAim\uff08Master\u3001Lucky\uff09Rifles",
        "Dexterity, Aim (Master and Lucky), and Rifles.",
        "- Dexterity\n- Aim: Master, Lucky\n- Rifles",
        "Dexterity\tAim [Master/lucky]\tRifles",
        "Dexterity; Aim (Lucky Master). ; Rifles",
    ],
)
def test_equivalent_list_formats_parse_equally(text):
    assert [str(t) for t in traits.parse_traits(text)] == [
        "Dexterity",
        "Aim (Master, Lucky)",
        "Rifles",
    ]


def test_a_plus_inside_a_name_stays_there():
    assert [t.name for t in traits.parse_traits("C++, A+ liar")] == ["C++", "A+ liar"]


def test_what_only_looks_like_an_enhancement_or_a_sentence_stays_in_the_name():
    names = ["Rank: Master Sergeant", "Ph.D.", "Cloak and Dagger", "Guns [old]"]
    assert [trait.name for trait in traits.parse_traits(", ".join(names))] == names


def test_a_trailing_period_is_ignored():
    assert [str(trait) for trait in traits.parse_traits("Aim (master).")] == ["Aim (Master)"]


def test_an_enhancement_that_the_game_lacks_is_a_note():
    (trait,) = traits.parse_traits("Languages (Russian, Master, no accent)")
    assert (str(trait), trait.custom) == ("Languages (Master)", "Russian, no accent")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Aim (Mastr)", "Did you mean Master"),
        ("Aim (Master", "parentheses come in pairs"),
        ("(Master)", "follow their trait"),
        ("Aim, AIM", "there twice"),
        ("x" * 61, "60 characters"),
        (f"Aim ({'no ' * 70})", "200 characters"),
        (",".join(map(str, range(26))), "25 traits"),
    ],
)
def test_a_bad_list_is_rejected_with_the_cause(text, cause):
    with pytest.raises(ActionError, match=cause):
        traits.require_distinct(traits.parse_traits(text))


@given(st.lists(st.sampled_from([*"ab +,;()\n\u200b", "Lucky", "é"]), max_size=14).map("".join))
def test_every_accepted_list_round_trips_and_resolves(text):
    parsed = ()
    with suppress(ActionError):
        parsed = traits.require_distinct(traits.parse_traits(text, TraitType.TALENT))
    formatted = ", ".join(map(str, parsed))
    assert [str(t) for t in traits.parse_traits(formatted)] == [str(t) for t in parsed]
    assert tuple(traits.resolve_traits(Agent(id="a", name="A", traits=parsed), formatted)) == parsed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ["Cars", "Cars of Italy", "Café Society"]),
        ("cars, cafe", ["Cars, Café Society"]),
        ("cars", ["Cars", "Cars of Italy", "Cars, Cars of Italy", "Cars, Café Society"]),
        ("boats, ca", []),
    ],
)
def test_a_partial_list_is_completed(text, expected):
    assert traits.list_completions(VESPER, text) == expected
