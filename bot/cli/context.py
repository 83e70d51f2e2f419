"""Load the settings and open the store for a CLI command, exiting on an error."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NoReturn

import click

lazy from bot.config import ConfigurationError, Settings, load_settings
lazy from bot.services import privacy
lazy from bot.store.engine import describe_database
lazy from bot.store.errors import MissingDatabaseError, StoreError
lazy from bot.store.shard_lock import Shard
lazy from bot.store.sizes import MB
lazy from bot.store.store import Store
lazy from bot.store.throttled_writer import ThrottledWriter
lazy from rules.errors import ActionError

EXIT_FAILURE = 1
EXIT_MISCONFIGURED = 2  # a supervisor should not restart the bot after this code

PATH_TYPE = click.Path(path_type=Path, readable=False)  # errors are reported on open
config_option = click.option("--config", type=PATH_TYPE, help="Instead of ./config.toml.")


def exit_with_error(message: object, code: int = EXIT_FAILURE) -> NoReturn:
    click.echo(str(message), err=True)
    raise SystemExit(code)


def load_settings_or_exit(config: Path | None) -> Settings:
    try:
        return load_settings(config)
    except ConfigurationError as error:
        exit_with_error(error, EXIT_MISCONFIGURED)


@contextmanager
def exit_on_store_error(action_description: str) -> Iterator[None]:
    """Print a `StoreError` as one line, and exit with a nonzero code."""
    try:
        yield
    except StoreError as error:
        code = EXIT_MISCONFIGURED if isinstance(error, MissingDatabaseError) else EXIT_FAILURE
        exit_with_error(f"Cannot {action_description}: {str(error).rstrip('.')}.", code)


@asynccontextmanager
async def open_store(settings: Settings, shards: Sequence[Shard] = ()) -> AsyncIterator[Store]:
    """Open the store and apply pending erasures. Only the bot, with `shards`, may create it."""
    with exit_on_store_error("use the database"):
        store = Store(settings.database_url, storage_quota=settings.server_storage_mb * MB)
    if not shards:
        store.is_cli_process, store.writer = True, ThrottledWriter(store.engine)
    try:
        with exit_on_store_error(f"use the database {describe_database(settings.database_url)}"):
            await store.open(
                settings.backup_dir, data_dir=settings.data_dir, shards=shards, create=bool(shards)
            )
            if (erasure_count := await privacy.reapply_erasures(store)) and not store.is_new:
                click.echo(f"Erasures applied again: {erasure_count}.", err=True)
            yield store
    finally:
        await store.close()


def run_with_store[T](
    config: Path | None, operation: Callable[[Settings, Store], Awaitable[T]]
) -> T:
    """Run `operation` on the configured store, and exit on an `ActionError`.

    A running bot sees the changes within a few seconds.
    """
    settings = load_settings_or_exit(config)

    async def run_operation() -> T:
        async with open_store(settings) as store:
            return await operation(settings, store)

    try:
        return asyncio.run(run_operation())
    except ActionError as error:
        exit_with_error(error)
