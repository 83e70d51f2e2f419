"""A primary button works for the player that its card is for."""

import pytest

from tests.cogs.modal_fields import get_select_options
from tests.cogs.primary_walk import list_primary_labels, press_primary_buttons


async def submit_modal(user, modal, rng):
    if modal.modal["title"] == "A dramatic success":
        return await user.submit(modal, effect="The lights go out.")
    trait_keys = get_select_options(modal, "traits")
    traits = [trait_keys[name] for name in ("Aim", "Cards", "Casinos")]
    return await user.submit(modal, traits=traits, enhancement=rng.choice(([], ["Deceptive"])))


@pytest.mark.parametrize("has_gm", [False, True])
async def test_rolls_run_on_primary_buttons(gmless_guild, has_gm):
    if has_gm:
        await gmless_guild.gm.slash("campaign gm")
    sheet = await gmless_guild.ann.slash("sheet")
    labels = await press_primary_buttons(gmless_guild, sheet, 1, 40, submit_modal)
    assert len(labels) == 40, labels
    assert {"Next roll", "Propose an effect"} <= {*labels}
    assert {"Call", "Let it stand"} & {*labels}


async def test_an_open_bluff_replaces_the_primary_roll_buttons(gm_guild, roll):
    ann = gm_guild.ann
    await roll("Looks", 1, 1)
    await roll("Cards (Deceptive)", 3)
    assert not list_primary_labels(await ann.slash("spy last"))
    sheet = await ann.slash("sheet")
    assert list_primary_labels(sheet) == ["What's waiting?"]
    assert "Under the cup" in (await ann.click(sheet, "What's waiting?")).text


async def test_a_retired_agents_next_roll_is_not_primary(gm_guild, roll):
    await roll("Looks", 1, 1)
    await gm_guild.ann.slash("spy retire")
    assert not list_primary_labels(await gm_guild.ann.slash("spy last"))


async def test_after_an_undone_answer_only_the_players_button_is_primary(gm_guild, roll):
    ann, gm = gm_guild.ann, gm_guild.gm
    claim = await ann.click(await roll("Cards (Deceptive)", 3), "Claim 4")
    await gm.click(await gm.click(claim, "Let it stand"), "Undo")
    assert list_primary_labels(await ann.slash("pending")) == ["Shake again"]
