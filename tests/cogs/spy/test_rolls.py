import pytest

from rules.spy.roll_state import Roll
from tests.helpers import (
    click_concurrently,
    click_stale,
    load_stored_state,
    load_undoable_documents,
)


async def test_the_games_own_example(gm_guild, roll):
    card = await roll("dexterity + RIFLES", 4, 6, 3, difficulty=10)
    assert not card.ephemeral
    assert "4 luck\n6 Dexterity\n3 Rifles\n= 13 · Dramatic success" in card.text
    assert "6 + 4 makes exactly 10" in card.text
    assert "38% failure · 29% success · 34% dramatic" in card.text
    assert "4 6 3 = 13 against 10" in (await gm_guild.bob.slash("journal")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"traits": "Dexterty"}, "Did you mean Dexterity?"),
        ({"traits": "Aim, aim"}, "there twice"),
        ({"traits": "Aim", "dice": "1 2 3"}, "takes 2 dice (the luck die first"),
        ({"traits": "Casinos", "dice": "6 2"}, "Lucky's 1 extra die"),
        ({"traits": "Aim", "dice": "1 7"}, "not a face"),
        ({"traits": "Aim", "enhancement": "Deceptive"}, "No trait in this roll is Deceptive"),
        ({"traits": "Driving", "enhancement": "Competitive"}, "needs an opponent"),
        ({"traits": "Driving", "enhancement": "Efficient", "opponent": "X"}, "Pick one"),
        ({"traits": "Driving", "opponent": "vesper"}, "their own opponent"),
        ({"npc": "Guard"}, "Only the GM"),
        ({"npc": "Guard", "agent": "Vesper"}, "rolls from their sheet"),
    ],
)
async def test_a_bad_roll_is_rejected_and_changes_nothing(gm_guild, options, cause):
    before = await load_undoable_documents(gm_guild)
    error = await gm_guild.ann.slash("spy roll", **options)
    assert error.ephemeral
    assert cause in error.text
    assert await load_undoable_documents(gm_guild) == before


async def test_with_no_sheet_traits_are_free_text(gm_guild, roll):
    assert "A stranger rolls" in (await roll("Grit, Knives", 1, 1, 1, by=gm_guild.bob)).text
    guard = await roll("Ears (Lucky)", 6, 1, 2, by=gm_guild.gm, npc="Guard", difficulty=20)
    assert "Guard rolls against 20\n6 luck\n1 Lucky\n2 Ears" in guard.text
    assert "= 12 · Success" in (await roll("", 4, 4, 4, by=gm_guild.gm, pool=3)).text


async def test_only_the_gm_rolls_for_someone_elses_agent(gm_guild, roll):
    assert "someone else's" in (await gm_guild.bob.slash("spy roll", agent="Vesper")).text
    assert "has a sheet" in (await gm_guild.gm.slash("spy roll", npc="vesper")).text
    card = await roll("Looks", 5, 5, by=gm_guild.gm, agent="Vesper")
    assert f"<@{gm_guild.ann.id}>" in card.text


async def test_typed_dice_start_with_the_luck_dice(gm_guild):
    card = await gm_guild.ann.slash("spy roll", traits="Casinos, Looks", dice="6 6 1, 2, 3")
    assert "6 luck\n6 1 Lucky\n2 Casinos\n3 Looks" in card.text
    assert "table dice" in card.text


async def test_lucky_explodes_once_a_six_however_many_traits_have_it(gm_guild, roll):
    card = await roll("Casinos, Horses", 6, 6, 3, 6, 1, difficulty=15)
    assert "= 22 · Dramatic success\n6 + 6 + 3 makes exactly 15" in card.text
    assert "Lucky" not in (await roll("Looks", 6, 6)).text


async def test_efficient_has_no_luck_die_for_master_or_lucky_to_use(gm_guild, roll):
    card = await roll("Driving, Aim, Casinos", 6, 6, 6, enhancement="Efficient")
    assert "= 18 · Success" in card.text
    assert card.buttons == ["Next roll", "Sheet", "Overrule", "Undo"]
    assert "3 luck" in (await roll("Driving", 3, 1)).text


