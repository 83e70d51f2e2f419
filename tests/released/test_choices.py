"""A choice or a draft that a release left open can still be answered.

An error card changes nothing, so these tests check the stored document and ignore the wording.
"""

import pytest

from scripts.make_fixtures.replay import get_route, list_controls, open_replay_guild
from tests.database import sqlite_only
from tests.released.fixtures import MANIFEST_DIRECTORIES, copy_database, read_json
from tests.released.internals import load_documents, restore_backup


def list_answers(*, include_drafts):
    for directory in MANIFEST_DIRECTORIES:
        manifest = read_json(directory / "manifest.json")
        for choice in manifest["choices"]:
            for answer in choice["answers"] if include_drafts or not choice["is_draft"] else ():
                route = get_route(answer["interactions"][0]["data"]["custom_id"])
                test_id = f"{directory.name}-{choice['kind']}-{route}"
                yield pytest.param(directory, manifest["ids"], answer, id=test_id)


def assert_answered(answer, before, after, response):
    key = tuple(answer["document"])
    assert after.get(key) != before[key], response
    assert (key not in after) == answer["deletes_document"], response


def replace_custom_id(interaction, custom_id):
    return interaction | {"data": interaction["data"] | {"custom_id": custom_id}}


async def find_pending_custom_id(user, recorded_custom_id):
    """Return the id of the control in /pending that has the recorded route and arguments."""
    _campaign_id, _, route_and_arguments = recorded_custom_id.partition(":")
    pending = await user.slash("pending")
    cards = [pending]
    for control in list_controls(pending):
        if get_route(control["custom_id"]) == "pending.show":
            cards += [await user.select(pending, option["label"]) for option in control["options"]]
    for card in cards:
        for control in list_controls(card):
            if control["custom_id"].endswith(f":{route_and_arguments}"):
                return control["custom_id"]
    pytest.fail(f"/pending has no control for {route_and_arguments}: {cards}")


@sqlite_only
@pytest.mark.parametrize(("directory", "ids", "answer"), [*list_answers(include_drafts=True)])
async def test_recorded_custom_ids_answer_the_choice(directory, ids, answer, tmp_path):
    database_url = copy_database(directory / "live.db", tmp_path)
    async with open_replay_guild(database_url, ids) as guild:
        before = await load_documents(database_url)
        *openers, final_interaction = answer["interactions"]
        for opener in openers:
            response = await guild.send_interaction(opener)
            assert response.modal, response
        response = await guild.send_interaction(final_interaction)
        assert_answered(answer, before, await load_documents(database_url), response)


@pytest.mark.parametrize(("directory", "ids", "answer"), [*list_answers(include_drafts=False)])
async def test_pending_reaches_the_choice_after_a_restore(
    directory, ids, answer, database_url, tmp_path
):
    await restore_backup(database_url, directory / "backup.db", tmp_path)
    async with open_replay_guild(database_url, ids) as guild:
        before = await load_documents(database_url)
        click, *submissions = answer["interactions"]
        user = guild.get_user(click["user"], click["channel"])
        custom_id = await find_pending_custom_id(user, click["data"]["custom_id"])
        response = await guild.send_interaction(replace_custom_id(click, custom_id))
        for submission in submissions:
            assert response.modal, response
            custom_id = response.modal["custom_id"]
            response = await guild.send_interaction(replace_custom_id(submission, custom_id))
        assert_answered(answer, before, await load_documents(database_url), response)
