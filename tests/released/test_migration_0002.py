"""Schema 0002 derives authors and overruled entries from a 0.1.1 journal."""

import pytest

from scripts.make_fixtures.replay import open_replay_guild
from tests.cogs.test_privacy import erase
from tests.database import dump_tables, execute_sql
from tests.released.fixtures import FIXTURES_DIRECTORY, read_json
from tests.released.internals import load_documents, restore_backup

DIRECTORY = FIXTURES_DIRECTORY / "0.1.1"
IDS = read_json(DIRECTORY / "manifest.json")["ids"]


@pytest.fixture
async def guild(database_url, tmp_path):
    await restore_backup(database_url, DIRECTORY / "backup.db", tmp_path)
    async with open_replay_guild(database_url, IDS) as guild:
        yield guild


async def list_authors(database_url):
    documents = (await load_documents(database_url)).values()
    return {(body["name"], body["author"]) for body in documents if "seated" in body}


async def test_a_characters_author_is_its_first_player(guild, database_url):
    users = IDS["users"]
    assert await list_authors(database_url) >= {
        ("Nightjar", users["ann"]),
        ("Nightjar", None),  # the imported copy
        ("Señorita Ñu", users["cy"]),  # since handed to another player
        ("Moth", users["dee"]),  # approved by the GM
        ("Ace", users["ann"]),
    }


async def test_undoing_a_released_entry_keeps_the_author(guild, database_url):
    assert "Undone" in (await guild.get_user("gm", "street").slash("undo", entry=36)).text
    assert ("Lantern", IDS["users"]["cy"]) in await list_authors(database_url)


async def test_erasure_finds_a_character_that_was_removed_before_the_upgrade(guild, database_url):
    await erase(guild.get_user("cy", "street"))
    gm = guild.get_user("gm", "street")
    assert "Señorita Ñu" in (await gm.slash("sheet", character="Señorita Ñu")).text
    assert str(IDS["users"]["cy"]) not in str(await dump_tables(database_url))
    campaign_names = await execute_sql(
        database_url,
        "SELECT DISTINCT name FROM campaigns JOIN journal ON campaign_id = id "
        "WHERE facts LIKE '%Mayfly%'",
    )
    assert campaign_names == [("Imported",)]


async def test_a_roll_that_was_adjusted_twice_is_overruled(guild, database_url):
    rows = await execute_sql(
        database_url,
        "SELECT number, status, overrules FROM journal "
        "WHERE status = 'overruled' OR overrules <> '' ORDER BY number",
    )
    assert rows == [(25, "overruled", ""), (26, "overruled", "25"), (27, "standing", "26")]