async def test_master_rerolls_a_die_no_lower_than_luck_once_a_trait(gm_guild, roll):
    card = await roll("Aim, Judo, Looks", 3, 2, 3, 6, difficulty=15)
    assert card.buttons[:3] == ["Reroll a 3", "Reroll a 6", "Keep the dice"]
    assert "Only their player" in (await gm_guild.bob.click(card, "Reroll a 3")).text
    gm_guild.dice.queue_faces(4, 1)
    card = await gm_guild.ann.click(card, "Reroll a 3")
    assert "4 Judo (was 3)" in card.text
    assert "Dramatic success so far" in card.text
    card = await gm_guild.ann.click(card, "Reroll a 6")
    assert "= 10 · Failure" in card.text
    assert card.buttons == ["Next roll", "Sheet", "Overrule", "Undo"]


async def test_master_is_optional_and_comes_before_the_drama(gm_guild, roll):
    card = await roll("Aim", 5, 5)
    assert "Propose an effect" not in card.buttons
    await gm_guild.restart()
    kept = await gm_guild.ann.click(await gm_guild.ann.slash("pending"), "Keep")
    assert kept.buttons[0] == "Propose an effect"
    assert "Keep the dice" not in (await roll("Aim", 6, 5)).buttons


async def test_a_double_click_spends_one_of_two_rerolls(gm_guild, roll):
    card = await roll("Aim, Judo", 1, 4, 4)
    responses = await click_concurrently(gm_guild, *[(gm_guild.ann, card, "Reroll a 4")] * 2)
    assert sorted("settled" in response.text for response in responses) == [False, True]
    assert len((await load_stored_state(gm_guild)).list_all(Roll)[0].rerolls) == 1


async def test_competitive_raises_the_opponents_next_roll_only(gm_guild, roll):
    await roll("Driving", 4, opponent="The Colonel")
    assert await gm_guild.gm.autocomplete("spy roll", "npc") == ["The Colonel"]
    assert "against 15" in (await roll("", 1, by=gm_guild.gm, npc="Guard", difficulty=15)).text
    chase = await roll("", 1, by=gm_guild.gm, npc="the colonel", difficulty=15)
    assert "against 20\n-# Difficulty 15, +5 from Vesper" in chase.text
    assert "against 10" in (await roll("", 1, by=gm_guild.gm, npc="The Colonel")).text


async def test_a_penalty_follows_a_renamed_agent_until_it_is_lifted(gm_guild, roll):
    await roll("Cars (Competitive)", 2, by=gm_guild.gm, npc="Viktor", opponent="vesper")
    sheet = await gm_guild.ann.submit(await gm_guild.ann.slash("spy edit"), name="Lynd")
    assert "difficulty +5" in sheet.text
    pending = await gm_guild.ann.slash("pending")
    assert "Only the GM" in (await gm_guild.ann.click(pending, "Lift")).text
    await gm_guild.gm.click(pending, "Lift")
    assert "against 10" in (await roll("", 1)).text


async def test_the_player_proposes_an_effect_and_the_gm_decides(gm_guild, roll):
    ann, gm = gm_guild.ann, gm_guild.gm
    card = await ann.submit(await ann.click(await roll("Looks", 5, 5), "Propose"), effect="A yacht")
    assert card.result.followups[0].content == f"<@{gm.id}>, your call."
    assert "Only the GM" in (await ann.click(card, "Approve")).text
    returned = await gm.click(card, "Ask for another")
    assert returned.result.followups[0].content == f"<@{ann.id}>, your call."
    second = await ann.submit(await ann.click(returned, "Propose"), effect="A *dinghy* @everyone")
    assert "changed since" in (await click_stale(gm_guild, gm, card, "Approve")).text
    assert "And then…\n> A *dinghy* @everyone" in (await gm.click(second, "Approve")).text
    assert "Nothing is waiting" in (await gm.slash("pending")).text


async def test_declined_drama_is_a_success_even_on_an_equal_total(gm_guild, roll):
    card = await roll("Looks", 5, 5)
    assert "Only the GM" in (await gm_guild.ann.click(card, "Decline")).text
    assert "= 10 · Success" in (await gm_guild.gm.click(card, "Decline")).text


