"""Generate the fuzzer's cases by mutating valid input."""

import gzip
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "tests" / "fixtures"

NOTATION_SAMPLES = ("2d6+1", "d20 - 1d4", "100d1000", "d%+1000000", "3D8 − 2")
FACE_SAMPLES = ("5 2 1", "5, 2, 1", "521", "[6 + 6]", "20/1")
TABLE_SAMPLES = (
    (6, "1-3 Assault\n4 Rope\n5 to 6: 10-foot pole"),
    (20, "11–20 Quiet\r\n1..10) Trouble"),
    (100, "1-99 Nothing\n100 The Kingpin"),
)
TEXT_FRAGMENTS = (
    *'0123456789dD%+-–−.,;:/()[]{}"\\*_@# \t\n\r\x00\x1f\x85',
    *"\ufeff\u200b\u200d\u202e\u2028\u0301\ud800²½٣５ßİ\ufdfa🎲",
    *("", "to", "00", "1000001", "9" * 30, "1e9", " " * 500, "1" * 5_000, "\\u0000", "\\ud800"),
)
EDGE_CASE_VALUES = (
    *(None, True, False, 0, -1, 1, 5, 1.5, 10**6, 10**6 + 1, 2**31, 2**63, 10**400),
    *(float("nan"), float("inf"), "", " ", "main", "x" * 61, "x" * 2_001, [], {}, [[]], [None]),
)


def mutate_text(rng: Random, sample: str) -> str:
    for _ in range(rng.randint(1, 4)):
        index = rng.randint(0, len(sample))
        fragment = rng.choice((*TEXT_FRAGMENTS, sample[index:], chr(rng.randrange(0x110000))))
        sample = sample[:index] + fragment + sample[index + rng.choice((0, 0, 1, 3)) :]
    return sample


def mutate_export(rng: Random) -> bytes:
    """Return a fixture export with a mutation of its structure, its text or its bytes."""
    sample = rng.choice(_load_export_samples())
    if rng.random() < 0.7:
        document = json.loads(sample)
        for _ in range(rng.randint(1, 2)):
            _mutate_json(rng, document)
        return json.dumps(document).encode()
    content = mutate_text(rng, sample).encode(errors="surrogatepass")
    if rng.random() < 0.5:
        compressed = bytearray(gzip.compress(content, mtime=0))
        compressed[rng.randrange(len(compressed))] ^= rng.randrange(256)
        content = bytes(compressed)
    return content[: rng.choice((None, None, rng.randrange(len(content))))]


@cache
def _load_export_samples() -> list[str]:
    return [file.read_text(encoding="utf-8") for file in sorted(FIXTURE_DIRECTORY.glob("*/*.json"))]


def _mutate_json(rng: Random, document: Any) -> None:
    locations = list(_iter_json_locations(document))
    parent, key = rng.choice(locations)
    same_type_values = [other[k] for other, k in locations if type(other[k]) is type(parent[key])]
    match rng.randrange(5):
        case 0:
            del parent[key]
        case 1 if isinstance(parent, list):
            parent.extend([parent[key]] * rng.choice((1, 40)))
        case 2 if isinstance(parent[key], str):
            parent[key] = mutate_text(rng, parent[key])
        case 3:
            parent[key] = json.loads(json.dumps(rng.choice(same_type_values)))
        case _:
            parent[key] = json.loads(json.dumps(rng.choice(EDGE_CASE_VALUES)))


def _iter_json_locations(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _iter_json_locations(value[key])
