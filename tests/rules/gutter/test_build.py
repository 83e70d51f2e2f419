import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import ActionError
from rules.gutter.archetypes import load_archetypes
from rules.gutter.build import Build
from rules.gutter.skills import Skill, format_skills, parse_skills
from rules.names import clean_name


@pytest.mark.parametrize(
    ("fields", "expected_cost"),
    [
        ({"cunning": 1}, 4),
        ({"brawn": -1}, -2),
        ({"skills": [Skill(name="lying", bonus=3)]}, 6),
        ({"dodge": 1, "armed": 1, "unarmed": 1, "ranged": 2}, 15),
        ({"advantages": ["mage"], "custom_advantage_ids": ["a"]}, 10),
        ({"old_injuries": ["head", "torso"], "custom_disadvantage_ids": ["a"]}, -9),
    ],
)
def test_build_cost(fields, expected_cost):
    assert Build(**fields).cost == expected_cost


@pytest.mark.parametrize(
    "fields",
    [
        {"advantages": ["mage", "mage"]},
        {"old_injuries": ["head", "head"]},
        {"advantages": ["known demon", "unknown demons"]},
        {"skills": parse_skills("lying, LYING 2")},
        {"skills": parse_skills("Brawn")},
    ],
)
def test_duplicate_traits_and_skills_are_rejected(fields):
    with pytest.raises(ActionError):
        Build(**fields)


def test_refunds_need_the_gm_only_past_three():
    locations = ["head", "torso", "left arm", "left leg"]
    assert not Build(brawn=-3, old_injuries=locations[:3]).list_approval_reasons()
    approved_build = Build(brawn=-4, old_injuries=locations)
    assert approved_build.list_approval_reasons() == ["Brawn -4", "4 disadvantages"]
    assert Build(brawn=-5, old_injuries=locations).list_approval_reasons(approved_build) == [
        "Brawn -5"
    ]


@pytest.mark.parametrize("key", load_archetypes())
def test_an_archetype_spends_each_budget_exactly(key):
    builds = load_archetypes()[key].builds
    assert {points: build.cost for points, build in builds.items()} == {"25": 25, "50": 50}
    assert not any(build.list_approval_reasons() for build in builds.values())


@pytest.mark.parametrize(
    "text",
    [
        "being chill +2, lying",
        "\ufeffbeing  chill 2\r\n\r\nlying 1\r\n",
        "being chill +2\rlying",
        "being chill: 2; lying (+1).",
        "+2 being chill, 1 lying",
        "being chill - 2, lying+1,",
        "being chill\t+ 2\nlying = 1",
    ],
)
def test_equivalent_skill_formats_parse_equally(text):
    assert parse_skills(text) == (Skill(name="being chill", bonus=2), Skill(name="lying"))


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("lying -1", "runs from"),
        ("-1 lying", "runs from"),
        ("lying 0", "runs from"),
        ("lying +2 stealing +1", "two skills"),
        ("lying +2 stealing", "two skills"),
        ("lying 2 stealing 1", "two skills"),
        ("lying, 2", "names no skill"),
        ("a," * 13, "at most 12"),
    ],
)
def test_invalid_skills_are_rejected(text, expected_error):
    with pytest.raises(ActionError, match=expected_error):
        parse_skills(text)


@given(st.text("ab1 +-:=()", max_size=12))
def test_parsed_skills_round_trip(text):
    try:
        skills = parse_skills(text)
    except ActionError:
        return
    assert parse_skills(format_skills(skills)) == skills
    assert all(skill.name == clean_name(skill.name) for skill in skills)
