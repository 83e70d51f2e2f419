"""Hero drafts and rebuilds, which lose no input and revert no concurrent edit."""

from rules.street.areas import RatedArea, Ratings
from rules.street.heroes import Obsession
from tests.cogs.street.helpers import HIT, StreetDriver
from tests.helpers import get_initial_documents, load_undoable_documents

RATINGS = {"great": ["violence"], "good": ["normal", "running"], "lousy": ["figure"]}
KUNG_FU = {"name": "kung-fu", "scope": ["violence", "beating"]}
MIND_BLAST = {"name": "mind blast", "scope": ["violence", "tell"]}
ARMOR = {"name": "armor", "scope": ["beating"], "rating": ["2"], "drawback": ["running"]}
COMPUTER = {"name": "computer", "scope": ["figure"], "rating": ["3"], "drawback": ["immobile"]}
STARE = {"name": "stare", "scope": ["tell"], "rating": ["2"], "drawback": ["normal"]}


async def create_draft(user, first, second, name="Zed"):
    card = await user.submit(await user.slash("hero create"), name=name, **RATINGS)
    card = await user.submit(await user.click(card, "Gimmick 1"), **first)
    return await user.submit(await user.click(card, "Gimmick 2"), **second)


async def open_story_modal(user, **options):
    return await user.click(await user.slash("hero edit", **options), "Name and story")


async def start_rebuild(guild):
    await guild.ann.slash("hero quick", archetype="brawler", name="Brick")
    return await guild.ann.click(await guild.ann.slash("hero edit"), "Rebuild")


async def test_a_custom_hero_takes_nine_inputs(guild):
    ann = guild.ann
    modal = await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Life")
    card = await ann.submit(
        modal, obsession="the fire", civilians="Hal, my editor\r\nBea", life="Cabbie."
    )
    assert await load_undoable_documents(guild) == get_initial_documents()
    await guild.restart()
    await ann.click(card, "Finish")
    hero = await StreetDriver(guild).get_hero("Zed")
    assert hero.ratings == Ratings(violence=4, normal=3, running=3, figure=1)
    assert (hero.obsessions, hero.day_to_day) == ((Obsession(name="the fire"),), "Cabbie.")
    assert hero.civilians == ("Hal, my editor", "Bea")
    assert hero.gimmicks[1].hampered_area is RatedArea.RUNNING


async def test_the_one_free_bump_is_counted_over_both_gimmicks(guild):
    card = await create_draft(guild.ann, KUNG_FU, MIND_BLAST)
    assert "one free bump, but kung-fu needs 1 and mind blast needs 1" in card.text
    assert "Finish" not in card.buttons
    assert "Finish" in (await create_draft(guild.bob, COMPUTER, STARE)).buttons


async def test_an_unspent_bump_is_only_a_warning(guild):
    card = await create_draft(guild.ann, ARMOR, STARE)
    assert "The free bump is unspent" in card.text
    assert "Finish" in card.buttons


async def test_an_invalid_build_lists_its_errors(guild):
    ann = guild.ann
    modal = await ann.slash("hero create")
    card = await ann.submit(
        modal, name="Zed", great=["tell"], good=["tell", "sneak"], lousy=["normal"]
    )
    assert "telling people what's what more than once" in card.text
    error_card = await ann.submit(
        await ann.click(card, "Gimmick 1"), **ARMOR | {"drawback": ["beating"]}
    )
    assert "can't both help and hamper beating" in error_card.text
    card = await ann.submit(
        await ann.click(card, "Name and ratings"), great=["normal"], lousy=["figure"]
    )
    card = await ann.submit(await ann.click(card, "Life"), civilians="a\nb\nc\nd")
    assert "gives 3 civilians, not 4" in card.text


