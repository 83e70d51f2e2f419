"""Normalize, compare and search user-entered names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, islice
from math import ceil

lazy from rapidfuzz import fuzz, process
lazy from rapidfuzz.distance import LCSseq

from rules.errors import ActionError
from rules.formatting import format_list
from rules.types import NAME_LIMIT, NOTE_LIMIT

MIN_SIMILARITY = 80  # rapidfuzz's 0-100 score; one wrong letter in a five-letter name scores 80

_JOINERS = "\u200c\u200d"  # invisible, but required by emoji sequences and several scripts
_WHITESPACE = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")
_IGNORED_CHARACTERS = re.compile(r"[\u0300-\u036f\ufe00-\ufe0f\u200c\u200d'`\u2018\u2019\u02bc]")
_SEPARATORS = re.compile(r"[,;\r\n\u3001\uff0c]")


def _normalize_line(text: str) -> str:
    """Return `text` as one NFC line without control characters or repeated whitespace."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    retained = (
        c
        for c in _WHITESPACE.sub(" ", text)
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(retained)).split())


def clean_name(text: str) -> str:
    """Normalize and validate a user-entered name. Every name passes through this before storage."""
    name = _normalize_line(text)
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise ActionError(
            "That name is blank or invisible. Use at least one letter, digit or symbol."
        )
    if len(name) > NAME_LIMIT:
        raise ActionError(f"A name holds {NAME_LIMIT} characters, and that one has {len(name):,}.")
    return name


def clean_note(text: str) -> str:
    """Normalize and validate user-entered free text, which may be empty or have several lines."""
    note = "\n".join(_normalize_line(line) for line in text.splitlines()).strip()
    if len(note) > NOTE_LIMIT:
        raise ActionError(
            f"A note holds {NOTE_LIMIT:,} characters, and that one has {len(note):,}."
        )
    return note


def split_list(text: str) -> list[str]:
    """Split `text` at commas, semicolons and line breaks, and return the non-empty items."""
    return [item for part in _SEPARATORS.split(text) if (item := _normalize_line(part))]


@lru_cache(maxsize=2048)
def fold_name(name: str) -> str:
    """Return the comparison key of `name`, which ignores case, accents and punctuation."""
    folded = _IGNORED_CHARACTERS.sub(
        "", unicodedata.normalize("NFKD", _normalize_line(name)).casefold()
    )
    if not folded.replace(" ", "").isalnum():
        folded = "".join(" " if unicodedata.category(c)[0] == "P" else c for c in folded)
    return " ".join(folded.split()) or name.strip()


def find_free_name(requested_names: Sequence[str], is_taken: Callable[[str], object]) -> str:
    """Return the first free name in `requested_names`, with a numeric suffix if all are taken."""
    numbered = (
        f"{name[: NAME_LIMIT - 5].rstrip()} {n}" for n in count(2) for name in requested_names
    )
    return next(name for name in chain(requested_names, numbered) if not is_taken(name))


def list_near_misses(text: str, folded_names: Iterable[str], limit: int = 3) -> list[str]:
    """Return up to `limit` of `folded_names` that are similar to `text`, the most similar first."""
    query = fold_name(text)
    # Filter by longest common subsequence first: it is ten times faster than `partial_ratio`.
    prefiltered = process.extract(
        query, folded_names, scorer=LCSseq.similarity, score_cutoff=ceil(len(query) * 0.7), limit=50
    )
    candidates = [name for name, _, _ in prefiltered]
    matches = process.extract(
        query, candidates, scorer=fuzz.partial_ratio, score_cutoff=MIN_SIMILARITY, limit=limit
    )
    return [name for name, _, _ in matches]


def search_names[T](text: str, by_folded_name: Mapping[str, T], limit: int = 25) -> list[T]:
    """Return up to `limit` values whose keys contain `text` or, if none do, are similar to it."""
    query = fold_name(text)
    names = list(islice((name for name in by_folded_name if query in name), limit))
    names.sort(key=lambda name: not name.startswith(query))
    if query in by_folded_name:
        names = [query, *(name for name in names if name != query)][:limit]
    names = names or list_near_misses(text, by_folded_name.keys(), limit)
    return [by_folded_name[name] for name in names]


def build_unknown_name_error(
    text: str, noun: str, suggestions: Iterable[str], fallback_hint: str
) -> ActionError:
    """Return the error for the unknown name `text`, with `suggestions` or else `fallback_hint`."""
    suggestion_text = format_list(suggestions, "or")
    advice = f"Did you mean {suggestion_text}?" if suggestion_text else fallback_hint
    return ActionError(
        f"There is no {noun} called “{_normalize_line(text)[:NAME_LIMIT]}”. {advice}"
    )


def resolve_name[T](text: str, by_name: Mapping[str, T], noun: str) -> T:
    """Return the value named `text`. If there is none, raise an error that lists similar names."""
    names = {fold_name(name): name for name in by_name}
    if name := names.get(fold_name(text)):
        return by_name[name]
    examples = format_list(islice(by_name, 12), "or")
    fallback_hint = f"Try {examples}." if examples else "There are none to pick from."
    raise build_unknown_name_error(
        text, noun, (names[n] for n in list_near_misses(text, names.keys())), fallback_hint
    )
