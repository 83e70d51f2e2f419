"""The demo's channel and HTTP server. scripts/check_demo.py tests its page in a browser."""

import asyncio
import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import click
import psutil
import pytest
from aiohttp import ClientSession
from yarl import URL

from bot.demo import OPENING_SCENES, WELCOMES, serve_demo, solo


@asynccontextmanager
async def open_demo(game, port=0, *, has_gm=False):
    """Yield an HTTP session for the running demo, and the header that authorizes its API."""
    lines = asyncio.Queue()
    async with asyncio.TaskGroup() as tasks:
        server = tasks.create_task(serve_demo(game, port, lines.put_nowait, has_gm=has_gm))
        url = URL((await lines.get()).split()[-1])
        async with ClientSession(url.origin()) as session:
            yield session, {"X-Simcord-Capability": url.fragment}
        server.cancel()


@pytest.mark.auto_gm
@pytest.mark.parametrize(
    ("game", "has_gm", "expected_welcome", "viewer_count"),
    [
        pytest.param("street", False, solo.WELCOME, 2, id="solo"),
        *(
            pytest.param(game, game == "street", WELCOMES[game], 3, id=game)
            for game in OPENING_SCENES
        ),
    ],
)
async def test_every_viewer_sees_only_the_welcome_and_the_scene_dated_today(
    game, has_gm, expected_welcome, viewer_count
):
    async with open_demo(game, has_gm=has_gm) as (session, headers):
        first_page = await (await session.post("/api/pages", json={}, headers=headers)).json()
        assert len(first_page["viewers"]) == viewer_count
        for viewer in first_page["viewers"]:
            body = {"viewer_id": viewer["id"]}
            page = await (await session.post("/api/pages", json=body, headers=headers)).json()
            welcome, scene = (page["messages"][message_id] for message_id in page["timeline"])
            assert welcome["content"] == expected_welcome
            assert scene["components"]
            for message in (welcome, scene):
                age = datetime.now(UTC) - datetime.fromisoformat(message["timestamp"])
                assert abs(age) < timedelta(hours=1)


async def test_proxy_adds_the_script_and_keeps_the_access_checks():
    async with open_demo("spy") as (session, headers):
        index = await session.get("/")
        assert "/demo/scroll.js" in await index.text()
        assert "script-src 'self'" in index.headers["Content-Security-Policy"]
        assert (await session.get("/demo/scroll.js")).content_type == "text/javascript"
        assert (await session.post("/api/pages", json={})).status == 401
        wrong_token = {"X-Simcord-Capability": "wrong"}
        assert (await session.post("/api/pages", json={}, headers=wrong_token)).status == 401
        for header in (
            {"Host": "other.invalid"},
            {"Host": "localhost:1"},
            {"Origin": "http://other.invalid"},
            {"Origin": "http://localhost:1"},
        ):
            response = await session.post("/api/pages", json={}, headers=headers | header)
            assert response.status == 403
            assert (await session.get("/demo/scroll.js", headers=header)).status == 403
        for host in (f"127.0.0.1:{index.url.port}", f"localhost:{index.url.port}"):
            same_origin = {"Host": host, "Origin": f"http://{host}"}
            assert (await session.post("/api/pages", json={}, headers=headers | same_origin)).ok


async def test_demo_listens_only_on_the_loopback_address():
    async with open_demo("spy") as (session, _):
        port = (await session.get("/")).url.port
        connections = psutil.Process().net_connections()
        addresses = {item.laddr for item in connections if item.status == psutil.CONN_LISTEN}
        assert ("127.0.0.1", port) in addresses
        assert {address.ip for address in addresses} == {"127.0.0.1"}


async def test_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        with pytest.raises(click.ClickException, match=f"port {port}.*--port"):
            await serve_demo("spy", port, print)
