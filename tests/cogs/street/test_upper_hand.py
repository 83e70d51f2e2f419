"""Losing the upper hand, what it locks, and who chooses."""

from rules.street.areas import Area
from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED
from tests.helpers import list_mentioned_ids, load_undoable_documents


async def test_a_missed_telling_leaves_four_areas(street):
    await street.roll("tell", MISS)
    expected = [Area.VIOLENCE, Area.FLEE, Area.BEATING, Area.TOGETHER]
    assert (await street.get_hero()).scene_state.list_legal_areas() == expected


async def test_a_violence_miss_locks_violence_and_the_error_changes_nothing(street):
    await street.roll("violence", MISS)
    before = await load_undoable_documents(street.table)
    for area in ("violence", "chase"):
        error = await street.ann.slash(f"roll {area}")
        assert error.ephemeral
        assert "running away, taking a beating or keeping it together" in error.text
    assert await load_undoable_documents(street.table) == before
    assert "runs for it" in (await street.ann.click(error, "Run away")).text


async def test_the_lock_moves_only_on_a_miss_and_never_includes_beating(street):
    await street.roll("normal", MISS)
    await street.roll("flee", MIXED, "A commotion")
    assert (await street.get_hero()).scene_state.locked_area is Area.NORMAL
    await street.roll("beating", MISS)
    assert (await street.get_hero()).scene_state.list_legal_areas() == [Area.BEATING, Area.TOGETHER]


async def test_any_hit_restores_the_upper_hand(street):
    await street.roll("normal", MISS)
    assert "Upper hand regained" in (await street.roll("flee", HIT)).text


async def test_without_the_upper_hand_the_gm_chooses_and_is_mentioned(refereed):
    await refereed.roll("normal", MISS)
    card = await refereed.roll("violence", MIXED)
    assert "The GM chooses the worst" in card.text
    assert list_mentioned_ids(refereed.table) == [refereed.gm.id]
    error = await refereed.ann.click(card, "Get an edge")
    assert "Only the GM can make this choice, since Nightjar lacked the upper hand" in error.text
    assert "Fists 0 → 2" in (await refereed.gm.click(card, "Trade 2")).text


async def test_the_player_chooses_on_a_hit_even_without_the_upper_hand(refereed):
    await refereed.roll("normal", MISS)
    assert "▸ Hit hard" in (await refereed.roll("violence", HIT, "Hit hard")).text


async def test_the_player_answers_a_retry_that_the_gm_chose(refereed):
    await refereed.roll("normal", MISS)
    card = await refereed.gm.click(await refereed.roll("sneak", MIXED), "Blocked")
    assert "Nightjar chooses" in card.text
    assert list_mentioned_ids(refereed.table) == [refereed.ann.id]


async def test_with_no_gm_the_player_makes_the_gms_choice_for_their_own_hero_only(street):
    await street.roll("normal", MISS)
    card = await street.roll("violence", MIXED)
    assert "someone else's character" in (await street.bob.click(card, "Trade 1")).text
    assert "▸ Trade 1" in (await street.ann.click(card, "Trade 1")).text


async def test_entering_the_last_injury_row_loses_the_upper_hand(street):
    await street.update_hero(injuries=Injuries(fists=6))
    await street.roll("violence", "6", "Trade 1")
    assert (await street.get_hero()).scene_state.locked_area is Area.VIOLENCE


async def test_regaining_the_upper_hand_overrides_the_last_injury_row(street):
    await street.update_hero(injuries=Injuries(fists=6))
    await street.roll("beating", "6", "Wade in")
    assert (await street.get_hero()).scene_state.has_upper_hand


async def test_a_five_boosted_to_six_has_no_miss_effects(refereed):
    await refereed.update_hero(xp=2)
    card = await refereed.roll("violence", "3 2")
    assert (await refereed.get_hero()).scene_state.has_upper_hand
    card = await refereed.ann.click(card, "Spend 2 XP: make it 6")
    assert "6 · Mixed" in card.text
    assert "Nightjar chooses" in card.text
    hero = await refereed.get_hero()
    assert (hero.xp, hero.scene_state.has_upper_hand, hero.modifiers) == (0, True, ())


async def test_the_boost_is_offered_once_and_only_if_it_changes_the_result(street):
    await street.update_hero(xp=9)
    assert "Spend 2 XP: make it 10" in (await street.roll("flee", "5 4")).buttons
    kept = await street.ann.click(await street.ann.slash("pending"), "Keep the 9")
    await street.ann.click(kept, "A commotion")
    assert "A spill: take 1 Fist (−1)" in (await street.roll("flee", "4 4")).buttons
    assert (await street.get_hero()).xp == 9


async def test_the_gm_can_allow_one_locked_roll(refereed):
    await refereed.roll("violence", MISS)
    request = await refereed.ann.click(await refereed.ann.slash("roll violence"), "Ask the GM")
    assert "Only the GM" in (await refereed.ann.click(request, "Allow anyway")).text
    await refereed.gm.click(request, "Allow anyway")
    await refereed.gm.click(await refereed.roll("violence", "4 4"), "Get an edge")
    assert (await refereed.ann.slash("roll violence")).ephemeral


async def test_the_gm_lock_defaults_to_the_last_area_or_to_figuring(refereed):
    await refereed.gm.slash("gm upperhand", hero="Gumshoe", has_it=False)
    assert (await refereed.get_hero("Gumshoe")).scene_state.locked_area is Area.FIGURE
    await refereed.roll("chase", HIT)
    await refereed.gm.slash("gm upperhand", hero="Nightjar", has_it=False)
    assert (await refereed.get_hero()).scene_state.locked_area is Area.CHASE
    await refereed.gm.slash("gm upperhand", hero="Nightjar", has_it=False, lock="normal")
    assert (await refereed.get_hero()).scene_state.locked_area is Area.NORMAL
    await refereed.gm.slash("gm upperhand", hero="Nightjar", has_it=True)
    assert (await refereed.get_hero()).scene_state.has_upper_hand
