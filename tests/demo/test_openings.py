"""The demo's two campaigns of Street Level."""

import pytest

from bot.demo import solo, street
from bot.demo.simulated_guild import SimulatedGuild

pytestmark = pytest.mark.auto_gm


async def test_three_clicks_answer_an_attack_and_resolve_the_stake(guild):
    await solo.play_opening_scene(guild)
    assert not guild.dice.script
    encounter = await guild.ann.slash("patrol")
    assert "At stake:" in encounter.text
    guild.dice.queue_faces(5, 4, 3)
    beating = await guild.ann.click(encounter, "Take a beating")
    guild.dice.queue_faces(5, 4, 3, 1)
    result = await guild.ann.click(await guild.ann.click(beating, "Do violence"), "Hit hard")
    assert "is subdued" in result.text
    assert "\n> " in result.markdown


async def test_dice_after_the_opening_differ_between_runs(tmp_path):
    sequences = []
    for name in ("first", "second"):
        async with SimulatedGuild.open(f"sqlite:///{tmp_path}/{name}.db") as guild:
            await solo.play_opening_scene(guild)
            sequences.append([guild.dice.roll(6) for _ in range(40)])
    assert sequences[0] != sequences[1]


async def test_table_with_a_gm_offers_a_suggestion(guild):
    await street.play_opening_scene(guild)
    suggestion = await guild.gm.click(await guild.gm.slash("scene show"), "Suggest")
    assert suggestion.ephemeral
    assert "Do it" in suggestion.buttons
