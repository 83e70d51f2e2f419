"""Editing a punk: approval after play begins, and concurrent changes."""

import pytest

from rules.gutter.build import Advantage
from tests.cogs.gutter.helpers import (
    get_mentioned_ids,
    load_fighter,
    start_draft,
    submit_draft_modal,
)


async def open_edit(user, character, button, **values):
    draft = await user.slash("gutter edit", character=character)
    return await submit_draft_modal(user, draft, button, **values)


async def apply_edit(user, character, button, **values):
    return await user.click(await open_edit(user, character, button, **values), "Finish")


async def swap_mage_for_tough(user):
    advantages = ["tough", "unknown demons"]
    return await apply_edit(user, "Old Cinder", "Advantages", advantages=advantages)


async def test_an_edit_after_play_begins_needs_approval_and_is_listed_in_the_journal(party_guild):
    await party_guild.gm.slash("gutter set", target="Old Cinder", hits=2)
    request = await swap_mage_for_tough(party_guild.bob)
    assert not (await load_fighter(party_guild, "Old Cinder")).is_tough
    assert get_mentioned_ids(request) == {party_guild.gm.id}
    assert "Advantages: drops Mage; gains Tough" in request.text
    assert "Only the GM" in (await party_guild.bob.click(request, "Approve")).text
    await party_guild.gm.click(request, "Approve")
    assert (await load_fighter(party_guild, "Old Cinder")).is_tough
    journal = await party_guild.ann.slash("journal", hero="Old Cinder")
    assert "drops Mage; gains Tough" in journal.text


async def test_a_roll_begins_play_unless_it_is_undone(party_guild):
    roll = await party_guild.ann.slash("gutter check", ability="brawn")
    await party_guild.gm.click(roll, "Undo")
    assert "Dodge +2 → +0" in (await apply_edit(party_guild.ann, "Wren", "Combat", dodge=0)).text
    await party_guild.ann.slash("gutter check", ability="brawn")
    assert "Approve" in (await apply_edit(party_guild.ann, "Wren", "Combat", dodge=1)).buttons
    assert (await load_fighter(party_guild, "Wren")).build.dodge == 0


async def test_a_rename_needs_no_approval(party_guild):
    await party_guild.ann.slash("gutter check", ability="brawn")
    card = await apply_edit(party_guild.ann, "Wren", "Name and skills", name="Jenny")
    assert "Wren now goes by Jenny" in card.text


async def test_with_no_gm_an_edit_applies_at_once_and_is_listed(gmless_guild):
    await gmless_guild.bob.slash("gutter quick", archetype="witch")
    await gmless_guild.bob.slash("gutter set", target="Old Cinder", hits=2)
    assert "drops Mage; gains Tough" in (await swap_mage_for_tough(gmless_guild.bob)).text
    assert not (await load_fighter(gmless_guild, "Old Cinder")).has_advantage(Advantage.MAGE)


async def test_an_open_edit_keeps_a_concurrent_rename(party_guild):
    draft = await open_edit(party_guild.ann, "Wren", "Combat", dodge=0)
    await apply_edit(party_guild.gm, "Wren", "Name and skills", name="Jenny")
    await party_guild.ann.click(draft, "Finish")
    assert (await load_fighter(party_guild, "Jenny")).build.dodge == 0


async def test_reopening_an_edit_after_a_concurrent_change_keeps_both(party_guild):
    await open_edit(party_guild.ann, "Wren", "Name and skills", skills="juggling +2")
    await apply_edit(party_guild.gm, "Wren", "Combat", armed=0)
    await party_guild.ann.click(await party_guild.ann.slash("gutter edit"), "Finish")
    build = (await load_fighter(party_guild, "Wren")).build
    assert (build.armed, [str(skill) for skill in build.skills]) == (0, ["juggling +2"])


