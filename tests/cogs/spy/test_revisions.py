"""Overruled, undone and redone rolls, as the journal reports them."""

from tests.cogs.spy.helpers import overrule_roll


async def get_active_entries_text(user, **options):
    """Return the text of the journal entries that are not marked as overruled or undone."""
    entries = (await user.slash("journal", **options)).text.split("-# #")
    return "".join(e for e in entries if not e.splitlines()[0].endswith(("overruled", "undone")))


async def test_every_report_of_an_overruled_result_is_marked(gm_guild, roll):
    ann, card = gm_guild.ann, await roll("Aim", 1, 2, difficulty=5)
    gm_guild.dice.queue_faces(4)
    card = await ann.click(card, "Reroll a 2")
    card = await ann.submit(await ann.click(card, "Propose"), effect="A yacht")
    await overrule_roll(gm_guild, await gm_guild.gm.click(card, "Approve"), difficulty="15")
    text = await get_active_entries_text(ann, hero="Vesper")
    assert "5 against 15. Failure" in text
    assert "against 5" not in text
    assert "effect happens" not in text


async def test_a_second_overrule_marks_the_first_and_undo_reverses_that(gm_guild, roll):
    gm, card = gm_guild.gm, await roll("Looks", 6, 6)
    await overrule_roll(
        gm_guild, await overrule_roll(gm_guild, card, difficulty="15"), difficulty="5"
    )
    assert "Failure" not in await get_active_entries_text(gm)
    await gm.slash("undo")
    assert "12 against 15. Failure" in await get_active_entries_text(gm)
    undone = await gm.slash("undo")
    assert "12 against 10. Success" in await get_active_entries_text(gm)
    await gm.click(undone, "Redo")
    assert "12 against 10" not in await get_active_entries_text(gm)


async def test_an_overrule_restates_the_effect_and_penalty_that_still_apply(gm_guild, roll):
    ann, card = gm_guild.ann, await roll("Driving, Looks, Rifles", 5, 5, 1, opponent="Viktor")
    card = await ann.submit(await ann.click(card, "Propose"), effect="A yacht")
    await overrule_roll(gm_guild, await gm_guild.gm.click(card, "Approve"), veto=["2"])
    text = await get_active_entries_text(ann)
    assert "5 5 1" not in text
    assert "effect still happens: A yacht" in text
    assert "+5 on Viktor still counts" in text


async def test_a_revoked_penalty_marks_the_opponents_result(gm_guild, roll):
    card = await roll(
        "Cars (Competitive), Grit", 2, 2, by=gm_guild.gm, npc="Mole", opponent="Vesper"
    )
    await roll("Looks", 6, 6)
    await overrule_roll(gm_guild, await overrule_roll(gm_guild, card, veto=["0"]), difficulty="30")
    text = await get_active_entries_text(gm_guild.ann, hero="Vesper")
    assert "12 against 10. Success" in text
    assert "12 against 15" not in text


async def test_an_overrule_does_not_mark_the_retirement_that_kept_the_dice(gm_guild, roll):
    card = await roll("Aim", 1, 2)
    await gm_guild.ann.slash("spy retire")
    await overrule_roll(gm_guild, card, difficulty="2")
    assert "Vesper retires" in await get_active_entries_text(gm_guild.ann)


async def test_undo_and_redo_of_a_bluff_never_show_the_hidden_die(gm_guild, roll):
    ann, gm = gm_guild.ann, gm_guild.gm
    await roll("Cards", 3, enhancement="Deceptive")
    undone = await gm.slash("undo")
    redone = await gm.click(undone, "Redo")
    for response in (undone, redone, await gm.slash("pending"), await gm.slash("journal")):
        assert "luck die is" not in response.text
    assert "luck die is 3" in (await ann.slash("pending")).text
