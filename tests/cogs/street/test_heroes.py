"""Archetypes, hero edits and the sheet."""

import pytest

from rules.street.areas import Area, Level, RatedArea, Ratings
from rules.street.gimmicks import OneUseGimmick
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Obsession
from rules.street.modifiers import Modifier, Target
from tests.cogs.street.helpers import MIXED, StreetDriver, build_gimmick
from tests.cogs.street.test_hero_creation import ARMOR, KUNG_FU, create_draft, open_story_modal
from tests.helpers import list_mentioned_ids


async def test_first_hero_prompt_does_not_replace_typed_dice(guild):
    prompt = await guild.ann.slash("roll violence", dice="6 6 6 6")
    assert "give that roll again" in prompt.text
    assert "does violence" not in (await guild.ann.click(prompt, "Brawler")).text
    assert "table dice" in (await guild.ann.slash("roll violence", dice="6 6 6 6")).text


async def test_first_hero_prompt_resumes_the_roll(guild):
    prompt = await guild.ann.slash("roll violence")
    assert prompt.ephemeral
    card = await guild.ann.click(prompt, "Brawler")
    assert not card.ephemeral
    assert "Nightjar does violence" in card.text
    assert "You play Nightjar already" in (await guild.ann.click(prompt, "Veteran")).text


@pytest.mark.parametrize(
    ("command", "expected_text"), [("patrol", "Trouble"), ("sheet", "GREAT"), ("odds", "GREAT")]
)
async def test_first_hero_prompt_resumes_other_commands(guild, command, expected_text):
    assert expected_text in (await guild.ann.click(await guild.ann.slash(command), "Shadow")).text


async def test_the_brawler_is_as_documented(guild):
    await guild.ann.slash("hero quick", archetype=" Brawler ", name="Brick")
    hero = await StreetDriver(guild).get_hero("Brick")
    assert hero.ratings == Ratings(violence=4, beating=3, running=3, normal=1)
    gimmicks = ["kung-fu +1 violence, beating", "body armor +2 beating (awkward: −1 running)"]
    assert [*map(str, hero.gimmicks)] == gimmicks


async def test_archetypes_can_be_reused(guild):
    assert len(ARCHETYPES) >= 6
    for archetype in [*ARCHETYPES, *["brawler"] * 7]:
        assert "GREAT" in (await guild.ann.slash("hero quick", archetype=archetype)).text
    assert "Nightjar 2" in (await guild.ann.slash("hero list")).text


async def test_every_command_enforces_unique_names(street):
    bob = street.bob
    assert "Nightjar is taken" in (await bob.slash("hero quick", name="NIGHT\u200bJAR")).text
    assert "Nightjar is taken" in (await create_draft(bob, KUNG_FU, ARMOR, name="nightjár")).text
    await bob.slash("hero quick", name="Other")
    modal = await bob.click(await bob.slash("hero edit"), "Name and story")
    assert "Nightjar is taken" in (await bob.submit(modal, name="Nightjar!")).text


@pytest.mark.parametrize("name", [" ", "\u200b\u200d", "\u3164", "\u2800"])
async def test_an_invisible_name_is_refused(guild, name):
    assert "blank or invisible" in (await guild.ann.slash("hero quick", name=name)).text


async def test_markup_in_a_name_is_escaped_and_mentions_nobody(guild):
    name = "**@everyone** <@1> [a](https://b.c) `x` _y_"
    await guild.ann.slash("hero quick", archetype="detective", name=name)
    card = await guild.ann.slash("roll chase", dice="6", target="# ||it||")
    assert f"{name} runs after # ||it||" in card.text
    assert r"\*\*\@everyone\*\* \<\@1\> \[a\](https\://b\.c)" in card.markdown
    assert list_mentioned_ids(guild) == []
    assert await guild.ann.autocomplete("sheet", "character", "every") == [name]
    assert (await guild.ann.slash("hero list")).option_labels == [name]


async def test_a_player_switches_and_retires_only_owned_heroes(street):
    ann = street.ann
    await ann.slash("hero quick", name="Second")
    assert "someone else's" in (await street.bob.slash("hero switch", hero="Nightjar")).text
    assert await street.bob.autocomplete("hero switch", "hero") == []
    await ann.slash("hero retire")
    assert "Nightjar" in (await ann.slash("sheet")).text
    assert "is retired" in (await ann.slash("roll chase", hero="Second")).text
    await ann.slash("hero switch", hero="second")
    assert "Second" in (await ann.slash("sheet")).text


