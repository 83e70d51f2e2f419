"""The demo: the real bot on a simulated Discord, with a campaign in progress."""

from collections.abc import Callable
from tempfile import TemporaryDirectory

from bot.demo import gutter, solo, spy, street
from bot.demo.channel import prepare_channel, synchronize_clock
from bot.demo.proxy import run_proxy
from bot.demo.simulated_guild import SimulatedGuild

OPENING_SCENES = {
    "street": street.play_opening_scene,
    "spy": spy.play_opening_scene,
    "gutter": gutter.play_opening_scene,
}
"""Each game's table with a human GM."""
WELCOMES = {"street": street.WELCOME, "spy": spy.WELCOME, "gutter": gutter.WELCOME}


async def serve_demo(
    game: str, port: int, print_line: Callable[[str], None], *, has_gm: bool = False
) -> None:
    """Serve the demo on a temporary database until the preview session is closed.

    Street Level is solo unless `has_gm` is true. The other games always have a GM.
    """
    with TemporaryDirectory(prefix="street-level-demo-") as directory:
        async with SimulatedGuild.open(f"sqlite+aiosqlite:///{directory}/demo.db") as guild:
            # The page opens as the first viewer, who must be allowed to press the scene's buttons.
            viewers = [guild.ann.actor, guild.bob.actor]
            if game == "street" and not has_gm:
                await prepare_channel(guild, solo.WELCOME, solo.play_opening_scene)
            else:
                await prepare_channel(guild, WELCOMES[game], OPENING_SCENES[game])
                viewers.insert(len(viewers) if game == "street" else 0, guild.gm.actor)
            preview = guild.env.preview(guild.channel, viewers=viewers, layout="channel")

            def update_time() -> None:
                synchronize_clock(guild)
                preview.capture_time = guild.env.now()  # The reference for relative timestamps.

            async with preview, run_proxy(preview.url, port, update_time) as url:
                print_line(f"The demo is running. Open {url}")
                print_line("Ctrl+C stops it, and nothing is saved.")
                await preview.wait_closed()
