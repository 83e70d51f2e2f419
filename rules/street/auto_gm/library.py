"""Load and validate the automatic GM's text. Each file is read on first use."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated

from msgspec import Meta, to_builtins

from rules import resources
from rules.formatting import capitalize_first
from rules.street.auto_gm.documents import CaseType, Situation
from rules.types import Name, Note, StoredStruct

SLOT_PATTERN = re.compile(r"\{(\w+)\}")

_SCHEME_SLOTS = {"front", "lieutenant", "kingpin"}
_SLOTS_BY_FILE = {
    "captions": {"foe", "weapon"},
    "cases": {"foe", "culprit", "case", "front"},
    "foes": {"foe", "friend"},
    "scenes": {"foe", "person", "trade"},
    "schemes": {"foe", *_SCHEME_SLOTS},
    "story": {"person", "obsession"},
    "streets": {"foe"},
    "tips": set(),
}

type NonEmpty[T] = Annotated[tuple[T, ...], Meta(min_length=1)]


class CaseTemplate(StoredStruct):
    title: Name
    closed: Note
    steps: Annotated[tuple[Situation, ...], Meta(min_length=3, max_length=5)]
    trade: Name | None = None
    """The culprit's type on the ladder, in a street case."""


class Scheme(StoredStruct):
    name: Name
    front: Name
    kingpins: NonEmpty[Name]
    lieutenants: NonEmpty[Name]
    rumor: Note
    omens: NonEmpty[Note]
    front_reveal: Note
    lieutenant_reveal: Note
    plot_reveal: Note
    kingpin_reveal: Note
    lieutenant_case: CaseTemplate
    finale: tuple[Situation, Situation, Situation]
    foiled: Note
    achieved: Note


@cache
def load_lines(file_stem: str) -> Mapping[str, tuple[str, ...]]:
    return _load_file(file_stem, dict[str, NonEmpty[Note]])


@cache
def load_situations(file_stem: str) -> Mapping[str, tuple[Situation, ...]]:
    return _load_file(file_stem, dict[str, NonEmpty[Situation]])


@cache
def load_cases() -> Mapping[CaseType, tuple[CaseTemplate, ...]]:
    return _load_file("cases", dict[CaseType, NonEmpty[CaseTemplate]])


@cache
def load_schemes() -> Mapping[str, Scheme]:
    schemes = _load_file("schemes", dict[str, NonEmpty[Scheme]])["scheme"]
    return {scheme.name: scheme for scheme in schemes}


def fill_slots(template: str, slots: Mapping[str, str]) -> str:
    """Replace each slot of `template`. One whose subject has been removed becomes 'someone'."""
    return capitalize_first(SLOT_PATTERN.sub(lambda m: slots.get(m[1], "someone"), template))


def _load_file[T](file_stem: str, schema: type[T]) -> T:
    data = resources.load_toml(__package__, f"text/{file_stem}.toml", schema)
    slots: Iterable[str] = SLOT_PATTERN.findall(str(to_builtins(data)))
    if unknown_slots := set(slots) - _SLOTS_BY_FILE[file_stem]:
        raise ValueError(f"{file_stem}.toml uses the unknown slots {sorted(unknown_slots)}")
    return data
