"""A released export imports whole, and its characters can be claimed."""

import json

import pytest

from rules.games import GAMES
from tests.exports import import_file, read_attachment
from tests.released.fixtures import RELEASE_DIRECTORIES, assert_contains, format_path, read_json


@pytest.mark.parametrize("directory", RELEASE_DIRECTORIES, ids=format_path)
@pytest.mark.parametrize("game", GAMES)
async def test_export_imports_whole_and_is_playable(guild, directory, game):
    path = directory / f"{game}.json"
    expected = read_json(path)
    for document in expected["documents"]:
        if document["kind"] == "scene":  # an import moves the scene to the importer's channel
            document["body"]["channel"] = guild.channel.id
    card = await import_file(guild, path.read_bytes())
    _, content = await read_attachment(await guild.gm.slash("campaign export"))
    assert json.loads(content)["version"] >= expected.pop("version")
    assert_contains(json.loads(content), expected)
    await guild.ann.select(card, card.option_labels[0])
    assert card.option_labels[0] in (await guild.ann.slash("sheet")).text
