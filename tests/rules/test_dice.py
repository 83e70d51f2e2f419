from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Term, parse_faces, parse_notation
from rules.errors import ActionError

SIGNS = st.sampled_from([1, -1])
DICE = st.builds(Term, SIGNS, st.integers(1, 20), st.integers(2, 1_000))
NUMBERS = st.builds(Term, SIGNS, st.integers(0, 10**6), st.none())


@given(DICE, st.lists(DICE | NUMBERS, max_size=4), st.sampled_from(["", " ", "\u00a0 "]))
def test_notation_round_trips(first, rest, space):
    terms = (first, *rest)
    text = space.join(f"{'+' if term.sign > 0 else '−'}{space}{term}" for term in terms)
    assert parse_notation(text.upper()) == terms


@given(st.lists(st.integers(1, 6), min_size=1), st.sampled_from(["", " ", ", ", ";", " + "]))
def test_faces_parse_with_any_separator(faces, separator):
    assert parse_faces(separator.join(map(str, faces))) == tuple(faces)


@given(st.text())
def test_any_text_is_parsed_or_rejected(text):
    with suppress(ActionError):
        assert any(term.sides for term in parse_notation(text))
    with suppress(ActionError):
        assert set(parse_faces(text)) <= {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("text", ["d6²", "2d6+½", "d2⁰", "①d6", "0d6+d4", "2d6 1"])
def test_ambiguous_notation_is_rejected(text):
    with pytest.raises(ActionError):
        parse_notation(text)


@pytest.mark.parametrize("text", ["5²", "2⅓", "⑵"])
def test_an_ambiguous_face_is_rejected(text):
    with pytest.raises(ActionError, match="plain digits"):
        parse_faces(text)


def test_full_width_and_invisible_characters_are_normalized():
    assert parse_notation("\ufeff２ｄ６＋１\u200e") == parse_notation("2d6+1")
