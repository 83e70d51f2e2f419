"""Bluffs, rolls and penalties whose agent or ruling changes while they are open."""

import json

from rules.spy import drama
from rules.spy.penalties import Penalty
from rules.spy.roll_state import Roll
from rules.spy.sheet import Agent
from tests.cogs.spy.helpers import overrule_roll
from tests.cogs.test_privacy import erase
from tests.database import dump_tables
from tests.helpers import load_stored_state


async def penalize_vesper(gm_guild, roll):
    return await roll("Cars (Competitive)", 2, by=gm_guild.gm, npc="Viktor", opponent="Vesper")


async def test_a_reassigned_agent_cannot_roll_during_a_bluff(gm_guild, roll):
    await roll("Cards", 1, enhancement="Deceptive")
    await gm_guild.gm.slash("campaign assign", character="Vesper", member=gm_guild.bob)
    assert "still on the table" in (await roll("Looks", by=gm_guild.bob)).text
    assert "luck die is" not in (await gm_guild.bob.slash("pending")).text
    await gm_guild.gm.click(await gm_guild.gm.slash("pending"), "Scrap")
    assert "Vesper rolls" in (await roll("Looks", 1, 1, by=gm_guild.bob)).text


async def test_someone_with_no_sheet_cannot_roll_during_a_bluff(gmless_guild, roll):
    await roll("Lying (Deceptive)", 1, by=gmless_guild.gm, npc="Mole", enhancement="Deceptive")
    for player in (gmless_guild.gm, gmless_guild.bob):
        assert "still on the table" in (await roll("Nerve", by=player, npc="mole")).text


async def test_a_penalty_follows_an_agent_renamed_during_a_canceled_bluff(gm_guild, roll):
    await penalize_vesper(gm_guild, roll)
    await roll("Cards", 1, enhancement="Deceptive")
    await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), name="Lynd")
    await gm_guild.gm.click(await gm_guild.gm.slash("pending"), "Scrap")
    assert "against 15" in (await roll("", 2)).text


async def test_a_rolls_card_follows_a_renamed_opponent(gm_guild, roll):
    await penalize_vesper(gm_guild, roll)
    await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), name="Lynd")
    card = await gm_guild.gm.slash("spy last")
    assert "+5 on Lynd's next roll" in card.text
    assert "No sheet" not in card.text


async def test_a_veto_removes_a_penalty_from_the_roll_that_spent_it(gm_guild, roll):
    card = await penalize_vesper(gm_guild, roll)
    assert "= 12 · Failure" in (await roll("Looks", 6, 6)).text
    await overrule_roll(gm_guild, card, veto=["0"])
    assert "= 12 · Success" in (await gm_guild.ann.slash("spy last")).text
    assert "12 against 10. Success" in (await gm_guild.ann.slash("journal")).text


async def test_a_veto_removes_a_penalty_from_an_open_bluff(gm_guild, roll):
    card = await penalize_vesper(gm_guild, roll)
    await roll("Cards", 1, enhancement="Deceptive")
    await overrule_roll(gm_guild, card, veto=["0"])
    assert "Against 10" in (await gm_guild.ann.slash("pending")).text


async def test_a_veto_removes_a_penalty_that_a_canceled_bluff_restored(gm_guild, roll):
    card = await penalize_vesper(gm_guild, roll)
    await roll("Cards", 1, enhancement="Deceptive")
    await gm_guild.gm.click(await gm_guild.gm.slash("pending"), "Scrap")
    await overrule_roll(gm_guild, card, veto=["0"])
    assert "against 10" in (await roll("", 2)).text


async def test_an_overrule_reports_the_effect_that_it_cancels(gmless_guild, roll):
    ann, card = gmless_guild.ann, await roll("Looks", 5, 5)
    card = await ann.submit(await ann.click(card, "Propose"), effect="A yacht")
    card = await ann.submit(await ann.click(card, "Overrule"), difficulty="11")
    assert "dramatic effect is canceled" in card.text
    assert "dramatic effect is canceled" in (await ann.slash("journal")).text


async def test_only_a_referee_retires_an_agent_during_a_bluff(gm_guild, roll):
    await roll("Cards", 1, enhancement="Deceptive")
    assert "still on the table" in (await gm_guild.ann.slash("spy retire")).text
    card = await gm_guild.gm.slash("spy retire", agent="Vesper")
    assert "Vesper retires\nVesper's bluff is scrapped" in card.text
    assert "Nothing is waiting" in (await gm_guild.gm.slash("pending")).text


async def test_retiring_forfeits_an_open_reroll(gm_guild, roll):
    await roll("Aim", 1, 2)
    assert "keeps the dice" in (await gm_guild.ann.slash("spy retire")).text
    assert "Nothing is waiting" in (await gm_guild.gm.slash("pending")).text


async def test_a_removed_agent_leaves_no_choice_and_no_penalty(gm_guild, roll):
    ann, card = gm_guild.ann, await roll("Looks", 5, 5)
    await penalize_vesper(gm_guild, roll)
    await ann.slash("spy retire")
    await ann.slash("campaign remove", character="Vesper")
    assert "Nothing is waiting" in (await gm_guild.gm.slash("pending")).text
    assert "has been removed" in (await ann.click(card, "Propose")).text
    await gm_guild.bob.slash("spy quick", name="Vesper")
    assert "against 10" in (await roll("", 1, by=gm_guild.bob)).text


