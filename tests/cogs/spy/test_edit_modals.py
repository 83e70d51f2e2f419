"""Prefilled modals: concurrent edits, and custom enhancements."""

from rules.spy.sheet import Agent
from tests.cogs.modal_fields import get_modal_field
from tests.helpers import load_stored_state


async def open_trait_modal(user, trait):
    return await user.select(await user.slash("sheet", character="Vesper"), trait)


async def set_note(gm_guild, note):
    await gm_guild.ann.submit(await open_trait_modal(gm_guild.ann, "Rifles"), custom=note)


async def test_concurrent_edits_of_different_fields_are_merged(gm_guild):
    modal = await gm_guild.ann.slash("spy edit")
    await gm_guild.gm.submit(
        await gm_guild.gm.slash("spy edit", agent="Vesper"), name="Lynd", talents="Nerve"
    )
    sheet = await gm_guild.ann.submit(modal, dossier="Owes Viktor")
    assert "Lynd\n> Owes Viktor\n\nTalents\nNerve" in sheet.text


async def test_concurrent_edits_of_one_field_conflict(gm_guild):
    modal = await gm_guild.ann.slash("spy edit")
    await gm_guild.gm.submit(await gm_guild.gm.slash("spy edit", agent="Vesper"), talents="Nerve")
    error = await gm_guild.ann.submit(modal, talents="Stamina")
    assert "“Talents” changed while your form was open" in error.text
    assert "Stamina" in error.text


async def test_concurrent_edits_of_a_trait_are_merged(gm_guild):
    modal = await open_trait_modal(gm_guild.ann, "Rifles")
    await gm_guild.gm.submit(await open_trait_modal(gm_guild.gm, "Rifles"), enhancements=["Lucky"])
    sheet = await gm_guild.ann.submit(modal, custom="never jams")
    assert "Rifles · *Lucky*\n-# never jams" in sheet.text


async def test_a_stale_overrule_modal_keeps_the_newer_difficulty(gm_guild, roll):
    gm, card = gm_guild.gm, await roll("Looks, Rifles", 1, 1, 1)
    modal = await gm.click(card, "Overrule")
    await gm.submit(await gm.click(card, "Overrule"), difficulty="15")
    assert "against 15" in (await gm.submit(modal, veto=["0"])).text


async def test_a_stale_effect_modal_does_not_replace_a_newer_proposal(gm_guild, roll):
    ann, card = gm_guild.ann, await roll("Looks", 5, 5)
    first, second = await ann.click(card, "Propose"), await ann.click(card, "Propose")
    await ann.submit(second, effect="A yacht")
    error = await ann.submit(first, effect="A dinghy")
    assert "changed while your form was open" in error.text
    assert "A dinghy" in error.text


async def test_renaming_a_trait_keeps_its_custom_enhancement(gm_guild):
    await set_note(gm_guild, "never jams")
    modal = await gm_guild.ann.slash("spy edit")
    renamed = get_modal_field(modal, "specialties")["value"].replace("Rifles", "Long Guns")
    assert (
        "Long Guns\n-# never jams" in (await gm_guild.ann.submit(modal, specialties=renamed)).text
    )


async def test_a_note_deleted_in_the_modal_is_removed_and_journaled(gm_guild):
    await set_note(gm_guild, "never jams")
    sheet = await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), specialties="Rifles")
    assert "never jams" not in sheet.text
    assert "Rifles (never jams) → Rifles." in (await gm_guild.ann.slash("journal")).text


async def test_a_note_that_the_modal_cannot_show_is_never_dropped(gm_guild):
    await set_note(gm_guild, "never jams (in the dry)")
    error = await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), specialties="Long Guns")
    assert "Enhance a trait" in error.text
    assert "Long Guns" in error.text
    sheet = await gm_guild.ann.submit(
        await gm_guild.ann.slash("spy edit"), specialties="Rifles, Rome"
    )
    assert "never jams (in the dry)" in sheet.text


async def test_an_unchanged_list_is_not_parsed_again(gm_guild):
    await gm_guild.ann.submit(await open_trait_modal(gm_guild.ann, "Rifles"), name="Rank: Master")
    (before,) = (await load_stored_state(gm_guild)).list_all(Agent)
    await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), dossier="Owes Viktor")
    (after,) = (await load_stored_state(gm_guild)).list_all(Agent)
    assert (after.dossier, after.traits) == ("Owes Viktor", before.traits)


async def test_the_journal_lists_changed_enhancements(gm_guild):
    modal = await gm_guild.ann.slash("spy edit")
    await gm_guild.ann.submit(modal, talents="Dexterity (Lucky), Looks, Nerve (Master)")
    journal = (await gm_guild.bob.slash("journal")).text
    assert "Added: Nerve (Master)." in journal
    assert "Changed: Dexterity → Dexterity (Lucky)." in journal
