from msgspec import to_builtins

from bot.demo import gutter
from rules.gutter.game import GUTTER
from tests.cogs.gutter.helpers import add_trait, load_fighter, start_draft, submit_draft_modal
from tests.cogs.modal_fields import get_select_options
from tests.helpers import load_stored_state, load_undoable_documents

TRUNCATION_NOTICE = "more than fits"


async def test_the_gm_sets_every_number_and_undo_restores_them(party_guild):
    numbers = {"strain": 2, "low_spells": 4, "karma": 5, "copper": 6, "food": 7, "budget": 30}
    before = await load_undoable_documents(party_guild)
    card = await party_guild.gm.slash(
        "gutter set", target="Old Cinder", hits=1, unknown_demons=8, **numbers
    )
    witch = await load_fighter(party_guild, "Old Cinder")
    assert {key: to_builtins(witch)[key] for key in numbers} == numbers
    assert (witch.hits, witch.unknown_demon_count) == (("torso",), 8)
    assert "Budget 25 → 30" in card.text
    await party_guild.gm.click(card, "Undo")
    assert await load_undoable_documents(party_guild) == before


async def test_invalid_overrides_report_the_cause(party_guild):
    for options, expected_error in [
        ({"target": "Wren", "budget": 24}, "1 point over"),
        ({"target": "Wren", "hits": 4}, "3 hits kill Wren"),
        ({"target": "Wren", "copper": 0}, "changes nothing"),
        ({"target": "Rat", "karma": 1}, "Only a foe's hits"),
        ({"target": "Wrenn", "karma": 1}, "Did you mean Wren?"),
    ]:
        assert expected_error in (await party_guild.gm.slash("gutter set", **options)).text


async def test_gm_commands_reject_a_player(party_guild):
    before = await load_undoable_documents(party_guild)
    for command, options in [
        ("hit", {"target": "Rat", "location": "head"}),
        ("heal", {"target": "Wren"}),
        ("set", {"target": "Wren", "copper": 99}),
        ("foe", {"name": "Rat", "dodge": 0}),
        ("foe", {"name": "Cat"}),
        ("scrounge", {}),
        ("attack", {"character": "Rat", "target": "Old Cinder"}),
    ]:
        assert "Only the GM" in (await party_guild.ann.slash(f"gutter {command}", **options)).text
    foe = await party_guild.ann.slash("gutter foe", name="Rat")
    for button in ("Remove", "Hits", "Their armed"):
        assert "Only the GM" in (await party_guild.ann.click(foe, button)).text
    assert await load_undoable_documents(party_guild) == before


async def test_a_foe_is_updated_by_name(party_guild):
    card = await party_guild.gm.slash(
        "gutter foe", name="rat", tough=True, dodge=0, rename="King Rat"
    )
    assert "Tough no → yes" in card.text
    foe = await load_fighter(party_guild, "King Rat")
    assert (foe.dodge, foe.armed, foe.is_tough) == (0, 3, True)


async def test_copper_food_and_gear(party_guild):
    ann = party_guild.ann
    await ann.slash("gutter pockets", copper=5, food=2, take="A hat", drop="lockpicks")
    error = await ann.slash("gutter pockets", copper=-6, take="A pie")
    assert "has 5 copper, and that takes 6" in error.text
    await ann.slash("gutter give", to="Old Cinder", copper=2, item="a hat")
    await ann.click(await ann.slash("gutter rest"), "Eat")
    wren = await load_fighter(party_guild, "Wren")
    witch = await load_fighter(party_guild, "Old Cinder")
    assert (wren.copper, wren.food, wren.gear) == (3, 1, ("A thumb knife", "A coil of tarred rope"))
    assert (witch.copper, witch.gear[-1]) == (2, "A hat")
    assert "Pick another" in (await ann.slash("gutter give", to="Wren", copper=1)).text
    assert (
        "someone else's"
        in (await party_guild.bob.slash("gutter pockets", character="Wren", food=-1)).text
    )


