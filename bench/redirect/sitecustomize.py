"""Redirect a discord.py process to the fake Discord server.

Python imports this file at startup when its directory is on PYTHONPATH, so the bot runs unmodified
and needs no test-only setting. The loopback check is a secondary safeguard: it audits Python's own
sockets, but not those of uvloop or aiodns.
"""

import os
import signal
import sys
import traceback
from typing import Any

lazy import yarl
lazy from discord.gateway import DiscordWebSocket
lazy from discord.http import Route

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1", None)


def _require_loopback(event: str, args: tuple[Any, ...]) -> None:
    if event == "socket.getaddrinfo" and args[0] not in LOOPBACK_HOSTS:
        raise OSError(f"the fake server allows loopback only, not {args[0]}")
    if (
        event == "socket.connect"
        and isinstance(args[1], tuple)
        and args[1][0] not in LOOPBACK_HOSTS
    ):
        raise OSError(f"the fake server allows loopback only, not {args[1][0]}")


def _redirect_discord_urls(port: int) -> None:
    sys.addaudithook(_require_loopback)
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/ws")


# A shell's background job, such as a CI run, inherits SIGINT as ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    _redirect_discord_urls(int(os.environ["FAKE_DISCORD_PORT"]))
except Exception:  # noqa: BLE001 - otherwise the bot would start and call the real Discord
    traceback.print_exc()
    os._exit(70)
