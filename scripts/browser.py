"""Open the demo's page in a browser."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright

OFFLINE_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@asynccontextmanager
async def open_page(width: int, height: int, scale: float = 1) -> AsyncIterator[Page]:
    """Open a page in the Chromium on PATH or, if there is none, in Playwright's own."""
    async with async_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE_ARGUMENTS)
        try:
            yield await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
        finally:
            await browser.close()
