"""Import, export and delete a maximum-size campaign while timing another guild's rolls.

`python -m bench.import_export` uses SQLite, or TEST_POSTGRES_URL if that is set.
"""

import asyncio
import gzip
import json
import os
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from random import Random
from string import ascii_lowercase

import psutil

from bench.fake_discord import BotResponse, FakeDiscord, Json, Upload
from bot.store.exports import schema

JOURNAL_ENTRY_COUNT = 50_000


def build_largest_export() -> bytes:
    """Build an export of 200 heroes, 2,000 bad guys with notes, and three events per entry."""
    rng = Random(1)
    words = ["".join(rng.choices(ascii_lowercase, k=6)) for _ in range(500)]

    def build_text(length: int) -> str:
        return " ".join(rng.choices(words, k=length // 7))

    def build_document(kind: str, number: int, **body: object) -> Json:
        identity = {"id": f"{kind[0]}{number}", "name": f"{build_text(49)} {number}"}
        return {"kind": kind, "version": 1, "body": identity | body}

    def build_entry(number: int) -> Json:
        subject_ids = [f"h{rng.randrange(200)}", f"b{rng.randrange(2_000)}"]
        events = [{"text": build_text(70), "about": subject_ids} for _ in range(3)]
        return {"number": number, "at": 1_700_000_000 + number, "facts": events}

    gimmicks = [{"id": f"g{n}", "name": build_text(60), "scope": ["violence"]} for n in range(30)]
    heroes = [build_document("hero", n, gimmicks=gimmicks) for n in range(200)]
    foes = [build_document("bad_guy", n, rating=2, notes=build_text(1_000)) for n in range(2_000)]
    header = {"format": schema.FORMAT, "version": 1, "game": "street", "name": "Vast"}
    lists = {
        "documents": heroes + foes,
        "journal": [build_entry(n + 1) for n in range(JOURNAL_ENTRY_COUNT)],
    }
    return gzip.compress(json.dumps(header | lists).encode(), 6)


async def measure_rolls_during(
    fake_discord: FakeDiscord, description: str, job: Awaitable[BotResponse]
) -> BotResponse:
    async def wait_for_result() -> BotResponse:
        response = await job
        return await response.wait_for_follow_up() if response.text == "Done." else response

    start_time, task, latencies_ms = time.perf_counter(), asyncio.create_task(wait_for_result()), []
    while not task.done():
        latencies_ms.append(
            (await fake_discord.slash(1, 1, "roll violence", rating="good")).latency * 1_000
        )
        await asyncio.sleep(0.02)
    latencies_ms.sort()
    count = len(latencies_ms)
    print(
        f"{description}: {time.perf_counter() - start_time:.1f} s; {count} rolls, median "
        f"{latencies_ms[count // 2]:.0f} ms, 99% {latencies_ms[count * 99 // 100]:.0f} ms, "
        f"slowest {latencies_ms[-1]:.0f} ms"
    )
    return await task


async def main(content: bytes, directory: Path) -> None:
    database_url = os.environ.get("TEST_POSTGRES_URL")
    async with FakeDiscord(guilds=2) as fake_discord:
        bot = await fake_discord.start_bot(
            directory, {"STREET_LEVEL_DATABASE_URL": database_url} if database_url else {}
        )
        idle = asyncio.sleep(3, await fake_discord.slash(1, 1, "dice"))
        await measure_rolls_during(fake_discord, "nothing", idle)
        importing = fake_discord.slash(
            0, 0, "campaign import", file=Upload("vast.json.gz", content)
        )
        imported = await measure_rolls_during(fake_discord, "import", importing)
        assert f"{JOURNAL_ENTRY_COUNT:,} journal entries" in imported.text, imported.text
        confirmation = await measure_rolls_during(
            fake_discord, "export", fake_discord.slash(0, 0, "campaign delete", name="Vast")
        )
        deleted = await measure_rolls_during(
            fake_discord, "delete", fake_discord.click(0, 0, confirmation, "Delete it for good")
        )
        assert "is deleted" in deleted.text, deleted.text
        print(f"memory afterwards: {psutil.Process(bot.pid).memory_info().rss >> 20} MB")
    (compressed,) = confirmation.files.values()
    sent, returned = (json.loads(gzip.decompress(file)) for file in (content, compressed))
    assert returned["journal"] == sent["journal"]
    assert len(returned["documents"]) == len(sent["documents"])
    uncompressed_mb = len(gzip.decompress(compressed)) >> 20
    print(f"file: {uncompressed_mb} MB, {len(compressed) / schema.MB:.1f} MB gzipped")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        asyncio.run(main(build_largest_export(), Path(temporary_directory)))
