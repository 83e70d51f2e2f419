import pytest


@pytest.fixture
async def gmless_guild(guild):
    """A spy campaign with no GM, where Ann plays Vesper."""
    await guild.gm.slash("campaign new", name="Cold War", game="Simple Spy System")
    await guild.ann.submit(
        await guild.ann.slash("spy create"),
        name="Vesper",
        talents="Dexterity, Looks",
        skills="Aim (Master), Judo (Master), Cards (Deceptive), Driving (Competitive, Efficient)",
        specialties="Rifles, Casinos (Lucky), Horses (Lucky)",
    )
    return guild


@pytest.fixture
async def gm_guild(gmless_guild):
    """The `gmless_guild` campaign, with a GM appointed."""
    await gmless_guild.gm.slash("campaign gm")
    return gmless_guild


@pytest.fixture
def roll(guild):
    """Run `/spy roll` with scripted `faces`, and assert that the bot consumes all of them."""

    async def run_roll(traits, *faces, by=guild.ann, **options):
        guild.dice.queue_faces(*faces)
        card = await by.slash("spy roll", traits=traits, **options)
        assert not guild.dice.script, card
        return card

    return run_roll
