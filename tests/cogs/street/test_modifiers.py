"""Pool terms: gimmicks, obsessions, injuries, Heat and pending modifiers."""

import pytest

from rules.street.areas import Level, Ratings
from rules.street.heroes import Obsession
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED, build_gimmick
from tests.helpers import click_stale, get_initial_documents, load_undoable_documents


async def test_gimmicks_stack_and_can_be_excluded(street):
    await street.update_hero(
        gimmicks=(build_gimmick("rope", "running"), build_gimmick("boots", "running", rating=2))
    )
    assert "+1 rope · +2 boots" in (await street.roll("chase", HIT)).text
    assert "= 14" in (await street.roll("flee", HIT, gimmicks=" BOOTS ")).text
    assert "= 12" in (await street.roll("flee", HIT, gimmicks="none")).text
    assert "can't help" in (await street.ann.slash("roll tell", gimmicks="rope")).text
    assert "Did you mean boots" in (await street.ann.slash("roll flee", gimmicks="bots")).text


async def test_an_awkward_gimmick_hampers_and_helps_only_while_equipped(street):
    armor = build_gimmick("armor", "beating", rating=2, drawback="awkward", hampers="running")
    await street.update_hero(gimmicks=(armor,))
    assert "−1 armor" in (await street.roll("flee", HIT)).text
    modal = await street.ann.select(await street.ann.slash("hero edit"), "armor")
    await street.ann.submit(modal, equipped=["no"])
    assert "armor" not in (await street.roll("flee", HIT)).text
    assert "armor" not in (await street.roll("beating", HIT)).text


@pytest.mark.parametrize(("label", "total"), [("With it", 14), ("Without it", 12)])
async def test_a_large_gimmick_prompts_and_the_answer_applies_once(street, label, total):
    await street.update_hero(
        gimmicks=(build_gimmick("van", "running", rating=2, drawback="large"),)
    )
    before = await load_undoable_documents(street.table)
    prompt = await street.ann.slash("roll chase", dice=HIT)
    assert "Is van in play?" in prompt.text
    assert await load_undoable_documents(street.table) == before
    await street.table.restart()
    assert f"= {total}" in (await street.ann.click(prompt, label)).text
    assert "has been made" in (await click_stale(street.table, street.ann, prompt, label)).text


async def test_immobile_gimmicks_are_excluded_by_default_for_an_unmasked_hero(street):
    await street.update_hero(
        heat=19, gimmicks=(build_gimmick("files", "tell", drawback="immobile"),)
    )
    assert "files" not in (await street.roll("tell", HIT, "One use")).text
    assert "+1 files" in (await street.roll("tell", HIT, gimmicks="files")).text


async def test_only_the_gm_can_remove_and_restore_an_easily_lost_gimmick(refereed):
    await refereed.update_hero(gimmicks=(build_gimmick("bat", "violence", drawback="easily lost"),))
    card = await refereed.roll("violence", MIXED)
    assert "Only the GM" in (await refereed.ann.click(card, "GM: lose bat")).text
    await refereed.gm.click(card, "GM: lose bat")
    assert (await refereed.get_hero()).injuries == Injuries()
    assert "+1 bat" not in (await refereed.roll("violence", HIT, "Hit hard")).text
    await refereed.gm.slash("gm gimmick", hero="Nightjar", name="bat", lost=False)
    assert "+1 bat" in (await refereed.roll("violence", HIT)).text


async def test_an_obsession_adds_or_removes_dice_for_one_roll(street):
    await street.update_hero(obsessions=(Obsession(name="Vic", rating=2),))
    assert await street.ann.autocomplete("roll chase", "obsession") == ["Vic helps", "Vic hinders"]
    card = await street.roll("chase", "6 5 2 4", obsession="Vic helps")
    assert "6 5 4 = 15" in card.text
    card = await street.roll("chase", "6", obsession="vic hinders")
    assert "6 −1 = 5 · Miss" in card.text
    assert "takes 2 dice" in (await street.ann.slash("roll flee", dice="6")).text


