from bot.views.message import AccentColor
from tests.cogs.gutter.helpers import get_mentioned_ids, load_fighter
from tests.helpers import click_concurrently, click_stale, load_undoable_documents


async def test_accent_color_is_good_for_a_punks_hit_and_bad_for_a_foes(party_guild):
    punk_attack = await party_guild.ann.slash("gutter attack", target="Rat", dice="20")
    foe_attack = await party_guild.gm.slash(
        "gutter attack", character="Rat", target="Wren", dice="20"
    )
    assert [card.components[0]["accent_color"] for card in (punk_attack, foe_attack)] == [
        AccentColor.GOOD,
        AccentColor.BAD,
    ]


async def test_a_scene_with_a_restart_a_kill_and_an_undo(party_guild):
    ann, gm = party_guild.ann, party_guild.gm
    await gm.slash("gutter set", target="Rat", hits=2)
    party_guild.dice.queue_faces(11)
    hit_card = await ann.click(await ann.click(await ann.slash("sheet"), "Armed"), "Rat: 50%")
    assert "= 12 · Hit\n-# needed 12" in hit_card.text
    assert "This one kills" in hit_card.text
    assert get_mentioned_ids(hit_card) == {gm.id}
    assert "Only the GM" in (await ann.click(hit_card, "Head")).text
    await party_guild.restart()
    before = await load_undoable_documents(party_guild)
    resolved_card = await gm.click(hit_card, "Head")
    assert "Hits 2 → 3 of 3: badly hurt → dead" in resolved_card.text
    assert "Rat is dead" in (await ann.slash("gutter attack", target="Rat")).text
    journal_text = (await ann.slash("journal", badguy="Rat")).text
    assert "Wren swings at Rat" in journal_text
    assert "joins" not in journal_text
    undone = await gm.click(resolved_card, "Undo")
    assert await load_undoable_documents(party_guild) == before
    no_harm_card = await gm.click(await gm.click(undone, "What's waiting"), "No harm")
    party_guild.dice.queue_faces(1)
    assert "Only the GM" in (await ann.click(no_harm_card, "Rat hits back")).text
    assert "1 +3 Armed = 4 · Miss" in (await gm.click(no_harm_card, "Rat hits back")).text


async def test_a_pending_hit_applies_once_to_its_own_target(party_guild):
    first = await party_guild.ann.slash("gutter attack", target="Rat", dice="20")
    await party_guild.ann.slash("gutter attack", target="Old Cinder", dice="20")
    assert len((await party_guild.gm.slash("pending")).option_labels) == 2
    responses = await click_concurrently(
        party_guild, (party_guild.gm, first, "Head"), (party_guild.gm, first, "Torso")
    )
    assert sum("settled already" in response.text for response in responses) == 1
    assert len((await load_fighter(party_guild, "Rat")).hits) == 1
    assert not (await load_fighter(party_guild, "Old Cinder")).hits


async def test_removing_the_target_deletes_a_pending_hit(party_guild):
    hit_card = await party_guild.ann.slash("gutter attack", target="Rat", dice="20")
    await party_guild.gm.click(await party_guild.gm.slash("gutter foe", name="Rat"), "Remove")
    assert "settled already" in (await party_guild.gm.click(hit_card, "Head")).text
    assert "Nothing is waiting" in (await party_guild.gm.slash("pending")).text


async def test_the_gm_confirms_a_punks_death(party_guild):
    ann, gm = party_guild.ann, party_guild.gm
    await gm.slash("gutter set", target="Wren", hits=2)
    hit_card = await gm.slash("gutter attack", character="Rat", target="Wren", dice="19")
    assert not get_mentioned_ids(hit_card)
    death_prompt = await gm.click(hit_card, "Left arm")
    assert "death's door" in (await ann.slash("gutter check", ability="brawn")).text
    assert "Only the GM" in (await ann.click(death_prompt, "Pulls through")).text
    assert "Hits 3 → 2" in (await gm.click(death_prompt, "Pulls through")).text
    assert "settled already" in (await click_stale(party_guild, gm, death_prompt, "Dies")).text
    await gm.slash("gutter hit", target="Wren", location="head")
    death_card = await gm.click(await gm.slash("pending"), "Dies")
    assert "Wren is dead" in (await ann.slash("gutter rest")).text
    assert "joins" in (await ann.click(await ann.click(death_card, "A new punk"), "Grifter")).text
    assert "dead → badly hurt" in (await gm.slash("gutter heal", target="Wren")).text


