"""Every face of every template's table, against an independent copy."""

import pytest

from rules.errors import ActionError
from rules.street.city import encounter_rolls, neighborhoods, templates
from rules.street.city.encounter_types import EncounterType, find_encounter_type, find_similar_type
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.city.templates import TEMPLATES, NeighborhoodTemplate
from tests.rules.street.city.factories import create_state, script_dice

LETTERS = dict(zip("ABECGLOVW", EncounterType, strict=True))
EXPECTED_TABLES = {
    "wealthy": ((2, 10), "ABBBBBBEECGGLLLLOOVW"),
    "middleclass": ((3, 10), "AAABBBBEECGGLLLOOOVW"),
    "bohemian": ((2, 10), "AABBBBBEECCCGGGLLOVW"),
    "poor": ((4, 10), "AAAABBECCCGLLOOOVVWW"),
    "slum": ((4, 10), "AAAAABECCCGLOOOOVVWW"),
    "chinatown": ((2, 10), "AABBEECCCCCGLLOOOVWW"),
    "barrio": ((3, 10), "AAAABBECCCCGLLOOVVWW"),
    "campus": ((2, 10), "AAABBBBBEECGLLLLOOVW"),
    "waterfront": ((3, 10), "AAABBECCCCCCGGLLOOVW"),
    "financial": ((2, 10), "AABBBBECGGLLLLOOOVVW"),
    "hightech": ((2, 10), "AABBBBBECGGLLLOOOVWW"),
    "bluecollar": ((3, 10), "AAABBBECGLLLOOOOVVVW"),
    "betterdays": ((3, 10), "AAABBBBEECCCGLOOOVVW"),
    "suburbs": ((1, 20), "AAABBBBEECGGLLLOOOVW"),
}


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_face(key):
    chance, letters = EXPECTED_TABLES[key]
    neighborhood, parameters = (
        neighborhoods.TEMPLATE_NEIGHBORHOODS[key],
        PatrolParameters(neighborhood_id=key),
    )
    results = [
        encounter_rolls.roll_blocks(
            script_dice(create_state(), 1, face, 2), neighborhood, parameters
        )
        for face in range(1, 21)
    ]
    assert [result.encounter_type for result in results] == [LETTERS[letter] for letter in letters]
    assert templates.get_encounter_chance(neighborhood.danger) == chance


def test_no_table_is_missing():
    assert TEMPLATES.keys() == EXPECTED_TABLES.keys()


@pytest.mark.parametrize(
    ("key", "corrected", "misprint", "message"),
    [("poor", "5-6", "4-6", "cover 4"), ("hightech", "19-20", "10-20", "cover 10")],
)
def test_misprinted_tables_are_rejected(key, corrected, misprint, message):
    lines = TEMPLATES[key].table_text.replace(corrected, misprint)
    with pytest.raises(ActionError, match=message):
        NeighborhoodTemplate(title="As printed", danger=4, conditions=(), table_text=lines)


def test_template_requires_all_encounter_types():
    with pytest.raises(ValueError, match="nine encounter types"):
        NeighborhoodTemplate(title="Short", danger=4, conditions=(), table_text="1-20 Assault")


@pytest.mark.parametrize(
    ("text", "key"),
    [(" SLUM ", "slum"), ("Residential, Slum", "slum"), ("high tech", "hightech")],
)
def test_template_is_found_by_alias(text, key):
    assert templates.find_template_key(text) == key


def test_type_matches_short_name_but_not_misspelling():
    assert (find_encounter_type("gta"), find_encounter_type("weird  STUFF")) == (
        EncounterType.GTA,
        EncounterType.WEIRD,
    )
    assert (find_encounter_type("Asault"), find_similar_type("Asault")) == (
        None,
        EncounterType.ASSAULT,
    )
    assert find_similar_type("Escaped tiger") is None