@pytest.mark.parametrize(
    ("injuries", "dice", "expected"),
    [
        (Injuries(fists=3), "6 6 6 6", "−1 injuries"),
        (Injuries(fists=4), "6 6 6", "−1 die injuries"),
        (Injuries(fists=7), "6 6", "−2 dice injuries"),
        (Injuries(fists=1, knives=1), "6 6 6", "−1 die injuries"),
    ],
)
async def test_only_the_worst_row_of_the_chart_counts(street, injuries, dice, expected):
    await street.update_hero(injuries=injuries, ratings=Ratings(running=Level.GREAT))
    card = await street.roll("chase", dice)
    assert expected in card.text
    assert card.text.count("injuries") == 1


async def test_a_together_hit_ignores_injuries_until_the_scene_ends(street):
    await street.update_hero(injuries=Injuries(fists=1))
    await street.roll("together", HIT)
    assert "−1 injuries" not in (await street.roll("chase", HIT)).text
    await street.ann.slash("scene end")
    assert "−1 injuries" in (await street.roll("chase", HIT)).text


async def test_heat_penalties_accumulate(street):
    await street.update_hero(heat=12)
    assert "alert" not in (await street.roll("sneak", HIT)).text
    assert "Hunted!" in (await street.roll("chase", "3 3", "A commotion")).text
    assert "−1 city on alert" in (await street.roll("sneak", HIT)).text
    assert "alert" not in (await street.roll("chase", HIT)).text
    assert "−1 city on alert" in (await street.roll("chase", HIT, alarm=True)).text
    await street.ann.slash("gm heat", to=25)
    assert "−1 city on alert" in (await street.roll("figure", HIT, "One use")).text
    assert "−1 die unmasked" in (await street.roll("normal", "6")).text


async def test_exposure_persists_when_heat_drops(street):
    await street.ann.slash("gm heat", to=19)
    await street.ann.slash("gm heat", to=3)
    assert "identity exposed" in (await street.ann.slash("sheet")).text
    assert "unmasked" not in (await street.roll("normal", HIT)).text
    await street.ann.slash("gm status", exposed=False)
    assert "exposed" not in (await street.ann.slash("sheet")).text


async def test_a_certain_miss_requires_confirmation_and_applies_its_effects(street):
    warning = await street.ann.slash("roll normal", modifier=-14)
    assert warning.ephemeral
    assert "can't reach 6" in warning.text
    street.table.dice.queue_faces(6, 6)
    assert "= −2 · Miss" in (await street.ann.click(warning, "Roll anyway")).text
    assert (await street.get_hero()).heat == 3


async def test_an_affordable_boost_prevents_the_certain_miss_warning(street):
    await street.update_hero(xp=2)
    assert not (await street.ann.slash("roll normal", modifier=-7)).ephemeral


async def test_a_targeted_penalty_persists_through_rolls_against_another_foe(street):
    await street.add_foe("Eddie", here=False)
    await street.add_foe("Vic", here=False)
    await street.roll("figure", MIXED, "Tread softly", target="Eddie")
    assert "caution" not in (await street.roll("chase", HIT, target="Vic")).text
    await street.ann.slash("scene end")
    assert "−1 caution" in (await street.roll("beating", HIT, target="Eddie")).text


async def test_surprise_expires_after_the_next_roll_even_if_unused(street):
    await street.roll("sneak", HIT)
    assert "surprise" not in (await street.roll("chase", HIT, follows=False)).text
    assert await street.list_modifiers() == []
    await street.roll("sneak", HIT)
    assert "+1 surprise" in (await street.roll("chase", HIT)).text


async def test_ending_a_scene_removes_only_scene_modifiers(street):
    await street.add_foe(rating=3)
    await street.roll("violence", HIT, "Set up")
    await street.roll("sneak", MIXED, "A creak", target="the dog")
    await street.roll("together", HIT, target="the dark")
    await street.ann.slash("scene end")
    assert await street.list_modifiers() == ["+2 next roll (steady)"]


