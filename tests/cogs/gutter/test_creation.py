import pytest

from rules.gutter.build import Advantage
from tests.cogs.gutter.helpers import (
    add_trait,
    get_mentioned_ids,
    load_fighter,
    start_draft,
    submit_draft_modal,
)
from tests.cogs.modal_fields import get_select_options
from tests.cogs.primary_walk import list_primary_labels
from tests.helpers import click_concurrently, click_stale, load_undoable_documents


async def test_a_custom_punk_takes_nine_inputs_and_shows_a_running_budget(gm_guild):
    ann = gm_guild.ann
    modal = await ann.slash("gutter create")
    draft = await ann.submit(modal, name="Moth", skills="lying +2", item1="A knife", item2="Twine")
    assert draft.ephemeral
    assert "Moth: 21 points left" in draft.text
    draft = await submit_draft_modal(ann, draft, "Abilities", cunning=2, brawn=-1)
    assert "15 points left" in draft.text
    draft = await submit_draft_modal(ann, draft, "Combat", dodge=1, ranged=1)
    assert "9 points left" in draft.text
    await gm_guild.restart()
    traits = {"advantages": ["mage", "divine"], "disadvantages": ["left leg"], "god": "Jojo"}
    draft = await submit_draft_modal(ann, draft, "Advantages", **traits)
    assert "2 points left" in draft.text
    gm_guild.dice.queue_faces(14)
    card = await ann.click(draft, "Finish")
    assert not card.ephemeral
    assert "Mage, Connection to the Divine (Jojo)" in card.text
    assert "23 of 25 points" in card.text
    assert (await load_fighter(gm_guild, "Moth")).gear == ("A knife", "Twine", "A one-eyed ferret")
    assert "no such build open" in (await ann.click(draft, "Finish")).text


async def test_an_overspent_build_is_rejected_with_the_arithmetic_and_kept(gm_guild):
    draft = await submit_draft_modal(
        gm_guild.ann, await start_draft(gm_guild.ann), "Abilities", cunning=7, brawn=-1
    )
    assert "1 point over" in draft.text
    error = await gm_guild.ann.click(draft, "Finish")
    assert "28 (abilities 7 × 4) − 2 (penalties 1 × 2) = 26, on a budget of 25" in error.text
    await gm_guild.gm.slash("campaign settings", gutterpunk_points=50)
    draft = await gm_guild.ann.slash("gutter create")
    assert "24 points left" in draft.text
    assert "26 of 50 points" in (await gm_guild.ann.click(draft, "Finish")).text


async def test_a_newcomer_gets_a_punk_in_one_click_at_the_house_budget(gm_guild):
    await gm_guild.gm.slash("campaign settings", gutterpunk_points=50)
    offer = await gm_guild.ann.slash("sheet")
    assert offer.ephemeral
    assert "50 of 50 points" in (await gm_guild.ann.click(offer, "Bruiser")).text
    assert "You play Mags Tallow already" in (await gm_guild.ann.click(offer, "Witch")).text
    assert (
        "Mags Tallow 2 joins"
        in (await gm_guild.bob.slash("gutter quick", archetype="BRUISER")).text
    )
    assert "joins the campaign" in (await gm_guild.gm.slash("gutter quick")).text


async def test_the_labels_rule_picks_the_disadvantages_name(gm_guild):
    assert (
        "Old Injury (left leg)"
        in (await gm_guild.ann.slash("gutter quick", archetype="deserter")).text
    )
    assert "Cripple" not in (await gm_guild.ann.slash("gutter traits")).text
    await gm_guild.gm.slash("campaign settings", labels="as printed")
    assert "Cripple (left leg)" in (await gm_guild.ann.slash("sheet")).text
    modal = await gm_guild.ann.click(await gm_guild.ann.slash("gutter edit"), "Advantages")
    assert "Cripple: head" in get_select_options(modal, "disadvantages")


async def test_excess_refunds_require_approval(gm_guild):
    draft = await submit_draft_modal(
        gm_guild.ann, await start_draft(gm_guild.ann), "Abilities", brawn=-4
    )
    assert "Brawn -4 is the GM's call" in draft.text
    prompt = await gm_guild.ann.click(draft, "Finish")
    assert get_mentioned_ids(prompt) == {gm_guild.gm.id}
    assert "Only the GM" in (await gm_guild.ann.click(prompt, "Approve")).text
    rejection = await gm_guild.gm.click(prompt, "Send it back")
    await gm_guild.ann.click(await gm_guild.ann.click(rejection, "Rework it"), "Finish")
    await gm_guild.restart()
    assert (
        "Moth joins"
        in (await gm_guild.gm.click(await gm_guild.gm.slash("pending"), "Approve")).text
    )
    assert (await load_fighter(gm_guild, "Moth")).owner == gm_guild.ann.id
    edit = await submit_draft_modal(
        gm_guild.ann, await gm_guild.ann.slash("gutter edit"), "Combat", dodge=1
    )
    assert (
        "Moth's sheet is rewritten: -8 → -5 of 25 points"
        in (await gm_guild.ann.click(edit, "Finish")).text
    )


