import pytest

from bot.interactions import rate_limits
from bot.interactions.rate_limits import RateLimit, RateLimiter, RateLimitError
from tests.rate_limits import ManualClock

LIMIT = RateLimit("image", per_user=1, per_server=2, window_seconds=60)


def test_a_rejected_request_does_not_count_against_the_server():
    limiter = RateLimiter(LIMIT, ManualClock())
    limiter.consume(server_id=1, user_id=1)
    for server_id in (1, 1, 2):
        with pytest.raises(RateLimitError, match="each person is 1 image in 60 seconds"):
            limiter.consume(server_id, user_id=1)
    limiter.consume(server_id=1, user_id=2)
    with pytest.raises(RateLimitError, match="each server is 2 images"):
        limiter.consume(server_id=1, user_id=3)
    limiter.consume(server_id=2, user_id=3)


def test_the_error_gives_the_later_reset_and_a_retry_then_succeeds():
    limiter = RateLimiter(LIMIT, clock := ManualClock())
    limiter.consume(server_id=1, user_id=1)
    clock.seconds += 20
    limiter.consume(server_id=1, user_id=2)
    clock.seconds += 10
    with pytest.raises(RateLimitError, match="Try again in 50 seconds"):
        limiter.consume(server_id=1, user_id=2)
    clock.seconds += 50
    limiter.consume(server_id=1, user_id=2)


def test_the_bucket_count_is_bounded(monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_BUCKETS", 10)
    limiter = RateLimiter(LIMIT, ManualClock())
    for number in range(100):
        limiter.consume(number, number)
    assert len(limiter._buckets) == 10
