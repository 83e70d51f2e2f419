from pathlib import Path

import pytest

from bot.demo import OPENING_SCENES
from bot.demo.simulated_user import SimulatedUser
from bot.services import privacy
from bot.store import campaigns, journal, user_data
from bot.store.engine import find_sqlite_path
from bot.store.store import Store
from rules.characters import Character
from rules.house_rules import HouseRules, LabelStyle
from rules.street.city.previews import PreviewEdits
from rules.street.heroes import Hero
from tests.database import dump_tables, sqlite_only
from tests.exports import import_file, read_attachment
from tests.helpers import click_stale, load_stored_state, load_undoable_documents


async def erase(user):
    confirmation = await user.click(await user.slash("privacy"), "Erase it")
    return await user.click(confirmation, "Erase for good")


async def test_privacy_shows_only_the_callers_data(guild):
    await OPENING_SCENES["street"](guild)
    card = await guild.ann.slash("privacy")
    assert card.ephemeral
    assert "1 character: Nightjar" in card.text
    assert "journal entries by you" in card.text
    assert "Gumshoe" not in card.text
    assert "You are its GM" in (await guild.gm.slash("privacy")).text
    assert "What it keeps" in (await guild.ann.click(card, "Privacy policy")).text


async def test_viewing_and_cancelling_leave_the_database_unchanged(guild):
    await guild.ann.slash("hero quick")
    before = await dump_tables(guild.url)
    assert "Your file is empty" in (await guild.bob.slash("privacy")).text
    confirmation = await guild.ann.click(await guild.ann.slash("privacy"), "Erase it")
    await guild.ann.click(confirmation, "Keep it")
    assert await dump_tables(guild.url) == before


@pytest.mark.parametrize("game", OPENING_SCENES)
@pytest.mark.parametrize("user_name", ["ann", "bob", "gm"])
async def test_undo_never_restores_an_erased_user_and_play_continues(guild, game, user_name):
    await OPENING_SCENES[game](guild)
    user = getattr(guild, user_name)
    characters = [
        d for d in (await load_undoable_documents(guild)).values() if isinstance(d, Character)
    ]
    assert "Erased from 1 campaign" in (await erase(user)).text
    assert "Your file is empty" in (await user.slash("privacy")).text
    assert str(user.id) not in str(await dump_tables(guild.url))
    remaining = [
        d for d in (await load_undoable_documents(guild)).values() if isinstance(d, Character)
    ]
    assert set(remaining) == {c for c in characters if c.owner != user.id}
    for player in (guild.ann, guild.bob):
        for command in ("pending", "journal", "sheet"):
            assert "Hold it" not in (await player.slash(command)).text
    _, export = await read_attachment(await guild.gm.slash("campaign export"))
    assert not any(c.name.encode() in export for c in characters if c.owner == user.id)

    admin = guild.gm if user_name != "gm" else None
    while admin and "Undone" in (await admin.slash("undo")).text:
        assert str(user.id) not in str(await dump_tables(guild.url))
    assert "now plays" in (await import_file(guild, export)).text


async def test_characters_that_others_made_survive_their_player_unowned(guild):
    await guild.bob.slash("hero quick", name="Gumshoe")
    await guild.bob.slash("campaign assign", character="Gumshoe")
    await guild.ann.slash("hero quick", name="Nightjar")
    await guild.ann.slash("hero switch", hero="Gumshoe")

    confirmation = await guild.ann.click(await guild.ann.slash("privacy"), "Erase it")
    assert "Erased, with every line about them: Nightjar" in confirmation.text
    assert "as you did not make them: Gumshoe" in confirmation.text
    await guild.ann.click(confirmation, "Erase for good")

    (hero,) = (await load_stored_state(guild)).list_all(Hero)
    assert (hero.name, hero.owner, hero.author) == ("Gumshoe", None, guild.bob.id)
    assert "Gumshoe joins" in (await guild.bob.slash("journal", hero="Gumshoe")).text
    assert str(guild.ann.id) not in str(await dump_tables(guild.url))


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_imported_characters_survive_whoever_claims_them(guild, game):
    await OPENING_SCENES[game](guild)
    _, export = await read_attachment(await guild.gm.slash("campaign export"))
    card = await import_file(guild, export, name="Moved")
    for name in card.option_labels:
        await guild.ann.select(card, name)
    await erase(guild.ann)
    characters = [
        d for d in (await load_undoable_documents(guild)).values() if isinstance(d, Character)
    ]
    assert {(c.name, c.owner) for c in characters} == {(name, None) for name in card.option_labels}


async def test_a_character_that_another_person_plays_survives_its_author(guild):
    await guild.ann.slash("hero quick", name="Nightjar")
    await guild.gm.slash("campaign assign", character="Nightjar", member=guild.bob)
    confirmation = await guild.ann.click(await guild.ann.slash("privacy"), "Erase it")
    assert "people who play them: Nightjar" in confirmation.text
    await guild.ann.click(confirmation, "Erase for good")
    assert "Nightjar" in (await guild.bob.slash("sheet")).text
    assert "Undone" in (await guild.gm.slash("undo")).text
    assert (await load_stored_state(guild)).get_by_name(Hero, "Nightjar").owner is None
    assert str(guild.ann.id) not in str(await dump_tables(guild.url))


