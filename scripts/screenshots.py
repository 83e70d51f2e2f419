"""Regenerate docs/images from the demo: cards at phone width, and the rendered images."""

import asyncio
import io
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.demo import OPENING_SCENES, solo
from bot.demo.simulated_guild import SimulatedGuild
from bot.demo.simulated_user import CapturedResponse, SimulatedUser
from scripts import browser

OUTPUT_DIRECTORY = Path(__file__).parents[1] / "docs" / "images"
PHONE_VIEWPORT = (390, 1200)
BANNER_IMAGE_NAMES = ("patrol", "beating", "stake")
GAP_PIXELS = 16

type ScreenshotTargets = AsyncIterator[tuple[str, CapturedResponse, SimulatedUser]]


async def iter_solo_responses(guild: SimulatedGuild) -> ScreenshotTargets:
    ann, dice = guild.ann, guild.dice
    encounter = await solo.play_to_ambush(guild)
    yield "patrol", encounter, ann
    dice.queue_faces(4, 3, 2)
    beating = await ann.click(encounter, "Take a beating")
    yield "beating", beating, ann
    dice.queue_faces(5, 4, 3, 1)
    roll = await ann.click(beating, "Do violence")
    yield "roll", roll, ann
    yield "stake", await ann.click(roll, "Hit hard"), ann


async def iter_street_responses(guild: SimulatedGuild) -> ScreenshotTargets:
    ann, gm = guild.ann, guild.gm
    yield "city", await ann.slash("city show"), ann
    await gm.slash("scene end")
    guild.dice.queue_faces(10, 1, 6, 6)
    patrol = await ann.slash("patrol", neighborhood="The Narrows")
    yield "notes", await gm.click(patrol, "GM notes"), gm
    guild.dice.queue_faces(5, 4, 1, 1)
    await ann.click(patrol, "Do violence")
    yield "sheet", await ann.slash("sheet"), ann


async def iter_image_responses(
    guild: SimulatedGuild,
) -> AsyncIterator[tuple[str, CapturedResponse]]:
    """Yield each rendered image, after enough busts to fill the board and the front page."""
    ann, gm = guild.ann, guild.gm
    await gm.slash("scene end")
    for heat in (7, 9, 10, 13, 14):
        await gm.slash("gm heat", hero="Nightjar", to=heat)
        await ann.slash("patrol")
        foe, *_ = await gm.autocomplete("badguy defeat", "name")
        await (gm.slash("badguy defeat", name=foe) if heat % 2 else gm.slash("scene end"))
    yield "city-map", await ann.slash("city show")
    yield "wanted-board", await ann.slash("badguy list")
    yield "front-page", await ann.slash("recap")
    yield "hero-card", await ann.click(await ann.slash("sheet"), "Hero card")


async def iter_spy_responses(guild: SimulatedGuild) -> ScreenshotTargets:
    yield "spy", await guild.gm.slash("pending"), guild.gm


async def iter_gutter_responses(guild: SimulatedGuild) -> ScreenshotTargets:
    yield "gutterpunk", await guild.ann.slash("sheet"), guild.ann


async def capture_screenshot(
    guild: SimulatedGuild, response: CapturedResponse, viewer: SimulatedUser
) -> Image.Image:
    async with (
        guild.env.preview(viewer.channel, viewers=[viewer.actor]) as preview,
        browser.open_page(*PHONE_VIEWPORT, scale=1.5) as page,
    ):
        await preview.show(response.message or response.result)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        png = await page.locator("#focused-content").screenshot()
    return Image.open(io.BytesIO(png)).convert("RGB")


async def load_attachment(response: CapturedResponse) -> Image.Image:
    (file,) = response.message.attachments
    return Image.open(io.BytesIO(await file.read())).convert("RGB").reduce(2)


def concatenate_images(images: list[Image.Image]) -> Image.Image:
    size = (
        sum(i.width + GAP_PIXELS for i in images) + GAP_PIXELS,
        max(i.height for i in images) + 2 * GAP_PIXELS,
    )
    banner, left = Image.new("RGB", size, images[0].getpixel((20, 200))), GAP_PIXELS
    for image in images:
        banner.paste(image, (left, GAP_PIXELS))
        left += image.width + GAP_PIXELS
    return banner


async def main(directory: str) -> None:
    images = {}
    async with SimulatedGuild.open(f"sqlite:///{directory}/solo.db") as guild:
        async for name, response, viewer in iter_solo_responses(guild):
            images[name] = await capture_screenshot(guild, response, viewer)
    for game, iter_responses in (
        ("street", iter_street_responses),
        ("spy", iter_spy_responses),
        ("gutter", iter_gutter_responses),
    ):
        async with SimulatedGuild.open(f"sqlite:///{directory}/{game}.db") as guild:
            await OPENING_SCENES[game](guild)
            async for name, response, viewer in iter_responses(guild):
                images[name] = await capture_screenshot(guild, response, viewer)
    async with SimulatedGuild.open(f"sqlite:///{directory}/images.db") as guild:
        await OPENING_SCENES["street"](guild)
        images |= {
            name: await load_attachment(response)
            async for name, response in iter_image_responses(guild)
        }
    images["banner"] = concatenate_images([images[name] for name in BANNER_IMAGE_NAMES])
    del images["beating"]  # It appears only in the banner.
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    for name, image in images.items():
        image.quantize(256, Image.Quantize.FASTOCTREE).save(
            OUTPUT_DIRECTORY / f"{name}.png", optimize=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as temporary_directory:
        asyncio.run(main(temporary_directory))
