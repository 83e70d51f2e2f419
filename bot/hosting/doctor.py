"""Check an installation, without changing its data or connecting to the gateway."""

import os
import shutil
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bot.client import Bot
from bot.config import ConfigurationError, Settings
from bot.hosting import backup_scheduler, login, logs
from bot.store import diagnostics, files
from bot.store.engine import describe_database
from bot.store.errors import MissingDatabaseError, StoreError
from bot.store.store import Store

MIN_FREE_BYTES = 100 << 20


class CheckResult(NamedTuple):
    status: Literal["ok", "note", "FIX"]
    subject: str
    text: str


async def run_checks(settings: Settings, config: Path) -> AsyncIterator[CheckResult]:
    yield _check_config(config)
    yield _check_data_directory(settings.data_dir)
    yield await _check_database(settings)
    yield _check_backups(settings)
    if settings.token is None:
        yield CheckResult("FIX", "token", "None is set. Run street-level to see how to get one.")
        return
    logs.hide_expected_warnings()
    try:
        with login.translate_login_errors():
            # The store is never opened: the bot is built only for its commands.
            async with Bot(Store("sqlite:///unused"), syncs_commands=False) as bot:
                async for result in _check_discord(bot, settings.token):
                    yield result
    except ConfigurationError as error:
        yield CheckResult("FIX", "token", str(error))
    except login.DiscordUnavailableError as error:
        yield CheckResult("FIX", "discord", str(error))


def _check_config(config: Path) -> CheckResult:
    if not config.exists():
        return CheckResult("ok", "config", f"No {config}, so the environment and defaults apply.")
    if os.name == "posix" and config.stat().st_mode & 0o004:
        return CheckResult(
            "note", "config", f"Every user here can read it. Run: chmod 600 {config}"
        )
    return CheckResult("ok", "config", str(config))


def _check_data_directory(directory: Path) -> CheckResult:
    try:
        files.require_writable(directory)
    except StoreError as error:
        return CheckResult("FIX", "directory", f"The bot {error}.")
    free_bytes = shutil.disk_usage(directory).free
    if free_bytes < MIN_FREE_BYTES:
        message = f"{directory} has only {free_bytes >> 20} MB free. Free some disk space."
        return CheckResult("FIX", "directory", message)
    return CheckResult("ok", "directory", f"{directory} has {free_bytes >> 20:,} MB free.")


async def _check_database(settings: Settings) -> CheckResult:
    url = settings.database_url
    try:
        status = await diagnostics.describe_database_status(url, settings.backup_dir)
        return CheckResult("ok", "database", f"{describe_database(url)} {status}.")
    except MissingDatabaseError as error:
        return CheckResult(
            "FIX", "database", f"The bot will not start on {describe_database(url)}: {error}."
        )
    except StoreError as error:
        return CheckResult("FIX", "database", f"Cannot use the database: {error}.")


def _check_backups(settings: Settings) -> CheckResult:
    try:
        files.require_writable(settings.backup_dir)
    except StoreError as error:
        return CheckResult("FIX", "backups", f"The bot {error}.")
    if not settings.daily_backups:
        return CheckResult("note", "backups", "Daily backups are off. Set daily_backups = 7.")
    if not (backups := backup_scheduler.list_daily_backups(settings.backup_dir)):
        return CheckResult(
            "note", "backups", "None yet. The first comes five minutes after a start."
        )
    if time.time() - backups[-1].stat().st_mtime > 2 * backup_scheduler.SECONDS_PER_DAY:
        advice = "If the bot has been running since, its log says why."
        return CheckResult("note", "backups", f"The newest is {backups[-1].name}. {advice}")
    return CheckResult("ok", "backups", f"The newest is {backups[-1]}.")


async def _check_discord(bot: Bot, token: str) -> AsyncIterator[CheckResult]:
    await bot.login(token)
    application = await bot.application_info()
    yield CheckResult("ok", "token", f"It belongs to {bot.user}.")
    if application.interactions_endpoint_url:
        advice = "Clear the Interactions Endpoint URL in the portal, or no command will arrive."
        yield CheckResult("FIX", "portal", advice)
    if application.bot_require_code_grant:
        advice = "Turn off Requires OAuth2 Code Grant on the Bot page, or invites will fail."
        yield CheckResult("FIX", "portal", advice)
    limits = await bot.fetch_session_start_limits()
    usage = f"{limits.remaining:,} of today's {limits.total:,} are left."
    if limits.remaining > limits.total / 2:
        yield CheckResult("ok", "logins", usage)
    else:
        yield CheckResult("FIX", "logins", f"{usage} The bot keeps restarting: its log says why.")
    remote_commands = [command.to_dict() for command in await bot.tree.fetch_commands()]
    yield _check_commands(bot.build_command_payload(), remote_commands)
    yield CheckResult("ok", "invite", bot.build_invite_url(application.id))


def _check_commands(local_commands: list[Any], remote_commands: list[Any]) -> CheckResult:
    if not remote_commands:
        advice = "Start the bot. If it has run before, use: street-level run --sync"
        return CheckResult("note", "commands", f"Discord has none yet. {advice}")
    differing = set(_flatten_commands(local_commands)) ^ set(_flatten_commands(remote_commands))
    if differing:
        names = ", ".join(sorted({f"/{signature[0]}" for signature in differing}))
        advice = "Restart the bot with: street-level run --sync"
        return CheckResult("FIX", "commands", f"Discord's copy of {names} differs. {advice}")
    return CheckResult("ok", "commands", f"Discord has all {len(local_commands)}.")


def _flatten_commands(payloads: Iterable[Any], *parent_names: str) -> Iterator[tuple[Any, ...]]:
    """Yield the fields that users see. Discord adds other fields and omits default values."""
    for payload in payloads:
        path = (*parent_names, payload["name"])
        choices = tuple(choice["value"] for choice in payload.get("choices") or ())
        is_required = bool(payload.get("required"))
        yield (*path, payload["type"], payload["description"], is_required, choices)
        yield from _flatten_commands(payload.get("options") or (), *path)
