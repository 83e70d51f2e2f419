"""The bundled neighborhood templates."""

from functools import cache
from typing import Literal

from rules import names, resources
from rules.street.city.encounter_types import EncounterType
from rules.tables import RangeTable, parse_table
from rules.types import Id, Name, StoredStruct

TABLE_SIDES = 20

type Danger = Literal[1, 4, 6, 8]
"""The chance of a minor encounter in a block, in twentieths."""
DANGER_LABELS: dict[Danger, str] = {1: "sleepy", 4: "quiet", 6: "rough", 8: "deadly"}


class NeighborhoodTemplate(StoredStruct):
    title: Name
    aliases: tuple[Name, ...] = ()
    danger: Danger
    conditions: tuple[Literal["rich", "middling", "needy", "homes", "works"], ...]
    table_text: str

    def __post_init__(self) -> None:
        if [row.label for row in self.encounter_table.rows] != list(EncounterType):
            raise ValueError(f"the {self.title} table must have the nine encounter types, in order")

    @property
    def encounter_table(self) -> RangeTable:
        return _parse_cached(self.table_text)


@cache
def _parse_cached(lines: str) -> RangeTable:
    return parse_table(lines, TABLE_SIDES)


TEMPLATES = resources.load_toml(__package__, "templates.toml", dict[Id, NeighborhoodTemplate])
_KEYS_BY_NAME = {
    names.fold_name(name): key
    for key, template in TEMPLATES.items()
    for name in (key, template.title, *template.aliases)
}


def find_template_key(text: str) -> str | None:
    return _KEYS_BY_NAME.get(names.fold_name(text))


def resolve_template_key(text: str) -> str:
    """Return the key of the template named `text`. Raise if there is none."""
    titles = {template.title: key for key, template in TEMPLATES.items()}
    return find_template_key(text) or names.resolve_name(text, titles, "kind of neighborhood")


def get_encounter_chance(danger: Danger) -> tuple[int, int]:
    """Return `danger` as a numerator and a die size, such as (3, 10) for 3 in 10."""
    return (danger, 20) if danger % 2 else (danger // 2, 10)
