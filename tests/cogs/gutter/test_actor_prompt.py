"""A GM with no punk is asked who acts."""

import pytest

from tests.cogs.gutter.helpers import load_fighter
from tests.helpers import load_undoable_documents


async def test_an_attack_offers_the_attackers(party_guild):
    gm = party_guild.gm
    await gm.slash("gutter set", target="Old Cinder", strain=2)
    prompt = await gm.slash("gutter attack", target="Wren", stat="ranged")
    assert prompt.ephemeral
    assert "Who acts?" in prompt.text
    assert prompt.buttons == ["Rat", "A punk of my own"]
    assert "Rat shoots at Wren" in (await gm.click(prompt, "Rat")).text


async def test_an_attack_with_a_typed_die_offers_no_button_that_would_drop_it(party_guild):
    prompt = await party_guild.gm.slash("gutter attack", target="Wren", dice="20")
    assert "character option" in prompt.text
    assert prompt.buttons == ["A punk of my own"]


async def test_a_foes_attack_button_offers_the_attackers(party_guild):
    gm = party_guild.gm
    prompt = await gm.click(await gm.slash("gutter foe", name="Rat"), "Attack them")
    assert "Who acts?" in prompt.text
    assert "Wren" in (await gm.click(prompt, "Wren")).text.splitlines()[0]


async def test_rest_offers_the_punks(party_guild):
    gm = party_guild.gm
    await gm.slash("gutter set", target="Old Cinder", strain=2)
    await gm.click(await gm.slash("gutter rest"), "Old Cinder")
    assert (await load_fighter(party_guild, "Old Cinder")).strain == 0


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"ability": "brawn"}),
        ("cast", {"magic": "low"}),
        ("give", {"to": "Wren", "food": 1}),
        ("pockets", {"food": 1}),
        *((command, {}) for command in ("pockets", "pray", "faith", "edit", "retire")),
    ],
)
async def test_other_commands_name_the_character_option(party_guild, command, options):
    before = await load_undoable_documents(party_guild)
    prompt = await party_guild.gm.slash(f"gutter {command}", **options)
    assert "character option" in prompt.text
    assert await load_undoable_documents(party_guild) == before


async def test_a_player_and_a_gm_with_nobody_to_act_for_are_offered_a_punk(gm_guild):
    assert "ready-made punk" in (await gm_guild.gm.slash("gutter rest")).text
    await gm_guild.ann.slash("gutter quick")
    assert "ready-made punk" in (await gm_guild.bob.slash("gutter rest")).text
