"""Scenes, teams, stale components, and undo within a scene."""

from rules.street.injuries import Injuries
from tests.cogs.street.helpers import HIT, MISS, MIXED
from tests.helpers import (
    click_concurrently,
    click_stale,
    list_mentioned_ids,
    load_undoable_documents,
    open_thread,
)


async def test_fight_adds_one_heat_once(street):
    await street.add_foe(rating=9)
    for _ in range(3):
        card = await street.roll("violence", HIT, "Set up")
    assert "Heat 1 (+1 after the fight)" in card.text
    scene = await street.ann.slash("scene show")
    assert "Heat 1 → 2" in (await street.ann.click(scene, "End scene")).text
    assert "That scene is over" in (await street.ann.click(scene, "End scene")).text
    assert (await street.get_hero()).heat == 2


async def test_scene_closes_when_its_last_foe_is_defeated(street):
    await street.add_foe("Eddie")
    await street.add_foe("Vic")
    response = await street.roll("violence", HIT, "Hit hard", target="Vic")
    assert "scene is over" not in response.text
    card = await street.roll("violence", HIT, "Hit hard")
    assert "Eddie is subdued" in card.text
    assert "The scene is over" in card.text
    assert "no scene in this channel" in (await street.ann.slash("scene show")).text


async def test_roll_with_several_foes_prompts_for_a_target(street):
    await street.add_foe("Eddie")
    await street.add_foe("Vic")
    prompt = await street.ann.slash("roll violence", dice=HIT)
    assert sorted(prompt.buttons) == ["Eddie", "Nobody", "Vic"]
    assert "does violence to Vic" in (await street.ann.click(prompt, "Vic")).text


async def test_a_teams_injuries_add_up_and_each_fighter_gets_heat(refereed):
    await refereed.add_foe()
    await refereed.roll("violence", HIT, "Set up")
    await refereed.bob.click(await refereed.bob.slash("roll violence", dice=HIT), "Set up")
    assert (await refereed.get_bad_guy()).fate == "subdued"
    assert [(await refereed.get_hero(name)).heat for name in ("Nightjar", "Gumshoe")] == [2, 2]


async def test_shared_heat_starts_at_the_maximum_and_a_fight_adds_one(refereed):
    await refereed.update_hero("Gumshoe", heat=4)
    await refereed.gm.slash("campaign settings", heat_scope="shared")
    await refereed.roll("violence", HIT, "Set up")
    await refereed.bob.click(await refereed.bob.slash("roll violence", dice=HIT), "Set up")
    assert (await refereed.gm.slash("scene end")).text.count("The team: Heat 4 → 5") == 1
    await refereed.gm.slash("campaign settings", heat_scope="per hero")
    assert (await refereed.get_hero()).heat == 5


async def test_pending_choice_is_closed_when_a_teammate_ends_the_fight(refereed):
    await refereed.add_foe()
    pending_card = await refereed.roll("violence", HIT)
    await refereed.bob.click(await refereed.bob.slash("roll violence", dice=HIT), "Hit hard")
    assert "was closed" in (await refereed.ann.click(pending_card, "Set up")).text
    hero = await refereed.get_hero()
    assert (hero.xp, hero.heat, hero.modifiers) == (2, 2, ())


async def test_each_channel_and_thread_has_its_own_scene_in_the_same_campaign(refereed):
    guild = refereed.table
    await guild.gm.slash("campaign new", name="Bound")
    await refereed.add_hero("Nightjar", guild.ann)
    thread = await open_thread(guild, guild.channel)
    await refereed.roll("violence", MISS)
    prompt = await guild.ann.in_channel(thread).slash("roll violence", dice=HIT)
    card = await guild.ann.in_channel(thread).click(prompt, "Leave and roll here")
    assert "Heat 1 → 2" in card.text
    assert "no scene in this channel" in (await guild.ann.slash("scene show")).text


async def test_forum_post_uses_the_campaign_of_its_forum(guild):
    forum = guild.handle.create_forum_channel("stories")
    await guild.gm.in_channel(forum).slash("campaign new", name="By Post")
    post = await open_thread(guild, forum)
    response = await guild.ann.in_channel(post).slash("campaign list")
    assert "By Post\n-# Street Level · No GM · played here" in response.text


async def test_only_the_gm_ends_a_scene_and_may_waive_heat_or_keep_injuries(refereed):
    await refereed.add_foe(rating=3)
    await refereed.roll("violence", HIT, "Set up")
    assert "Only the GM" in (await refereed.ann.slash("scene end")).text
    await refereed.gm.slash("scene end", waive_heat=True, keep_injuries=True)
    assert ((await refereed.get_hero()).heat, (await refereed.get_bad_guy()).injuries) == (1, 1)


async def test_hero_without_the_upper_hand_can_be_captured(refereed):
    await refereed.add_foe()
    await refereed.roll("violence", MISS)
    card = await refereed.gm.click(await refereed.gm.slash("scene show"), "End: captured")
    assert "Nightjar is captured" in card.text
    assert (await refereed.get_hero()).scene_state.has_upper_hand


async def test_hero_leaves_a_fight_only_by_escaping(refereed):
    await refereed.add_foe()
    await refereed.roll("chase", HIT)
    assert "still facing Eddie" in (await refereed.ann.slash("scene leave")).text
    assert "Eddie gets away" in (await refereed.roll("flee", HIT, "Leave the scene")).text