async def test_with_no_gm_a_player_rules_on_their_own_rolls_alone(gmless_guild, roll):
    card = await roll("Looks", 5, 5)
    assert "Only their player" in (await gmless_guild.bob.click(card, "Overrule")).text
    card = await gmless_guild.ann.submit(
        await gmless_guild.ann.click(card, "Propose"), effect="A yacht"
    )
    assert "And then…" in card.text
    card = await gmless_guild.ann.submit(
        await gmless_guild.ann.click(card, "Overrule"), difficulty="11"
    )
    assert "Failure" in card.text
    assert "yacht" not in card.text


async def test_a_new_difficulty_reads_the_same_dice_and_can_be_undone(gm_guild, roll):
    card = await roll("Looks, Rifles", 4, 6, 3, difficulty=15)
    before = await load_undoable_documents(gm_guild)
    assert "Only the GM" in (await gm_guild.ann.click(card, "Overrule")).text
    modal = await gm_guild.gm.click(card, "Overrule")
    assert "whole number" in (await gm_guild.gm.submit(modal, difficulty="ten")).text
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Overrule"), difficulty=" 7")
    assert "4 + 3 makes exactly 7" in card.text
    await gm_guild.gm.click(card, "Undo")
    assert await load_undoable_documents(gm_guild) == before
    assert "= 13 · Failure" in (await gm_guild.gm.slash("spy last", agent="Vesper")).text


async def test_a_veto_removes_the_die_and_the_effects_of_its_enhancements(gm_guild, roll):
    card = await roll("Aim, Casinos, Looks", 6, 2, 1, 1, 6)
    gm_guild.dice.queue_faces(3)
    card = await gm_guild.ann.click(card, "Reroll a 6")
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Overrule"), veto=["0", "1"])
    assert "6 luck\n1 Aim vetoed\n1 Casinos vetoed\n6 Looks\n= 12 · Success" in card.text
    assert "83% failure" in card.text


async def test_vetoing_a_competitive_trait_returns_the_luck_die_and_lifts_the_penalty(
    gm_guild, roll
):
    card = await roll("Driving, Looks", 1, 2, opponent="Viktor")
    gm_guild.dice.queue_faces(5)
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Overrule"), veto=["0"])
    assert "5 luck" in card.text
    assert "against 10" in (await roll("", 1, by=gm_guild.gm, npc="Viktor")).text


async def test_a_new_result_reopens_a_declined_reroll(gm_guild, roll):
    card = await gm_guild.ann.click(await roll("Aim", 5, 5), "Keep")
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Overrule"), difficulty="11")
    assert "Reroll a 5" in card.buttons


async def test_old_rolls_are_evicted_unless_an_effect_is_proposed(gm_guild, roll):
    ann = gm_guild.ann
    proposal = await ann.submit(await ann.click(await roll("Looks", 5, 5), "Propose"), effect="Hm")
    old, recent, *_ = [await roll("Looks", 5, 5) for _ in range(11)]
    assert "off the table" in (await ann.click(old, "Propose")).text
    assert (await ann.click(recent, "Propose")).modal
    assert len((await gm_guild.gm.slash("pending")).option_labels) == 2
    assert "And then…" in (await gm_guild.gm.click(proposal, "Approve")).text


async def test_the_largest_roll_fits_its_card_and_the_gms_modal(gm_guild, roll):
    traits = ", ".join(f"{'*' * 58}{n:02} (Master, Lucky, {'_ ' * 30})" for n in range(25))
    faces = (1, *[1 + n % 6 for n in range(25)])
    card = await roll(traits, *faces, by=gm_guild.gm, npc="*" * 60, difficulty=80)
    assert "25 rerolls left" in card.text
    card = await gm_guild.gm.click(card, "Keep")
    card = await gm_guild.gm.submit(await gm_guild.gm.click(card, "Propose"), effect="*" * 500)
    assert "*" * 500 in card.text
    assert "more than fits" not in card.text
    modal = await gm_guild.gm.click(card, "Overrule")
    card = await gm_guild.gm.submit(modal, veto=[str(n) for n in range(25)])
    assert "= 1 · Failure" in card.text


async def test_a_near_certainty_is_not_shown_as_certain(gm_guild, roll):
    card = await roll("Casinos", 1, 1, difficulty=1000)
    assert ">99% failure · <1% success · <1% dramatic" in card.text


async def test_another_games_channel_says_what_to_use(guild):
    assert "That is for Simple Spy System" in (await guild.ann.slash("spy roll")).text
