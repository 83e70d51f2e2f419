from tests.cogs.gutter.helpers import get_mentioned_ids, load_fighter
from tests.helpers import load_undoable_documents


async def test_three_low_and_a_high_leave_a_head_hit_and_one_more_asks_first(party_guild):
    bob = party_guild.bob
    card = await bob.slash("sheet")
    for _ in range(3):
        card = await bob.click(card, "Low Magic: free")
    card = await bob.click(card, "High Magic: head hit")
    assert "a hit to the head: unhurt → hurt" in card.text
    await bob.click(await bob.click(card, "Low Magic: knockout"), "Hold back")
    prompt = await bob.slash("gutter cast", magic="low", spell="Trip the guard")
    assert not (await load_fighter(party_guild, "Old Cinder")).is_unconscious
    await party_guild.restart()
    assert "someone else's" in (await party_guild.ann.click(prompt, "Cast it")).text
    knockout_card = await bob.click(await bob.slash("pending"), "Cast it")
    assert "“Trip the guard”" in knockout_card.text
    assert "It works, and Old Cinder is out cold" in knockout_card.text
    assert "out cold" in (await bob.slash("gutter attack", target="Rat")).text
    assert (
        "only with a night's sleep"
        in (await party_guild.gm.slash("gutter heal", target="Old Cinder")).text
    )
    rested = await bob.click(knockout_card, "Rest")
    assert "Strain 2 → 0" in rested.text
    assert "Free Low spells 0 → 3" in rested.text


async def test_a_spell_confirmation_mentions_the_owner_and_closes_on_rest(party_guild):
    await party_guild.bob.slash("gutter cast", magic="high")
    prompt = await party_guild.gm.slash("gutter cast", magic="high", character="Old Cinder")
    assert get_mentioned_ids(prompt) == {party_guild.bob.id}
    assert "Only the GM" in (await party_guild.bob.slash("gutter rest", everyone=True)).text
    rest_card = await party_guild.gm.slash("gutter rest", everyone=True)
    assert "Wren gets a night's rest" in rest_card.text
    assert "settled already" in (await party_guild.bob.click(prompt, "Cast it")).text


async def test_a_player_undoes_their_own_spell(party_guild):
    before = await load_undoable_documents(party_guild)
    await party_guild.bob.slash("gutter cast", magic="high")
    assert await load_undoable_documents(party_guild) != before
    await party_guild.bob.slash("undo")
    assert await load_undoable_documents(party_guild) == before


async def test_magic_and_miracles_need_their_advantages(party_guild):
    assert "no Mage" in (await party_guild.ann.slash("gutter cast", magic="low")).text
    assert "No god listens" in (await party_guild.ann.slash("gutter pray")).text
