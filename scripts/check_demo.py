"""Browser test of the demo: solo play and each game with a GM, at desktop and phone width.

Usage: python -m scripts.check_demo [--screenshots DIRECTORY] [--only DEMO] [COMMAND]

COMMAND is the executable that takes `demo` and its options. The default is the `street-level`
script of the current environment.
"""

import argparse
import asyncio
import re
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Locator, Page, expect

from scripts import browser

VIEWPORTS = {"desktop": (1280, 720), "phone": (390, 700)}
DEMO_OPTIONS = {
    "solo": [],
    "street": ["--gm"],
    "spy": ["--game", "spy"],
    "gutter": ["--game", "gutter"],
}
FIRST_BUTTONS = {
    "solo": "Take a beating",
    "street": "Do violence",
    "spy": "Call",
    "gutter": "Torso",
}
BETWEEN_SCENES_PATTERN = re.compile(r"^(Patrol|Recover|Rest a day|Train )")
START_TIMEOUT_SECONDS = 600  # The first start of scripts/start includes pip install.
EXPECT_TIMEOUT_MILLISECONDS = 30_000
MAX_FIGHT_CLICKS = 30

# A message is in view if it is all inside the timeline, or if it fills it from its own top edge.
IS_IN_VIEW = """message => {
    const viewport = document.getElementById("channel-timeline").getBoundingClientRect();
    const {top, bottom} = message.getBoundingClientRect();
    return top >= viewport.top - 2 && (bottom <= viewport.bottom + 2 || top <= viewport.top + 2);
}"""


@asynccontextmanager
async def run_demo(command: Path, game: str) -> AsyncIterator[str]:
    """Yield the demo's URL. Then check that SIGINT stops it cleanly and that it saved nothing."""
    with TemporaryDirectory() as directory:
        process = await asyncio.create_subprocess_exec(
            command, "demo", *DEMO_OPTIONS[game], cwd=directory, stdout=asyncio.subprocess.PIPE
        )
        assert process.stdout
        line = await asyncio.wait_for(process.stdout.readline(), START_TIMEOUT_SECONDS)
        assert line, f"{command} exited with status {await process.wait()} and printed no URL"
        try:
            yield line.decode().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
            exit_status = await asyncio.wait_for(process.wait(), 60)
        assert exit_status == 0, f"the demo exited with status {exit_status}"
        assert not [*Path(directory).iterdir()], "the demo left files behind"  # noqa: ASYNC240


class DemoPage:
    """The demo's page, with the actions of a user."""

    def __init__(self, page: Page, screenshot_prefix: Path | None) -> None:
        self.page = page
        self.messages = page.locator(".channel-message")
        self.screenshot_prefix = screenshot_prefix

    async def wait_until_ready(self) -> None:
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def save_screenshot(self, name: str) -> None:
        if self.screenshot_prefix:
            await self.page.screenshot(path=f"{self.screenshot_prefix}-{name}.png")

    async def expect_in_view(self, message: Locator) -> None:
        await self.wait_until_ready()
        await self.page.wait_for_function(IS_IN_VIEW, arg=await message.element_handle())

    async def get_response(self, action: Callable[[], Awaitable[None]]) -> Locator:
        """Run `action`, and return the bot's response once it is in view."""
        await self.wait_until_ready()
        sequence = await self.page.evaluate("simcordPreview.activity.at(-1)?.sequence ?? 0")
        await action()
        response_id = await self.page.wait_for_function(
            """sequence => simcordPreview.activity.filter(item => item.sequence > sequence)
                .flatMap(item => item.outcomes).findLast(item => item.messageId)?.messageId""",
            arg=sequence,
        )
        response = self.page.locator(
            f'.channel-message[data-message-id="{await response_id.json_value()}"]'
        )
        await self.expect_in_view(response)
        return response

    async def select_command(self, name: str) -> None:
        """Scroll to the top of the channel, type `/name`, and select it from the list."""
        await self.page.locator("#channel-timeline").evaluate("element => element.scrollTo(0, 0)")
        await self.page.get_by_role("textbox", name="Message").press_sequentially(f"/{name}")
        await self.page.get_by_role("option", name=re.compile(rf"^\/?{name}\b")).first.click()

    async def send_command(self, name: str, *, with_keyboard: bool = False) -> Locator:
        """Send `/name` with the Send button or the Enter key, and return the response."""
        await self.select_command(name)
        send_button = self.page.get_by_role("button", name="Send")
        await expect(send_button).to_be_in_viewport(ratio=0.99)
        press_enter = partial(self.page.keyboard.press, "Enter")
        response = await self.get_response(press_enter if with_keyboard else send_button.click)
        await expect(self.page.get_by_role("button", name="New messages")).to_be_hidden()
        await self.save_screenshot(name.replace(" ", "-"))
        return response

    async def switch_viewer(self, name: str) -> None:
        picker = self.page.get_by_role("combobox", name="Viewing as")
        (viewer_id,) = await picker.select_option(label=name)
        await self.page.wait_for_function("id => simcordPreview.viewerId === id", arg=viewer_id)
        await self.wait_until_ready()


