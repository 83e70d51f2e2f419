"""The HTTP API: the routes that a bot calls, and failure injection."""

import json
import re
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from cachetools import FIFOCache

from bench.fake_discord import options, payloads
from bench.fake_discord.options import Upload
from bench.fake_discord.payloads import APP_ID, TOKEN, Json
from bench.fake_discord.responses import (
    ACKNOWLEDGE_TIMEOUT_SECONDS,
    EPHEMERAL_FLAG,
    InteractionRecord,
)

CHANNEL_MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE_MESSAGE = 4, 5, 6, 7


@dataclass(slots=True)
class InjectedFailure:
    route: str
    status: int
    code: int
    remaining_count: int
    is_after_handling: bool


class RestApi:
    def __init__(self, guilds: list[int]) -> None:
        self.guilds = guilds
        self.unlisted_guilds: set[int] = set()
        """Guilds that the bot is in, but that `GET /users/@me/guilds` omits."""
        self.interactions: FIFOCache[str, InteractionRecord] = FIFOCache(2_000)
        self.application = payloads.build_application()
        self.commands: list[Json] = []
        self.command_options: dict[str, list[Json]] = {}
        """The options of each synced command, by qualified name."""
        self.shard_count = 1
        self.session_start_limit = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 0,
            "max_concurrency": 1,
        }
        self.request_count = self.sync_count = 0
        self.unknown_routes: set[str] = set()
        self.failures: list[InjectedFailure] = []
        self.uploads: FIFOCache[str, bytes] = FIFOCache(100)

    def inject_failure(
        self, route: str, status: int, code: int = 0, *, times: int = 1, after: bool = False
    ) -> None:
        """Fail the next `times` requests whose "METHOD path" matches the regex `route`.

        With `after`, the request is handled first, as when a proxy loses Discord's response.
        """
        self.failures.append(InjectedFailure(route, status, code, times, after))

    def host_attachment(self, upload: Upload, origin: str) -> Json:
        id_ = str(payloads.generate_snowflake())
        self.uploads[id_] = upload.content
        url, size = f"{origin}/attachments/{id_}", len(upload.content)
        return {"id": id_, "filename": upload.name, "size": size, "url": url, "proxy_url": url}

    async def serve_attachment(self, request: web.Request) -> web.Response:
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def handle_request(self, request: web.Request) -> web.Response:
        self.request_count += 1
        body, files = await _read_body(request)
        route = f"{request.method} {request.match_info['path']}"
        failure = next(
            (f for f in self.failures if f.remaining_count and re.search(f.route, route)), None
        )
        if failure is None:
            return self._route_request(request, body, files)
        failure.remaining_count -= 1
        if failure.is_after_handling:
            self._route_request(request, body, files)
        return _build_error_response(failure.status, failure.code)

    def _route_request(
        self, request: web.Request, body: Any, files: dict[str, bytes]
    ) -> web.Response:
        match request.method, request.match_info["path"].split("/"):
            case "POST", ["interactions", _, token, "callback"]:
                response = _handle_callback(self.interactions.get(token), body, files)
                is_empty = response.status == 200 and "with_response" not in request.query
                return web.Response(status=204) if is_empty else response
            case (("POST" | "PATCH"), ["webhooks", _, token, *message_path]):
                record = self.interactions.get(token)
                if record is None or record.acknowledge_latency is None:
                    return _build_error_response(404, 10015)
                message_id = record.resolve_message_id(*message_path[1:])
                return _build_json_response(record.record_response(message_id, body, files))
            case "DELETE", ["webhooks", *_]:
                return web.Response(status=204)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _build_error_response(401, 0)
        return self._route_authorized_request(request, body)

    def _route_authorized_request(self, request: web.Request, body: Any) -> web.Response:
        match request.method, request.match_info["path"].split("/"):
            case "GET", ["users", "@me"]:
                return _build_json_response(payloads.build_user(APP_ID))
            case "GET", ["users", "@me", "guilds"]:
                return _build_json_response(self._list_guilds(**request.query))
            case "GET", ["guilds", id_] if int(id_) in map(payloads.get_guild_id, self.guilds):
                return _build_json_response({"id": id_})
            case "GET", (["oauth2", "applications", "@me"] | ["applications", "@me"]):
                return _build_json_response(self.application)
            case "GET", ["gateway", *_]:
                url = f"ws://{request.host}/ws"
                return _build_json_response(
                    {
                        "url": url,
                        "shards": self.shard_count,
                        "session_start_limit": self.session_start_limit,
                    }
                )
            case "PUT", ["applications", _, "commands"]:
                self.sync_count += 1
                server_fields = {"application_id": str(APP_ID), "version": "1"}
                self.commands = [
                    c | server_fields | {"id": str(payloads.generate_snowflake())} for c in body
                ]
                self.command_options = options.flatten_commands(self.commands)
                return _build_json_response(self.commands)
            case "GET", ["applications", _, "commands"]:
                return _build_json_response(self.commands)
        self.unknown_routes.add(f"{request.method} {request.match_info['path']}")
        return _build_error_response(404, 0)

    def _list_guilds(self, limit: str = "200", after: str = "0", before: str = "", **_: str) -> Any:
        listed_guilds = sorted({*self.guilds} - self.unlisted_guilds)
        guilds = [g for g in listed_guilds if payloads.get_guild_id(g) > int(after)]
        if before:
            guilds = [g for g in guilds if payloads.get_guild_id(g) < int(before)][-int(limit) :]
        return [payloads.build_partial_guild(guild_index) for guild_index in guilds[: int(limit)]]


