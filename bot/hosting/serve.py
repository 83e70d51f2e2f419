"""Run the bot and its background tasks on an open store, and shut down gracefully."""

import asyncio
import gc
import logging
import signal
import sys
from asyncio import FIRST_COMPLETED
from contextlib import suppress

from bot.client import Bot
from bot.config import Settings
from bot.hosting import backup_scheduler, health, login
from bot.store import campaigns, erasure_log, vacuum
from bot.store.engine import describe_database
from bot.store.errors import ShardInUseError, StoreError
from bot.store.store import Store

log = logging.getLogger(__name__)

REPLICATION_INTERVAL_SECONDS = 3_600


def configure_garbage_collector() -> None:
    """Enable the collector, excluding every object that the imports created."""
    gc.freeze()
    gc.set_threshold(5_000)  # a lower threshold promotes the objects of in-flight interactions
    gc.enable()


async def run_bot(settings: Settings, store: Store, token: str) -> None:
    """Run until cancelled or sent SIGTERM, then finish the in-flight interactions."""
    _stop_on_sigterm()
    tasks: list[asyncio.Task[None]] = []
    async with Bot(store, None, settings.shard_count, settings.shard_ids) as bot:
        try:
            with login.translate_login_errors():
                await bot.login(token)
                await _prepare_database(store)
                await login.wait_for_session_start(bot, settings)
                await store.renew_shard_lock()
                await store.poll_invalidation()
                tasks.append(monitor := asyncio.create_task(_run_heartbeat(bot, settings)))
                tasks.append(asyncio.create_task(backup_scheduler.run_backup_schedule(settings)))
                tasks.append(asyncio.create_task(_replicate_periodically(store)))
                if settings.is_primary_process:
                    tasks.append(asyncio.create_task(_delete_orphaned_campaigns(store)))
                tasks.append(connection := asyncio.create_task(bot.connect()))
                try:
                    done, _ = await asyncio.wait((connection, monitor), return_when=FIRST_COMPLETED)
                finally:
                    connection.cancel()
                for task in done:
                    task.result()
        except asyncio.CancelledError:  # Ctrl-C also cancels the task
            log.info("Stopping.")
            await bot.drain_interactions()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with suppress(OSError):
                health.get_heartbeat_path(settings).unlink()


def _stop_on_sigterm() -> None:
    task = asyncio.current_task()
    if task and sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTERM, lambda: task.cancelling() or task.cancel())


async def _prepare_database(store: Store) -> None:
    """Log which database is in use, and run a postponed VACUUM before any player can wait on it."""
    state = "a new, empty" if store.is_new else "the existing"
    database = describe_database(store.engine.url)
    campaign_count = len(await campaigns.list_all_campaigns(store))
    log.info("Using %s database %s. Campaigns: %d.", state, database, campaign_count)
    try:
        await vacuum.vacuum_if_requested(store)
    except StoreError as error:
        log.warning("VACUUM failed, and will be tried at the next start: %s", error)
    await _replicate_erasure_records(store)


async def _replicate_erasure_records(store: Store) -> None:
    try:
        await erasure_log.replicate_records(store)
    except StoreError as error:
        log.warning("Could not save the erasure records: %s", error)


async def _replicate_periodically(store: Store) -> None:
    """Copy other machines' erasure records, and retry a directory that was not writable."""
    while True:
        await asyncio.sleep(REPLICATION_INTERVAL_SECONDS)
        await _replicate_erasure_records(store)


async def _delete_orphaned_campaigns(store: Store) -> None:
    try:
        await campaigns.delete_orphaned_campaigns(store)
    except StoreError as error:
        log.warning("Could not finish erasing deleted campaigns: %s", error)


async def _run_heartbeat(bot: Bot, settings: Settings) -> None:
    """Touch the heartbeat file while Discord and the database respond, and log storage failures.

    Raise `ShardInUseError` if another process takes the shard lock after a disconnection.
    """
    failure = None
    while True:
        await asyncio.sleep(health.HEARTBEAT_INTERVAL_SECONDS)
        previous_failure, failure = failure, None
        try:
            await bot.store.renew_shard_lock()
            if await bot.store.poll_invalidation():
                await _replicate_erasure_records(bot.store)
            if bot.is_connected:
                health.get_heartbeat_path(settings).touch(0o600)
        except ShardInUseError:
            raise
        except (StoreError, OSError) as error:
            failure = str(error)
        if failure and not previous_failure:
            log.warning("Storage is failing: %s", failure)
        elif previous_failure and not failure:
            log.info("Storage is working again.")
