"""Storage exceptions, independent of any database driver."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

# The SQLSTATE classes "data exception" and "program limit exceeded".
INVALID_DATA_SQLSTATES = ("22", "54")


class StoreError(Exception):
    """A storage operation failed."""


class WriteConflictError(StoreError):
    """A CLI process, or an earlier delivery of this interaction, wrote first."""


class DatabaseUnavailableError(StoreError):
    """The database is locked, full, corrupt or unreachable, so any other write would fail too."""


class MissingDatabaseError(StoreError):
    """The database does not exist, and creating an empty one would hide a mistake."""


class ShardInUseError(StoreError):
    """Another process holds the lock of a shard that overlaps this process's shards."""


@contextmanager
def translate_errors() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise WriteConflictError(_format_driver_error(error)) from error
    except Exception as error:
        # While connecting, asyncpg's own errors come through SQLAlchemy unwrapped.
        is_from_asyncpg = type(error).__module__.startswith("asyncpg")
        if not (is_from_asyncpg or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
            raise
        sqlstate = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
        error_class = (
            StoreError if sqlstate.startswith(INVALID_DATA_SQLSTATES) else DatabaseUnavailableError
        )
        raise error_class(_format_driver_error(error)) from error


def _format_driver_error(error: Exception) -> str:
    """Return the first line of the driver's message. Later lines can contain user input."""
    if isinstance(error, TimeoutError):
        return "the connection timed out"
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
