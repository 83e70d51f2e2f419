"""Random play in a city, including components of old cards."""

import pytest

from rules.street.city.incidents import Incident, IncidentHistory
from rules.street.city.neighborhoods import City, Neighborhood
from rules.street.city.npcs import CityNpc
from rules.types import replace
from tests.e2e.random_play import SEEDS
from tests.e2e.random_play.driver import RandomPlayDriver
from tests.e2e.random_play.recovery import check_recovery
from tests.exports import import_file, read_attachment
from tests.helpers import load_stored_state

STEPS = 150


async def load_city_documents(guild):
    state = await load_stored_state(guild)
    return [
        state.list_all(kind) for kind in (City, Neighborhood, CityNpc, Incident, IncidentHistory)
    ]


def clear_unrestricted_flag(document):
    has_flag = hasattr(document, "is_unrestricted")
    return replace(document, is_unrestricted=False) if has_flag else document


@pytest.mark.parametrize("seed", SEEDS[: max(len(SEEDS) // 2, 1)])
async def test_random_play_in_a_city(guild, seed):
    driver = RandomPlayDriver(guild, seed, city_probability=0.7)
    await driver.set_up_campaign()
    for _ in range(STEPS):
        await driver.run_step()
    expected_documents = await load_city_documents(guild)
    _, exported = await read_attachment(await guild.gm.slash("campaign export"))
    await check_recovery(driver)
    assert "now plays" in (await import_file(guild, exported)).text
    assert await load_city_documents(guild) == [
        [*map(clear_unrestricted_flag, kind)] for kind in expected_documents
    ]
