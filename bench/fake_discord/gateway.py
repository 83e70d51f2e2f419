"""The WebSocket gateway: sessions, shards, intents and session resumption."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bench.fake_discord import payloads
from bench.fake_discord.payloads import APP_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS_INTENT = 1 << 0
REQUIRED_INTENTS = {
    "READY": 0,
    "RESUMED": 0,
    "INTERACTION_CREATE": 0,
    "GUILD_CREATE": GUILDS_INTENT,
    "GUILD_DELETE": GUILDS_INTENT,
    "CHANNEL_CREATE": GUILDS_INTENT,
}
"""The events that can be dispatched, with the intents that a session needs to receive each."""


@dataclass(slots=True)
class Session:
    socket: web.WebSocketResponse
    shard: list[int]
    intents: int
    sequence: int = 0
    replay_buffer: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=200))

    def has_guild(self, guild_index: int) -> bool:
        return (payloads.get_guild_id(guild_index) >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, event: str, data: Json) -> None:
        if REQUIRED_INTENTS[event] & ~self.intents:
            return
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "s": self.sequence, "t": event, "d": data})
        self.replay_buffer.append((self.sequence, frame))
        with suppress(ConnectionError):  # the frame is replayed if the session resumes
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, guilds: list[int]) -> None:
        self.guilds = guilds
        self.sessions: dict[int, Session] = {}
        """The latest session of each shard, by shard id."""
        self.identify_count = self.resume_count = 0
        self.intents: int | None = None
        self.identify_close_code: int | None = None
        """The close code to answer every IDENTIFY with, if any."""
        self.identified = asyncio.Event()
        self.resume_allowed = asyncio.Event()
        """While this is clear, a RESUME waits and the session's events accumulate."""
        self.resume_allowed.set()

    async def dispatch(self, guild_index: int, event: str, data: Json) -> None:
        for session in self.sessions.values():
            if session.has_guild(guild_index):
                return await session.dispatch(event, data)
        raise LookupError(f"no shard serves guild {guild_index}")

    async def drop_connections(self, *, resumable: bool = True) -> None:
        """Close every shard's WebSocket. Unless `resumable`, also invalidate the sessions."""
        sessions = list(self.sessions.values())
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            await session.socket.close(code=4000)

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=0, compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet: Json = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == HEARTBEAT:
                await asyncio.sleep(0.05)  # discord.py reports an immediate ACK as high latency
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif packet["op"] == IDENTIFY:
                await self._handle_identify(socket, packet["d"], f"ws://{request.host}/ws")
            elif packet["op"] == RESUME:
                await self._handle_resume(socket, packet["d"])
        return socket

    async def _handle_identify(self, socket: web.WebSocketResponse, data: Json, url: str) -> None:
        self.identify_count += 1
        if self.identify_close_code:
            await socket.close(code=self.identify_close_code)
            return
        self.intents = data["intents"]
        session = Session(socket, data.get("shard", [0, 1]), data["intents"])
        self.sessions[session.shard[0]] = session
        guilds = list(filter(session.has_guild, self.guilds))
        ready = {
            "v": 10,
            "user": payloads.build_user(APP_ID),
            "session_id": str(session.shard[0]),
            "shard": session.shard,
            "resume_gateway_url": url,
            "application": {"id": str(APP_ID), "flags": 0},
            "guilds": [{"id": str(payloads.get_guild_id(g)), "unavailable": True} for g in guilds],
        }
        await session.dispatch("READY", ready)
        for guild_index in guilds:
            await session.dispatch("GUILD_CREATE", payloads.build_guild(guild_index))
        self.identified.set()

    async def _handle_resume(self, socket: web.WebSocketResponse, data: Json) -> None:
        session = self.sessions.get(int(data["session_id"]))
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        await self.resume_allowed.wait()
        self.resume_count += 1
        session.socket = socket
        for sequence, frame in list(session.replay_buffer):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
