import pytest

from tests.cogs.gutter.helpers import get_mentioned_ids, load_fighter
from tests.helpers import click_stale


@pytest.fixture
async def preacher_guild(gm_guild):
    await gm_guild.ann.slash("gutter quick", archetype="preacher", name="Eel")
    return gm_guild


async def test_karma_pays_for_a_miracle(preacher_guild):
    ann, gm = preacher_guild.ann, preacher_guild.gm
    assert "Only the GM" in (await ann.slash("gutter honor")).text
    await gm.slash("gutter honor", character="Eel", deed="Fed the gulls", karma=2)
    prayer = await ann.slash("gutter pray", plea="Turn back these skeletons")
    assert get_mentioned_ids(prayer) == {gm.id}
    assert prayer.buttons[:3] == ["Grant: 1 karma", "Grant: 2 karma", "Grant, task after"]
    assert "still unanswered" in (await ann.slash("gutter pray")).text
    assert "Only the GM" in (await ann.click(prayer, "Grant: 1")).text
    await gm.slash("gutter set", target="Eel", karma=1)
    assert "only 1 karma" in (await gm.click(prayer, "Grant: 2")).text
    granted = await gm.click(prayer, "Grant: 1")
    assert "A miracle for Eel" in granted.text
    assert "Karma 1 → 0" in granted.text
    assert "settled already" in (await click_stale(preacher_guild, gm, prayer, "Grant freely")).text


async def test_a_task_set_first_defers_the_miracle(preacher_guild):
    ann, gm = preacher_guild.ann, preacher_guild.gm
    modal = await gm.click(await ann.slash("gutter pray", plea="Skeletons!"), "Task first")
    await preacher_guild.restart()
    task_card = await gm.submit(modal, task="Kill the necromancer barehanded")
    assert "A miracle" not in task_card.text
    assert "earns “Skeletons!”" in (await ann.slash("gutter faith")).text
    assert "Only the GM" in (await ann.click(task_card, "Task done")).text
    assert "A miracle for Eel" in (await gm.click(task_card, "Task done")).text
    assert "settled already" in (await gm.click(task_card, "Task done")).text


async def test_pending_lists_each_kind_of_choice_with_who_it_waits_on(preacher_guild):
    ann, bob, gm = preacher_guild.ann, preacher_guild.bob, preacher_guild.gm
    await bob.slash("gutter quick", archetype="witch", name="Ash")
    await ann.slash("gutter pray")
    await ann.slash("gutter check", ability="brawn", extra="cunning")
    for _ in range(2):
        await bob.slash("gutter cast", magic="high")
    listing = await gm.slash("pending")
    assert listing.text.splitlines()[1:] == [
        f"Extras to allow: Eel tries Brawn · <@{gm.id}>",
        f"Ash's knockout spell · <@{bob.id}>",
        f"Eel's prayer · <@{gm.id}>",
    ]
    assert "Allow it" in (await gm.select(listing, "Extras")).buttons
    assert "Silence" in (await gm.select(listing, "Eel's prayer")).buttons


async def test_a_task_owed_after_follows_the_miracle(preacher_guild):
    ann, gm = preacher_guild.ann, preacher_guild.gm
    prayer = await ann.click(await ann.slash("sheet"), "Pray")
    assert "A miracle" in (await gm.submit(await gm.click(prayer, "Grant, task after"))).text
    assert "owes 1 task" in (await ann.slash("sheet")).text
    done = await gm.select(await gm.slash("gutter faith", character="Eel"), "Make an offering")
    assert "A miracle" not in done.text
    assert not (await load_fighter(preacher_guild, "Eel")).debts
    assert "silence" in (await gm.click(await ann.slash("gutter pray"), "Silence")).text
