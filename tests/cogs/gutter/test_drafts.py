"""A draft is preserved unless the user confirms discarding it."""

from tests.cogs.gutter.helpers import load_fighter, start_draft, submit_draft_modal


async def propose_new_punk(user):
    draft = await submit_draft_modal(user, await start_draft(user), "Abilities", brawn=-4)
    return draft, await user.click(draft, "Finish")


async def test_discard_asks_first(gm_guild):
    prompt = await gm_guild.ann.click(await start_draft(gm_guild.ann, skills="lying +2"), "Discard")
    assert "lying +2" in (await gm_guild.ann.slash("gutter create")).text
    assert "/undo cannot" in prompt.text
    draft = await gm_guild.ann.click(prompt, "Keep it")
    await gm_guild.ann.click(await gm_guild.ann.click(draft, "Discard"), "Discard it")
    assert (await gm_guild.ann.slash("gutter create")).modal


async def test_an_unchanged_edit_is_discarded_or_replaced_without_a_prompt(party_guild):
    await party_guild.gm.slash("gutter edit", character="Wren")
    draft = await party_guild.gm.slash("gutter edit", character="Old Cinder")
    assert "Discarded" in (await party_guild.gm.click(draft, "Discard")).text


async def test_undoing_a_new_punk_reopens_its_draft(gm_guild):
    card = await gm_guild.ann.click(
        await start_draft(gm_guild.ann, skills="lying +2", item1="Twine"), "Finish"
    )
    assert (await gm_guild.ann.slash("gutter create")).modal
    await gm_guild.gm.click(card, "Undo")
    await gm_guild.ann.slash("gutter quick", archetype="witch")
    draft = await gm_guild.ann.slash("gutter create")
    assert "lying +2" in draft.text
    await gm_guild.ann.click(draft, "Finish")
    assert (await load_fighter(gm_guild, "Moth")).gear[0] == "Twine"


async def test_removing_a_punk_does_not_reopen_its_draft(gm_guild):
    await gm_guild.ann.click(await start_draft(gm_guild.ann), "Finish")
    await gm_guild.gm.slash("gutter retire", character="Moth")
    await gm_guild.gm.slash("campaign remove", character="Moth")
    assert (await gm_guild.ann.slash("gutter create")).modal


async def test_a_second_empty_modal_does_not_overwrite_an_open_draft(gm_guild):
    stale_modal = await gm_guild.ann.slash("gutter create")
    await start_draft(gm_guild.ann, skills="lying +2")
    error = await gm_guild.ann.submit(stale_modal, name="Flea", skills="juggling")
    assert "lying +2" in (await gm_guild.ann.slash("gutter create")).text
    assert "Moth is unfinished" in error.text
    assert "juggling" in error.text


async def test_editing_another_punk_asks_before_replacing_an_open_edit(party_guild):
    gm = party_guild.gm
    draft = await gm.slash("gutter edit", character="Wren")
    await submit_draft_modal(gm, draft, "Name and skills", skills="juggling")
    prompt = await gm.slash("gutter edit", character="Old Cinder")
    assert "juggling" in (await gm.slash("gutter edit", character="Wren")).text
    assert "Old Cinder: " in (await gm.click(prompt, "Discard it")).text


async def test_discarding_a_draft_withdraws_its_approval_request(gm_guild):
    draft, _ = await propose_new_punk(gm_guild.ann)
    card = await gm_guild.ann.click(await gm_guild.ann.click(draft, "Discard"), "Discard")
    assert "withdrawn" in card.text
    assert "Nothing is waiting" in (await gm_guild.gm.slash("pending")).text


async def test_changing_a_draft_withdraws_its_approval_request(gm_guild):
    draft, request = await propose_new_punk(gm_guild.ann)
    draft = await submit_draft_modal(gm_guild.ann, draft, "Name and skills", skills="juggling")
    assert "settled already" in (await gm_guild.gm.click(request, "Approve")).text
    assert "withdrawn" in draft.text
    assert "juggling" in (await gm_guild.ann.slash("gutter create")).text


async def test_the_journal_does_not_name_a_punk_that_never_joined(gm_guild):
    _, request = await propose_new_punk(gm_guild.ann)
    assert "Moth" in (await gm_guild.gm.click(request, "Send it back")).text
    assert "Moth" not in (await gm_guild.gm.slash("journal")).text


async def test_a_rejected_edit_is_in_its_punks_journal(party_guild):
    draft = await submit_draft_modal(
        party_guild.ann, await party_guild.ann.slash("gutter edit"), "Abilities", brawn=-5
    )
    await party_guild.gm.click(await party_guild.ann.click(draft, "Finish"), "Send it back")
    journal = await party_guild.gm.slash("journal", hero="Wren")
    assert "sent back" in journal.text
    assert "Brawn" in journal.text


async def test_an_edit_that_is_rejected_after_an_undone_approval_is_kept(party_guild):
    draft = await submit_draft_modal(
        party_guild.ann, await party_guild.ann.slash("gutter edit"), "Abilities", brawn=-5
    )
    await party_guild.gm.click(await party_guild.ann.click(draft, "Finish"), "Approve")
    await party_guild.gm.slash("undo")
    request = await party_guild.gm.slash("pending")
    card = await party_guild.gm.click(request, "Send it back")
    assert "Brawn −5" in (await party_guild.ann.click(card, "Rework it")).text


async def test_redo_restores_an_undone_punk_and_closes_its_draft(gm_guild):
    card = await gm_guild.ann.click(
        await start_draft(gm_guild.ann, skills="lying +2", item1="Twine"), "Finish"
    )
    expected = await load_fighter(gm_guild, "Moth")
    await gm_guild.gm.click(await gm_guild.gm.click(card, "Undo"), "Redo")
    assert await load_fighter(gm_guild, "Moth") == expected
    assert (await gm_guild.ann.slash("gutter create")).modal


async def test_a_later_draft_does_not_overwrite_the_draft_of_an_undone_punk(gm_guild):
    card = await gm_guild.ann.click(await start_draft(gm_guild.ann, skills="lying +2"), "Finish")
    later_draft = await start_draft(gm_guild.ann, name="Flea")
    await gm_guild.gm.click(card, "Undo")
    await gm_guild.ann.click(await gm_guild.ann.click(later_draft, "Discard"), "Discard it")
    draft = await gm_guild.ann.slash("gutter create")
    assert "lying +2" in draft.text
    draft = await submit_draft_modal(gm_guild.ann, draft, "Combat", dodge=1)
    await gm_guild.ann.click(await gm_guild.ann.click(draft, "Discard"), "Discard it")
    assert (await gm_guild.ann.slash("gutter create")).modal