async def test_with_no_gm_only_the_two_sides_lift_a_penalty(gmless_guild, roll):
    await roll("Cars (Competitive)", 2, by=gmless_guild.gm, npc="Viktor", opponent="Vesper")
    card = await gmless_guild.bob.slash("pending")
    assert "someone else's" in (await gmless_guild.bob.click(card, "Lift")).text
    assert "is lifted" in (await gmless_guild.ann.click(card, "Lift")).text


async def test_the_penalty_limit_evicts_the_oldest_of_the_most_frequent_source(
    gm_guild, roll, monkeypatch
):
    monkeypatch.setattr(Penalty, "LIMIT", 3)
    await roll("Cars (Competitive)", 2, by=gm_guild.gm, npc="Viktor", opponent="Mole")
    for opponent in ("Guard", "Pilot", "Chef"):
        card = await roll("Driving", 1, opponent=opponent)
    assert "Vesper's +5 on Guard expires" in card.text
    penalties = (await load_stored_state(gm_guild)).list_all(Penalty)
    assert {penalty.target for penalty in penalties} == {"Mole", "Pilot", "Chef"}


async def test_finished_rolls_do_not_count_against_the_limit(gm_guild, roll, monkeypatch):
    monkeypatch.setattr(Roll, "LIMIT", 2)
    ann = gm_guild.ann
    proposal = await ann.submit(await ann.click(await roll("Looks", 5, 5), "Propose"), effect="Hm")
    await roll("Looks", 1, 1)
    assert "A stranger rolls" in (await roll("Grit", 1, 1, by=gm_guild.bob)).text
    assert "And then…" in (await gm_guild.gm.click(proposal, "Approve")).text


async def test_a_player_has_a_limit_of_unanswered_proposals(gm_guild, roll, monkeypatch):
    monkeypatch.setattr(drama, "PROPOSAL_LIMIT", 1)
    for effect in ("A yacht", "A dinghy"):
        modal = await gm_guild.ann.click(await roll("Looks", 5, 5), "Propose")
        card = await gm_guild.ann.submit(modal, effect=effect)
    assert "waiting for the GM" in card.text
    assert "A dinghy" in card.text


async def test_every_event_lists_the_agents_that_it_concerns(gmless_guild, roll):
    ann, bob = gmless_guild.ann, gmless_guild.bob
    await bob.slash("spy quick", archetype="driver")
    card = await roll("Driving, Looks", 1, 2, opponent="Rosa Marchetti")
    await ann.submit(await ann.click(card, "Overrule"), veto=["0"], difficulty="30")
    await roll("Driving", 1, by=bob, opponent="Vesper")
    await ann.click(await ann.slash("pending"), "Lift")
    private_card = await roll("Cards", 1, enhancement="Deceptive", difficulty=30)
    await ann.click(await ann.click(private_card, "Claim 2"), "Leave it to chance")
    await ann.submit(await ann.slash("spy edit"), name="Vesper Lynd", talents="Wits", dossier="Hm")
    agents = (await load_stored_state(gmless_guild)).list_all(Agent)
    export = await gmless_guild.gm.slash("campaign export")
    journal = json.loads(await export.message.attachments[0].read())["journal"]
    events = [event for entry in journal for event in entry["facts"]]
    assert len(events) > 20
    for event in events:
        named_ids = {agent.id for agent in agents if agent.name.split()[0] in event["text"]}
        assert event.get("about"), event
        assert named_ids <= set(event["about"]), event


async def test_with_no_gm_a_claim_waits_on_the_reassigned_agents_owner(gmless_guild, roll):
    ann, bob = gmless_guild.ann, gmless_guild.bob
    private_card = await roll("Cards", 1, enhancement="Deceptive")
    await ann.slash("campaign assign", character="Vesper", member=bob)
    claim = await ann.click(private_card, "Claim 2")
    assert f"let it stand? <@{bob.id}>" in claim.text
    assert "Called!" in (await bob.click(claim, "Call")).text


async def test_a_penalty_names_its_renamed_source(gm_guild, roll):
    await roll("Driving", 1, opponent="Viktor")
    await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), name="Lynd")
    assert "Lynd adds 5" in (await gm_guild.gm.slash("pending")).text


async def test_a_competitive_penalty_is_erased_with_the_agent_that_set_it(guild):
    await guild.gm.slash("campaign new", name="Cold War", game="Simple Spy System")
    await guild.bob.slash("spy quick", archetype="driver", name="Wheels")
    await guild.ann.submit(
        await guild.ann.slash("spy create"), name="Zebulon", talents="Nerve (Competitive)"
    )
    await guild.ann.slash("spy roll", difficulty=5, traits="Nerve (Competitive)", opponent="Wheels")
    assert "Zebulon" in (await guild.bob.slash("pending")).text
    await erase(guild.ann)
    assert "zebulon" not in str(await dump_tables(guild.url)).lower()
