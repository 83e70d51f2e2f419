"""The bot loads no unused library, and frees an interaction without the garbage collector."""

import gc
import subprocess
import sys

import discord
from discord import ui

from bot.interactions.responder import Responder
from tests.interactions.scripted_cog import post_button_card

ON_DEMAND_MODULES = {
    "alembic",
    "PIL",
    "rapidfuzz",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.orm",
}


def count_instances(cls):
    return sum(type(instance) is cls for instance in gc.get_objects())


def test_importing_the_bot_loads_no_on_demand_module():
    code = "import sys, bot.hosting.serve; print(sys.get_lazy_imports(), *sys.modules)"
    mode, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert (mode, ON_DEMAND_MODULES.intersection(modules)) == ("normal", set())


async def test_an_answered_interaction_is_in_no_reference_cycle(guild):
    # SimCord keeps each `Interaction` in a cycle of its own, so count the objects attached to it.
    classes = (discord.InteractionResponse, Responder, ui.Button)
    await post_button_card(guild)
    gc.collect()
    gc.disable()
    try:
        await post_button_card(guild)
        counts_before_collection = list(map(count_instances, classes))
        gc.collect()
        assert list(map(count_instances, classes)) == counts_before_collection
    finally:
        gc.enable()
