import pytest
from click.testing import CliRunner

from bot.cli import app
from bot.cli.simulate import format_report
from bot.cli.transcript import format_step
from rules.events import Event
from rules.house_rules import AutoGmMode, HouseRules
from rules.street.auto_gm.documents import Ending
from rules.street.event_types import StreetEventType
from rules.street.simulation.campaigns import (
    SimulationConfig,
    SimulationResult,
    create_runner,
    play_campaign,
)
from rules.street.simulation.policies import POLICIES
from rules.street.simulation.runner import StepResult
from rules.types import replace


def run_simulate(*options):
    return CliRunner().invoke(app, ["simulate", "--campaigns", "2", *options])


def format_lines(*results):
    config = SimulationConfig(HouseRules(), ("brawler", "rider"), POLICIES["sensible"])
    return [" ".join(line.split()) for line in format_report(config, results)]


def build_result(**changes):
    result = SimulationResult(
        ending=Ending.WON,
        scene_count=10,
        roll_count=1,
        day_count=1,
        final_heat=1,
        scarred_count=0,
        fight_count=0,
        active_fight_count=0,
        recurring_count=0,
        has_met_police=False,
        top_caption_share=0,
    )
    return replace(result, **changes)


def test_report_is_deterministic_and_progress_goes_to_stderr():
    first_run = run_simulate()
    assert first_run.exit_code == 0
    assert first_run.stdout.startswith("2 campaigns, seed 1\nHeroes: brawler\nPolicy: sensible")
    assert "Difficulty: standard" in first_run.stdout
    assert "Playing" in first_run.stderr
    assert first_run.stdout == run_simulate().stdout
    assert first_run.stdout.splitlines()[1:] != run_simulate("--seed", "2").stdout.splitlines()[1:]


def test_options_ignore_case_and_whitespace():
    output = run_simulate(
        *("--archetype", " Brawler; DETECTIVE", "--policy", "Sleuth", "--difficulty", "HARD"),
        *("--heat-scope", "Shared", "--trait-strength", "flat ", "--gimmick-cap", "3"),
    ).stdout
    assert "brawler and detective" in output
    assert "Policy: sleuth" in output
    assert "heat scope shared, trait strength flat, gimmick cap rating 3" in output
    assert "Difficulty: hard" in output


@pytest.mark.parametrize(
    ("option", "value", "expected_text"),
    [
        ("--campaigns", "0", "1 to 100,000"),
        ("--campaigns", "100001", "1 to 100,000"),
        ("--campaigns", "many\nmore", "whole number"),
        ("--seed", "1.5", "whole number"),
        ("--archetype", "brawlr", "Did you mean brawler?"),
        ("--archetype", "", "1 to 6"),
        ("--archetype", "rider," * 7, "1 to 6"),
        ("--policy", "zzz", "sensible, fighter, talker, sleuth or careful"),
        ("--difficulty", "zzz", "easy, standard or hard"),
        ("--heat-scope", "zzz", "per hero or shared"),
        ("--trait-strength", "zzz", "rating or flat"),
        ("--gimmick-cap", "4", "none"),
    ],
)
def test_invalid_option_prints_one_error_line(option, value, expected_text):
    result = run_simulate(option, value)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert option in line
    assert expected_text in line


def test_report_counts_endings_and_ranks_every_campaign():
    endings = [Ending.WON] * 10 + [Ending.LOST] * 6 + [None] * 4
    results = [build_result(ending=e, scene_count=n) for n, e in enumerate(endings, start=1)]
    assert {
        "Kingpin defeated 10 50.0%",
        "his scheme succeeded 6 30.0%",
        "no epilogue in 3,000 steps 4 20.0%",
        "The win rate's 95% interval is 29.9% to 70.1%.",
        "scenes 2 10 18",
    } <= set(format_lines(*results))


def test_report_pools_fights_scenes_and_heroes():
    first = build_result(fight_count=2, active_fight_count=2, recurring_count=8, scarred_count=1)
    second = build_result(
        scene_count=30,
        fight_count=8,
        active_fight_count=4,
        has_met_police=True,
        top_caption_share=0.08,
    )
    assert {
        "fights in which a foe acts 60.0%",
        "campaigns that meet the detective and the task force 50.0%",
        "scenes with someone met before 20.0%",
        "rolls with their campaign's commonest caption 4.0%",
        "heroes scarred for good 25.0%",
    } <= set(format_lines(first, second))


def test_transcript_prints_each_scene_caption_and_public_event_of_the_first_campaign():
    result = run_simulate("--transcript", "--seed", "5")
    assert (result.exit_code, result.stderr) == (0, "")
    text = " ".join(result.stdout.split())
    config = SimulationConfig(
        HouseRules(auto_gm=AutoGmMode.ON), ("brawler",), POLICIES["sensible"], seed=5
    )
    steps = list(play_campaign(create_runner(config, 0)))
    situations = {e.id: e.situation for step in steps for e in step.encounters}.values()
    for number, situation in enumerate(situations, start=1):
        assert f"== {number}. {situation.title} == {situation.place}" in text
        assert f"{situation.text} At stake: {situation.stake}" in text
    assert all(step.caption in text for step in steps)
    stakes = [e for step in steps for e in step.events if e.event_type == StreetEventType.STAKE]
    assert stakes
    assert all(event.text in text for event in stakes)
    assert text.count("== Epilogue ==") == 1


def test_transcript_omits_secret_events():
    events = [Event(text="Public."), Event(text="Hidden.", is_secret=True)]
    assert list(format_step(StepResult(events, "", []), 0)) == ["Public."]


def test_merciful_is_always_in_effect():
    result = run_simulate("--merciful")
    assert (result.exit_code, result.stdout) == (0, run_simulate().stdout)
