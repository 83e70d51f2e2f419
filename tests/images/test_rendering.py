import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from bench.images import CASES
from bot.images import executor
from bot.images.models import BadGuySummary, BoardEntry, BoardTier, WantedBoardData
from bot.images.rendering import costumes, faces, fonts, portraits
from bot.images.rendering.canvas import Canvas
from bot.images.rendering.fonts import FONT_DIRECTORY, Font
from bot.views.markdown import count_utf16_units
from bot.views.street.images import build_wanted_board_image
from rules import resources


@pytest.mark.parametrize("case", CASES)
def test_an_image_is_a_small_png_with_alt_text(case):
    image = CASES[case]()
    png = image.render()
    assert len(png) < 500_000
    assert Image.open(io.BytesIO(png)).format == "PNG"
    assert 20 < count_utf16_units(image.alt_text) <= 1_024


@pytest.mark.parametrize("case", [case for case in CASES if case.endswith("largest")])
def test_an_image_renders_on_a_host_without_fribidi(case, monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    assert CASES[case]().render().startswith(b"\x89PNG")


def test_the_bot_starts_without_pillow():
    code = "import sys, bot.client, bot.cogs; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_concurrent_renders_equal_sequential_renders():
    images = [build_case() for case, build_case in CASES.items() if case.endswith("smallest")]
    with ThreadPoolExecutor(4) as threads:
        concurrent_results = list(threads.map(lambda image: image.render(), images))
    assert concurrent_results == [image.render() for image in images]


def test_render_caches_are_cleared_after_an_exception():
    calls = []
    cached_append = executor.cache_per_render(calls.append)

    def render_and_fail():
        cached_append("glyph")
        cached_append("glyph")
        raise OSError("render failed")

    for _ in range(2):
        with pytest.raises(OSError, match="render failed"):
            executor.run_render(render_and_fail)
    assert calls == ["glyph", "glyph"]


def test_every_id_has_its_own_face_and_costume():
    def render_figures(id_):
        portrait, hero = Canvas.create_blank(120, 120), Canvas.create_blank(120, 120)
        portraits.draw_portrait(portrait, portrait.box, id_, "Rita" if id_ % 3 else "Lou")
        costumes.draw_hero_scene(hero, id_, "Lady Luck" if id_ % 3 else "Nightjar")
        return portrait.image.tobytes(), hero.image.tobytes()

    portrait_pixels, heroes = zip(*map(render_figures, range(100)), strict=True)
    assert len(set(portrait_pixels)) == len(set(heroes)) == 100
    assert render_figures(7) == (portrait_pixels[7], heroes[7])


def test_a_tier_renders_with_any_number_of_portraits():
    known, unknown = (
        BoardEntry("mugger", BadGuySummary("s", "Eddie")),
        BoardEntry("mugger", is_reachable=True),
    )
    tiers = [
        BoardTier("Heat", (known,) * known_count + (unknown,) * (size - known_count))
        for size in (6, 7)
        for known_count in range(size + 1)
    ]
    assert len(
        {build_wanted_board_image(WantedBoardData(unknown, (tier,), 0)).render() for tier in tiers}
    ) == len(tiers)


def test_the_female_names_are_generated_names():
    given_names = resources.load_toml("rules.street", "name_generator.toml", dict[str, list[str]])[
        "given"
    ]
    assert {name.lower() for name in given_names} >= faces.FEMALE_NAMES


@pytest.mark.parametrize("font", Font)
def test_every_font_ships_with_its_license(font):
    assert "SIL Open Font License" in (FONT_DIRECTORY / f"{font.file_stem}-OFL.txt").read_text(
        "utf-8"
    )
