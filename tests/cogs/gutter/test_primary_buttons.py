"""A primary button works for the player that its card is for."""

import pytest

from tests.cogs.gutter.helpers import submit_draft_modal
from tests.cogs.primary_walk import list_primary_labels, press_primary_buttons


@pytest.mark.parametrize("has_gm", [False, True])
async def test_a_fight_runs_on_primary_buttons(gmless_guild, has_gm):
    guild = gmless_guild
    if has_gm:
        await guild.gm.slash("campaign gm")
        for name in ("Rat", "Cat", "Bat"):
            await guild.gm.slash("gutter foe", name=name, dodge=4, armed=3)
    labels = await press_primary_buttons(guild, await guild.ann.slash("sheet"), 1, 30)
    assert len(labels) > 10, labels
    assert ("Attack again" if has_gm else "Thug hits back") in labels


async def test_a_counterattack_is_primary_only_if_the_player_can_make_it(party_guild):
    for target in ("Rat", "Old Cinder"):
        miss = await party_guild.ann.slash("gutter attack", target=target, dice="1")
        assert list_primary_labels(miss) == ["Attack again"]
    miss = await party_guild.gm.slash("gutter attack", character="Rat", target="Wren", dice="1")
    assert list_primary_labels(miss) == ["Wren hits back"]


async def test_finish_is_primary_only_once_an_edit_changes_something(party_guild):
    ann = party_guild.ann
    draft = await ann.slash("gutter edit")
    assert "Finish" not in list_primary_labels(draft)
    draft = await submit_draft_modal(ann, draft, "Name and skills", name="Moth")
    assert list_primary_labels(draft) == ["Finish"]


async def test_pray_is_primary_only_if_the_viewer_can_pray(gm_guild):
    ann = gm_guild.ann
    await ann.slash("gutter quick", archetype="preacher", name="Di")
    assert not list_primary_labels(await gm_guild.bob.slash("gutter faith", character="Di"))
    faith = await ann.slash("gutter faith")
    assert list_primary_labels(faith) == ["Pray"]
    await ann.click(faith, "Pray")
    assert not list_primary_labels(await ann.slash("gutter faith"))


async def test_a_new_punk_is_primary_only_until_the_player_has_one(party_guild):
    ann, gm = party_guild.ann, party_guild.gm
    await gm.click(await gm.slash("gutter set", target="Wren", hits=3), "Dies")
    assert list_primary_labels(await ann.slash("sheet")) == ["A new punk"]
    await ann.slash("gutter quick")
    assert not list_primary_labels(await ann.slash("sheet", character="Wren"))
