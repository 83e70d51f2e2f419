"""A loopback reverse proxy that adds the scripts and style sheet in `static/` to SimCord's page.

SimCord has no option for extra scripts, and `Preview.show` does not affect pages that are open.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import click
from aiohttp import ClientConnectionError, ClientSession, web
from aiohttp.typedefs import Handler
from yarl import URL

LOOPBACK_ADDRESS = "127.0.0.1"
STATIC_DIRECTORY = Path(__file__).with_name("static")
EXTRA_TAGS = (
    b'<link rel="stylesheet" href="/demo/demo.css">'
    b'<script type="module" src="/demo/scroll.js"></script>'
    b'<script type="module" src="/demo/composer.js"></script>'
)
MAX_REQUEST_BYTES = 32 * 1024 * 1024  # Above SimCord's own limit of 25 MiB for attachments.
CONNECTION_HEADERS = {"connection", "content-length", "host", "transfer-encoding"}


@asynccontextmanager
async def run_proxy(
    preview_url: str, port: int, before_request: Callable[[], None]
) -> AsyncIterator[str]:
    """Serve the page at `preview_url` on `port` (0 selects a free one), and yield its new URL."""
    upstream_url = URL(preview_url)

    @web.middleware
    async def check_host_and_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
        # The upstream request has SimCord's own Host and no Origin, so its checks are repeated.
        origins = [
            str(URL.build(scheme="http", host=host, port=runner.addresses[0][1]))
            for host in (LOOPBACK_ADDRESS, "localhost")
        ]
        if f"http://{request.host}" not in origins:
            raise web.HTTPForbidden(text=f"The Host header must match {' or '.join(origins)}.")
        if request.headers.get("Origin", "null") not in (*origins, "null"):
            raise web.HTTPForbidden(text=f"The Origin header must be {' or '.join(origins)}.")
        return await handler(request)

    async def forward_request(request: web.Request) -> web.Response:
        before_request()
        try:
            async with session.request(
                request.method,
                upstream_url.with_path(request.path).with_query(request.query),
                headers=[
                    (name, value)
                    for name, value in request.headers.items()
                    if name.lower() not in {*CONNECTION_HEADERS, "origin"}
                ],
                data=await request.read(),
            ) as response:
                body = await response.read()
        except ClientConnectionError:
            raise web.HTTPGone(text="The demo has stopped.") from None
        if request.path == "/":
            body = body.replace(b"</body>", EXTRA_TAGS + b"</body>")
        headers = [
            (name, value)
            for name, value in response.headers.items()
            if name.lower() not in CONNECTION_HEADERS
        ]
        return web.Response(status=response.status, headers=headers, body=body)

    application = web.Application(
        middlewares=[check_host_and_origin], client_max_size=MAX_REQUEST_BYTES
    )
    application.router.add_static("/demo", STATIC_DIRECTORY)
    application.router.add_route("*", "/{path:.*}", forward_request)
    runner = web.AppRunner(application, access_log=None)
    async with ClientSession() as session:
        await runner.setup()
        try:
            await _listen_on_port(runner, port)
            yield str(upstream_url.with_port(runner.addresses[0][1]))
        finally:
            await runner.cleanup()


async def _listen_on_port(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, LOOPBACK_ADDRESS, port).start()
    except OSError as error:
        message = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        raise click.ClickException(message) from error