@pytest.mark.parametrize(("button", "expected"), [("Keep mine", "Jo"), ("Keep theirs", "Jenny")])
async def test_a_conflict_with_the_sheet_is_shown_until_it_is_resolved(
    party_guild, button, expected
):
    ann = party_guild.ann
    draft = await open_edit(ann, "Wren", "Name and skills", name="Jo", skills="juggling")
    await apply_edit(party_guild.gm, "Wren", "Name and skills", name="Jenny")
    assert "has changed since" in (await ann.click(draft, "Finish")).text
    draft = await submit_draft_modal(ann, draft, "Combat", dodge=0)
    assert "Name Jenny → Jo" in draft.text
    assert "Finish" not in draft.buttons
    await ann.click(await ann.click(draft, button), "Finish")
    build = (await load_fighter(party_guild, expected)).build
    assert (build.dodge, [skill.name for skill in build.skills]) == (0, ["juggling"])


async def test_an_approval_request_survives_and_keeps_the_gms_concurrent_edit(party_guild):
    await party_guild.ann.slash("gutter check", ability="brawn")
    request = await apply_edit(party_guild.ann, "Wren", "Combat", dodge=0)
    await apply_edit(party_guild.gm, "Wren", "Name and skills", name="Jenny")
    await party_guild.gm.click(request, "Approve")
    assert (await load_fighter(party_guild, "Jenny")).build.dodge == 0


@pytest.mark.parametrize(
    ("button", "first", "second", "expected"),
    [
        ("Name and skills", {"skills": "lying"}, {"item1": "Twine"}, ["lying +1", "Twine"]),
        ("Abilities", {"brawn": ["1"]}, {"cunning": ["2"]}, ["Brawn +1", "Cunning +2"]),
        ("Combat", {"dodge": ["1"]}, {"armed": ["2"]}, ["Dodge +1", "Armed +2"]),
        ("Advantages", {"advantages": ["divine"]}, {"god": "Jojo"}, ["Divine (Jojo)"]),
    ],
)
async def test_a_stale_modal_writes_only_its_changed_fields(
    gm_guild, button, first, second, expected
):
    draft = await start_draft(gm_guild.ann)
    stale_modal = await gm_guild.ann.click(draft, button)
    await submit_draft_modal(gm_guild.ann, draft, button, **first)
    card = await gm_guild.ann.submit(stale_modal, **second)
    assert [text for text in expected if text not in card.text] == []


async def test_a_conflicting_finds_table_is_rejected_and_returns_its_input(gm_guild):
    card = await gm_guild.gm.slash("gutter finds")
    stale_modal = await gm_guild.gm.click(card, "Rewrite")
    await gm_guild.gm.submit(await gm_guild.gm.click(card, "Rewrite"), table="1-20 Mud")
    error = await gm_guild.gm.submit(stale_modal, table="1-20 Gin")
    assert "changed while your form was open" in error.text
    assert "1-20 Gin" in error.text
    assert "Mud" in (await gm_guild.gm.slash("gutter finds")).text


async def test_a_former_owner_cannot_approve_their_own_approval_request(party_guild):
    request = await apply_edit(party_guild.ann, "Wren", "Abilities", brawn=-5)
    await party_guild.gm.slash("campaign assign", character="Wren", member=party_guild.bob)
    await party_guild.gm.slash("campaign gm", nobody=True)
    assert "someone else's" in (await party_guild.ann.click(request, "Approve")).text


async def test_redoing_a_new_punk_does_not_begin_play(gm_guild):
    card = await gm_guild.ann.slash("gutter quick", archetype="cutpurse")
    await gm_guild.gm.click(await gm_guild.gm.click(card, "Undo"), "Redo")
    await apply_edit(gm_guild.ann, "Wren", "Combat", dodge=0)
    assert (await load_fighter(gm_guild, "Wren")).build.dodge == 0


async def test_a_pending_roll_uses_the_current_names(party_guild):
    attack = await party_guild.ann.slash("gutter attack", target="Rat", extra="dexterity")
    check = await party_guild.bob.slash(
        "gutter check", ability="brawn", extra="cunning", modifier=1
    )
    await party_guild.gm.slash("gutter foe", name="Rat", rename="Stoat")
    await apply_edit(party_guild.gm, "Old Cinder", "Name and skills", name="Ash")
    assert "at Stoat" in (await party_guild.gm.click(attack, "Allow it")).text
    assert "Ash tries Brawn\n" in (await party_guild.gm.click(check, "Allow it")).text
