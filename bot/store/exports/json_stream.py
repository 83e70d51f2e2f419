"""Parse a large JSON object incrementally.

Parsing a long journal at once would block the event loop and use many times its size in memory.
This module parses only the top-level object and its arrays, and `json` parses their items.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from bot.store.exports.schema import MAX_RECORD_LENGTH
from rules.errors import ActionError

CHUNK_SIZE = 65_536  # characters

NOT_AN_EXPORT_MESSAGE = "That is not a campaign export. Use a file that /campaign export made."
TRUNCATED_MESSAGE = "That file is cut short. Download or export it again."
TOO_DEEP_MESSAGE = "That file is nested too deeply to be a campaign export."

_WHITESPACE = re.compile(r"[ \t\r\n]*")
_TRUNCATED_NUMBER_SUFFIX = re.compile(r"[.eE+-]{0,2}")  # if the buffer ends inside a number


class JsonItem(NamedTuple):
    key: str
    position: int
    """The 1-based index in an array, or 0 for the member itself, with an array as `[]`."""
    value: Any
    text: str


def iter_json_items(read: Callable[[int], str]) -> Iterator[JsonItem]:
    """Yield the members of the object that `read` returns, and the items of its arrays."""
    cursor = _Cursor(read)
    if not cursor.peek_character():
        raise ActionError("That file is empty. Download or export it again.")
    if not cursor.skip_if_next("{"):
        raise ActionError(NOT_AN_EXPORT_MESSAGE)
    for _ in cursor.iter_until("}"):
        if cursor.peek_character() != '"':
            raise cursor.build_expected_error("a name in double quotes")
        key, _text = cursor.read_value()
        if not cursor.skip_if_next(":"):
            raise cursor.build_expected_error("a colon")
        if cursor.skip_if_next("["):
            yield JsonItem(key, 0, [], "[]")
            for position in cursor.iter_until("]"):
                yield JsonItem(key, position, *cursor.read_value())
        else:
            yield JsonItem(key, 0, *cursor.read_value())
    if cursor.peek_character():
        raise cursor.build_expected_error("the end of the file")


def build_duplicate_key_error(key: str) -> ActionError:
    return ActionError(f"That file gives {key[:40]!a} twice in one place. Remove one.")


def _build_unique_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, member in pairs:
        if key in members:
            raise build_duplicate_key_error(key)
        members[key] = member
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_build_unique_dict)


class _Cursor:
    """A buffer over the input, at most about `MAX_RECORD_LENGTH` characters long."""

    def __init__(self, read: Callable[[int], str]) -> None:
        self._read = read
        self._buffer = ""
        self._offset = 0
        self._discarded_line_count = 0

    def peek_character(self) -> str:
        """Skip whitespace and return the next character, or "" at the end of the input."""
        while True:
            end = _WHITESPACE.match(self._buffer, self._offset).end()  # type: ignore[union-attr]
            if end < len(self._buffer) or not self._read_chunk():
                self._offset = end
                return self._buffer[end : end + 1]

    def skip_if_next(self, character: str) -> bool:
        if is_match := self.peek_character() == character:
            self._offset += 1
        return is_match

    def iter_until(self, terminator: str) -> Iterator[int]:
        """Yield the position before each comma-separated item, up to `terminator`."""
        if self.skip_if_next(terminator):
            return
        for position in count(1):
            yield position
            if self.skip_if_next(terminator):
                return
            if not self.skip_if_next(","):
                raise self.build_expected_error(f"a comma or {terminator}")

    def read_value(self) -> tuple[Any, str]:
        """Return the next value and its source text."""
        self.peek_character()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._offset)
            except json.JSONDecodeError as error:
                if "}" in self._buffer[error.pos :] and not error.msg.startswith("Unterminated"):
                    raise self._build_syntax_error(
                        error.msg.removesuffix(" at"), error.pos
                    ) from None
                if not self._read_chunk():
                    raise ActionError(TRUNCATED_MESSAGE) from None
            except RecursionError:
                raise ActionError(TOO_DEEP_MESSAGE) from None
            except ValueError:
                reason = "A number has thousands of digits"
                raise self._build_syntax_error(reason, self._offset) from None
            else:
                if not (
                    _TRUNCATED_NUMBER_SUFFIX.fullmatch(self._buffer, end) and self._read_chunk()
                ):
                    start, self._offset = self._offset, end
                    return value, self._buffer[start:end]

    def build_expected_error(self, description: str) -> ActionError:
        if not self.peek_character():
            return ActionError(TRUNCATED_MESSAGE)
        return self._build_syntax_error(f"Expecting {description}", self._offset)

    def _read_chunk(self) -> bool:
        """Discard the parsed text and read more. Return False at the end of the input."""
        buffered_length = len(self._buffer) - self._offset
        if buffered_length > MAX_RECORD_LENGTH:
            line_number = self._get_line_number(self._offset)
            raise ActionError(
                f"A record holds {MAX_RECORD_LENGTH:,} characters, "
                f"and the one at line {line_number:,} of that file has more."
            )
        if chunk := self._read(
            min(max(CHUNK_SIZE, buffered_length), MAX_RECORD_LENGTH + 1 - buffered_length)
        ):
            self._discarded_line_count = self._get_line_number(self._offset) - 1
            self._buffer, self._offset = self._buffer[self._offset :] + chunk, 0
        return bool(chunk)

    def _get_line_number(self, offset: int) -> int:
        return self._discarded_line_count + self._buffer.count("\n", 0, offset) + 1

    def _build_syntax_error(self, reason: str, offset: int) -> ActionError:
        return ActionError(
            f"That file is not valid JSON, at line {self._get_line_number(offset):,}. {reason}."
        )