async def test_a_draft_persists_until_it_is_discarded(guild):
    card = await create_draft(guild.ann, KUNG_FU, ARMOR)
    prompt = await guild.ann.click(await guild.ann.slash("hero create"), "Discard")
    await guild.ann.click(prompt, "Discard it")
    assert "finished or discarded" in (await guild.ann.click(card, "Finish")).text
    assert (await guild.ann.slash("hero create")).modal
    assert "Zed" not in (await guild.ann.slash("journal")).text
    assert await load_undoable_documents(guild) == get_initial_documents()


async def test_rebuild_is_allowed_only_before_the_first_roll(guild):
    ann = guild.ann
    await ann.slash("hero quick", archetype="brawler", name="Brick")
    editor = await ann.slash("hero edit")
    card = await ann.submit(
        await ann.click(await ann.click(editor, "Rebuild"), "Gimmick 2"), **STARE
    )
    assert "stare +2 tell" in (await ann.click(card, "Finish")).text
    editor = await ann.slash("hero edit")
    await ann.slash("roll sneak", dice=HIT)
    assert "past rebuilding" in (await ann.click(editor, "Rebuild")).text


async def test_discard_requires_confirmation(guild):
    prompt = await guild.ann.click(await create_draft(guild.ann, KUNG_FU, ARMOR), "Discard")
    assert "Discard Zed?" in prompt.text
    assert "kung-fu" in (await guild.ann.click(prompt, "Keep")).text


async def test_undo_after_discard_restores_the_draft_and_no_earlier_action(street):
    ann = street.ann
    await ann.slash("gm xp", to=5)
    prompt = await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Discard")
    await ann.click(prompt, "Discard it")
    assert (await ann.slash("hero create")).modal
    await ann.slash("undo")
    assert (await street.get_hero()).xp == 5
    assert "kung-fu" in (await ann.slash("hero create")).text


async def test_undo_of_a_finished_hero_reopens_its_draft(guild):
    ann = guild.ann
    await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Finish")
    assert (await ann.slash("hero create")).modal
    await ann.slash("undo")
    draft = await ann.slash("hero create")
    assert "kung-fu" in draft.text
    await ann.click(draft, "Finish")
    assert len((await StreetDriver(guild).get_hero("Zed")).gimmicks) == 2


async def test_a_player_can_undo_a_discard_in_a_campaign_with_a_gm(refereed):
    ann = refereed.ann
    prompt = await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Discard")
    await ann.click(await ann.click(prompt, "Discard it"), "Undo")
    assert "kung-fu" in (await ann.slash("hero create")).text


async def test_redo_closes_the_reopened_draft(guild):
    ann = guild.ann
    await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Finish")
    undone = await ann.slash("undo")
    assert "kung-fu" in (await ann.slash("hero create")).text
    await ann.click(undone, "Redo")
    assert len((await StreetDriver(guild).get_hero("Zed")).gimmicks) == 2
    assert (await ann.slash("hero create")).modal


async def test_an_edited_reopened_draft_closes_once(guild):
    ann = guild.ann
    await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Finish")
    await ann.slash("undo")
    background_modal = await ann.click(await ann.slash("hero create"), "Life")
    await ann.click(await ann.submit(background_modal, life="Cabbie."), "Finish")
    assert (await StreetDriver(guild).get_hero("Zed")).day_to_day == "Cabbie."
    assert (await ann.slash("hero create")).modal


async def test_a_second_new_hero_modal_does_not_overwrite_the_draft(guild):
    ann = guild.ann
    second_modal = await ann.slash("hero create")
    await create_draft(ann, KUNG_FU, ARMOR)
    error_card = await ann.submit(second_modal, name="Other", **RATINGS)
    assert "Zed is unfinished" in error_card.text
    assert "Other" in error_card.text
    assert "kung-fu" in (await ann.slash("hero create")).text


async def test_rebuild_does_not_overwrite_another_draft(guild):
    await create_draft(guild.ann, KUNG_FU, STARE)
    assert "Zed is unfinished" in (await start_rebuild(guild)).text
    assert "stare" in (await guild.ann.slash("hero create")).text