async def test_a_hero_can_be_reassigned_and_removed_once_retired(refereed):
    await refereed.gm.slash("campaign assign", character="Nightjar")
    await refereed.bob.slash("hero switch", hero="Nightjar")
    assert (
        "Retire them first"
        in (await refereed.bob.slash("campaign remove", character="Gumshoe")).text
    )
    await refereed.bob.slash("hero retire", hero="Gumshoe")
    await refereed.bob.slash("campaign remove", character="Gumshoe")
    assert (await refereed.ann.slash("hero list")).option_labels == ["Nightjar"]


async def test_the_sheet_shows_tracks_and_the_dice_after_injuries(street):
    await street.ann.slash("gm injury", column="Fists", to=4)
    await street.ann.slash("gm heat", to=9)
    text = (await street.ann.slash("sheet")).text
    assert "Fists  ■■■ ■□□ □□□" in text
    assert "Heat   ■■■□□□ 9" in text
    assert "1d OK" in text


async def test_the_largest_hero_fits_every_card(street):
    ann, long_names = street.ann, [f"{n:02}{'*😀'[n % 2] * 58}" for n in range(100)]
    scope = [area for area in RatedArea if area is not RatedArea.NORMAL]
    gimmicks = [build_gimmick(f"g{n}", *scope, drawback="easily lost") for n in range(30)]
    await street.update_hero(
        xp=99,
        ratings=Ratings(violence=Level.OK),
        gimmicks=tuple(
            type(g)(id=g.id, name=name, scope=g.scope, drawback=g.drawback)
            for g, name in zip(gimmicks, long_names, strict=False)
        ),
        one_use_gimmicks=tuple(
            OneUseGimmick(id=f"o{n}", name=long_names[n], rating=1, scope=scope) for n in range(30)
        ),
        obsessions=tuple(Obsession(name=name) for name in long_names[:20]),
        civilians=tuple(long_names[:10]),
        modifiers=tuple(
            Modifier(amount=1, source="being watched", target=Target(name=n))
            for n in long_names[:99]
        ),
        day_to_day="*" * 1_000,
    )
    page = await ann.click(await ann.slash("sheet"), "Details")
    while "More ›" in page.buttons:
        assert "more than fits" not in page.text
        page = await ann.click(page, "More")
    assert long_names[9] in page.text
    assert len((await ann.slash("xp spend")).option_labels) == 30 + 30 + 8
    assert len((await ann.slash("hero edit")).option_labels) == 30
    assert len((await ann.slash("gm modifier")).option_labels) == 99
    assert len(await ann.autocomplete(f"roll {Area.VIOLENCE}", "gimmicks")) == 25
    card = await street.roll("violence", MIXED, modifier=-30)
    assert "Nightjar chooses" in card.text
    assert (await ann.click(card, "Adjust")).modal
    await ann.click(card, "Get an edge")
    assert len((await street.roll("together", "1 1", modifier=-99)).buttons) == 21 + 2


async def test_story_modals_merge_and_reject_a_conflict(refereed):
    ann, gm = refereed.ann, refereed.gm
    first_modal, second_modal = await open_story_modal(ann), await open_story_modal(ann)
    await gm.submit(await open_story_modal(gm, hero="Nightjar"), name="Owl")
    await ann.submit(first_modal, life="Cabbie.")
    assert (await refereed.get_hero("Owl")).day_to_day == "Cabbie."
    error_card = await ann.submit(second_modal, name="Hawk")
    assert "changed while your form was open" in error_card.text
    assert "Hawk" in error_card.text


async def test_gimmick_modals_merge(street):
    ann = street.ann
    await street.update_hero(gimmicks=(build_gimmick("cape", "sneak"),))
    editor = await ann.slash("hero edit")
    first_modal, second_modal = await ann.select(editor, "cape"), await ann.select(editor, "cape")
    await ann.submit(first_modal, name="cloak")
    await ann.submit(second_modal, equipped=["no"])
    (gimmick,) = (await street.get_hero()).gimmicks
    assert (gimmick.name, gimmick.is_equipped) == ("cloak", False)
