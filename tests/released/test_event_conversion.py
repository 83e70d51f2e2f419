"""Migration 0003 and the import of format 1 derive event fields from released text.

recaps.json holds the /recap lines that release 0.1.1 computes for each fixture's campaigns.
"""

import json
from pathlib import Path

import pytest

from bot.demo import OPENING_SCENES
from migrations.event_conversion import convert_events
from scripts.make_fixtures.database import read_rows
from scripts.make_fixtures.replay import ADMIN, open_replay_guild
from tests.cogs.test_privacy import erase
from tests.database import execute_sql
from tests.exports import build_entry, build_export, encode_export, import_file, read_attachment
from tests.released.fixtures import FIXTURES_DIRECTORY, build_admin_ids, read_json
from tests.released.internals import restore_backup

EXPECTED_RECAPS = read_json(Path(__file__).with_name("recaps.json"))
DATABASE_PATHS = [path for path in EXPECTED_RECAPS if path.endswith(".db")]
EXPORT_PATHS = [path for path in EXPECTED_RECAPS if path.endswith(".json")]
DERIVED_FIELDS = {"heading", "name", "before", "outcome"}


def list_recap_lines(response):
    """Return the stories and the Heat lines, without Markdown prefixes and the footer."""
    lines = [line for line in response.text.splitlines() if line and line != "Heat"]
    return [line.lstrip("#-• ") for line in lines[:-1]]


def get_expected_lines(path, campaign_name):
    return [line.removeprefix("• ") for line in EXPECTED_RECAPS[path][campaign_name]]


def remove_derived_fields(events):
    return [{k: v for k, v in event.items() if k not in DERIVED_FIELDS} for event in events]


async def export_campaign(user):
    _, content = await read_attachment(await user.slash("campaign export"))
    return json.loads(content)


@pytest.mark.parametrize("path", DATABASE_PATHS)
async def test_migrated_database_has_the_released_recap(path, database_url, tmp_path):
    database = FIXTURES_DIRECTORY / path
    await restore_backup(database_url, database, tmp_path)
    async with open_replay_guild(database_url, build_admin_ids(database)) as guild:
        admin = guild.get_user(ADMIN, "admin")
        for name in EXPECTED_RECAPS[path]:
            await admin.slash("campaign use", name=name)
            assert list_recap_lines(await admin.slash("recap")) == get_expected_lines(path, name)


@pytest.mark.parametrize("path", EXPORT_PATHS)
async def test_imported_export_has_the_released_recap(guild, path):
    await import_file(guild, (FIXTURES_DIRECTORY / path).read_bytes())
    (name,) = EXPECTED_RECAPS[path]
    assert list_recap_lines(await guild.ann.slash("recap")) == get_expected_lines(path, name)


async def test_migration_converts_every_batch_and_embedded_event(database_url, tmp_path):
    database = tmp_path / "source.db"
    database.write_bytes((FIXTURES_DIRECTORY / "0.1.1/backup.db").read_bytes())
    await execute_sql(
        f"sqlite+aiosqlite:///{database}",
        "INSERT INTO journal (campaign_id, number, at, status, audience, rolled, facts, reads, "
        "writes, before) SELECT campaign_id, number + offset, at, 'final', audience, rolled, "
        "facts, '', '', '[]' FROM journal, "
        "(SELECT 100 AS offset UNION SELECT 200 UNION SELECT 300)",
    )
    await execute_sql(
        f"sqlite+aiosqlite:///{database}",
        """UPDATE journal SET before = replace(before, '"facts":[]', """
        """'"facts":[{"text":"Nightjar: Upper hand regained"}]')""",
    )
    old_rows = read_rows(database, "journal")
    assert len(old_rows) > 200
    await restore_backup(database_url, database, tmp_path)

    rows = await execute_sql(
        database_url, 'SELECT campaign_id, number, facts, "before" FROM journal'
    )
    events_by_key = {(row[0], row[1]): json.loads(row[2]) for row in rows}
    for row in old_rows:
        expected = convert_events(json.loads(row["facts"]))
        assert events_by_key[row["campaign_id"], row["number"]] == expected

    images = [body for row in rows for kind, *_, body in json.loads(row[3]) if kind == "roll"]
    documents = await execute_sql(database_url, "SELECT body FROM documents WHERE kind = 'roll'")
    for rolls in (filter(None, images), [json.loads(body) for (body,) in documents]):
        events = [event for roll in rolls for event in roll["facts"]]
        assert any("heading" in event for event in events)
        assert events == convert_events(remove_derived_fields(events))


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_converted_events_equal_recorded_events(guild, game):
    await OPENING_SCENES[game](guild)
    if game == "street":
        await play_street_events(guild)
    events = [e for line in (await export_campaign(guild.gm))["journal"] for e in line["facts"]]
    assert any("heading" in event for event in events)
    assert convert_events(remove_derived_fields(events)) == events


async def play_street_events(guild):
    """Record each event type that has derived fields, except an archive."""
    await guild.gm.slash("badguy add", name="Ed is killed! (Jr)", rating=1, traits="none")
    await guild.gm.slash("badguy defeat", name="Ed is killed! (Jr)")
    await guild.gm.slash("gm xp", hero="Nightjar", to=2)
    await guild.gm.slash("gm heat", hero="Nightjar", to=14)
    await guild.gm.slash("campaign settings", heat_scope="shared")
    await guild.gm.slash("gm heat", hero="Nightjar", to=20)
    journal = (await export_campaign(guild.gm))["journal"]
    event_types = {event.get("topic") for line in journal for event in line["facts"]}
    assert {"defeat", "xp", "heat", "team_heat"} <= event_types


@pytest.mark.parametrize("path", EXPORT_PATHS)
async def test_rewording_events_does_not_change_the_recap(guild, path):
    await import_file(guild, (FIXTURES_DIRECTORY / path).read_bytes())
    export = await export_campaign(guild.gm)
    for line in export["journal"]:
        for event in line["facts"]:
            event["text"] = "Reworded."
    await import_file(guild, encode_export(export | {"name": "Reworded"}))
    assert "Reworded." in (await guild.ann.slash("journal")).text
    (name,) = EXPECTED_RECAPS[path]
    assert list_recap_lines(await guild.ann.slash("recap")) == get_expected_lines(path, name)


@pytest.mark.parametrize("events", [7, [7], [{"text": 7}], [{"text": "A: b", "topic": []}]])
async def test_malformed_format_1_events_are_rejected(guild, events):
    content = encode_export(build_export(journal=[build_entry(1) | {"facts": events}]))
    assert "Journal entry 1 of that file can't be used" in (await import_file(guild, content)).text


async def test_erasure_removes_the_name_from_event_fields(guild):
    await OPENING_SCENES["street"](guild)
    await play_street_events(guild)
    query = "SELECT facts FROM journal"
    stored_events = str(await execute_sql(guild.url, query))
    assert '"name":"Nightjar"' in stored_events
    assert '"heading":"Nightjar"' in stored_events
    await erase(guild.ann)
    assert "Nightjar" not in str(await execute_sql(guild.url, query))


def test_archive_conversion_keeps_parentheses_in_the_name():
    event = {"text": "Ed (Jr) (mugger, subdued) is archived in /journal.", "topic": "archive"}
    assert convert_events([event]) == [event | {"name": "Ed (Jr)"}]
