"""Derive event fields from the sentences of schema 0002 and export format 1.

This is the only code that parses event text. It describes stored data, so it imports nothing from
`rules` and does not change with them. Malformed values are left for the caller's validation.
"""

import re
from typing import Any

_MAX_AMOUNT = 1_000_000
_NAME = r"(?P<name>[^\x00-\x1f]{1,60})"
_CHANGE = r"(?P<before>[0-9]{1,7}) → [0-9]+"
# The colon in a die roll, as in "Wren finds (d20: 14): a ferret", does not end the heading.
_HEADING = re.compile(r"(.+?): (?![0-9]+\): ).", re.DOTALL)
_PATTERNS = {
    "heat": re.compile(rf"(?P<heading>{_NAME}): Heat {_CHANGE}"),
    "team_heat": re.compile(rf"(?P<heading>The team): Heat {_CHANGE}"),
    "xp": re.compile(rf"(?P<heading>{_NAME}): XP {_CHANGE}"),
    "defeat": re.compile(
        rf"{_NAME} is (?P<outcome>subdued|killed|scared straight|turned informant)!"
    ),
    "archive": re.compile(rf"{_NAME} \([^()]*\) is archived in /journal\."),
}


def convert_events(events: Any) -> Any:
    """Return the decoded JSON array `events`, with fields added and all existing ones kept."""
    if not isinstance(events, list):
        return events
    return [_parse_fields(event) | event if isinstance(event, dict) else event for event in events]


def _parse_fields(event: dict[str, Any]) -> dict[str, Any]:
    text, topic = event.get("text"), event.get("topic", "")
    if not isinstance(text, str) or not isinstance(topic, str):
        return {}
    if topic in _PATTERNS and (match := _PATTERNS[topic].fullmatch(text)):
        fields: dict[str, Any] = match.groupdict()
        if "before" in fields:
            fields["before"] = min(int(fields["before"]), _MAX_AMOUNT)
        return fields
    match = _HEADING.match(text)
    return {"heading": match[1]} if match else {}