async def test_a_defeat_removes_the_modifiers_and_gimmicks_against_the_foe(street):
    await street.add_foe(rating=1, here=False)
    await street.roll("figure", HIT, "One use", target="Eddie")
    await street.roll("figure", MIXED, "Tread softly", target="Eddie")
    await street.ann.slash("badguy defeat", name="Eddie")
    hero = await street.get_hero()
    assert (hero.modifiers, hero.one_use_gimmicks) == ((), ())


async def test_a_figuring_gimmick_is_transferable_but_leverage_is_not(refereed):
    await refereed.add_foe(here=False)
    await refereed.roll("figure", HIT, "One use: +2 violence", target="Eddie")
    await refereed.roll("tell", HIT, "One use")
    error = await refereed.ann.slash("hero give", one_use="leverage", to="Gumshoe")
    assert "came from talking" in error.text
    await refereed.ann.slash("hero give", one_use="inside dope", to="Gumshoe")
    error = await refereed.bob.slash("roll violence", one_use="inside dope", target="a wall")
    assert "doesn't fit" in error.text
    card = await refereed.bob.slash("roll violence", one_use="inside dope", target="Eddie")
    assert "+2 inside dope" in card.text


async def test_a_command_a_sheet_button_and_a_patrol_button_roll_identically(street):
    dice, card_texts = street.table.dice, set()
    await street.update_hero(
        gimmicks=(build_gimmick("bat", "violence"),), injuries=Injuries(fists=1)
    )
    dice.queue_faces(1)
    patrol, sheet = await street.ann.slash("patrol"), await street.ann.slash("sheet")
    for make_roll in (
        lambda: street.ann.slash("roll violence"),
        lambda: street.ann.click(sheet, "Do violence"),
        lambda: street.ann.click(patrol, "Do violence"),
    ):
        dice.queue_faces(4, 4)
        card_texts.add((await make_roll()).text)
        await street.ann.slash("undo")
    (text,) = card_texts
    assert "+1 bat · −1 on patrol · −1 injuries" in text


async def test_previewed_odds_equal_the_odds_on_the_roll_card(street):
    await street.update_hero(gimmicks=(build_gimmick("bat", "violence"),))
    before = await load_undoable_documents(street.table)
    assert "violence 2d+1  28  56  17" in (await street.ann.slash("odds")).text
    assert (
        "28% hit · 56% mixed · 17% miss" in (await street.ann.slash("odds", area="violence")).text
    )
    assert await load_undoable_documents(street.table) == before
    assert "28% hit · 56% mixed · 17% miss" in (await street.roll("violence", MISS)).text


async def test_a_quick_roll_needs_no_hero_and_changes_nothing(guild):
    card = await guild.bob.slash("roll sneak", rating="good", dice="5,2,1", modifier=1)
    assert "5 2 1 +1 = 9 · Mixed" in card.text
    assert await load_undoable_documents(guild) == get_initial_documents()


@pytest.mark.parametrize("dice", ["5 2", "5,2", "52", " 5 ; 2 ", "5+2", "５　２", "[5, 2]"])
async def test_entered_faces_are_parsed_in_each_format(street, dice):
    assert "5 2 = 7" in (await street.roll("chase", dice)).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dice": "5 2 1"}, "takes 2 dice (OK), and you gave 3"),
        ({"dice": "5 7"}, "“7” is not a face of a d6"),
        ({"extra_dice": 99}, "at most 100 dice"),
        ({"one_use": "luck"}, "no one-use gimmick called “luck”"),
        ({"hero": "Nightjat"}, "Did you mean Nightjar?"),
        ({"target": "x" * 61}, "holds 60 characters"),
        ({"target": "\u200b"}, "blank or invisible"),
    ],
)
async def test_invalid_options_are_rejected_and_change_nothing(street, options, cause):
    before = await load_undoable_documents(street.table)
    error = await street.ann.slash("roll chase", **options)
    assert error.ephemeral
    assert cause in error.text
    assert await load_undoable_documents(street.table) == before
