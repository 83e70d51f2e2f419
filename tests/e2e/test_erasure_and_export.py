"""After random play, erase a user, continue playing, and export and import the campaign."""

import json

import pytest

from tests.cogs.test_privacy import erase
from tests.database import dump_tables
from tests.e2e.random_play import SEEDS
from tests.e2e.random_play.driver import RandomPlayDriver
from tests.exports import import_file, read_attachment


@pytest.mark.parametrize("seed", SEEDS[::3])
async def test_erasure_and_export_succeed_after_random_play(guild, seed):
    driver = RandomPlayDriver(guild, seed)
    await driver.set_up_campaign()
    for _ in range(80):
        await driver.run_step()

    await erase(guild.ann)
    assert str(guild.ann.id) not in str(await dump_tables(guild.url))
    await driver.run_command(guild.ann, "hero quick")
    for _ in range(40):
        await driver.run_step()

    _, first_export = await read_attachment(await guild.gm.slash("campaign export"))
    assert "now plays" in (await import_file(guild, first_export)).text
    _, second_export = await read_attachment(await guild.gm.slash("campaign export"))
    assert json.loads(second_export)["journal"] == json.loads(first_export)["journal"]
    driver.errors.clear()
    assert (await guild.gm.slash("recap")).text
    assert not driver.errors