def _handle_callback(
    record: InteractionRecord | None, body: Json, files: dict[str, bytes]
) -> web.Response:
    if record and record.acknowledge_latency is not None:
        return _build_error_response(400, 40060)
    if record is None or record.elapsed_seconds > ACKNOWLEDGE_TIMEOUT_SECONDS:
        return _build_error_response(404, 10062)
    record.acknowledge_latency = record.elapsed_seconds
    callback_type, data = body["type"], body.get("data") or {}
    if callback_type in (DEFERRED_UPDATE, UPDATE_MESSAGE):
        record.message_id = int(record.payload["message"]["id"])
    if callback_type in (CHANNEL_MESSAGE, DEFERRED_MESSAGE):
        record.flags = data.get("flags") or 0
    interaction: Json = {"id": str(record.id), "type": record.payload["type"]}
    result: Json = {"interaction": interaction}
    if callback_type in (CHANNEL_MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE_MESSAGE):
        interaction |= {
            "response_message_id": str(record.message_id),
            "response_message_loading": callback_type == DEFERRED_MESSAGE,
            "response_message_ephemeral": bool(record.flags & EPHEMERAL_FLAG),
        }
    if callback_type in (DEFERRED_MESSAGE, DEFERRED_UPDATE):
        record.is_deferred = True
        return _build_json_response(result)
    message = record.record_response(record.message_id, data, files)
    if callback_type in (CHANNEL_MESSAGE, UPDATE_MESSAGE):
        result["resource"] = {"type": callback_type, "message": message}
    return _build_json_response(result)


async def _read_body(request: web.Request) -> tuple[Any, dict[str, bytes]]:
    if "form" not in request.content_type:
        return await request.json() if request.can_read_body else {}, {}
    form = await request.post()
    files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
    return json.loads(str(form["payload_json"])), files


def _build_error_response(status: int, code: int) -> web.Response:
    response = _build_json_response(
        {"code": code, "message": f"Error {status}", "retry_after": 0.2}, status
    )
    response.headers["Via"] = "1.1 google"  # without it, discord.py takes a 429 for a ban
    return response


def _build_json_response(body: Any, status: int = 200) -> web.Response:
    # discord.py parses a body only when the content type has no charset.
    text = json.dumps(body).encode()
    return web.Response(body=text, status=status, content_type="application/json")
