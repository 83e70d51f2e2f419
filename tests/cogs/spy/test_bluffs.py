import json
import re

import pytest

from bot.demo import spy
from bot.demo.simulated_guild import SimulatedGuild
from rules.spy.bluffs import HiddenDie
from tests.helpers import (
    click_concurrently,
    click_stale,
    load_stored_state,
    load_undoable_documents,
)


@pytest.fixture
def start_bluff(guild, roll):
    async def roll_and_claim(face, claim, traits="Cards"):
        private_card = await roll(traits, face, enhancement="Deceptive")
        assert private_card.ephemeral
        assert f"luck die is {face}" in private_card.text
        return await guild.ann.click(private_card, f"Claim {claim}")

    return roll_and_claim


@pytest.mark.parametrize(
    ("claim", "next_faces", "expected"),
    [
        (2, (5, 1), "4 5 luck\n1 Cards\n= 10"),
        (4, (1,), "4 luck\n1 Cards\n= 5"),
        (6, (1,), "is lost.\n1 Cards\n= 1"),
    ],
)
async def test_a_called_bluff_gains_keeps_or_loses_the_die(
    gm_guild, start_bluff, claim, next_faces, expected
):
    card = await start_bluff(4, claim)
    assert not card.ephemeral
    assert f"<@{gm_guild.gm.id}>" in card.text
    await gm_guild.restart()
    gm_guild.dice.queue_faces(*next_faces)
    assert expected in (await gm_guild.gm.click(card, "Call")).text
    assert "it was a 4" in (await gm_guild.bob.slash("journal")).text


async def test_a_called_six_explodes_and_so_does_the_die_that_it_earns(gm_guild, start_bluff):
    card = await start_bluff(6, 5, "Cards, Casinos")
    gm_guild.dice.queue_faces(6, 2, 3, 1, 1)
    assert "6 6 luck\n2 3 Lucky\n1 Cards" in (await gm_guild.gm.click(card, "Call")).text


async def test_master_uses_the_claim_and_is_disabled_once_the_die_is_lost(gm_guild, start_bluff):
    card = await start_bluff(6, 2, "Cards, Aim")
    gm_guild.dice.queue_faces(1, 3)
    assert "Reroll a 3" in (await gm_guild.gm.click(card, "Let it stand")).buttons
    card = await start_bluff(1, 2, "Cards, Aim")
    gm_guild.dice.queue_faces(1, 3)
    assert (await gm_guild.gm.click(card, "Call")).buttons == [
        "Next roll",
        "Sheet",
        "Overrule",
        "Undo",
    ]


async def test_public_responses_and_stored_state_are_independent_of_the_hidden_die(tmp_path):
    async def record_transcript(face):
        async with SimulatedGuild.open(f"sqlite+aiosqlite:///{tmp_path}/{face}.db") as guild:
            ann, gm = guild.ann, guild.gm
            await gm.slash("campaign new", name="Cold War", game="Simple Spy System")
            await gm.slash("campaign gm")
            await ann.slash("spy quick", archetype="gambler")
            guild.dice.queue_faces(face)
            private_card = await ann.slash(
                "spy roll", traits="Cards, Casinos", enhancement="Deceptive"
            )
            responses = [pending := await gm.slash("pending"), await gm.click(pending, "Look")]
            responses += [
                claim := await ann.click(private_card, "Claim 6"),
                await gm.slash("journal"),
            ]
            stored = [await load_undoable_documents(guild)]
            responses += [await gm.click(claim, "Let it stand"), await gm.slash("journal")]
            stored += [
                await load_undoable_documents(guild),
                (await load_stored_state(guild)).list_all(HiddenDie),
            ]
            for _ in range(3):
                responses += [await gm.slash("undo"), await gm.slash("pending")]
            payload = json.dumps(
                [
                    private_card.get_button_id("Claim 1"),
                    *(response.components for response in responses),
                ]
            )
            return re.sub(r"<t:\d+|\d{17,}", "", payload + repr(stored))

    assert await record_transcript(1) == await record_transcript(6)


async def test_only_the_player_reads_the_hidden_die_and_only_the_gm_answers(gm_guild, roll):
    await roll("Cards", 3, enhancement="Deceptive")
    pending = await gm_guild.gm.slash("pending")
    assert "Hands off" in (await gm_guild.gm.click(pending, "Look")).text
    private_card = await gm_guild.ann.click(pending, "Look")
    card = await gm_guild.ann.click(private_card, "Claim 6")
    assert "already" in (await gm_guild.ann.click(private_card, "Claim 3")).text
    for player in (gm_guild.ann, gm_guild.bob):
        assert "Only the GM" in (await player.click(card, "Let it stand")).text