async def test_with_no_gm_excess_refunds_need_no_approval(gmless_guild):
    locations = ["head", "torso", "left arm", "left leg"]
    draft = await submit_draft_modal(
        gmless_guild.ann, await start_draft(gmless_guild.ann), "Advantages", disadvantages=locations
    )
    assert "4 disadvantages" in draft.text
    assert "Moth joins" in (await gmless_guild.ann.click(draft, "Finish")).text


async def test_unknown_demons_are_rolled_once(party_guild):
    bob = party_guild.bob
    assert "Demon Names: 3 unknown" in (await bob.slash("sheet")).text
    for advantages in (["mage"], ["mage", "unknown demons"]):
        draft = await submit_draft_modal(
            bob, await bob.slash("gutter edit"), "Advantages", advantages=advantages
        )
        party_guild.dice.queue_faces(4)
        card = await bob.click(draft, "Finish")
    assert "Demon Names: 3 unknown" in card.text
    assert list(party_guild.dice.script) == [4, 4]


async def test_an_edit_preserves_play_state_and_the_creation_draft(party_guild):
    ann = party_guild.ann
    await start_draft(ann)
    draft = await submit_draft_modal(
        ann, await ann.slash("gutter edit"), "Name and skills", name="Jenny Wren"
    )
    await party_guild.gm.slash("gutter hit", target="Wren", location="head")
    assert "Wren now goes by Jenny Wren" in (await ann.click(draft, "Finish")).text
    wren = await load_fighter(party_guild, "Jenny Wren")
    assert (wren.hits, len(wren.gear), len(wren.build.skills)) == (("head",), 3, 2)
    moth = await ann.slash("gutter create")
    assert "Moth" in moth.text
    await ann.click(await ann.click(moth, "Discard"), "Discard it")
    assert (await ann.slash("gutter create")).modal


async def test_an_edit_never_overwrites_a_newer_one(party_guild):
    old = await submit_draft_modal(
        party_guild.ann, await party_guild.ann.slash("gutter edit"), "Combat", dodge=0
    )
    new = await party_guild.gm.slash("gutter edit", character="Wren")
    await party_guild.gm.click(
        await submit_draft_modal(party_guild.gm, new, "Combat", dodge=1), "Finish"
    )
    assert "has changed since" in (await party_guild.ann.click(old, "Finish")).text
    assert "someone else's" in (await party_guild.bob.slash("gutter edit", character="Wren")).text


async def test_removing_tough_is_rejected_if_it_would_kill(gm_guild):
    await gm_guild.ann.slash("gutter quick", archetype="bruiser", name="Mags")
    await gm_guild.gm.slash("gutter set", target="Mags", hits=3)
    draft = await submit_draft_modal(
        gm_guild.ann, await gm_guild.ann.slash("gutter edit"), "Advantages", advantages=[]
    )
    assert "life or death" in (await gm_guild.ann.click(draft, "Finish")).text
    assert (await load_fighter(gm_guild, "Mags")).has_advantage(Advantage.TOUGH)


async def test_punks_and_foes_share_one_set_of_names_on_every_route(party_guild):
    assert "Rat is taken" in (await party_guild.ann.slash("gutter quick", name="RAT")).text
    assert "Wren is taken" in (await party_guild.gm.slash("gutter foe", name="wrén")).text
    assert (
        "Wren is taken"
        in (await party_guild.gm.slash("gutter foe", name="Rat", rename="Wren")).text
    )
    assert "Rat is taken" in (await start_draft(party_guild.ann, "rat")).text
    draft = await start_draft(party_guild.ann)
    await party_guild.gm.slash("gutter foe", name="Moth")
    assert "Moth is taken" in (await party_guild.ann.click(draft, "Finish")).text


@pytest.mark.parametrize(
    ("values", "expected_error"),
    [({"name": "\u200b"}, "blank or invisible"), ({"skills": "lying 99"}, "+1 to +30")],
)
async def test_a_rejected_modal_returns_its_input(gm_guild, values, expected_error):
    error = await start_draft(gm_guild.ann, item1="A fine hat", **values)
    assert expected_error in error.text
    assert "A fine hat" in error.text


