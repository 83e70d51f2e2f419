"""The generation of incident text."""

import re
from itertools import product

import pytest

from rules.house_rules import HouseRules, LabelStyle
from rules.street.city import incident_text, incidents, neighborhoods, text_templates
from rules.street.city.encounter_rolls import EncounterResult, IncidentType
from rules.street.city.encounter_types import EncounterType
from rules.street.city.incidents import HISTORY_LIMIT, Incident
from rules.street.city.patrol_parameters import PatrolParameters, TimeOfDay
from rules.street.city.templates import TEMPLATES
from rules.street.city.text_templates import LEADS_BY_HOOK, WORD_LISTS
from rules.street.name_generator import generate_name
from tests.rules.street.city.factories import create_state

COARSE = re.compile(r"shit|damn|pimp|prostitute|heroin|stag film|\bjohn\b", re.IGNORECASE)
RESULTS = [
    *(
        EncounterResult(IncidentType.MINOR, label=label)
        for label in (*EncounterType, "Escaped tiger")
    ),
    *(
        EncounterResult(IncidentType.MINOR, label=label, has_twist=True)
        for label in (EncounterType.ASSAULT, EncounterType.OBSERVATION, EncounterType.WEIRD)
    ),
    *(
        EncounterResult(incident_type, quiet_block_count=1)
        for incident_type in IncidentType
        if incident_type is not IncidentType.MINOR
    ),
]


def create_incident(state, key, result, time=TimeOfDay.NIGHT, heat=1):
    parameters = PatrolParameters(neighborhood_id=key, time=time)
    return incidents.record_incident(
        state,
        *incident_text.build_incident(
            state, neighborhoods.TEMPLATE_NEIGHBORHOODS[key], parameters, result, heat
        ),
    )


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_result_generates_complete_sentences(key):
    state = create_state()
    for result, time, heat in product(RESULTS, TimeOfDay, (None, 1, 7, 13, 19, 25)):
        incident = create_incident(state, key, result, time, heat)
        for text in filter(None, (incident.hook, incident.truth)):
            assert re.fullmatch(r"“?[A-Z][^{}]+[.”]", text), text
            assert not re.search(r"(?<!\.m)\. [a-z]", text), text


@pytest.mark.parametrize("encounter_type", EncounterType)
@pytest.mark.parametrize("seed", range(3))
def test_fifty_hooks_of_one_type_are_unique(encounter_type, seed):
    state = create_state(seed)
    generated = [
        create_incident(
            state, "slum", EncounterResult(IncidentType.MINOR, label=encounter_type)
        ).hook
        for _ in range(50)
    ]
    assert len(set(generated)) == 50


def test_line_repeats_only_after_list_is_exhausted():
    state, conditions, recent, generated_lines = create_state(), frozenset({"slum"}), [], []
    for _ in (lines := text_templates.list_matching_lines("place", conditions)):
        generator = text_templates.TextGenerator(state.dice, conditions, recent)
        generated_lines.append(generator.generate_line("place"))
        recent += generator.text_hashes
    assert sorted(generated_lines) == sorted(line for _, line in lines)


@pytest.mark.parametrize("encounter_type", EncounterType)
def test_situation_repeats_only_after_every_matching_one_is_used(encounter_type):
    state, result = create_state(), EncounterResult(IncidentType.MINOR, label=encounter_type)
    conditions = frozenset({"campus", "day", *TEMPLATES["campus"].conditions})
    lines = text_templates.list_matching_lines(encounter_type.name.lower(), conditions)
    hooks = [create_incident(state, "campus", result, TimeOfDay.DAY).hook for _ in lines]
    assert len(lines) > 10
    for _, line in lines:
        assert sum(max(line.split("{victim}"), key=len) in hook for hook in hooks) == 1, line


@pytest.mark.parametrize("encounter_type", [EncounterType.OBSERVATION, EncounterType.WEIRD])
@pytest.mark.parametrize("has_twist", [False, True])
def test_truth_explains_its_own_hook(encounter_type, has_twist):
    state = create_state()
    result = EncounterResult(IncidentType.MINOR, label=encounter_type, has_twist=has_twist)
    for _ in range(20):
        incident = create_incident(state, "slum", result)
        (lead,) = (
            lead
            for hook, lead in LEADS_BY_HOOK.items()
            if all(part in incident.hook for part in hook.split("{victim}"))
        )
        assert incident.truth.endswith(lead.false if has_twist else lead.genuine)


def test_lines_have_at_most_one_placeholder_and_no_excluded_subject():
    lines = [line for groups in WORD_LISTS.values() for group in groups.values() for line in group]
    lines += [text for lead in LEADS_BY_HOOK.values() for text in (lead.genuine, lead.false)]
    for line in lines:
        assert line.count("{") <= 1, line
        assert not re.search(r"[.!?] \{", line), line
        assert not re.search(
            r"\b(child|kids?\b|boy|girl|baby|teen|rap(e|ist)|molest)", line.lower()
        )


def test_plural_trade_gets_one_persons_name():
    state = create_state()
    for _ in range(50):
        assert re.fullmatch(r"\w+ \w+", generate_name(state, "domestic disturbers"))


def test_hooks_fit_the_neighborhood_and_the_hour():
    state, assault = (
        create_state(),
        EncounterResult(IncidentType.MINOR, label=EncounterType.ASSAULT),
    )
    generated = " ".join(
        create_incident(state, "waterfront", assault, TimeOfDay.DAY).hook for _ in range(60)
    ).lower()
    used = {
        key
        for key, lines in WORD_LISTS["place"].items()
        if any(line.lower() in generated for line in lines)
    }
    assert used == {"any", "day", "waterfront"}


def test_coarse_lines_require_house_rule():
    assert not any(COARSE.search(lead.genuine + lead.false) for lead in LEADS_BY_HOOK.values())
    for groups in WORD_LISTS.values():
        for key, lines in groups.items():
            assert "printed" in key or not any(map(COARSE.search, lines)), key
    for labels in LabelStyle:
        state = create_state()
        state.put(HouseRules(labels=labels))
        generated = (
            create_incident(
                state, "slum", EncounterResult(IncidentType.MINOR, label=EncounterType.ASSAULT)
            )
            for _ in range(40)
        )
        assert any(COARSE.search(incident.hook) for incident in generated) is (
            labels is LabelStyle.AS_PRINTED
        )


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"a": {"any": ("{b}",)}}, "refers to b"),
        ({"a": {"any": ("x",), "dusk": ("y",)}}, "refers to dusk"),
        ({"a": {"day": ("x",)}}, "fit anywhere"),
    ],
)
def test_invalid_word_list_is_rejected(lists, message):
    with pytest.raises(ValueError, match=message):
        text_templates.validate_word_lists(lists)


def test_the_clock_stays_within_the_shift():
    night = PatrolParameters(neighborhood_id="slum")
    assert [night.compute_clock_time(h * 60) for h in (0, 7, 12)] == [
        (1, 18, 0),
        (1, 1, 0),
        (2, 18, 0),
    ]
    assert PatrolParameters(neighborhood_id="slum", time=TimeOfDay.DAY).compute_clock_time(
        11 * 60 + 55
    ) == (1, 17, 55)


def test_history_limit_deletes_oldest_incidents():
    state = create_state()
    generated = [create_incident(state, "slum", RESULTS[0]) for _ in range(HISTORY_LIMIT + 5)]
    assert {incident.id for incident in state.list_all(Incident)} == {
        incident.id for incident in generated[5:]
    }
