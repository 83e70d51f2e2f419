"""A mutual exclusion queue that schedules its waiters round-robin by server."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairQueue:
    """Runs one job at a time. A server's next job waits for at most one of each other server's."""

    def __init__(self) -> None:
        self._jobs: dict[int, deque[asyncio.Event]] = {}
        """Jobs by server id, in scheduling order. The first server's first job is running."""

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    @asynccontextmanager
    async def acquire(self, server_id: int) -> AsyncIterator[None]:
        """Wait until a job of `server_id` is scheduled, and block all others until it exits."""
        scheduled = asyncio.Event()
        server_jobs = self._jobs.setdefault(server_id, deque())
        server_jobs.append(scheduled)
        self._schedule_first_job()
        try:
            await scheduled.wait()
            yield
        finally:
            server_jobs.remove(scheduled)
            if not server_jobs:
                del self._jobs[server_id]
            elif scheduled.is_set():  # move the server to the end of the rotation
                self._jobs[server_id] = self._jobs.pop(server_id)
            self._schedule_first_job()

    def _schedule_first_job(self) -> None:
        if self._jobs:
            next(iter(self._jobs.values()))[0].set()
