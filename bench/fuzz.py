"""Fuzz the import, table and dice parsers, and test each limit, with memory and time limits.

`python -m bench.fuzz` is the full run, and `--cases` shortens it. Each input must be parsed or
raise a readable `ActionError`. The test suite runs a few cases without the resource limits.
"""

import argparse
import asyncio
import gzip
import io
import json
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from random import Random

from bench import mutators
from bot.store import serialization
from bot.store.exports import reader, schema
from bot.store.exports.schema import IMPORT_LIMITS, MB
from rules import dice, tables
from rules.errors import ActionError

MEMORY_LIMIT_BYTES = 256 * MB  # of heap, including the interpreter and its libraries
CASE_TIMEOUT_SECONDS = 2  # of CPU time, so that load on the machine causes no failure
LIMIT_CASE_TIMEOUT_SECONDS = 20

type FuzzTarget = Callable[[Random], Awaitable[None]]


async def fuzz_notation(rng: Random) -> None:
    terms = dice.parse_notation(mutators.mutate_text(rng, rng.choice(mutators.NOTATION_SAMPLES)))
    assert 1 <= sum(term.count for term in terms if term.sides) <= dice.DICE_LIMIT
    assert all(2 <= term.sides <= dice.SIDES_LIMIT for term in terms if term.sides is not None)


async def fuzz_faces(rng: Random) -> None:
    sides = rng.choice((6, 20, 100))
    faces = dice.parse_faces(mutators.mutate_text(rng, rng.choice(mutators.FACE_SAMPLES)), sides)
    assert 1 <= len(faces) <= dice.DICE_LIMIT
    assert all(1 <= face <= sides for face in faces)


async def fuzz_table(rng: Random) -> None:
    sides, sample = rng.choice(mutators.TABLE_SAMPLES)
    parsed = tables.parse_table(mutators.mutate_text(rng, sample), sides)
    assert all(parsed.get_label(face) for face in range(1, sides + 1))
    reparsed = tables.parse_table(parsed.format_text(), sides)
    assert reparsed == parsed


async def fuzz_export(rng: Random) -> None:
    await check_import(mutators.mutate_export(rng))


async def check_import(content: bytes) -> None:
    """Parse `content`, and assert that its documents and events survive serialization."""
    export = await reader.parse_export(content)
    for document in export.index.list_documents():
        row = serialization.encode_document("c", document)
        assert serialization.decode_document(row["kind"], row["version"], row["body"]) == document
        assert row["user_id"] is None
    async for entry in export.iter_journal():
        assert (
            serialization.decode_events(serialization.encode_entry("c", entry)["facts"])
            == entry.events
        )


FUZZ_TARGETS: dict[str, FuzzTarget] = {
    p.__name__: p for p in (fuzz_notation, fuzz_faces, fuzz_table, fuzz_export)
}


async def is_accepted(parsing: Awaitable[object]) -> bool:
    """Return whether `parsing` succeeds. An error's message must be one or two short sentences."""
    try:
        await parsing
    except ActionError as error:
        message = str(error)
        assert 10 < len(message) < 600, message
        assert message.rstrip(")").endswith((".", "?")), message
        return False
    return True


async def _call_parser(parse: Callable[..., object], *arguments: object) -> None:
    parse(*arguments)


def _build_export(key: str, build_item: Callable[[int], str], count: int) -> bytes:
    """Build a gzipped export whose list `key` has `count` items, without buffering its text."""
    header = {"format": schema.FORMAT, "version": 1, "game": "street", "name": "Limit"}
    other_key = "journal" if key == "documents" else "documents"
    prefix = f'{json.dumps(header)[:-1]}, "{other_key}": [], "{key}": ['
    items = (f"{',' * (n > 1)}{build_item(n)}" for n in range(1, count + 1))
    return _compress_parts(chain([prefix], items, ["]}"]))


def _compress_parts(parts: Iterable[str]) -> bytes:
    with gzip.open(buffer := io.BytesIO(), "wt", compresslevel=1) as file:
        file.writelines(parts)
    return buffer.getvalue()


def _build_entry_json(number: int, text: str = "x", event_count: int = 1) -> str:
    return json.dumps({"number": number, "at": 0, "facts": [{"text": text}] * event_count})


def _build_bad_guy_json(number: int) -> str:
    body = {"id": f"f{number}", "name": f"Foe {number}", "rating": 1, "notes": "n" * 1_000}
    return json.dumps({"kind": "bad_guy", "version": 1, "body": body})