async def check_opening(demo: DemoPage, game: str) -> Locator:
    """Check the first screen, press the button that the welcome names, and return the response."""
    await demo.wait_until_ready()
    await demo.save_screenshot("opening")
    await expect(demo.messages).to_have_count(2)
    welcome, scene = await demo.messages.all()
    await expect(welcome).to_contain_text(f"Press {FIRST_BUTTONS[game]} below")
    if game == "solo":
        await expect(scene).to_contain_text("At stake:")
        await expect(scene.locator("img[src^='blob:']")).to_be_in_viewport()
    else:
        await expect(welcome).to_contain_text("Viewing as")
    is_phone = await demo.page.evaluate("innerWidth") == VIEWPORTS["phone"][0]
    if not (game == "solo" and is_phone):  # There, the encounter alone fills the viewport.
        await expect(welcome).to_be_in_viewport(ratio=0.99)
    button = scene.get_by_role("button", name=FIRST_BUTTONS[game], exact=True)
    await expect(button).to_be_in_viewport(ratio=0.99)
    for message in (welcome, scene):
        timestamp = await message.locator("time").first.get_attribute("datetime")
        age = datetime.now(UTC) - datetime.fromisoformat(timestamp or "")
        assert timedelta(0) <= age < timedelta(minutes=10), f"a message is dated {timestamp}"
    response = await demo.get_response(button.click)
    await expect(response).not_to_contain_text("Only you can see this")
    return response


async def play_fight(demo: DemoPage, card: Locator) -> None:
    """Press the primary button of each response, starting at `card`, until the foe is defeated."""
    for index in range(MAX_FIGHT_CLICKS):
        await demo.save_screenshot(f"fight-{index}")
        if await card.get_by_role("button", name="Patrol").count():
            await expect(card).to_contain_text("is subdued!")
            return
        card = await demo.get_response(card.locator("button.button-style-1").first.click)
    raise AssertionError(f"the fight did not end in {MAX_FIGHT_CLICKS} clicks")


async def play_solo_scene(demo: DemoPage, card: Locator) -> None:
    """Press primary buttons until the stake is resolved. The dice are random, so it may be lost."""
    for index in range(MAX_FIGHT_CLICKS):
        await demo.save_screenshot(f"fight-{index}")
        button = card.locator("button.button-style-1")
        if BETWEEN_SCENES_PATTERN.match(await button.inner_text()):
            await expect(card.locator("blockquote").first).to_be_visible()
            return
        card = await demo.get_response(button.click)
    raise AssertionError(f"the scene did not end in {MAX_FIGHT_CLICKS} clicks")


async def check_commands(demo: DemoPage) -> None:
    """Check a public response, a response with an image, and one after a change of viewer."""
    await expect(await demo.send_command("undo")).to_contain_text("Undone")
    image = (await demo.send_command("city show")).locator("img[src^='blob:'][alt*='map' i]")
    await expect(image).to_be_in_viewport()
    width = await image.evaluate("image => image.decode().then(() => image.naturalWidth)")
    assert width > 300, f"the city map is {width} px wide"
    await demo.switch_viewer("Bob")
    roll = await demo.send_command("roll violence")
    await expect(roll).to_contain_text("Gumshoe")
    await expect(roll).not_to_contain_text("Only you can see this")


async def check_autocomplete(demo: DemoPage) -> None:
    """Add an option with the keyboard, and check that its empty field offers both characters."""
    await demo.select_command("sheet")
    await demo.page.keyboard.press("ArrowDown")
    await demo.page.keyboard.press("Enter")
    await expect(demo.page.get_by_role("listbox").get_by_role("option").nth(1)).to_be_visible()
    await demo.save_screenshot("autocomplete")


async def check_game(page: Page, game: str, screenshot_prefix: Path | None) -> None:
    demo = DemoPage(page, screenshot_prefix)
    response = await check_opening(demo, game)
    if game == "solo":
        await play_solo_scene(demo, response)
    elif game == "street":
        await play_fight(demo, response)
        await check_commands(demo)
    await demo.save_screenshot("after-play")
    await demo.switch_viewer("Ann")
    await expect(await demo.send_command("help")).to_contain_text("Only you can see this")
    await demo.send_command("sheet", with_keyboard=True)
    if game != "solo":  # The solo campaign has one character.
        await check_autocomplete(demo)


async def check_games(command: Path, games: list[str], screenshot_directory: Path | None) -> None:
    expect.set_options(timeout=EXPECT_TIMEOUT_MILLISECONDS)
    for game in games:
        for viewport_name, size in VIEWPORTS.items():
            prefix = screenshot_directory and screenshot_directory / f"{game}-{viewport_name}"
            async with run_demo(command, game) as url, browser.open_page(*size) as page:
                script_errors: list[Exception] = []
                page.on("pageerror", lambda error, errors=script_errors: errors.append(error))
                await page.goto(url)
                await check_game(page, game, prefix)
                assert not script_errors, script_errors
            print(f"{game}, {viewport_name}: passed", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Test the demo in a browser.")
    parser.add_argument(
        "command", nargs="?", type=Path, default=Path(sys.executable).with_name("street-level")
    )
    parser.add_argument("--screenshots", type=Path, help="directory for a PNG file of each step")
    parser.add_argument("--only", choices=DEMO_OPTIONS, help="check one demo instead of all")
    arguments = parser.parse_args()
    # A background job ignores SIGINT, and the demo's process would inherit that disposition.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    games = [arguments.only] if arguments.only else [*DEMO_OPTIONS]
    asyncio.run(check_games(arguments.command.absolute(), games, arguments.screenshots))
