"""The fixture recorder can record the next release, and never overwrites an earlier one."""

import pytest

from scripts.make_fixtures import __main__ as recorder
from scripts.make_fixtures.recording import record_release
from tests.database import sqlite_only
from tests.released.fixtures import MANIFEST_DIRECTORIES


def test_existing_release_directory_is_not_overwritten(tmp_path, monkeypatch, capsys):
    database = tmp_path / "0.1.1" / "live.db"
    database.parent.mkdir()
    database.write_bytes(b"released")
    monkeypatch.setattr("sys.argv", ["make_fixtures", "0.1.1", f"--fixtures-directory={tmp_path}"])
    with pytest.raises(SystemExit, match="2"):
        recorder.main()
    assert str(database.parent) in capsys.readouterr().err
    assert [*database.parent.iterdir()] == [database]
    assert database.read_bytes() == b"released"


@sqlite_only
@pytest.mark.auto_gm
async def test_the_scenarios_cover_every_document_kind_and_modal(tmp_path):
    output_directory = tmp_path / "output"
    output_directory.mkdir()
    await record_release(output_directory, tmp_path)  # raises if `check_coverage` finds an omission
    expected_names = {file.name for file in MANIFEST_DIRECTORIES[-1].glob("*.json")}
    assert {file.name for file in output_directory.glob("*.json")} >= expected_names
