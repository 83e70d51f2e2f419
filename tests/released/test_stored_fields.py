"""Every released field name and enum value still exists, even if no fixture contains it."""

from pathlib import Path

import pytest

from rules.games import DOCUMENT_TYPES
from scripts.make_fixtures.stored_fields import list_stored_fields
from tests.released.fixtures import FIXTURES_DIRECTORY, read_json

# The recorder of 0.1.1 wrote no such file, so `list_stored_fields` was run on that release's code.
RELEASED_FILES = {"0.1.1": Path(__file__).with_name("stored_fields_0.1.1.json")} | {
    file.parent.name: file for file in sorted(FIXTURES_DIRECTORY.glob("*/stored_fields.json"))
}


@pytest.mark.parametrize("release", RELEASED_FILES)
def test_documents_accept_the_released_fields_and_values(release):
    actual = list_stored_fields(DOCUMENT_TYPES)
    for kind, expected_paths in read_json(RELEASED_FILES[release]).items():
        assert not set(expected_paths) - set(actual[kind]), kind
