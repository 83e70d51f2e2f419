"""Erasure finds every journal line and open choice that names a punk."""

from tests.cogs.gutter.helpers import start_draft, submit_draft_modal
from tests.cogs.test_privacy import erase
from tests.database import dump_tables


async def test_no_stored_row_names_an_erased_players_punks(party_guild):
    ann, bob, gm = party_guild.ann, party_guild.bob, party_guild.gm
    await gm.slash("gutter set", target="Old Cinder", copper=5)
    await bob.slash("gutter give", to="Wren", copper=1)
    await gm.click(await ann.slash("gutter attack", target="Old Cinder", dice="20"), "Head")
    await ann.slash("gutter attack", target="Rat", dice="20")
    await bob.slash("gutter attack", target="Wren", extra="cunning")
    edit = await submit_draft_modal(ann, await ann.slash("gutter edit"), "Abilities", brawn=-5)
    await gm.click(await ann.click(edit, "Finish"), "Send it back")
    await submit_draft_modal(gm, await gm.slash("gutter edit", character="Wren"), "Combat", dodge=0)
    draft = await submit_draft_modal(
        ann, await start_draft(ann, name="Mothwing"), "Abilities", brawn=-4
    )
    await gm.click(await ann.click(draft, "Finish"), "Send it back")
    await ann.click(draft, "Finish")
    await submit_draft_modal(ann, draft, "Name and skills", skills="juggling")
    await erase(ann)
    database_text = str(await dump_tables(party_guild.url)).lower()
    assert "old cinder" in database_text
    assert [name for name in ("wren", "mothwing") if name in database_text] == []
