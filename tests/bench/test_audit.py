"""The fault suite's audit must detect each kind of corruption that it reports."""

import pytest

from bench.faults.audit import audit_database
from tests.database import execute_sql


@pytest.fixture
async def url(guild):
    await guild.gm.slash("hero quick", archetype="brawler")
    for heat in (3, 5, 9):
        await guild.gm.slash("gm heat", to=heat)
    return guild.url


async def test_a_consistent_database_passes_and_an_unsaved_action_is_reported(url):
    audit = await audit_database(url, [])
    audit.assert_consistent()
    assert (await audit_database(url, [*audit.stored_ids, 7])).lost_ids == [7]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM journal WHERE number = 4",
        "DELETE FROM mentions WHERE number = 4",
        "DELETE FROM documents",
        "UPDATE documents SET body = replace(body, 'heat\":9', 'heat\":5')",
        "UPDATE journal SET before = replace(before, 'heat\":3', 'heat\":1')",
    ],
)
async def test_a_partly_applied_action_is_detected(url, statement):
    await execute_sql(url, statement.replace(":", r"\:"))
    assert (await audit_database(url, [])).inconsistencies
