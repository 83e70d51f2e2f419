"""Make long jobs yield to the event loop, so that they do not delay interactions.

A thread would hold the GIL for 5 ms at each of the many loop iterations that an interaction needs.
Long jobs therefore run on the event loop, one at a time.
"""

import asyncio
from time import perf_counter

from bot.fair_queue import FairQueue

WORK_INTERVAL = 0.001  # seconds, like the next three
SLEEP_INTERVAL = 0.001  # a nonzero sleep releases the GIL to the database threads
IDLE_THRESHOLD = 0.000_1
BACKOFF_DURATION = 0.01  # long enough for one action to commit
BATCH_SIZE = 200  # rows in one transaction, which blocks all other writes

LONG_JOBS = FairQueue()
"""Serializes imports and exports. Acquire it before a server's lock."""


class Throttle:
    def __init__(self) -> None:
        self._resumed_at = self._backoff_until = perf_counter()

    async def yield_control(self) -> None:
        """Yield to the event loop after `WORK_INTERVAL` seconds of work.

        If that takes longer than `IDLE_THRESHOLD`, other tasks are running, so sleep at each yield
        for the next `BACKOFF_DURATION` seconds.
        """
        if (now := perf_counter()) - self._resumed_at < WORK_INTERVAL:
            return
        is_backing_off = now < self._backoff_until
        await asyncio.sleep(SLEEP_INTERVAL if is_backing_off else 0)
        self._resumed_at = perf_counter()
        if not is_backing_off and self._resumed_at - now > IDLE_THRESHOLD:
            self._backoff_until = self._resumed_at + BACKOFF_DURATION