async def test_markdown_in_names_is_escaped(gm_guild):
    name = "**x** [a](http://b.c) @everyone"
    await gm_guild.gm.slash("gutter foe", name=f"{name} foe")
    draft = await start_draft(gm_guild.ann, name, skills=name, item1=name)
    sheet = await gm_guild.ann.click(draft, "Finish")
    miss = await gm_guild.ann.slash("gutter attack", target=f"{name} foe", dice="1")
    for card in (
        sheet,
        miss,
        await gm_guild.ann.slash("gutter pockets"),
        await gm_guild.ann.slash("gutter foes"),
    ):
        assert name in card.text
        assert "[a]" not in card.markdown
    assert f"{name} foe hits back" in miss.buttons


async def test_the_largest_punk_fits_every_card_and_modal(gm_guild):
    gm = gm_guild.gm

    def build_long_text(word, number=0, size=60):
        return f"{word} {number} ".ljust(size, "m")

    for number in range(18):
        for trait_type in ("advantage", "disadvantage"):
            await add_trait(
                gm,
                trait_type,
                build_long_text(trait_type, number),
                build_long_text("effect", size=150),
            )
    assert "at most 18" in (await add_trait(gm, "advantage", "More")).text
    name = build_long_text("name")
    await gm.slash("gutter quick", archetype="cutpurse", name=name)
    await gm.slash("gutter set", target=name, budget=500, karma=10**6, copper=10**6, food=10**6)
    skills = [build_long_text("skill", number) for number in range(12)]
    draft = await submit_draft_modal(
        gm, await gm.slash("gutter edit"), "Name and skills", skills=",".join(skills)
    )
    modal = await gm.click(draft, "Advantages")
    advantages, disadvantages = (
        list(get_select_options(modal, key).values()) for key in ("advantages", "disadvantages")
    )
    advantages.remove("unknown demons")
    assert "at most 8" in (await gm.submit(modal, advantages=advantages)).text
    details = {key: build_long_text(key) for key in ("god", "demon", "knowledge")}
    draft = await submit_draft_modal(
        gm,
        draft,
        "Advantages",
        advantages=advantages[:13],
        disadvantages=disadvantages[:14],
        **details,
    )
    cards = [draft, await gm.click(draft, "Finish")]
    for number in range(28):
        response = await gm.slash("gutter pockets", take=build_long_text("item", number))
    assert "can carry 30" in response.text
    for _ in range(7):
        prayer = await gm.slash("gutter pray", plea=build_long_text("plea", size=150))
        response = await gm.submit(
            await gm.click(prayer, "Task first"), task=build_long_text("task", size=150)
        )
    assert "owes 6 tasks" in response.text
    cards += [await gm.slash(c) for c in ("sheet", "gutter pockets", "gutter faith", "pending")]
    cards.append(await gm.slash("gutter check", skill=skills[0], extra=",".join(skills[1:])))
    cards.append(await gm.click(await gm.slash("gutter traits"), "More"))
    assert not [card for card in cards if TRUNCATION_NOTICE in card.text or "Hold it" in card.text]
    GUTTER.validate_state(await load_stored_state(gm_guild))


async def test_the_foe_list_is_paginated(party_guild):
    for number in range(26):
        await party_guild.gm.slash("gutter foe", name=f"Thug {number:02}")
    await party_guild.gm.slash("gutter set", target="Thug 25", hits=3)
    listing = await party_guild.ann.click(await party_guild.ann.slash("gutter foes"), "More")
    assert "Page 2 of 2" in listing.text
    assert listing.option_labels[-2:] == ["Rat", "Thug 25"]
    assert "10 to hit" in (await party_guild.ann.select(listing, "Thug 00")).text


async def test_commands_are_rejected_in_another_games_channel(guild):
    assert "That is for Gutterpunk" in (await guild.ann.slash("gutter quick")).text


async def test_the_demo_starts_with_a_pending_hit(guild):
    await gutter.play_opening_scene(guild)
    resolved_card = await guild.gm.click(await guild.gm.slash("pending"), "Torso")
    assert "Knuckles Malone takes a hit" in resolved_card.text
    assert "Gutterpunk" in (await guild.ann.slash("help")).text
