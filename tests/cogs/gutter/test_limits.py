"""Eviction at document limits, and the per-player character quota."""

import pytest

from bot.services import characters
from rules.gutter.fighters import Foe
from rules.gutter.rolls import PendingHit
from tests.cogs.gutter.helpers import start_draft, submit_draft_modal
from tests.helpers import load_stored_state, load_undoable_documents

QUOTA_ERROR = "limit for each player"


@pytest.fixture
def quota_of_one(monkeypatch):
    monkeypatch.setattr(characters, "CHARACTERS_PER_AUTHOR", 1)


async def test_at_the_limit_the_oldest_hit_of_the_most_frequent_attacker_expires(
    party_guild, monkeypatch
):
    monkeypatch.setattr(PendingHit, "LIMIT", 4)
    await party_guild.bob.slash("gutter attack", target="Rat", dice="20")
    for face in ("15", "16", "17"):
        await party_guild.ann.slash("gutter attack", target="Rat", dice=face)
    await party_guild.restart()
    card = await party_guild.ann.slash("gutter attack", target="Rat", dice="18")
    assert "Where does it land?" in card.text
    assert "unanswered hit expires" in card.text
    assert sorted(
        hit.roll.face for hit in (await load_stored_state(party_guild)).list_all(PendingHit)
    ) == [16, 17, 18, 20]


async def test_at_the_limit_a_dead_foe_is_evicted(party_guild, monkeypatch):
    monkeypatch.setattr(Foe, "LIMIT", 2)
    await party_guild.gm.slash("gutter foe", name="Dog")
    assert "at its limit" in (await party_guild.gm.slash("gutter foe", name="Cat")).text
    await party_guild.gm.slash("gutter set", target="Dog", hits=3)
    before = await load_undoable_documents(party_guild)
    card = await party_guild.gm.slash("gutter foe", name="Cat")
    assert {foe.name for foe in (await load_stored_state(party_guild)).list_all(Foe)} == {
        "Rat",
        "Cat",
    }
    assert "Dog is dead" in (await party_guild.ann.slash("journal")).text
    await party_guild.gm.click(card, "Undo")
    assert await load_undoable_documents(party_guild) == before


async def test_the_quota_is_checked_before_anything_is_typed(gm_guild, quota_of_one):
    stale_modal = await gm_guild.ann.slash("gutter create")
    offer = await gm_guild.ann.slash("sheet")
    check_offer = await gm_guild.ann.slash("gutter check")
    await gm_guild.ann.slash("gutter quick")
    await gm_guild.ann.slash("gutter retire")
    responses = [
        await gm_guild.ann.slash("gutter quick"),
        await gm_guild.ann.slash("gutter create"),
        await gm_guild.ann.click(offer, "Witch"),
        await gm_guild.ann.click(offer, "Build my own"),
        await gm_guild.ann.click(check_offer, "Witch"),
        await gm_guild.ann.submit(stale_modal, name="Moth"),
    ]
    assert [response for response in responses if QUOTA_ERROR not in response.text] == []
    for _ in range(2):
        assert "joins" in (await gm_guild.gm.slash("gutter quick")).text


@pytest.mark.parametrize("brawn", [1, -4])
async def test_a_draft_over_the_quota_is_rejected_and_kept(gm_guild, quota_of_one, brawn):
    draft = await submit_draft_modal(
        gm_guild.ann, await start_draft(gm_guild.ann), "Abilities", brawn=brawn
    )
    await gm_guild.ann.slash("gutter quick")
    assert QUOTA_ERROR in (await gm_guild.ann.click(draft, "Finish")).text
    assert "Moth" in (await gm_guild.ann.slash("gutter create")).text


async def test_approval_checks_the_authors_quota(gm_guild, quota_of_one):
    draft = await submit_draft_modal(
        gm_guild.ann, await start_draft(gm_guild.ann), "Abilities", brawn=-4
    )
    request = await gm_guild.ann.click(draft, "Finish")
    await gm_guild.ann.slash("gutter quick")
    assert QUOTA_ERROR in (await gm_guild.gm.click(request, "Approve")).text
