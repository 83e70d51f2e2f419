# The built wheel, alone in a clean environment outside the checkout, must play a roll.
unset PYTHONPATH
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pip wheel --quiet --no-deps --wheel-dir "$scratch" .
python -m venv "$scratch/venv"
cd "$scratch"
venv/bin/pip install --quiet -c "$checkout/constraints.txt" ./*.whl simcord
venv/bin/street-level --help >/dev/null
venv/bin/python - <<'PYTHON'
import asyncio
import sys

import bot
from bot.demo.proxy import STATIC_DIRECTORY
from bot.demo.simulated_guild import SimulatedGuild


async def play():
    async with SimulatedGuild.open("sqlite+aiosqlite:///wheel.db") as guild:
        card = await guild.ann.click(await guild.ann.slash("roll violence"), "Brawler")
        assert "does violence" in card.text, card
        assert "Kingpin" in (await guild.ann.slash("help")).text
        patrol = await guild.bob.click(await guild.bob.slash("patrol"), "Detective")
        assert not patrol.ephemeral, patrol
        print(patrol.text)
        print(card.text)


assert bot.__file__.startswith(sys.prefix), bot.__file__
assert (STATIC_DIRECTORY / "scroll.js").is_file()
asyncio.run(play())
PYTHON
