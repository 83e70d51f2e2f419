"""Fixtures that disable the bot's rate limits, or enforce them on a manual clock."""

import sys

import pytest

from bot.interactions import rate_limits
from bot.interactions.rate_limits import RateLimiter
from rules.types import replace

DEFAULT_LIMITS = {
    name: limiter.limit
    for name, limiter in vars(rate_limits).items()
    if isinstance(limiter, RateLimiter)
}


class ManualClock:
    def __init__(self):
        self.seconds = 1.0

    def __call__(self):
        return self.seconds


@pytest.fixture(autouse=True)
def disable_rate_limits(monkeypatch):
    """Let a test make any number of images, imports and exports."""
    for name, limit in DEFAULT_LIMITS.items():
        unlimited = replace(limit, per_user=sys.maxsize, per_server=sys.maxsize)
        monkeypatch.setattr(rate_limits, name, RateLimiter(unlimited))


@pytest.fixture
def rate_limit_clock(disable_rate_limits, monkeypatch):
    """Enforce the default rate limits. Add to the clock's `seconds` to advance them."""
    clock = ManualClock()
    for name, limit in DEFAULT_LIMITS.items():
        monkeypatch.setattr(rate_limits, name, RateLimiter(limit, clock))
    return clock
