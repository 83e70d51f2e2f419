"""The fake Discord server, which starts bot processes and sends them interactions."""

import asyncio
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from bench.fake_discord import options, payloads
from bench.fake_discord.gateway import Gateway
from bench.fake_discord.options import Upload
from bench.fake_discord.payloads import Json
from bench.fake_discord.process import REPOSITORY_ROOT, BotProcess
from bench.fake_discord.responses import BotResponse, InteractionRecord
from bench.fake_discord.rest import RestApi

APPLICATION_COMMAND, MESSAGE_COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
BOT_COMMAND = (sys.executable, "-m", "bot")
READY_DELAY_SECONDS = 2.5  # for the bot's `on_ready` handler and its first background tasks

type Environment = Mapping[str, str] | None


class FakeDiscord:
    """Users are identified by guild index and user index. User index 0 is the guild's owner."""

    def __init__(self, guilds: int = 1) -> None:
        self.guilds = list(range(guilds))
        """The indexes of the bot's guilds. Removing one simulates a kick."""
        self.gateway = Gateway(self.guilds)
        self.rest = RestApi(self.guilds)
        self.app_permissions = payloads.MEMBER_PERMISSIONS
        self.processes: list[BotProcess] = []

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=30 << 20)
        app.router.add_get("/ws", self.gateway.handle_websocket)
        app.router.add_get("/attachments/{id}", self.rest.serve_attachment)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest.handle_request)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self.processes:
            await process.kill()
        await self._runner.cleanup()

    async def start_bot(
        self, directory: Path, env: Environment = None, ready_delay: float = READY_DELAY_SECONDS
    ) -> BotProcess:
        """Start Street Level, with its config and data in `directory`."""
        return await self.launch_bot(BOT_COMMAND, directory, env, ready_delay)

    async def start_baseline(
        self, directory: Path, ready_delay: float = READY_DELAY_SECONDS
    ) -> BotProcess:
        command = (sys.executable, str(REPOSITORY_ROOT / "bench" / "baseline_bot.py"))
        return await self.launch_bot(command, directory, None, ready_delay)

    async def run_cli(
        self, directory: Path, *arguments: str, env: Environment = None
    ) -> BotProcess:
        """Run a `street-level` subcommand and wait for it to exit."""
        process = await self.spawn_process((*BOT_COMMAND, *arguments), directory, env)
        await process.wait()
        return process

    async def spawn_process(
        self,
        command: Sequence[str],
        directory: Path,
        env: Environment = None,
        *,
        installed: bool = False,
    ) -> BotProcess:
        process = await BotProcess.start(
            command, directory, self.port, env or {}, installed=installed
        )
        self.processes.append(process)
        return process

    async def launch_bot(
        self,
        command: Sequence[str],
        directory: Path,
        env: Environment = None,
        ready_delay: float = READY_DELAY_SECONDS,
    ) -> BotProcess:
        """Run `command`, wait until it has identified, and then wait `ready_delay` seconds."""
        self.gateway.identified.clear()
        start_time = time.perf_counter()
        process = await self.spawn_process(command, directory, env)
        await self.wait_until_connected(process)
        process.startup_seconds = time.perf_counter() - start_time
        await asyncio.sleep(ready_delay)
        return process

    async def wait_until_connected(self, process: BotProcess) -> None:
        identified = asyncio.create_task(self.gateway.identified.wait())
        exited = asyncio.create_task(process.subprocess.wait())
        await asyncio.wait((identified, exited), timeout=60, return_when=asyncio.FIRST_COMPLETED)
        identified.cancel()
        exited.cancel()
        if not self.gateway.identified.is_set():
            raise RuntimeError(f"the bot did not connect to the gateway:\n{process.log}")

    async def slash(
        self, guild_index: int, user_index: int, path: str, /, **values: Any
    ) -> BotResponse:
        """Run a command. A user or role option takes an id, and an attachment an `Upload`."""
        data = options.build_command_data(
            path, self.rest.command_options[path], values, self._host_attachment
        )
        return await self._send_interaction(
            guild_index, user_index, {"type": APPLICATION_COMMAND, "data": data}
        )

    async def autocomplete(
        self,
        guild_index: int,
        user_index: int,
        path: str,
        option: str,
        query: str = "",
        /,
        **other_values: Any,
    ) -> BotResponse:
        values = other_values | {option: query}
        data = options.build_command_data(
            path, self.rest.command_options[path], values, self._host_attachment, option
        )
        return await self._send_interaction(
            guild_index, user_index, {"type": AUTOCOMPLETE, "data": data}
        )

    async def click(
        self, guild_index: int, user_index: int, card: BotResponse, button: Json | str
    ) -> BotResponse:
        """Click `button`, which is one of `card.buttons` or the prefix of a label."""
        component = card.get_button(button) if isinstance(button, str) else button
        data = {"component_type": 2, "custom_id": component["custom_id"]}
        body = {"type": MESSAGE_COMPONENT, "data": data, "message": card.message}
        return await self._send_interaction(guild_index, user_index, body)

    async def select(
        self, guild_index: int, user_index: int, card: BotResponse, select: Json, *values: str
    ) -> BotResponse:
        data = {"component_type": 3, "custom_id": select["custom_id"], "values": values}
        body = {"type": MESSAGE_COMPONENT, "data": data, "message": card.message}
        return await self._send_interaction(guild_index, user_index, body)

    async def submit(
        self, guild_index: int, user_index: int, modal: BotResponse, /, **values: str | list[str]
    ) -> BotResponse:
        body = {"type": MODAL_SUBMIT, "data": options.build_modal_submit_data(modal, values)}
        if source := modal.interaction.payload.get("message"):
            body["message"] = source
        return await self._send_interaction(guild_index, user_index, body)

    async def redeliver_interaction(self, record: InteractionRecord) -> None:
        await self.gateway.dispatch(record.guild_index, "INTERACTION_CREATE", record.payload)

    async def _send_interaction(self, guild_index: int, user_index: int, body: Json) -> BotResponse:
        payload = body | payloads.build_interaction(guild_index, user_index, self.app_permissions)
        record = self.rest.interactions[payload["token"]] = InteractionRecord(guild_index, payload)
        await self.gateway.dispatch(guild_index, "INTERACTION_CREATE", payload)
        return await record.wait_for_first_response()

    def _host_attachment(self, upload: Upload) -> Json:
        return self.rest.host_attachment(upload, f"http://127.0.0.1:{self.port}")
