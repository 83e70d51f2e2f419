from hypothesis import given
from hypothesis import strategies as st

from rules.document_index import DocumentIndex
from rules.state import StateReader
from rules.street.bad_guys import BadGuy

IDS, NAMES, SCENES = "abcd", ("Vic", "Mo", "Eddie", "Lou"), (None, "x", "y")


@st.composite
def generate_foes(draw):
    """Generate bad guys by id, from a fixed set of ids with random names and scenes."""
    names, ids = draw(st.permutations(NAMES)), draw(st.sets(st.sampled_from(IDS)))
    return {
        id_: BadGuy(id=id_, name=name, rating=1, scene=draw(st.sampled_from(SCENES)))
        for id_, name in zip(sorted(ids), names, strict=False)
    }


@given(st.lists(generate_foes(), max_size=6))
def test_lookups_reflect_the_applied_changes(history):
    index, before = DocumentIndex(), {}
    for foes in history:
        changed = [id_ for id_ in IDS if foes.get(id_) != before.get(id_)]
        index.apply_changes({(BadGuy, id_): foes.get(id_) for id_ in changed})
        state, before = StateReader(index), foes
        by_name = sorted((foe.folded_name, foe) for foe in foes.values())
        assert list(state.get_sorted_name_index(BadGuy).items()) == by_name
        for scene in SCENES[1:]:
            expected = [foe for foe in foes.values() if foe.scene == scene]
            assert state.list_by_tag(BadGuy, f"scene:{scene}") == expected
        recent = state.list_recent_by_tag(BadGuy, "at_large", 9)
        assert sorted(foe.id for foe in recent) == list(foes)
