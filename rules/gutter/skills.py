"""Player-defined skills and their text format."""

import re
import zlib
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.errors import ActionError
from rules.names import clean_name, fold_name, split_list
from rules.types import Name, StoredStruct

SKILL_LIMIT = 12
BONUS_LIMIT = 30

_NUMBER_REGEX = r"(?P<minus>[-\u2013\u2212])?(?P<bonus>\d{1,6})"
_SEPARATOR_REGEX = r"(?: [-\u2013\u2014] ?\+| [-\u2013\u2014] |[ :=(]*\+ ?|[ :=(]+)"
_BONUS_LAST_PATTERN = re.compile(rf"(?P<name>.+?){_SEPARATOR_REGEX}{_NUMBER_REGEX}[).]*")
_BONUS_FIRST_PATTERN = re.compile(rf"\+? ?{_NUMBER_REGEX}:? (?P<name>.+)")
_SIGNED_NUMBER_PATTERN = re.compile(r"\+ ?\d")
_TWO_NUMBERS_PATTERN = re.compile(r"\b\d+ [^+]* \d+$")


class Skill(StoredStruct):
    name: Name
    bonus: Annotated[int, Meta(ge=1, le=BONUS_LIMIT)] = 1

    def __str__(self) -> str:
        return f"{self.name} +{self.bonus}"

    @property
    def key(self) -> str:
        """The skill's identifier in a `custom_id`. Unlike its index, it is stable across edits."""
        return f"{zlib.crc32(fold_name(self.name).encode()):x}"


def parse_skills(text: str) -> tuple[Skill, ...]:
    """Parse a list such as `pickpocket +2, lying`. The bonus defaults to +1."""
    entries = split_list(text)
    if len(entries) > SKILL_LIMIT:
        raise ActionError(f"A punk has at most {SKILL_LIMIT} skills, and that is {len(entries)}.")
    return tuple(map(_parse_skill, entries))


def format_skills(skills: Iterable[Skill]) -> str:
    return "\n".join(map(str, skills))


def _parse_skill(entry: str) -> Skill:
    if not any(character.isalpha() for character in entry):
        raise ActionError(
            f"“{entry[:40]}” names no skill. Write them like pickpocket +2, lying +1."
        )
    match = _BONUS_LAST_PATTERN.fullmatch(entry) or _BONUS_FIRST_PATTERN.fullmatch(entry)
    name, bonus = (match["name"], int(match["bonus"])) if match else (entry, 1)
    if _SIGNED_NUMBER_PATTERN.search(name) or _TWO_NUMBERS_PATTERN.search(entry):
        raise ActionError(f"“{entry[:80]}” looks like two skills. Put a comma between them.")
    if (match and match["minus"]) or not 1 <= bonus <= BONUS_LIMIT:
        raise ActionError(f"A skill runs from +1 to +{BONUS_LIMIT}, and “{entry[:80]}” does not.")
    # Strip the separator that preceded the bonus.
    return Skill(name=clean_name(name.rstrip(" :=(-\u2013\u2014")), bonus=bonus)
