import logging

import pytest


@pytest.fixture(autouse=True)
def fail_on_logged_error(caplog):
    """Fail the test if the bot caught and logged an unexpected exception."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])