async def test_rebuild_resumes_its_own_draft(guild):
    ann = guild.ann
    await ann.submit(await ann.click(await start_rebuild(guild), "Gimmick 2"), **STARE)
    assert "stare" in (await ann.click(await ann.slash("hero edit"), "Rebuild")).text


async def test_a_rebuild_keeps_later_edits_to_other_parts(guild):
    ann, gm = guild.ann, guild.gm
    draft = await ann.submit(await ann.click(await start_rebuild(guild), "Gimmick 2"), **STARE)
    await gm.submit(await open_story_modal(gm, hero="Brick"), name="Mortar", life="Mason.")
    await gm.slash("gm gimmick", hero="Mortar", name="kung-fu", weapon=True)
    await ann.click(draft, "Finish")
    hero = await StreetDriver(guild).get_hero("Mortar")
    assert hero.day_to_day == "Mason."
    assert [(g.name, g.is_weapon) for g in hero.gimmicks] == [("kung-fu", True), ("stare", False)]


async def test_a_rebuild_shows_a_conflict_before_replacing_it(guild):
    ann, gm = guild.ann, guild.gm
    draft = await ann.submit(await ann.click(await start_rebuild(guild), "Life"), life="Cabbie.")
    await gm.submit(await open_story_modal(gm, hero="Brick"), life="Mason.")
    warning = await ann.click(draft, "Finish")
    assert (await StreetDriver(guild).get_hero("Brick")).day_to_day == "Mason."
    assert "Mason." in warning.text
    assert "Cabbie." in warning.text
    await ann.click(warning, "Finish")
    assert (await StreetDriver(guild).get_hero("Brick")).day_to_day == "Cabbie."


async def test_draft_modals_merge(guild):
    ann = guild.ann
    draft = await create_draft(ann, KUNG_FU, ARMOR)
    edits = {
        "Name and ratings": ({"name": "Zee"}, {"great": ["tell"]}),
        "Gimmick 1": ({"name": "judo"}, {"weapon": ["yes"]}),
        "Life": ({"obsession": "the fire"}, {"life": "Cabbie."}),
    }
    for label, (first_edit, second_edit) in edits.items():
        first_modal, second_modal = await ann.click(draft, label), await ann.click(draft, label)
        await ann.submit(first_modal, **first_edit)
        draft = await ann.submit(second_modal, **second_edit)
    for expected in ("Zee", "judo +1 violence, beating (weapon)", "the fire", "Cabbie."):
        assert expected in draft.text


async def test_an_undone_discard_survives_starting_another_draft(guild):
    ann = guild.ann
    await ann.click(
        await ann.click(await create_draft(ann, KUNG_FU, ARMOR), "Discard"), "Discard it"
    )
    await ann.submit(await ann.slash("hero create"), name="Other", **RATINGS)
    await ann.slash("undo")
    await guild.restart()
    newer_draft = await ann.slash("hero create")
    assert "Other" in newer_draft.text
    await ann.click(await ann.click(newer_draft, "Discard"), "Discard it")
    await ann.click(await ann.slash("hero create"), "Finish")
    assert len((await StreetDriver(guild).get_hero("Zed")).gimmicks) == 2
    assert (await ann.slash("hero create")).modal


async def test_undoing_two_finished_heroes_reopens_both_drafts(guild):
    ann = guild.ann
    first_draft = await create_draft(ann, KUNG_FU, ARMOR)
    await ann.submit(await ann.click(first_draft, "Name and ratings"), name="Abe")
    await ann.click(first_draft, "Finish")
    await ann.click(await create_draft(ann, KUNG_FU, STARE), "Finish")
    await ann.slash("undo")
    await ann.slash("undo")
    for expected_name in ("Zed", "Abe"):
        await ann.click(await ann.slash("hero create"), "Finish")
        assert len((await StreetDriver(guild).get_hero(expected_name)).gimmicks) == 2
