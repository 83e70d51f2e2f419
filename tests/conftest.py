"""Shared fixtures. Each test runs the real bot in SimCord, on its own database."""

import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.demo.simulated_guild import SimulatedGuild

pytest_plugins = ["tests.auto_gm_mode", "tests.database", "tests.rate_limits"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture
async def guild(database_url, caplog):
    """Yield a simulated guild with no GM, and fail the test if the bot logs an error."""
    async with SimulatedGuild.open(database_url) as simulation:
        yield simulation
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])
