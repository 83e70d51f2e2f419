"""A released database or backup opens whole, and its journal entries can be undone."""

import json

import pytest

from rules.games import GAMES
from scripts.make_fixtures.database import read_documents, read_rows
from scripts.make_fixtures.replay import ADMIN, open_replay_guild
from tests.database import sqlite_only
from tests.exports import read_attachment
from tests.released.fixtures import (
    DATABASES,
    MANIFEST_DIRECTORIES,
    assert_contains,
    build_admin_ids,
    copy_database,
    format_path,
    read_json,
)
from tests.released.internals import load_documents, restore_backup

INSTALLATIONS = [
    pytest.param(database, method, id=f"{method}-{format_path(database)}", marks=marks)
    for database in DATABASES
    for method, marks in (("open", sqlite_only), ("restore", ()))
    if database.stem != {"open": "backup", "restore": "live"}[method]
]


@pytest.fixture
async def guild(database, method, database_url, tmp_path):
    """The bot, running on `database`, in a guild with an admin."""
    if method == "restore":
        await restore_backup(database_url, database, tmp_path)
    else:
        database_url = copy_database(database, tmp_path)
    async with open_replay_guild(database_url, build_admin_ids(database)) as guild:
        yield guild


def read_journal(database, campaign_id):
    rows = (row for row in read_rows(database, "journal") if row["campaign_id"] == campaign_id)
    return sorted(rows, key=lambda row: row["number"])


def apply_before_images(documents, entry):
    """Change `documents` to what undoing the journal row `entry` must leave."""
    for kind, _version, document_id, body in json.loads(entry["before"]):
        if body is None:
            documents.pop((entry["campaign_id"], kind, document_id), None)
        else:
            documents[entry["campaign_id"], kind, document_id] = body


async def assert_documents(guild, expected, context):
    actual = await load_documents(guild.simulation.url)
    assert actual.keys() == expected.keys(), context
    assert_contains(actual, expected, context)


@pytest.mark.parametrize(("database", "method"), INSTALLATIONS)
async def test_every_document_and_journal_entry_is_preserved(guild, database):
    await assert_documents(guild, read_documents(database), "documents")
    campaigns = read_rows(database, "campaigns")
    assert {campaign["game"] for campaign in campaigns} == set(GAMES)
    admin = guild.get_user(ADMIN, "admin")
    exports = {}
    for campaign in campaigns:
        _, content = await read_attachment(
            await admin.slash("campaign export", name=campaign["name"])
        )
        exports[campaign["name"]] = export = json.loads(content)
        entries = [row for row in read_journal(database, campaign["id"]) if row["facts"] != "[]"]
        assert [
            (
                entry["number"],
                entry.get("undone", False),
                [event["text"] for event in entry["facts"]],
            )
            for entry in export["journal"]
        ] == [
            (
                row["number"],
                row["status"] == "undone",
                [f["text"] for f in json.loads(row["facts"])],
            )
            for row in entries
        ]
    for game in GAMES:
        expected = read_json(database.with_name(f"{game}.json"))
        assert exports[expected["name"]]["version"] >= expected.pop("version")
        assert_contains(exports[expected["name"]], expected, game)


@pytest.mark.parametrize(("database", "method"), INSTALLATIONS)
async def test_undoing_every_entry_restores_its_before_images(guild, database):
    admin, expected = guild.get_user(ADMIN, "admin"), read_documents(database)
    restored_games = set()
    for campaign in read_rows(database, "campaigns"):
        await admin.slash("campaign use", name=campaign["name"])
        for entry in reversed(read_journal(database, campaign["id"])):
            # Undoing an adjustment reinstates the earlier entries that it overruled.
            if entry["status"] in ("standing", "overruled"):
                response = await admin.slash("undo", entry=entry["number"])
                apply_before_images(expected, entry)
                await assert_documents(guild, expected, repr(response))
                if any(body for *_, body in json.loads(entry["before"])):
                    restored_games.add(campaign["game"])
    assert restored_games == set(GAMES)


@sqlite_only
@pytest.mark.parametrize("directory", MANIFEST_DIRECTORIES, ids=format_path)
async def test_recorded_undo_buttons_restore_before_images(directory, tmp_path):
    database, manifest = directory / "live.db", read_json(directory / "manifest.json")
    expected = read_documents(database)
    async with open_replay_guild(copy_database(database, tmp_path), manifest["ids"]) as guild:
        for game in GAMES:
            button = manifest["undo_buttons"][game]
            campaign_id, _route, number = button["data"]["custom_id"].split(":")
            journal = {row["number"]: row for row in read_journal(database, campaign_id)}
            apply_before_images(expected, journal[int(number)])
            assert expected != await load_documents(guild.simulation.url)
            response = await guild.send_interaction(button)
            await assert_documents(guild, expected, repr(response))
