"""The driver of the seeded random-play tests. RANDOM_PLAY_SEEDS sets the number of seeds."""

import os

import pytest

CHECKERS = ("administration", "driver", "journal_replay", "ownership", "recovery", "secrecy")
pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in CHECKERS))

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "4")))
