"""Create data files with owner-only permissions, replace them atomically, and lock them."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store.errors import StoreError

SIDECAR_SUFFIXES = ("-wal", "-shm", "-journal")
TEMPORARY_PREFIX = ".unfinished-"


def create_private_file(file: Path) -> None:
    """Create `file` and its directory if missing. SQLite gives its sidecars the same mode."""
    create_private_directory(file.parent)
    try:
        # Never open an existing file: closing it would drop this process's SQLite locks on it.
        file.touch(0o600, exist_ok=False)
    except FileExistsError:
        if file.is_file():
            with suppress(OSError):  # another user may own it
                file.chmod(file.stat().st_mode & 0o700)


def create_private_directory(directory: Path) -> None:
    directory.mkdir(0o700, parents=True, exist_ok=True)


def require_writable(directory: Path) -> None:
    try:
        create_private_directory(directory)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise StoreError(
            f"cannot write in {directory} ({error.strerror}). "
            "Make it a directory that the bot's user owns, or choose another"
        ) from error


@contextmanager
def create_temporary_file(directory: Path) -> Iterator[Path]:
    """Yield an empty file, and afterwards delete it with any sidecars."""
    require_writable(directory)
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX, dir=directory) as temporary_directory:
        create_private_file(file := Path(temporary_directory, "copy.db"))
        yield file


def replace_atomically(source: Path, target: Path) -> None:
    """Sync `source` and rename it to `target`, so that a power failure leaves no partial file."""
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    sync_directory(target.parent)


def sync_directory(directory: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def has_content(file: Path) -> bool:
    """Return False if `file` is missing or empty. Raise if its directory is not accessible."""
    try:
        return file.stat().st_size > 0
    except FileNotFoundError, NotADirectoryError:
        return False


@contextmanager
def lock_database(database: Path, *, exclusive: bool = False) -> Iterator[None]:
    """Hold a shared or `exclusive` lock on `database`. Raise `StoreError` on a conflict."""
    with try_lock(Path(f"{database.resolve()}.lock"), exclusive=exclusive) as is_acquired:
        if not is_acquired:
            reason = "the bot is running. Stop it first" if exclusive else "a restore is under way"
            raise StoreError(reason)
        yield


@contextmanager
def try_lock(lock_file: Path, *, exclusive: bool) -> Iterator[bool]:
    """Lock `lock_file` without waiting, and yield whether the lock was acquired.

    It is SQLite's lock on an empty file, which works on every system, ends with the process,
    and does not depend on the state of the database.
    """
    create_private_file(lock_file)
    with closing(sqlite3.connect(lock_file, timeout=0, isolation_level=None)) as connection:
        is_acquired = True
        try:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN")
            connection.execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            is_acquired = False
        yield is_acquired