@pytest.mark.parametrize("undo_depth", [2, 500])
async def test_a_removed_character_is_erased_with_its_author(guild, monkeypatch, undo_depth):
    monkeypatch.setattr(journal, "UNDO_DEPTH", undo_depth)
    await guild.ann.slash("hero quick", name="Zebulon")
    await guild.gm.slash("gm obsession", hero="Zebulon", name="Revenge", to=2)
    await guild.ann.slash("hero retire")
    await guild.gm.slash("campaign remove", character="Zebulon")
    await guild.bob.slash("hero quick")
    await erase(guild.ann)
    rows = str(await dump_tables(guild.url)).lower()
    assert not [text for text in ("zebulon", "revenge", str(guild.ann.id)) if text in rows]


async def test_an_admin_can_undo_what_an_erased_member_did_to_the_city(guild):
    await guild.bob.slash("city generate")
    expected = await load_undoable_documents(guild)
    await guild.ann.slash("hero quick", name="Zebulon")
    await guild.ann.slash("city generate", start_over=True)
    await guild.ann.slash("patrol")
    await erase(guild.ann)
    assert await load_undoable_documents(guild) != expected
    assert "An erased action changed" in (await guild.bob.slash("journal")).text
    for _ in range(2):
        assert "Undone" in (await guild.gm.slash("undo")).text
    assert await load_undoable_documents(guild) == expected


async def test_entries_that_no_erased_entry_depends_on_remain_undoable(guild):
    first_card = await guild.bob.slash("campaign settings", labels="as printed")
    await guild.ann.slash("campaign settings", gimmick_cap="rating 3")
    await guild.bob.slash("hero quick", name="Gumshoe")
    await erase(guild.ann)
    assert "Undone" in (await guild.bob.slash("undo")).text
    assert (await click_stale(guild, guild.bob, first_card, "Undo")).ephemeral
    rules = (await load_stored_state(guild)).get_singleton(HouseRules)
    assert rules.labels is LabelStyle.AS_PRINTED


@sqlite_only
async def test_erasure_removes_old_data_from_the_sqlite_file(guild, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 5)
    await guild.ann.slash("hero quick", name="Zebulon Quist")
    for heat in range(1, 13):
        await guild.gm.slash("gm heat", hero="Zebulon Quist", to=heat)
    markers = (str(guild.ann.id).encode(), guild.ann.id.to_bytes(8), b"Zebulon")

    def find_markers():
        content = b"".join(
            map(Path.read_bytes, find_sqlite_path(guild.url).parent.glob("test.db*"))
        )
        return [marker in content for marker in markers]

    assert all(find_markers())
    await erase(guild.ann)
    assert not any(find_markers())


async def test_a_long_journal_is_partially_counted_and_fully_erased(guild, monkeypatch):
    monkeypatch.setattr(user_data, "RECENT_ENTRY_COUNT", 2)
    await guild.ann.slash("campaign settings", labels="as printed")
    for _ in range(3):
        await guild.bob.slash("hero quick")
    assert "2 journal entries by you" in (await guild.bob.slash("privacy")).text
    summary = (await guild.ann.slash("privacy")).text
    assert "Nothing recent" in summary
    assert "Erasing covers all" in summary
    assert str(guild.ann.id) in str(await dump_tables(guild.url))
    assert "Erased from 1 campaign" in (await erase(guild.ann)).text
    assert str(guild.ann.id) not in str(await dump_tables(guild.url))
    assert "Your file is empty" in (await erase(guild.ann)).text


async def test_erasure_does_not_affect_another_server(guild):
    other_guild = guild.env.create_guild("Elsewhere")
    other_guild_user = SimulatedUser(
        other_guild.add_member(guild.ann.actor.user), other_guild.create_text_channel("a")
    )
    await other_guild_user.slash("hero quick", name="Stranger")
    await guild.ann.slash("hero quick", name="Local")
    assert "Stranger" not in (await guild.ann.slash("privacy")).text
    await erase(guild.ann)
    assert "Stranger" in (await other_guild_user.slash("sheet")).text


async def test_a_stale_cache_cannot_restore_an_erased_user(guild):
    await guild.ann.slash("hero quick", name="Nightjar")
    other_store = Store(guild.url)
    try:
        summaries = await privacy.list_user_data(
            other_store, await campaigns.list_all_campaigns(other_store), guild.ann.id
        )
        await privacy.erase_user(other_store, summaries, guild.ann.id)
    finally:
        await other_store.close()
    assert "Nothing was saved" in (await guild.gm.slash("gm heat", hero="Nightjar", to=3)).text
    assert "no hero called" in (await guild.gm.slash("gm heat", hero="Nightjar", to=3)).text
    assert str(guild.ann.id) not in str(await dump_tables(guild.url))


async def test_erasure_succeeds_while_a_preview_has_edits(guild):
    await guild.gm.slash("campaign gm")
    await guild.ann.slash("hero quick", name="Mayfly")
    preview = await guild.gm.slash("patrol", preview=True)
    await guild.gm.submit(await guild.gm.click(preview, "Edit the crook"), name="Lefty")
    assert (await load_stored_state(guild)).list_all(PreviewEdits)
    await erase(guild.ann)
    assert not (await load_stored_state(guild)).list_all(Hero)
