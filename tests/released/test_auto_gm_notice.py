"""A released campaign has the automatic GM off, and is told about it exactly once."""

import json

import pytest

from rules.street.auto_gm.documents import Story
from scripts.make_fixtures.replay import ADMIN, open_replay_guild
from tests.database import sqlite_only
from tests.exports import import_file, read_attachment
from tests.released.fixtures import FIXTURES_DIRECTORY, build_admin_ids, copy_database, read_json

pytestmark = pytest.mark.auto_gm

RELEASE_DIRECTORY = FIXTURES_DIRECTORY / "0.1.1"
NOTICE = "an automatic GM can run this campaign"


async def assert_single_notice(guild, user):
    await user.slash("campaign gm", nobody=True)
    await user.slash("hero quick", archetype="brawler", name="Newcomer")
    cards = []
    for _ in range(3):
        await user.slash("scene end")
        cards.append(await user.slash("patrol"))
        await guild.restart()
    assert all(card.text.startswith("### Trouble") for card in cards), cards
    assert [NOTICE in card.text for card in cards] == [True, False, False]
    _, content = await read_attachment(await user.slash("campaign export"))
    assert Story.KIND not in {document["kind"] for document in json.loads(content)["documents"]}


async def test_an_imported_campaign_gets_one_notice(guild):
    await import_file(guild, (RELEASE_DIRECTORY / "street.json").read_bytes(), name="Imported")
    await assert_single_notice(guild, guild.gm)


@sqlite_only
async def test_a_campaign_in_a_database_gets_one_notice(tmp_path):
    database, name = (
        RELEASE_DIRECTORY / "live.db",
        read_json(RELEASE_DIRECTORY / "street.json")["name"],
    )
    url = copy_database(database, tmp_path)
    async with open_replay_guild(url, build_admin_ids(database)) as guild:
        admin = guild.get_user(ADMIN, "admin")
        await admin.slash("campaign use", name=name)
        await assert_single_notice(guild.simulation, admin)
