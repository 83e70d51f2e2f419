import pytest

from tests.cogs.street.helpers import StreetDriver


@pytest.fixture
async def street(guild):
    """Create a campaign with no GM, where Ann plays Nightjar (all OK, no gimmicks)."""
    street = StreetDriver(guild)
    await street.add_hero("Nightjar", guild.ann)
    return street


@pytest.fixture
async def refereed(street):
    """Add a GM and Bob's hero Gumshoe to the `street` campaign."""
    await street.table.gm.slash("campaign gm")
    await street.add_hero("Gumshoe", street.table.bob)
    return street
