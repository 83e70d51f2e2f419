import pytest

from tests.cogs.gutter.helpers import get_mentioned_ids, submit_draft_modal


@pytest.mark.parametrize(("face", "expected_label"), [(11, "Success"), (10, "Failure")])
async def test_a_check_names_its_bonuses_and_its_odds(party_guild, face, expected_label):
    party_guild.dice.queue_faces(face)
    card = await party_guild.ann.slash(
        "gutter check", ability="dexterity", skill="PickPocket", modifier=-1, difficulty=14
    )
    assert f"{face} +2 Dexterity +2 pickpocket −1 modifier" in card.text
    assert f"= {face + 3} · {expected_label}" in card.text
    assert "needed 14 · odds: 50%" in card.text


async def test_a_check_with_no_difficulty_is_only_a_total(party_guild):
    card = await party_guild.ann.slash("gutter check", ability="brawn", dice="20")
    assert card.text.endswith("20 −1 Brawn = 19\n-# table dice")
    assert "20 (typed)" in (await party_guild.ann.slash("journal")).text


async def test_a_check_without_options_prompts_for_an_ability(party_guild):
    prompt = await party_guild.ann.slash("gutter check")
    assert prompt.ephemeral
    assert "Wren tries Cunning" in (await party_guild.ann.click(prompt, "Cunning")).text


async def test_check_buttons_preserve_the_difficulty(party_guild):
    ann = party_guild.ann
    prompt = await ann.slash("gutter check", difficulty=14)
    assert "needed 14" in (await ann.click(prompt, "Cunning")).text
    ability_prompt = await ann.select(prompt, "lockpicking")
    assert "needed 14" in (await ann.click(ability_prompt, "Dexterity")).text
    assert "needed 14" in (await ann.click(ability_prompt, "Skill alone")).text


async def test_a_first_check_defaults_to_the_highest_ability(gm_guild):
    card = await gm_guild.ann.click(await gm_guild.ann.slash("gutter check"), "Cutpurse")
    assert "Wren tries Dexterity" in card.text


async def test_invalid_check_options_report_the_cause(party_guild):
    for options, expected_error in [
        ({"modifier": 1}, "Pick an ability"),
        ({"skill": "pickpockit"}, "Did you mean pickpocket?"),
        ({"ability": "brawn", "dice": "21"}, "not a face of a d20"),
        ({"ability": "brawn", "dice": "3 4"}, "takes 1 die"),
        ({"ability": "brawn", "extra": "BRAWN"}, "only once"),
        ({"ability": "brawn", "character": "Old Cinder"}, "someone else's"),
    ]:
        error = await party_guild.ann.slash("gutter check", **options)
        assert error.ephemeral
        assert expected_error in error.text


async def test_the_sheet_rolls_what_the_command_rolls(party_guild):
    ann = party_guild.ann
    party_guild.dice.queue_faces(7, 7)
    command_card = await ann.slash("gutter check", ability="dexterity", skill="lockpicking")
    sheet = await ann.slash("sheet")
    ability_prompt = await ann.select(sheet, "lockpicking")
    assert (await ann.click(ability_prompt, "Dexterity +3")).text == command_card.text
    assert "someone else's" in (await party_guild.bob.click(sheet, "Brawn")).text
    draft = await submit_draft_modal(
        ann, await ann.slash("gutter edit"), "Name and skills", skills="a, b"
    )
    await party_guild.gm.click(await ann.click(draft, "Finish"), "Approve")
    assert "no longer has that skill" in (await ann.click(ability_prompt, "Skill alone")).text


async def test_extras_wait_for_the_gm_before_any_die_is_rolled(party_guild):
    ann = party_guild.ann
    party_guild.dice.queue_faces(10, 10)
    prompt = await ann.slash("gutter check", ability="dexterity", extra="cunning; pickpocket")
    assert get_mentioned_ids(prompt) == {party_guild.gm.id}
    assert len(party_guild.dice.script) == 2
    assert "Only the GM" in (await ann.click(prompt, "Allow it")).text
    assert "= 15" in (await party_guild.gm.click(prompt, "Allow it")).text
    prompt = await ann.slash("gutter attack", target="Rat", extra="dexterity")
    assert "someone else's" in (await party_guild.bob.click(prompt, "Roll without")).text
    assert "= 11 · Miss" in (await ann.click(prompt, "Roll without")).text
    await ann.click(await ann.slash("gutter attack", target="Rat", extra="brawn"), "Never mind")
    assert "Nothing is waiting" in (await ann.slash("pending")).text


async def test_selecting_an_archetype_rolls_the_requested_check(guild):
    await guild.gm.slash("campaign new", name="Lower City", game="Gutterpunk")
    offer = await guild.ann.slash("gutter check", ability="brawn", difficulty=12)
    card = await guild.ann.click(offer, "Bruiser")
    assert "tries Brawn" in card.text
    assert "needed 12" in card.text
    await guild.ann.click(offer, "Witch")
    assert len((await guild.ann.slash("gutter list")).option_labels) == 1
