import asyncio

import pytest

from bot.fair_queue import FairQueue


def start_jobs(names, completed):
    """Start a job for each name, whose first letter is its server. A name with "!" raises."""
    queue, running = FairQueue(), []

    async def run_job(name):
        async with queue.acquire(ord(name[0])):
            running.append(name)
            try:
                for _ in range(3):
                    await asyncio.sleep(0)
                    assert running == [name]
            finally:
                running.remove(name)
            if "!" in name:
                raise OSError(name)
            completed.append(name)

    return {name: asyncio.create_task(run_job(name)) for name in names.split()}


async def test_jobs_run_one_at_a_time_round_robin_by_server():
    completed = []
    await asyncio.gather(*start_jobs("a1 a2 a3 b1 b2 c1", completed).values())
    assert completed == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_a_failed_job_releases_the_queue():
    completed = []
    await asyncio.gather(*start_jobs("a! a2 b1", completed).values(), return_exceptions=True)
    assert completed == ["b1", "a2"]


@pytest.mark.parametrize(
    ("cancelled", "expected"),
    [("a1", "b1 c1 a2"), ("a2", "a1 b1 c1"), ("b1", "a1 c1 a2"), ("a1 b1", "c1 a2")],
)
async def test_a_cancelled_job_does_not_block_the_others(cancelled, expected):
    completed = []
    tasks = start_jobs("a1 a2 b1 c1", completed)
    await asyncio.sleep(0)
    for name in cancelled.split():
        tasks[name].cancel()
    await asyncio.gather(*tasks.values(), return_exceptions=True)
    assert completed == expected.split()
