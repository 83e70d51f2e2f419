import gzip
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.exports import json_stream, reader
from bot.store.exports.schema import IMPORT_LIMITS, MB, ImportLimits, get_exportable_kinds
from rules.errors import ActionError
from rules.games import GAMES
from tests.exports import build_document, build_entry, build_export, build_hero, encode_export

VALID_EXPORT = build_export(
    [build_hero(1, name="Zoë 🦇")], [build_entry(1), build_entry(5, "Ça va.")]
)
VALID_JSON = encode_export(VALID_EXPORT, ensure_ascii=False)


async def parse_fully(content, limits=IMPORT_LIMITS):
    parsed = await reader.parse_export(content, limits)
    return parsed.name, parsed.index.list_documents(), [e async for e in parsed.iter_journal()]


def encode_with(*documents, **header):
    return encode_export(build_export(documents, **header))


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + VALID_JSON,
        encode_export(VALID_EXPORT, indent="\t").replace(b"\n", b"\r\n") + b"\r\n\r\n",
        encode_export(VALID_EXPORT, sort_keys=True),
        encode_export(dict(reversed(VALID_EXPORT.items()))),
        gzip.compress(VALID_JSON),
    ],
    ids=["BOM", "CRLF", "sorted", "reversed", "gzip"],
)
async def test_encoding_and_key_order_do_not_change_the_result(content):
    assert await parse_fully(content) == await parse_fully(VALID_JSON)


INVALID_FILES = {
    "is empty": b" \n",
    "not a campaign export": b'{"name": "package"}',
    "not UTF-8": VALID_JSON.decode().encode("utf-16"),
    "gzip file is damaged": gzip.compress(VALID_JSON)[:-8] + bytes(8),
    "is damaged": gzip.compress(VALID_JSON) + gzip.compress(b""),
    "not valid JSON, at line 2": VALID_JSON.replace(b'"at":', b'\n"at"', 1),
    "the end of the file": VALID_JSON + VALID_JSON,
    "thousands of digits": VALID_JSON.replace(b"1700000000", b"9" * 5_000),
    "nested too deeply": VALID_JSON.replace(b"1700000000", b"[" * 100_000),
    "field at. Expected int, got array": VALID_JSON.replace(b"1700000000", b"[" * 300 + b"]" * 300),
    "gives 'at' twice": VALID_JSON.replace(b'"at":', b'"at": 1, "at":'),
    "gives 'journal' twice": VALID_JSON[:-1] + b', "journal": []}',
    "holds 10 MB": bytes(10 * MB + 1),
    "A record holds": encode_with(name="x" * 1_000_001),
    "That file was written by a newer release": encode_with(version=3, maps=[]),
    "Document 1 .* newer release": encode_with(build_hero(1) | {"version": 2}),
    "No release wrote": encode_with(version=0),
    "game is 'chess'": encode_with(game="chess"),
    "field gm_user_id": encode_with(gm_user_id=5),
    "name in that file .* blank": encode_with(name="\u200b"),
    "hold no 'agent'": encode_with(build_document("agent", id="a", name="A")),
    "hold no 'spy_cup'": encode_with(build_document("spy_cup", id="1", author=1), game="spy"),
    "Document 2 .* has the id h1": encode_with(build_hero(1), build_hero(2, id="h1")),
    "is taken": encode_with(build_hero(1, name="Zoë"), build_hero(2, name=" ZOE ")),
    "blank or invisible": encode_with(build_hero(1, name="\u2800")),
    r"\(hero\) is 200": encode_with(*map(build_hero, range(201))),
    "its id is main": encode_with(build_document("house_rules", id="second")),
    "field retired": encode_with(build_hero(1, retired="no")),
    "scene that does not exist": encode_with(build_hero(1, footing={"scene": "nowhere"})),
    "Document 1 .* NUL": encode_with(build_hero(1, name="a\x00")),
    "Journal entry 1 .* surrogate": encode_with(journal=[build_entry(1, "\ud83d")]),
    "field number": encode_with(journal=[build_entry(2**31)]),
    "field user_id": encode_with(journal=[build_entry(1) | {"user_id": 5}]),
}


@pytest.mark.parametrize("cause", INVALID_FILES)
async def test_an_invalid_file_is_refused_with_the_cause(cause):
    with pytest.raises(ActionError, match=cause):
        await parse_fully(INVALID_FILES[cause])


@pytest.mark.parametrize("content", [VALID_JSON, gzip.compress(VALID_JSON)], ids=["plain", "gzip"])
async def test_truncation_at_any_offset_is_reported(content):
    for length in range(2, len(content)):
        with pytest.raises(ActionError, match="cut short"):
            await parse_fully(content[:length])


async def test_decompressed_size_and_entry_count_are_limited():
    with pytest.raises(ActionError, match="unpacks to more than 1 MB"):
        await parse_fully(gzip.compress(bytes(2 * MB)), ImportLimits(max_json_bytes=MB))
    with pytest.raises(ActionError, match="more than 1 entries"):
        await parse_fully(VALID_JSON, ImportLimits(max_entry_count=1))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@given(st.dictionaries(st.text(), JSON), st.integers(1, 9), st.sampled_from([None, 2]))
def test_items_reassemble_the_object_for_any_chunk_size(expected, chunk_size, indent):
    text = json.dumps(expected, indent=indent)
    chunks = (text[start : start + chunk_size] for start in range(0, len(text), chunk_size))
    rebuilt = {}
    for key, position, value, _ in json_stream.iter_json_items(lambda _size: next(chunks, "")):
        if position:
            rebuilt[key].append(value)
        else:
            rebuilt[key] = value
    assert rebuilt == expected


def test_exportable_kinds_have_no_unexpected_snowflake_field():
    """Fail on a new snowflake field until it is stripped from exports or listed here."""
    id_fields = set()
    for game in GAMES.values():
        for kind in get_exportable_kinds(game).values():
            schema = msgspec.json.schema(kind)
            for part in (schema, *schema.get("$defs", {}).values()):
                fields = part.get("properties", {})
                id_fields |= {name for name in fields if str(2**63 - 1) in json.dumps(fields[name])}
    assert id_fields == {"owner", "author", "channel"}
