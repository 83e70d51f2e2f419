"""Time each image at its smallest and largest: `python -m bench.images [--save DIRECTORY]`.

Each case runs in five new processes, so "first" includes importing Pillow and loading the fonts.
The figures are CPU time, which varies less with the machine's load than wall time does.
"""

import argparse
import gc
import multiprocessing
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import psutil

from bot.images.models import (
    AreaRating,
    BadGuySummary,
    BoardEntry,
    BoardTier,
    District,
    FrontPageData,
    GimmickSummary,
    HeatSeries,
    HeroCardData,
    Story,
    StorySubject,
    WantedBoardData,
)
from bot.services.street.recap import MAX_SCANNED_ENTRIES
from bot.views.message import ImageAttachment
from bot.views.street.city.overview import MAP_SIZE
from bot.views.street.headlines import TEMPLATES
from bot.views.street.images import (
    build_city_map_image,
    build_front_page_image,
    build_hero_card_image,
    build_wanted_board_image,
)
from rules.street.areas import Level, RatedArea
from rules.street.bad_guys import KINGPIN
from rules.street.gimmicks import GIMMICK_LIMIT
from rules.street.heat import BANDS
from rules.street.ladder import RUNGS

PROCESS_COUNT, REPEAT_COUNT = 5, 4
NAME_SAMPLES = (
    "The Widow of Wexler Street",
    "Ночной дозор",
    "Νυχτερινή Σκιά",
    None,  # Chinese
    "صقر الليل",
    "נץ הלילה",
    "रात का बाज़",
    "เหยี่ยวราตรี",
    "밤의 매",
    "🦇 Night 🔥",
)
DISTRICT_KINDS = ("slum", "waterfront", "financial", "chinatown", "campus", "industrial", "suburbs")


def build_name(n: int) -> str:
    """Return a unique name of the maximum length, in a script that depends on `n`."""
    script = NAME_SAMPLES[n % len(NAME_SAMPLES)]
    return (f"{script} {n} " * 9)[:60].strip() if script else build_chinese_name(n)


def build_chinese_name(n: int) -> str:
    """Return 60 random Chinese characters, seeded by `n`."""
    rng = Random(n)
    pairs = ((rng.randrange(0xB0, 0xD7), rng.randrange(0xA1, 0xFF)) for _ in range(60))
    return b"".join(map(bytes, pairs)).decode("gb2312")


def build_map_case(count: int, get_name: Callable[[int], str] = build_name) -> ImageAttachment:
    districts = [
        District(
            f"d{n}",
            get_name(n),
            DISTRICT_KINDS[n % 7],
            (1, 4, 6, 8)[n % 4],
            (get_name(n + 103),) * (n % 4),
        )
        for n in range(count)
    ]
    return build_city_map_image(get_name(0), districts)


def build_board_case(*, full: bool) -> ImageAttachment:
    entries = {}
    for n, rung in enumerate(RUNGS.values()):
        fate = (None, "subdued", None, "killed")[n % 4]
        bad_guy = (
            BadGuySummary(f"s{n}", build_name(n), 3, ("out for justice", "tough"), fate)
            if full
            else None
        )
        trade = build_name(n + 41) if full else "Kingpin" if rung.id == KINGPIN else rung.type
        entries[rung] = BoardEntry(trade, bad_guy, full or not rung.tier, rung.type == "mobster")
    tiers = [
        BoardTier(
            f"Heat {band.range_label}", tuple(v for r, v in entries.items() if r.tier == n), not n
        )
        for n, band in enumerate(BANDS)
    ]
    return build_wanted_board_image(
        WantedBoardData([*entries.values()][-1], tuple(reversed(tiers)), 2_000 * full)
    )


def build_front_page_case(*, full: bool) -> ImageAttachment:
    stories = tuple(
        Story(
            TEMPLATES[event_type].headlines[0],
            TEMPLATES[event_type].reports[0],
            TEMPLATES[event_type].stamp,
            *(
                StorySubject(build_name(3 * n + offset), "Somebody", f"r{offset}")
                for offset in range(3 * full)
            ),
        )
        for n, event_type in enumerate(
            ("subdued", "killed", "patrol", "found") if full else ("quiet",)
        )
    )
    rng = Random(1)
    heat_series = tuple(
        HeatSeries(
            build_name(n), (*sorted(rng.choices(range(1, 40 - 6 * n), k=MAX_SCANNED_ENTRIES)),)
        )
        for n in range(6 * full)
    )
    return build_front_page_image(
        FrontPageData(build_name(0), "week 1, day 1", 2_000 * full, stories, heat_series)
    )


def build_hero_case(*, full: bool) -> ImageAttachment:
    levels = [Level(4 - n // 2) for n in range(len(RatedArea))]
    ratings = tuple(
        AreaRating(s, level, level.get_label()) for s, level in zip(RatedArea, levels, strict=True)
    )
    if not full:
        return build_hero_card_image(HeroCardData("h", "Z", "", ratings, (), 1, 0))
    gimmicks = tuple(GimmickSummary(build_name(n + 3), 99) for n in range(GIMMICK_LIMIT))
    return build_hero_card_image(
        HeroCardData(
            "h", build_name(0), build_name(1) * 3, ratings, gimmicks, 9_999, 9_999, "Retired"
        )
    )


CASES: dict[str, Callable[[], ImageAttachment]] = {
    "map-smallest": partial(build_map_case, 1),
    "map-one-part": partial(build_map_case, MAP_SIZE),
    "map-largest": partial(build_map_case, 100),
    "map-all-chinese": partial(build_map_case, 100, build_chinese_name),
    "board-smallest": partial(build_board_case, full=False),
    "board-largest": partial(build_board_case, full=True),
    "paper-smallest": partial(build_front_page_case, full=False),
    "paper-largest": partial(build_front_page_case, full=True),
    "hero-smallest": partial(build_hero_case, full=False),
    "hero-largest": partial(build_hero_case, full=True),
}


def measure_rendering(cases: list[str]) -> tuple[list[float], bytes, float]:
    """Return each render's milliseconds, the last PNG, and the growth of RSS in megabytes."""
    images, process = [CASES[case]() for case in cases], psutil.Process()
    gc.freeze()  # as the bot does when it starts
    initial_rss, times, png = process.memory_info().rss, [], b""
    for image in images * (1 + REPEAT_COUNT):
        start = time.process_time()
        png = image.render()
        times.append((time.process_time() - start) * 1e3)
    return times, png, (process.memory_info().rss - initial_rss) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, metavar="DIRECTORY", help="write the images here")
    directory = parser.parse_args().save
    print(f"{'image':<16}{'first ms':>10}{'later ms':>10}{'KB':>6}{'+MB':>6}")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rounds = [
            {c: pool.apply(measure_rendering, ([c],)) for c in CASES} for _ in range(PROCESS_COUNT)
        ]
        for case, (_, png, rss_growth) in rounds[0].items():
            samples = [results[case][0] for results in rounds]
            first = statistics.median(times[0] for times in samples)
            later = statistics.median(ms for times in samples for ms in times[1:])
            print(f"{case:<16}{first:>10.0f}{later:>10.0f}{len(png) / 1e3:>6.0f}{rss_growth:>6.1f}")
            if directory:
                directory.mkdir(parents=True, exist_ok=True)
                (directory / f"{case}.png").write_bytes(png)
        *_, rss_growth = pool.apply(measure_rendering, (list(CASES),))
        print(f"{'all, in sequence':<42}{rss_growth:>6.1f}")


if __name__ == "__main__":
    main()
