"""Start new campaigns with the automatic GM off, except in tests that are marked `auto_gm`."""

import pytest
from msgspec.structs import force_setattr

from rules.house_rules import AutoGmMode, HouseRules
from rules.street.game import STREET


def pytest_configure(config):
    config.addinivalue_line("markers", "auto_gm: new campaigns keep their default, which is on")


@pytest.fixture(autouse=True)
def disable_auto_gm(request):
    default_documents = STREET.initial_documents
    if not request.node.get_closest_marker("auto_gm"):
        force_setattr(STREET, "initial_documents", (HouseRules(auto_gm=AutoGmMode.OFF),))
    yield
    force_setattr(STREET, "initial_documents", default_documents)