async def test_custom_traits_cost_the_same_as_built_in_traits(gm_guild):
    assert "Add advantage" not in (await gm_guild.ann.slash("gutter traits")).buttons
    await add_trait(gm_guild.gm, "advantage", "Rat Friend", "Rats tell you things.")
    await add_trait(gm_guild.gm, "disadvantage", "Wanted")
    assert "in the game already" in (await add_trait(gm_guild.gm, "advantage", "TOUGH")).text
    assert "among the disadvantages" in (await add_trait(gm_guild.gm, "advantage", "wanted")).text
    modal = await gm_guild.ann.click(await start_draft(gm_guild.ann), "Advantages")
    draft = await gm_guild.ann.submit(
        modal,
        advantages=[get_select_options(modal, "advantages")["Rat Friend"]],
        disadvantages=[get_select_options(modal, "disadvantages")["Wanted"]],
    )
    assert "23 points left" in draft.text
    listing = await gm_guild.gm.click(await gm_guild.gm.slash("gutter traits"), "More")
    assert "Rats tell you things" in listing.text
    await gm_guild.gm.select(listing, "Wanted")
    assert "has removed something" in (await gm_guild.ann.click(draft, "Finish")).text
    draft = await submit_draft_modal(gm_guild.ann, draft, "Advantages")
    assert "Advantages: Rat Friend" in (await gm_guild.ann.click(draft, "Finish")).text
    assert "Take it off Moth first" in (await gm_guild.gm.select(listing, "Rat Friend")).text


async def test_the_gm_rewrites_the_gutter_finds(gm_guild):
    table_card = await gm_guild.gm.slash("gutter finds")
    assert "The bot's table, not the game's" in table_card.text
    assert not (await gm_guild.ann.slash("gutter finds")).buttons
    error = await gm_guild.gm.submit(
        await gm_guild.gm.click(table_card, "Rewrite"), table="1-9 Mud\n11-20 Gin"
    )
    assert "Nothing covers 10 (before line 2)" in error.text
    assert "11-20 Gin" in error.text
    await gm_guild.gm.submit(
        await gm_guild.gm.click(table_card, "Rewrite"), table="1 – 10: Mud\r\n11-20 Gin"
    )
    await gm_guild.restart()
    gm_guild.dice.queue_faces(11)
    await gm_guild.ann.slash("gutter quick", archetype="cutpurse")
    await gm_guild.gm.slash("gutter scrounge", character="Wren", dice="10")
    await gm_guild.gm.click(await gm_guild.gm.slash("gutter finds"), "Back to")
    await gm_guild.gm.slash("gutter scrounge", character="Wren", dice="6")
    assert (await load_fighter(gm_guild, "Wren")).gear[2:] == ("Gin", "Mud", "A bent iron key")


async def test_finishing_twice_at_once_makes_one_punk_and_the_gm_can_undo_it(gm_guild):
    before, draft = await load_undoable_documents(gm_guild), await start_draft(gm_guild.ann)
    responses = await click_concurrently(gm_guild, *[(gm_guild.ann, draft, "Finish")] * 2)
    (card,) = (response for response in responses if not response.ephemeral)
    assert "only the GM can take dice back" in (await gm_guild.ann.click(card, "Undo")).text
    await gm_guild.gm.click(card, "Undo")
    assert await load_undoable_documents(gm_guild) == before
    assert "is gone" in (await click_stale(gm_guild, gm_guild.ann, card, "Brawn")).text


async def test_switching_retiring_and_listing(party_guild):
    ann = party_guild.ann
    await ann.slash("gutter quick", archetype="preacher", name="Eel")
    await ann.slash("gutter pray")
    await ann.slash("gutter retire")
    assert "Nothing is waiting" in (await ann.slash("pending")).text
    assert "Wren tries" in (await ann.slash("gutter check", ability="brawn")).text
    assert f"Eel · <@{ann.id}> · retired" in (await ann.slash("gutter list")).text
    assert "is retired" in (await party_guild.bob.slash("gutter attack", target="Eel")).text
    await ann.slash("gutter switch", character="eel")
    assert "Eel tries" in (await ann.slash("gutter check", ability="brawn")).text


async def test_the_drafts_primary_button_is_the_next_step(gm_guild):
    draft = await start_draft(gm_guild.ann)
    assert list_primary_labels(draft) == ["Abilities"]
    draft = await submit_draft_modal(gm_guild.ann, draft, "Abilities", brawn=3)
    assert list_primary_labels(draft) == ["Combat"]
    draft = await submit_draft_modal(gm_guild.ann, draft, "Combat", armed=3)
    assert list_primary_labels(draft) == ["Finish"]
    assert (
        list_primary_labels(await submit_draft_modal(gm_guild.ann, draft, "Combat", armed=9)) == []
    )
