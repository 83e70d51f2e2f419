"""Generate names for bad guys."""

from rules import resources
from rules.dice import Dice
from rules.state import StateTransaction
from rules.street.bad_guys import BadGuy
from rules.types import StoredStruct


class _NameParts(StoredStruct):
    given: tuple[str, ...]
    family: tuple[str, ...]
    suffixes: tuple[str, ...]
    prefixes: tuple[str, ...]


_NAME_PARTS = resources.load_toml(__package__, "name_generator.toml", _NameParts)


def generate_name(state: StateTransaction, trade: str = "") -> str:
    """Return a random name that no bad guy in the campaign has.

    It is one person's name even if `trade` is plural, because sentences give it a singular verb.
    """
    generate = _generate_plain_name if trade == "domestic disturbers" else _generate_street_name
    while True:
        name = generate(state.dice)
        if not state.find_by_name(BadGuy, name):
            return name


def _generate_street_name(dice: Dice) -> str:
    given, family = dice.pick(_NAME_PARTS.given), dice.pick(_NAME_PARTS.family)
    suffix, prefix = dice.pick(_NAME_PARTS.suffixes), dice.pick(_NAME_PARTS.prefixes)
    return dice.pick((f"{given} {suffix}", f"{prefix} {given}", f"{prefix} {given} {family}"))


def _generate_plain_name(dice: Dice) -> str:
    return f"{dice.pick(_NAME_PARTS.given)} {dice.pick(_NAME_PARTS.family)}"