async def test_concurrent_clicks_apply_once(street):
    card = await street.roll("violence", MIXED)
    clicks = [(street.ann, card, label) for label in ("Trade 1", "Trade 2", "Trade 1")]
    first, *duplicates = await click_concurrently(street.table, *clicks)
    assert "Fists 0 → 1" in first.text
    assert all(response.ephemeral and "settled" in response.text for response in duplicates)
    assert (await street.get_hero()).injuries == Injuries(fists=1)


async def test_choice_persists_after_a_restart_and_member_removal(refereed):
    card = await refereed.roll("violence", MIXED)
    refereed.table.handle.remove_member(refereed.ann.actor)
    await refereed.table.restart()
    assert "Fists 0 → 2" in (await refereed.gm.click(card, "Trade 2")).text


async def test_modal_can_be_submitted_after_a_restart(street):
    modal = await street.roll("tell", HIT, "Make up my own")
    await street.table.restart()
    assert (
        "a favor +2 tell" in (await street.ann.submit(modal, name="a favor", scope=["tell"])).text
    )


async def test_pending_roll_blocks_a_new_roll_and_is_listed(refereed):
    await refereed.roll("violence", MIXED)
    error = await refereed.ann.slash("roll flee")
    assert "still waiting" in error.text
    assert "Trade 1: take 1 Fist (−1)" in (await refereed.ann.click(error, "Show it")).buttons
    await refereed.bob.slash("roll chase", dice=MIXED)
    assert "does violence" in (await refereed.ann.slash("pending")).text
    card = await refereed.gm.select(await refereed.gm.slash("pending"), "Gumshoe")
    assert "gives chase" in card.text
    assert list_mentioned_ids(refereed.table) == [refereed.bob.id]


async def test_stale_button_targets_its_original_foe_or_returns_an_error(street):
    await street.add_foe("Eddie", rating=3)
    old_card = await street.roll("violence", HIT, "Set up")
    await street.add_foe("Vic", rating=3)
    await street.roll("chase", HIT, target="Vic")
    street.table.dice.queue_faces(6, 6)
    card = await street.ann.click(old_card, "Do violence")
    assert "does violence to Eddie" in card.text
    await street.ann.click(card, "Hit hard")
    assert "Eddie is subdued already" in (await street.ann.click(old_card, "Do violence")).text


async def test_another_players_button_changes_nothing(refereed):
    card, sheet = await refereed.roll("violence", MIXED), await refereed.ann.slash("sheet")
    before = await load_undoable_documents(refereed.table)
    for message, label in ((card, "Trade 1"), (card, "Undo"), (sheet, "Sneak"), (sheet, "Edit")):
        error = await refereed.bob.click(message, label)
        assert error.ephemeral
        assert "someone else's" in error.text
    assert await load_undoable_documents(refereed.table) == before


async def test_undoing_a_defeat_restores_the_state_once(refereed):
    await refereed.update_hero(heat=6)
    await refereed.add_foe(rung="mugger (Heat 1-6, 5)")
    roll_card = await refereed.roll("violence", HIT)
    before = await load_undoable_documents(refereed.table)
    card = await refereed.ann.click(roll_card, "Hit hard")
    assert all(text in card.text for text in ("subdued", "XP 0 → 2", "Noticed!", "A lead opens"))
    await refereed.ann.click(card, "Undo")
    assert await load_undoable_documents(refereed.table) == before
    assert "undone already" in (await click_stale(refereed.table, refereed.ann, card, "Undo")).text


async def test_undoing_a_roll_requires_the_gm_and_keeps_its_journal_entry(refereed):
    before = await load_undoable_documents(refereed.table)
    await refereed.roll("normal", MISS)
    assert "only the GM can take dice back" in (await refereed.ann.slash("undo")).text
    assert "1 1 = 2, miss" in (await refereed.gm.slash("undo")).text
    assert await load_undoable_documents(refereed.table) == before
    assert "1 1 = 2, miss" in (await refereed.bob.slash("journal")).text


async def test_undo_names_the_conflicting_later_action(street):
    await street.add_hero("Gumshoe", street.bob)
    await street.add_foe(rating=3)
    await street.roll("violence", HIT, "Set up")
    await street.bob.slash("roll chase", dice=HIT)
    assert "(Gumshoe runs after Eddie" in (await street.ann.slash("undo")).text
    await street.bob.slash("undo")
    prompt = await street.ann.slash("undo")
    assert "Undone" in (await street.ann.click(prompt, "Undo #5 too")).text


async def test_an_unrelated_later_action_does_not_block_undo(street):
    await street.add_hero("Gumshoe", street.bob)
    await street.ann.slash("gm xp", to=5)
    await street.bob.slash("roll chase", dice=HIT)
    await street.ann.slash("undo")
    assert (await street.get_hero()).xp == 0


async def test_gm_can_undo_repeatedly(refereed):
    before = await load_undoable_documents(refereed.table)
    await refereed.roll("violence", MIXED, "Trade 2")
    await refereed.bob.slash("roll normal", dice=MISS)
    for _ in range(3):
        await refereed.gm.slash("undo")
    assert await load_undoable_documents(refereed.table) == before


async def test_the_journal_pages_by_hero_and_by_bad_guy(refereed):
    await refereed.add_foe()
    await refereed.bob.slash("roll sneak", dice=HIT)
    for _ in range(10):
        await refereed.roll("normal", HIT)
    first = await refereed.ann.slash("journal")
    assert first.text.count("acts normal") == 8
    assert "sneaks up on Eddie" in (await refereed.ann.click(first, "Older")).text
    for option in ({"hero": "gumshoe"}, {"badguy": "Eddie"}):
        text = (await refereed.ann.slash("journal", **option)).text
        assert "sneaks up on Eddie" in text
        assert "acts normal" not in text
