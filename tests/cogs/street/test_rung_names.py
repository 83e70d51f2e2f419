"""The names of rungs, as displayed and as accepted."""

import pytest


async def test_a_new_lead_names_its_list_without_a_die_face(street):
    await street.add_foe(rung="bodega robber (Heat 7-12, 6)")
    card = await street.gm.slash("badguy defeat", name="Eddie")
    assert "A lead opens: the bodega robber (Heat 19-24 list). Follow it from" in card.text


@pytest.mark.parametrize(
    ("name", "rung_id"),
    [
        ("first mobster (Heat 25+ list)", "t4f5"),
        ("second mobster (Heat 25+ list)", "t4f6"),
        ("mobster (Heat 25+, 6)", "t4f6"),
        ("predator (Heat 19-24 list)", "t3f2b"),
        ("predator (Heat 19-24, 2b)", "t3f2b"),
    ],
)
async def test_a_rung_is_accepted_by_name_and_by_die_face(street, name, rung_id):
    await street.add_foe(rung=name)
    assert (await street.get_bad_guy()).rung == rung_id


async def test_rungs_with_the_same_label_have_distinct_suggestions(street):
    await street.gm.slash("gm rename", rung="vandal", to="mugger")
    suggestions = await street.gm.autocomplete("badguy add", "rung", "mugger")
    assert {"first mugger (Heat 1-6 list)", "second mugger (Heat 1-6 list)"} <= set(suggestions)
