"""A subprocess whose Discord traffic is redirected to the fake server."""

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bench.fake_discord.payloads import TOKEN, generate_snowflake

REPOSITORY_ROOT = Path(__file__).parents[2]
REDIRECT_DIRECTORY = REPOSITORY_ROOT / "bench" / "redirect"


def build_redirect_environment(port: int, *, installed: bool = False) -> dict[str, str]:
    """Return the environment variables that redirect discord.py to `port` on loopback."""
    path = [REDIRECT_DIRECTORY] if installed else [REDIRECT_DIRECTORY, REPOSITORY_ROOT]
    return {"FAKE_DISCORD_PORT": str(port), "PYTHONPATH": os.pathsep.join(map(str, path))}


class BotProcess:
    def __init__(self, child: asyncio.subprocess.Process, log_file: Path) -> None:
        self.subprocess, self.log_file = child, log_file
        self.pid = child.pid
        self.startup_seconds = 0.0
        """The time from launch until the gateway had dispatched READY."""

    @classmethod
    async def start(
        cls,
        command: Sequence[str],
        directory: Path,
        port: int,
        env: Mapping[str, str],
        *,
        installed: bool = False,
    ) -> BotProcess:
        """Run `command` in `directory`. `env` can override the token, but not the redirect.

        The repository is put on PYTHONPATH unless `installed` is true.
        """
        inherited = {
            key: value
            for key, value in os.environ.items()
            if not key.lower().endswith("_proxy") and not key.upper().startswith("STREET_LEVEL_")
        }
        redirect = build_redirect_environment(port, installed=installed)
        log_file = directory / f"{generate_snowflake()}.log"
        with log_file.open("wb") as log:
            child = await asyncio.create_subprocess_exec(
                *command,
                cwd=directory,
                env={**inherited, "DISCORD_TOKEN": TOKEN, **env, **redirect},
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return cls(child, log_file)

    @property
    def log(self) -> str:
        """The process's stdout and stderr so far."""
        return self.log_file.read_text()

    @property
    def exit_code(self) -> int | None:
        return self.subprocess.returncode

    async def wait(self) -> int:
        return await asyncio.wait_for(self.subprocess.wait(), 60)

    async def stop(self, signal_number: signal.Signals = signal.SIGTERM) -> int:
        if self.exit_code is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal_number)
        return await self.wait()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)
