"""Records of interactions and of the bot's responses to them."""

import asyncio
import time
from dataclasses import dataclass, field

from bench.fake_discord import payloads
from bench.fake_discord.payloads import Json, iter_json_objects

PRIMARY_BUTTON_STYLE = 1
ACKNOWLEDGE_TIMEOUT_SECONDS = 3.0  # Discord drops an interaction that is not acknowledged by then
FOLLOW_UP_TIMEOUT_SECONDS = 30.0  # for a follow-up, or the response after a deferral
EPHEMERAL_FLAG = 64


@dataclass(slots=True)
class BotResponse:
    """A message, a message edit, a modal or an autocomplete result."""

    interaction: InteractionRecord = field(repr=False)
    latency: float
    """The seconds from dispatching the interaction to receiving this response."""
    data: Json
    message: Json = field(repr=False)
    files: dict[str, bytes] = field(repr=False)

    @property
    def ephemeral(self) -> bool:
        return bool(self.message["flags"] & EPHEMERAL_FLAG)

    @property
    def text(self) -> str:
        keys = ("content", "title", "description", "name", "value", "label")
        return "\n".join(
            n[k] for n in iter_json_objects(self.data) for k in keys if isinstance(n.get(k), str)
        )

    @property
    def buttons(self) -> list[Json]:
        """The enabled buttons, excluding link buttons."""
        return [b for b in self._list_components(2) if "custom_id" in b and not b.get("disabled")]

    @property
    def primary_button(self) -> Json | None:
        return next((b for b in self.buttons if b["style"] == PRIMARY_BUTTON_STYLE), None)

    @property
    def selects(self) -> list[Json]:
        return self._list_components(3)

    @property
    def is_modal(self) -> bool:
        return "custom_id" in self.data

    @property
    def fields(self) -> list[Json]:
        """A modal's text inputs and selects."""
        return [label["component"] for label in self._list_components(18)]

    @property
    def suggestions(self) -> list[str]:
        return [choice["name"] for choice in self.data["choices"]]

    def get_button(self, label: str) -> Json:
        """Return the first button whose label starts with `label`."""
        for button in self.buttons:
            if button["label"].startswith(label):
                return button
        raise LookupError(f"no button {label!r} on {self.text!r}")

    async def wait_for_follow_up(self) -> BotResponse:
        """Wait for the next response to the same interaction."""
        return await asyncio.wait_for(self.interaction.responses.get(), FOLLOW_UP_TIMEOUT_SECONDS)

    def _list_components(self, type_: int) -> list[Json]:
        return [
            component
            for component in iter_json_objects(self.data.get("components"))
            if component.get("type") == type_
        ]


class InteractionRecord:
    """A dispatched interaction and its responses."""

    def __init__(self, guild_index: int, payload: Json) -> None:
        self.guild_index, self.payload = guild_index, payload
        self.id = int(payload["id"])
        self.sent_at = time.perf_counter()
        self.acknowledge_latency: float | None = None
        """Seconds until the first response, which may have been a deferral."""
        self.is_deferred = False
        self.flags: int = payload.get("message", {}).get("flags", 0)
        """The original response's flags. An edit cannot change the ephemeral flag."""
        self.message_id = payloads.generate_snowflake()
        """The id of the original response, which an edit keeps."""
        self.responses: asyncio.Queue[BotResponse] = asyncio.Queue()

    @property
    def elapsed_seconds(self) -> float:
        return time.perf_counter() - self.sent_at

    def resolve_message_id(self, segment: str | None = None) -> int:
        """Return the id that a webhook URL's `segment` names, or a new id for a follow-up."""
        if segment is None:
            return payloads.generate_snowflake()
        return self.message_id if segment == "@original" else int(segment)

    def record_response(self, message_id: int, data: Json, files: dict[str, bytes]) -> Json:
        latency = self.elapsed_seconds
        message = payloads.build_message(message_id, self.payload["channel_id"], data, files)
        if message_id == self.message_id:
            message["flags"] |= self.flags & EPHEMERAL_FLAG
        self.responses.put_nowait(BotResponse(self, latency, data, message, files))
        return message

    async def wait_for_first_response(self) -> BotResponse:
        """Return the first response, or raise `TimeoutError` if none is acknowledged in time."""
        try:
            async with asyncio.timeout(ACKNOWLEDGE_TIMEOUT_SECONDS):
                return await self.responses.get()
        except TimeoutError:
            if not self.is_deferred:
                raise
        return await asyncio.wait_for(self.responses.get(), FOLLOW_UP_TIMEOUT_SECONDS)
