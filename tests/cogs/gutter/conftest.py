"""Fixtures for Gutterpunk campaigns."""

import pytest


@pytest.fixture
async def gmless_guild(guild):
    """Create a Gutterpunk campaign with no GM and no characters."""
    await guild.gm.slash("campaign new", name="Lower City", game="Gutterpunk")
    return guild


@pytest.fixture
async def gm_guild(gmless_guild):
    """Create a Gutterpunk campaign with a GM and no characters."""
    await gmless_guild.gm.slash("campaign gm")
    return gmless_guild


@pytest.fixture
async def party_guild(gm_guild):
    """Add Wren (Ann's cutpurse), Old Cinder (Bob's witch) and the foe Rat."""
    gm_guild.dice.queue_faces(5, 5, 1, 2)
    await gm_guild.ann.slash("gutter quick", archetype="cutpurse")
    await gm_guild.bob.slash("gutter quick", archetype="witch")
    await gm_guild.gm.slash("gutter foe", name="Rat", dodge=2, armed=3)
    return gm_guild
