"""Random play keeps every invariant through erasures, restores, rebinding and changes of GM."""

import pytest

from bot.store.store import Store
from tests.e2e.random_play import SEEDS
from tests.e2e.random_play.administration import AdministrationDriver
from tests.e2e.random_play.recovery import check_recovery
from tests.e2e.random_play.snapshots import take_snapshot

STEPS_PER_PHASE = 22
AUTO_GM_SEEDS = [
    pytest.param(2 * seed + 1, marks=pytest.mark.auto_gm, id=f"auto_gm-{2 * seed + 1}")
    for seed in SEEDS[::4]
]
"""An odd seed starts with no GM, so the automatic GM runs."""
EXPECTED_STEP_KINDS = {
    *("street command", "city command", "autocomplete", "undo", "redo", "erase", "restore"),
    *("campaign new", "campaign use", "campaign import", "appoint GM", "step down"),
    *("member with GM", "member without GM", "StaleGenerationError", "WrongCampaignError"),
}


@pytest.mark.parametrize("seed", [*SEEDS, *AUTO_GM_SEEDS])
async def test_random_play(guild, seed, tmp_path):
    driver = AdministrationDriver(guild, seed, tmp_path / "backups")
    await driver.set_up_campaign()
    for run_administration_step in (*driver.build_schedule(), driver.check_server):
        for _ in range(STEPS_PER_PHASE):
            await driver.run_step()
        await run_administration_step()
    assert set(+driver.step_counts) == EXPECTED_STEP_KINDS

    uncached_store = Store(guild.url)
    try:
        assert await take_snapshot(uncached_store, guild.handle.id) == await driver.take_snapshot()
    finally:
        await uncached_store.close()

    for campaign in (await driver.get_server()).campaigns.values():
        for channel in driver.channels:
            await driver.run_admin_command(
                guild.gm.in_channel(channel), "campaign use", name=campaign.name
            )
        await check_recovery(driver)
