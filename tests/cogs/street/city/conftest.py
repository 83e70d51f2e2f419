import pytest

from tests.cogs.street.city.helpers import CityDriver


@pytest.fixture
async def solo(guild):
    """Return a driver with no GM, where Ann plays Nightjar, who is OK in every area."""
    driver = CityDriver(guild)
    await driver.add_hero("Nightjar", guild.ann)
    return driver


@pytest.fixture
async def driver(solo):
    """Add a GM, Bob as Gumshoe, and a slum named The Narrows."""
    await solo.gm.slash("campaign gm")
    await solo.add_hero("Gumshoe", solo.bob)
    await solo.gm.slash("city add", name="The Narrows", kind="slum")
    return solo