def iter_limit_cases() -> Iterator[tuple[str, bool, Awaitable[None]]]:
    """Yield a description, the expected acceptance and the parse call, on each side of a limit."""
    for excess in (0, 1):
        position, is_valid = ("past" if excess else "at"), not excess
        long_table = "1-6".ljust(tables.TEXT_LIMIT + excess - 1) + "x"
        for limit, parse, text in (
            ("100 dice", dice.parse_notation, f"{100 + excess}d6"),
            ("1,000 sides", dice.parse_notation, f"d{1_000 + excess}"),
            ("100 faces", dice.parse_faces, "6 " * (100 + excess)),
            ("a roll's length", dice.parse_notation, "d6".ljust(dice.TEXT_LIMIT + excess)),
            ("a table's length", lambda text: tables.parse_table(text, 6), long_table),
        ):
            yield f"{position} {limit}", is_valid, _call_parser(parse, text)
        bad_guys = _build_export("documents", _build_bad_guy_json, 2_000 + excess)
        yield f"{position} 2,000 bad guys", is_valid, check_import(bad_guys)
        entries = _build_export(
            "journal", _build_entry_json, int(IMPORT_LIMITS.max_entry_count) + excess
        )
        yield f"{position} 250,000 entries", is_valid, check_import(entries)
        long_entries = _build_export(
            "journal", lambda n: _build_entry_json(n, "x" * 2_000), 51_000 + 1_000 * excess
        )
        yield f"{position} 100 MB unpacked", is_valid, check_import(long_entries)
        record = _build_export(
            "journal", lambda n, p=excess: _build_entry_json(n, "x" * 1_986, 499 + 2 * p), 1
        )
        yield f"{position} a record's length", is_valid, check_import(record)
        padded = gzip.decompress(
            _build_export("journal", lambda n: _build_entry_json(n, "x" * 2_000), 5_000)
        )
        yield f"{position} a 10 MB file", is_valid, check_import(padded.ljust(10 * MB + excess))
    yield "a gigabyte of spaces", False, check_import(_compress_parts([" " * MB] * 1_024))
    yield "10 MB of brackets", False, check_import(b'{"journal":' + b"[" * (10 * MB - 11))
    yield "10 MB of empty lists", False, check_import(b'{"name":{"a":[' + b"[]," * (3 * MB))
    yield "10 MB of one number", False, check_import(b'{"version":' + b"9" * (10 * MB - 11))
    yield "10 MB of gzip header", False, check_import(b"\x1f\x8b\x08\x08".ljust(10 * MB, b"x"))
    yield "10 MB of empty gzips", False, check_import(gzip.compress(b"") * (MB // 2))


@contextmanager
def _limit_cpu_time(
    description: str, seconds: float, max_times_ms: Counter[str], key: str
) -> Iterator[None]:
    start_time = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except BaseException:
        print(f"FAILED: {description}", file=sys.stderr)
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    max_times_ms[key] = max(max_times_ms[key], round((time.process_time() - start_time) * 1_000))


def _handle_timeout(*_: object) -> None:
    raise SystemExit("the CPU time limit was exceeded")


async def main(case_count: int, seed: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    signal.signal(signal.SIGPROF, _handle_timeout)
    max_times_ms: Counter[str] = Counter()
    for name, target in FUZZ_TARGETS.items():
        accepted_count, count = 0, case_count // 10 if target is fuzz_export else case_count
        for case in range(count):
            with _limit_cpu_time(
                f"{name}, Random('{seed}/{case}')", CASE_TIMEOUT_SECONDS, max_times_ms, name
            ):
                accepted_count += await is_accepted(target(Random(f"{seed}/{case}")))
        print(
            f"{name}: {count:,} cases, {accepted_count:,} accepted, slowest {max_times_ms[name]} ms"
        )
    for description, is_valid, parsing in iter_limit_cases():
        with _limit_cpu_time(description, LIMIT_CASE_TIMEOUT_SECONDS, max_times_ms, description):
            assert await is_accepted(parsing) == is_valid
        outcome = "accepted" if is_valid else "rejected"
        print(f"{description}: {outcome} in {max_times_ms[description]:,} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1_024} MB")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--cases", type=int, default=200_000, help="a tenth as many for exports")
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    asyncio.run(main(arguments.cases, arguments.seed))
