"""Enhancements and opponents, as they are declared in `/spy roll`."""

import pytest

from tests.helpers import load_undoable_documents


@pytest.fixture
async def second_agent(gm_guild):
    await gm_guild.bob.slash("spy quick", archetype="driver")


@pytest.mark.parametrize(("player", "traits"), [("ann", "Cards"), ("bob", "Lying")])
async def test_deceptive_in_parentheses_hides_the_luck_die(gm_guild, roll, player, traits):
    private_card = await roll(f"{traits} (Deceptive)", 3, by=getattr(gm_guild, player))
    assert private_card.ephemeral
    assert "luck die is 3" in private_card.text


async def test_efficient_in_parentheses_rolls_no_luck_die(gm_guild, roll):
    card = await roll("Driving (efficient), Looks", 3, 4)
    assert "3 Driving\n4 Looks\n= 7" in card.text


async def test_competitive_in_parentheses_prompts_for_the_opponent(gm_guild, roll):
    gm, options = gm_guild.gm, {"npc": "The Colonel", "by": gm_guild.gm}
    prompt = await roll("Nerve, Driving (Competitive)", **options)
    assert prompt.ephemeral
    assert "+5 on Vesper's next roll" in (await gm.select(prompt, "Vesper")).text
    assert "answered or replaced" in (await gm.select(prompt, "Vesper")).text
    prompt = await roll("Driving (Competitive)", **options)
    card = await gm.submit(await gm.click(prompt, "Type a name"), opponent="Viktor")
    assert "+5 on Viktor's next roll" in card.text
    prompt = await roll("Driving (Competitive)", **options)
    gm_guild.dice.queue_faces(2, 3)
    assert "2 luck\n3 Driving" in (await gm.click(prompt, "Keep the luck die")).text


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ("Looks (Deceptive)", "Looks is not Deceptive on Vesper's sheet"),
        ("Looks (Lucky)", "Looks is not Lucky on Vesper's sheet"),
        ("Cards (Deceptiv)", "Did you mean Deceptive?"),
        ("Driving (Efficient, Competitive)", "Pick one with the enhancement option"),
    ],
)
async def test_an_enhancement_in_parentheses_is_never_ignored(gm_guild, roll, traits, cause):
    before = await load_undoable_documents(gm_guild)
    assert cause in (await roll(traits)).text
    assert await load_undoable_documents(gm_guild) == before


async def test_the_enhancement_option_selects_among_those_in_parentheses(gm_guild, roll):
    card = await roll("Driving (Efficient, Competitive)", 4, enhancement="Efficient")
    assert "Efficient: two things at once" in card.text


async def test_a_partial_opponent_name_prompts_before_any_die_is_rolled(
    gm_guild, second_agent, roll
):
    before = await load_undoable_documents(gm_guild)
    prompt = await roll("Driving", opponent="Rosa", dice="4", difficulty=7)
    assert "Did you mean Rosa Marchetti?" in prompt.text
    assert await load_undoable_documents(gm_guild) == before
    await gm_guild.restart()
    card = await gm_guild.ann.click(prompt, "Rosa Marchetti")
    assert not card.ephemeral
    assert "against 7\n4 Driving" in card.text
    assert "against 15" in (await roll("Nerve", 1, 1, by=gm_guild.bob)).text


async def test_an_opponent_with_no_sheet_may_have_a_similar_name(gm_guild, second_agent, roll):
    card = await gm_guild.ann.click(await roll("Driving", opponent="Rosa"), "No, someone else")
    assert "+5 on Rosa's next roll" in card.text
    assert "against 10" in (await roll("Nerve", 1, 1, by=gm_guild.bob)).text


async def test_the_opponent_prompt_checks_permissions_again(gm_guild, second_agent, roll):
    prompt = await roll("Driving", opponent="Rosa")
    await gm_guild.gm.slash("campaign assign", character="Vesper", member=gm_guild.bob)
    assert "someone else's" in (await gm_guild.ann.click(prompt, "Rosa Marchetti")).text


async def test_a_retired_agent_is_rejected_as_an_opponent(gm_guild, second_agent, roll):
    await gm_guild.bob.slash("spy retire")
    assert "is retired" in (await roll("Driving", opponent="Rosa Marchetti")).text


async def test_next_roll_keeps_the_declared_enhancement(gm_guild, second_agent, roll):
    ann, gm = gm_guild.ann, gm_guild.gm
    for opponent in ("Rosa Marchetti", "Viktor"):
        card = await roll("Driving", 1, opponent=opponent)
        card = await ann.submit(await ann.click(card, "Next roll"))
        assert f"+5 on {opponent}'s next roll" in card.text
    private_card = await roll("Lying (Deceptive)", 1, by=gm, npc="Mole", enhancement="Deceptive")
    gm_guild.dice.queue_faces(1)
    card = await gm.click(await gm.click(private_card, "Claim 2"), "Let it stand")
    assert "Under the cup" in (await gm.click(card, "Next roll")).text


async def test_a_hidden_die_typed_for_another_player_gets_a_private_response(gm_guild, roll):
    card = await roll("Cards", by=gm_guild.gm, agent="Vesper", enhancement="Deceptive", dice="1 3")
    assert card.ephemeral  # Discord shows a command's options under a public response
    assert "luck die is 1" in (await gm_guild.ann.slash("pending")).text
