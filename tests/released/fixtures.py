"""Locate the files that scripts/make_fixtures recorded, and compare values with them."""

import json
import shutil
from pathlib import Path

from scripts.make_fixtures.database import read_rows
from scripts.make_fixtures.replay import ADMIN

FIXTURES_DIRECTORY = Path(__file__).parents[1] / "fixtures"
DATABASES = sorted(FIXTURES_DIRECTORY.glob("*/*.db"))
RELEASE_DIRECTORIES = sorted({database.parent for database in DATABASES})
MANIFEST_DIRECTORIES = [path for path in RELEASE_DIRECTORIES if path.name != "0.1.0"]
"""The releases with a manifest.json and an interface.json."""
assert MANIFEST_DIRECTORIES, "pytest would skip the tests that have no parameters"


def read_json(path):
    return json.loads(path.read_bytes())


def format_path(path):
    return path.relative_to(FIXTURES_DIRECTORY).as_posix()


def copy_database(database, directory):
    """Return the URL of a copy of `database`, as a host who upgrades in place would have it."""
    return f"sqlite+aiosqlite:///{shutil.copy(database, directory)}"


def build_admin_ids(database):
    """Return the ids of the guild in `database`, with one new channel and one new admin."""
    (guild_id,) = {row["server_id"] for row in read_rows(database, "campaigns")}
    return {"guild": guild_id, "channels": {"admin": 10**17}, "users": {ADMIN: 10**17 + 1}}


def assert_contains(actual, expected, path="$"):
    """Assert that `actual` equals `expected`, except that its objects may have more fields."""
    if isinstance(expected, dict):
        assert isinstance(actual, dict), f"{path} is {actual!r}, not an object"
        for key, value in expected.items():
            assert key in actual, f"{path}.{key} is missing"
            assert_contains(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert isinstance(actual, list), f"{path} is {actual!r}, not an array"
        assert len(actual) == len(expected), f"{path} is {actual!r}, not {expected!r}"
        for index, value in enumerate(expected):
            assert_contains(actual[index], value, f"{path}[{index}]")
    else:
        assert actual == expected, f"{path} is {actual!r}, not {expected!r}"