async def test_a_solo_fight_needs_no_typing(gmless_guild):
    ann = gmless_guild.ann
    sheet = await ann.click(await ann.slash("sheet"), "Bruiser")
    thug = await ann.click(await ann.click(sheet, "Unarmed"), "Bring on a thug")
    gmless_guild.dice.queue_faces(15, 15, 15, 15)
    card = await ann.click(await ann.click(thug, "Attack them"), "Torso")
    card = await ann.click(await ann.click(card, "Thug hits back"), "Head")
    assert "unhurt → grazed" in card.text
    card = await ann.click(await ann.click(card, "Mags Tallow hits back"), "Head")
    card = await ann.click(await ann.click(card, "Attack again"), "Head")
    assert "Thug is dead" in card.text
    assert "No enemy is standing" in (await ann.click(card, "Next target")).text
    assert "Undone" in (await ann.click(card, "Undo")).text
    heal_card = await ann.click(await ann.click(sheet, "Hits"), "Heal head")
    assert "grazed → unhurt" in heal_card.text


async def test_with_no_gm_the_targets_owner_resolves_a_pending_hit(gmless_guild):
    await gmless_guild.ann.slash("gutter quick", archetype="cutpurse")
    await gmless_guild.bob.slash("gutter quick", archetype="bruiser", name="Mags")
    hit_card = await gmless_guild.ann.slash(
        "gutter attack", target="Mags", extra="dexterity", dice="7"
    )
    assert get_mentioned_ids(hit_card) == {gmless_guild.bob.id}
    assert "someone else's" in (await gmless_guild.ann.click(hit_card, "Head")).text
    assert (
        "someone else's" in (await gmless_guild.ann.slash("gutter set", target="Mags", hits=4)).text
    )
    assert (
        "Hits 0 → 1 of 4"
        in (await gmless_guild.bob.click(await gmless_guild.bob.slash("pending"), "Head")).text
    )


async def test_adding_a_thug_keeps_the_selected_weapon(gmless_guild):
    ann = gmless_guild.ann
    sheet = await ann.slash("gutter quick", archetype="bruiser")
    thug = await ann.click(await ann.click(sheet, "Ranged"), "Bring on a thug")
    assert "shoots at Thug" in (await ann.click(thug, "Attack them")).text


async def test_target_prompt_puts_newest_foes_on_buttons_and_paginates(party_guild):
    ann = party_guild.ann
    for number in range(12):
        await party_guild.gm.slash("gutter foe", name=f"Dog {number}")
    first = await ann.click(await ann.slash("sheet"), "Armed")
    assert first.buttons == ["Dog 11: 60%", "Dog 10: 60%", "Dog 9: 60%", "More ›"]
    assert first.option_labels == [f"Dog {number}" for number in range(8, 1, -1)]
    last = await ann.click(first, "More")
    assert last.buttons == ["Dog 1: 60%", "Dog 0: 60%", "Rat: 50%", "‹ Back"]
    assert "Wren swings at Old Cinder" in (await ann.select(last, "Old Cinder")).text


async def test_target_autocomplete_filters_dead_foes_before_truncating(party_guild):
    for number in range(26):
        await party_guild.gm.slash("gutter foe", name=f"Rat {number}")
        await party_guild.gm.slash("gutter set", target=f"Rat {number}", hits=3)
    await party_guild.gm.slash("gutter foe", name="Rat King")
    assert await party_guild.ann.autocomplete("gutter attack", "target", "ra") == [
        "Rat King",
        "Rat",
    ]
    assert await party_guild.ann.autocomplete("gutter attack", "target", "rat kimg") == ["Rat King"]


async def test_autocomplete_suggests_only_what_the_caller_can_use(party_guild):
    suggest = party_guild.ann.autocomplete
    assert await suggest("gutter attack", "target") == ["Rat", "Old Cinder", "Wren"]
    assert await suggest("gutter attack", "character") == ["Wren"]
    assert "Rat" in await party_guild.gm.autocomplete("gutter attack", "character")
    assert await suggest("gutter check", "skill", "lock") == ["lockpicking"]
    assert await suggest("gutter check", "extra", "brawn, dex") == ["brawn, Dexterity"]
    assert await suggest("gutter pockets", "drop", "rope") == ["A coil of tarred rope"]
    assert await party_guild.gm.autocomplete("gutter check", "skill") == []
    assert await party_guild.gm.autocomplete("gutter check", "skill", character="Old Cinder") == [
        "curses"
    ]