async def test_a_bluff_that_the_gm_starts_for_a_player_is_still_hidden_from_the_gm(gm_guild, roll):
    card = await roll("Cards", 3, by=gm_guild.gm, agent="Vesper", enhancement="Deceptive")
    assert "hides the luck die" in card.text
    assert "luck die is 3" in (await gm_guild.ann.click(card, "Look")).text


async def test_an_open_bluff_blocks_rolls_until_the_gm_cancels_it(gm_guild, roll):
    await roll("Cars (Competitive)", 2, by=gm_guild.gm, npc="Viktor", opponent="Vesper")
    await roll("Cards", 1, enhancement="Deceptive")
    assert "still on the table" in (await gm_guild.ann.slash("spy roll")).text
    assert "only the GM" in (await gm_guild.ann.slash("undo")).text
    await gm_guild.gm.click(await gm_guild.gm.slash("pending"), "Scrap")
    assert "against 15" in (await roll("", 2)).text


async def test_concurrent_answers_resolve_a_bluff_once(gm_guild, start_bluff):
    card = await start_bluff(1, 6)
    responses = await click_concurrently(
        gm_guild, (gm_guild.gm, card, "Call"), (gm_guild.gm, card, "Let it")
    )
    assert sorted("settled" in response.text for response in responses) == [False, True]


async def test_an_undone_claim_is_made_again_on_the_same_die(gm_guild, start_bluff):
    first = await start_bluff(2, 6)
    await gm_guild.ann.slash("undo")
    private_card = await gm_guild.ann.slash("pending")
    assert private_card.ephemeral
    assert "luck die is 2" in private_card.text
    await gm_guild.ann.click(private_card, "Claim 3")
    assert "taken back" in (await click_stale(gm_guild, gm_guild.gm, first, "Call")).text


@pytest.mark.parametrize("answer", ["Let it stand", "Call"])
async def test_undoing_the_gms_answer_does_not_restore_the_hidden_die(
    gm_guild, start_bluff, answer
):
    card = await start_bluff(2, 6)
    await gm_guild.gm.click(await gm_guild.gm.click(card, answer), "Undo")
    assert "cup is empty" in (await click_stale(gm_guild, gm_guild.gm, card, "Call")).text
    reopened = await gm_guild.gm.slash("pending")
    assert reopened.buttons == ["Shake again", "Let it stand", "Scrap it"]
    gm_guild.dice.queue_faces(5)
    private_card = await gm_guild.ann.click(reopened, "Shake again")
    assert "already" in (await gm_guild.ann.click(reopened, "Shake again")).text
    card = await gm_guild.ann.click(private_card, "Claim 5")
    assert "really was a 5" in (await gm_guild.gm.click(card, "Call")).text


async def test_vetoing_the_deceptive_trait_rolls_a_new_luck_die(gm_guild, start_bluff):
    card = await gm_guild.gm.click(await start_bluff(1, 6), "Let it stand")
    gm_guild.dice.queue_faces(4)
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Overrule"), veto=["0"])
    assert "4 luck\n" in card.text
    assert "claim" not in card.text


async def test_typed_dice_keep_their_luck_die_hidden(gm_guild):
    private_card = await gm_guild.ann.slash(
        "spy roll", traits="Cards", enhancement="Deceptive", dice="1 3"
    )
    assert private_card.ephemeral
    card = await gm_guild.gm.click(
        await gm_guild.ann.click(private_card, "Claim 6"), "Let it stand"
    )
    assert "6 luck, claimed\n3 Cards\n= 9" in card.text


@pytest.mark.parametrize(("face", "expected"), [(3, "The claim of 6 stands"), (4, "Called!")])
async def test_with_no_gm_a_claim_can_be_resolved_randomly(
    gmless_guild, start_bluff, face, expected
):
    card = await start_bluff(1, 6)
    assert "Only their player" in (await gmless_guild.bob.click(card, "Call")).text
    gmless_guild.dice.queue_faces(face)
    assert expected in (await gmless_guild.ann.click(card, "Leave it to chance")).text


async def test_the_demo_opens_on_a_bluff_for_the_gm(guild):
    await spy.play_opening_scene(guild)
    card = await guild.gm.click(await guild.gm.slash("pending"), "Call")
    assert "Claimed 5, rolled 2" in card.text
    assert "bread van" in (await guild.bob.slash("journal")).text
