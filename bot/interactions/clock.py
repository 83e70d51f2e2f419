"""Estimate an interaction's age without relying on the host's wall clock."""

import math
import time
from email.utils import parsedate_to_datetime

import aiohttp

MAX_DRIFT = 0.000_5  # the largest rate error that NTP tolerates, in seconds per second


class DiscordClock:
    """A lower bound on Discord's current time, from the timestamps that Discord has sent."""

    def __init__(self) -> None:
        self._offset = -math.inf

    def observe_timestamp(self, timestamp: float) -> float:
        """Record `timestamp`, a Unix time from Discord, and return its minimum age in seconds."""
        offset = timestamp - time.monotonic() * (1 - MAX_DRIFT)
        self._offset = max(self._offset, offset)
        return self._offset - offset

    def reset(self) -> None:
        self._offset = -math.inf

    def create_http_trace(self) -> aiohttp.TraceConfig:
        """Return a trace that observes `Date` headers, which precede the first interaction."""

        async def on_request_end(
            _session: object, _context: object, request: aiohttp.TraceRequestEndParams
        ) -> None:
            if self._offset == -math.inf and (date := request.response.headers.get("Date")):
                self.observe_timestamp(parsedate_to_datetime(date).timestamp())

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(on_request_end)
        return trace
