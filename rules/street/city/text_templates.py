"""Text generation from word lists, whose lines can have placeholders for other lists."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

from rules import resources
from rules.dice import Dice
from rules.formatting import capitalize_first
from rules.street.city.templates import TEMPLATES
from rules.types import NUMBER_LIMIT, StoredStruct

MAX_ATTEMPTS = 8
ALWAYS = "any"
PLACE = "place"
"""The list whose lines are phrases, each of which opens a hook as a caption."""
CONDITIONS = {ALWAYS, "day", "night", "late", "gangs", "printed", *TEMPLATES} | {
    condition for template in TEMPLATES.values() for condition in template.conditions
}

_PLACEHOLDER = re.compile(r"\{(\w+)\}")

WordLists = dict[str, dict[str, tuple[str, ...]]]
"""Lines by list name, and then by the space-separated conditions that they require."""


class Lead(StoredStruct):
    """A hook and its two possible explanations, each of which continues a sentence."""

    hook: str
    genuine: str
    false: str


LeadLists = dict[str, dict[str, tuple[Lead, ...]]]


def validate_word_lists(lists: WordLists) -> WordLists:
    for name, groups in lists.items():
        conditions = {word for key in groups for word in key.split()}
        placeholders = {
            match
            for lines in groups.values()
            for line in lines
            for match in _PLACEHOLDER.findall(line)
        }
        if unknown := (conditions - CONDITIONS) | (placeholders - lists.keys()):
            raise ValueError(f"the word list {name} refers to {min(unknown)}, which is unknown")
        if not groups.get(ALWAYS):
            raise ValueError(f"the word list {name} needs lines that fit anywhere")
    return lists


_LEAD_LISTS = resources.load_toml(__package__, "lead_text.toml", LeadLists)
LEADS_BY_HOOK = {
    lead.hook: lead
    for groups in _LEAD_LISTS.values()
    for leads in groups.values()
    for lead in leads
}
WORD_LISTS = validate_word_lists(
    resources.load_toml(__package__, "incident_text.toml", WordLists)
    | {
        name: {key: tuple(lead.hook for lead in leads) for key, leads in groups.items()}
        for name, groups in _LEAD_LISTS.items()
    }
)


@lru_cache(maxsize=512)
def list_matching_lines(name: str, conditions: frozenset[str]) -> tuple[tuple[int, str], ...]:
    """Return the hash and text of each line in the list `name` that `conditions` permit."""
    groups = (
        lines for key, lines in WORD_LISTS[name].items() if {*key.split()} <= {ALWAYS, *conditions}
    )
    return tuple((_hash_text(line), line) for lines in groups for line in lines)


def _hash_text(text: str) -> int:
    return crc32(text.encode()) % NUMBER_LIMIT


class TextGenerator:
    """Selects lines that are not in `recent_hashes`, or else one of the 3 least recently used."""

    def __init__(
        self, dice: Dice, conditions: Iterable[str], recent_hashes: Iterable[int] = ()
    ) -> None:
        self.dice, self.conditions = dice, frozenset(conditions)
        self.last_used = {text_hash: index for index, text_hash in enumerate(recent_hashes)}
        self.text_hashes: list[int] = []
        """The hashes of the lines and texts generated so far."""

    def generate_text(self, *names: str) -> str:
        """Join a line from each list in `names`."""
        return self._generate_unique_text(names)[0]

    def generate_hook(self, *names: str) -> str:
        """Join a place and a line from each list in `names`."""
        return self.generate_text(PLACE, *names)

    def generate_lead(self, name: str) -> tuple[str, Lead]:
        """Return a hook from the lead list `name`, and the lead that it was generated from."""
        hook, (_, line) = self._generate_unique_text((PLACE, name))
        return hook, LEADS_BY_HOOK[line]

    def generate_line(self, name: str) -> str:
        return self._fill_placeholders(self._select_line(name))

    def _generate_unique_text(self, names: Sequence[str]) -> tuple[str, list[str]]:
        """Return a text and its source lines. Retry up to `MAX_ATTEMPTS` times if it repeats."""
        start = len(self.text_hashes)
        for _ in range(MAX_ATTEMPTS):
            del self.text_hashes[start:]
            lines = [self._select_line(name) for name in names]
            text = " ".join(
                capitalize_first(self._fill_placeholders(line)) + ("." if name == PLACE else "")
                for name, line in zip(names, lines, strict=True)
            )
            if _hash_text(text) not in self.last_used:
                break
        if _hash_text(text) not in self.text_hashes:
            self.text_hashes.append(_hash_text(text))
        return text, lines

    def _select_line(self, name: str) -> str:
        lines = [
            line
            for line in list_matching_lines(name, self.conditions)
            if line[0] not in self.text_hashes
        ]
        unused = [line for line in lines if line[0] not in self.last_used]
        candidates = unused or sorted(lines, key=lambda line: self.last_used[line[0]])[:3]
        text_hash, text = self.dice.pick(candidates)
        self.text_hashes.append(text_hash)
        return text

    def _fill_placeholders(self, line: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self.generate_line(match[1]), line)
