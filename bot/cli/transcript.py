"""Format one simulated campaign as plain text, in the order in which a player reads it."""

from collections.abc import Iterator
from textwrap import wrap

from bot.cli.simulate import format_config
from rules.events import EventType
from rules.street.auto_gm.documents import Encounter
from rules.street.event_types import StreetEventType
from rules.street.simulation.campaigns import SimulationConfig, create_runner, play_campaign
from rules.street.simulation.runner import StepResult

LINE_WIDTH = 100
_SKIPPED_TYPES = (
    StreetEventType.CHOICE,
    StreetEventType.ENCOUNTER,
    StreetEventType.ROLL,
    StreetEventType.SCENE_END,
)
_STORY_TYPES = (EventType.NARRATION, StreetEventType.STAKE, StreetEventType.REVEAL)


def format_transcript(config: SimulationConfig) -> Iterator[str]:
    """Yield the lines of the first campaign that a report on `config` includes."""
    yield f"One campaign, seed {config.seed}"
    yield from format_config(config)
    scene_number = 0
    for step in play_campaign(create_runner(config, 0)):
        scene_number += any(e.event_type == StreetEventType.ENCOUNTER for e in step.events)
        for paragraph in format_step(step, scene_number):
            yield from wrap(
                paragraph, LINE_WIDTH, subsequent_indent="  ", break_on_hyphens=False
            ) or [""]


def format_step(step: StepResult, scene_number: int) -> Iterator[str]:
    """Yield the paragraphs of `step`, without secret events. Story text is prefixed with `>`."""
    events = [event for event in step.events if not event.is_secret]
    if any(event.event_type == StreetEventType.ENCOUNTER for event in events):
        yield from _format_opening(step.encounters[-1], scene_number)
    if step.dilemma:
        yield from ("", "== Downtime ==")
    rolls = [event for event in events if event.event_type == StreetEventType.ROLL]
    yield from (event.text for event in rolls)
    if step.caption:
        yield f"> {step.caption}"
    for event in events:
        match event.event_type:
            case event_type if event_type in _SKIPPED_TYPES:
                continue
            case StreetEventType.EPILOGUE:
                yield from ("", "== Epilogue ==", f"> {event.format_without_heading()}")
            case EventType.NOTE:
                yield f"({event.text})"
            case event_type:
                yield f"> {event.text}" if event_type in _STORY_TYPES else event.text


def _format_opening(encounter: Encounter, scene_number: int) -> Iterator[str]:
    situation = encounter.situation
    yield ""
    yield f"== {scene_number}. {situation.title} =="
    yield ", ".join(filter(None, (situation.place, encounter.neighborhood_name)))
    yield f"> {situation.text}"
    yield f"At stake: {situation.stake}"
    if situation.approaches:
        yield f"Approaches: {'; '.join(approach.label for approach in situation.approaches)}"
    yield f"({encounter.reason})"
