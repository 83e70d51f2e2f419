"""Rate limits on images, imports and exports, for each user and each server."""

import time
from collections.abc import Callable
from math import ceil

from cachetools import TTLCache
from discord.app_commands import Cooldown

from rules.errors import ActionError
from rules.formatting import format_count
from rules.types import FrozenStruct

MINUTE, HOUR = 60, 3_600  # seconds
MAX_BUCKETS = 10_000  # for each limiter; past this, the least recently used bucket is evicted


class RateLimitError(ActionError):
    """A user or a server has used all the requests of its current window."""


class RateLimit(FrozenStruct):
    noun: str
    per_user: int
    per_server: int
    window_seconds: int


class RateLimiter:
    """Counts requests in fixed windows. A user has one bucket across all servers."""

    def __init__(self, limit: RateLimit, clock: Callable[[], float] = time.monotonic) -> None:
        self.limit = limit
        self._clock = clock
        self._buckets = TTLCache[tuple[str, int], Cooldown](
            MAX_BUCKETS, limit.window_seconds, clock
        )

    def consume(self, server_id: int, user_id: int) -> None:
        """Count one request, or raise `RateLimitError` and count it against neither bucket."""
        now = self._clock()
        buckets = {
            "person": self._get_bucket(("user", user_id), self.limit.per_user),
            "server": self._get_bucket(("server", server_id), self.limit.per_server),
        }
        if exhausted := [scope for scope, bucket in buckets.items() if not bucket.get_tokens(now)]:
            scope = max(exhausted, key=lambda scope: buckets[scope].get_retry_after(now))
            bucket = buckets[scope]
            raise RateLimitError(
                f"The rate limit for each {scope} is {format_count(bucket.rate, self.limit.noun)} "
                f"in {_format_duration(bucket.per)}. "
                f"Try again in {_format_duration(bucket.get_retry_after(now))}."
            )
        for bucket in buckets.values():
            bucket.update_rate_limit(now)

    def _get_bucket(self, key: tuple[str, int], rate: int) -> Cooldown:
        return self._buckets.setdefault(key, Cooldown(rate, self.limit.window_seconds))


def _format_duration(seconds: float) -> str:
    """Format `seconds`, rounded up so that a retry after the stated time succeeds."""
    if seconds <= MINUTE:
        return format_count(ceil(seconds), "second")
    return format_count(ceil(seconds / MINUTE), "minute")


# docs/limits.md states these values. An admin can export or import all 25 campaigns in one window.
IMAGES = RateLimiter(RateLimit("image", per_user=20, per_server=60, window_seconds=MINUTE))
IMPORTS = RateLimiter(RateLimit("import", per_user=30, per_server=60, window_seconds=HOUR))
EXPORTS = RateLimiter(RateLimit("export", per_user=30, per_server=60, window_seconds=HOUR))
