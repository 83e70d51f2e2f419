import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters import Character
from rules.errors import ActionError
from rules.names import clean_name, clean_note, fold_name, resolve_name, search_names, split_list


@pytest.mark.parametrize("text", ["o'néill-x", "O’NEILL X", " oneill–x ", "\ufeffO`Neill  x."])
def test_case_accents_and_phone_punctuation_do_not_matter(text):
    assert fold_name(text) == fold_name("O'Neill-X")


@pytest.mark.parametrize(
    ("one", "other"), [("ガ", "カ"), ("🦇", "🕷"), ("???", "!!!"), ("कि", "का")]
)
def test_distinct_non_latin_names_fold_differently(one, other):
    assert fold_name(one) != fold_name(other)


@given(st.text(st.characters()))
def test_a_cleaned_name_can_always_be_stored_and_found(text):
    with contextlib.suppress(ActionError):
        name = clean_name(text)
        assert Character(id="a", name=name).name.encode()
        assert resolve_name(name, {name: 1}, "hero") == 1


@given(st.text(st.characters(), max_size=300))
def test_a_cleaned_note_is_encodable_and_has_no_nul(text):
    assert b"\0" not in clean_note(text).encode()


def test_split_list_accepts_every_separator():
    assert split_list("a, b;c\r\n\r\nd\re，f,") == list("abcdef")


def test_search_ranks_the_exact_match_first():
    names = {fold_name(name): name for name in [*(f"Big Al {n}" for n in range(2_000)), "Al"]}
    matches = search_names("al", names)
    assert (matches[0], len(matches)) == ("Al", 25)
