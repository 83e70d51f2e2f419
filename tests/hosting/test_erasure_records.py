"""Test that an erasure persists across a restore and does not block other players."""

import os
import re
import shutil
import time

import pytest

from bench.fake_discord import get_guild_id, get_user_id
from bot.config import format_sqlite_url
from bot.store.backups import create_backup
from bot.store.engine import find_sqlite_path
from bot.store.generation import GENERATION_NOTE
from bot.store.models import EntryStatus
from bot.store.schema import removed_characters
from rules.events import Event
from tests.database import dump_tables, execute_sql, postgres_only, sqlite_only
from tests.store.helpers import commit_action, open_test_store

USER_ID = get_user_id(0, 1)


async def add_entry(host, server_index, user_id=USER_ID, created_at=1):
    async with open_test_store(host.url) as store:
        await commit_action(store, f"c{server_index}", user_id=user_id, created_at=created_at)


async def list_authors(host):
    query = "SELECT campaign_id, user_id FROM journal WHERE user_id IS NOT NULL"
    return set(map(tuple, await execute_sql(host.url, query)))


async def get_note(url, key):
    async with open_test_store(url) as store:
        return await store.find_note(key)


async def get_vacuum_count(host):
    """Return the schema version, which every VACUUM increments."""
    return (await execute_sql(host.url, "PRAGMA schema_version"))[0][0]


async def erase_in_discord(discord):
    card = await discord.click(0, 1, await discord.slash(0, 1, "privacy"), "Erase")
    await discord.click(0, 1, card, "Erase")


@pytest.fixture
async def backup(host):
    """Create a backup with entries by `USER_ID` on two servers, and one by another user."""
    await host.add_servers([0, 1])
    await add_entry(host, 0)
    await add_entry(host, 1)
    await add_entry(host, 1, user_id=USER_ID + 1)
    await create_backup(host.url, file := host.directory / "old" / "backup.db")
    return file


async def test_restore_repeats_a_privacy_erasure_on_that_server_only(host, backup):
    bot = await host.start_bot()
    await host.discord.slash(0, 1, "hero quick", name="Nightjar")
    await create_backup(host.url, backup)
    await erase_in_discord(host.discord)
    await bot.kill()
    assert "Erasures applied again: 1" in (await host.run_cli("restore", backup)).log
    assert await list_authors(host) == {("c1", USER_ID), ("c1", USER_ID + 1)}
    assert "Nightjar" not in str(await dump_tables(host.url))


async def test_restore_keeps_what_a_user_made_after_the_erasure(host, backup):
    await host.run_cli("forget", USER_ID, "--yes")
    await add_entry(host, 0)
    await create_backup(host.url, later_backup := host.directory / "later.db")
    await host.run_cli("restore", backup)
    assert await list_authors(host) == {("c1", USER_ID + 1)}
    await host.run_cli("restore", later_backup)
    assert await list_authors(host) == {("c0", USER_ID), ("c1", USER_ID + 1)}

    await host.run_cli("forget", USER_ID, "--yes")
    await host.run_cli("restore", later_backup)
    assert await list_authors(host) == {("c1", USER_ID + 1)}
    (record,) = (host.directory / "data" / "erasures").iterdir()
    assert str(USER_ID) not in record.name + record.read_text()
    assert os.name != "posix" or (record.stat().st_mode | record.parent.stat().st_mode) & 0o77 == 0


async def test_restore_erases_authors_and_players_in_the_original_order(host):
    discord, backup = host.discord, host.directory / "backup.db"
    bot = await host.start_bot()
    for name in ("Nightjar", "Kestrel"):
        await discord.slash(0, 1, "hero quick", name=name)
    await discord.slash(0, 0, "campaign assign", character="Nightjar", member=get_user_id(0, 2))
    await discord.slash(0, 0, "campaign assign", character="Kestrel", member=get_user_id(0, 3))
    await bot.stop()
    await create_backup(host.url, backup)
    for member_index in (2, 1, 3):
        await host.run_cli("forget", get_user_id(0, member_index), "--yes")
    expected = (await dump_tables(host.url))["documents"]
    assert ("Nightjar" in str(expected), "Kestrel" in str(expected)) == (False, True)
    await host.run_cli("restore", backup)
    assert (await dump_tables(host.url))["documents"] == expected
    assert str(USER_ID) not in str(await dump_tables(host.url))


async def test_restore_erases_a_user_who_is_stored_only_with_a_removed_character(host):
    await host.add_servers([0])
    async with open_test_store(host.url) as store:
        events = (Event(text="Nightjar retires.", subject_ids=("hero1",)),)
        await commit_action(
            store, "c0", user_id=USER_ID + 1, events=events, status=EntryStatus.FINAL
        )
        row = {"campaign_id": "c0", "id": "hero1", "user_id": USER_ID}
        await store.writer.execute_transaction([(removed_characters.insert(), [row])])
    await create_backup(host.url, backup := host.directory / "backup.db")
    await host.run_cli("forget", USER_ID, "--yes")
    await host.run_cli("restore", backup)
    stored = await dump_tables(host.url)
    assert ("Nightjar" in str(stored), stored["removed_characters"]) == (False, set())


@pytest.mark.parametrize("is_copied", [False, pytest.param(True, marks=sqlite_only)])
async def test_an_undo_button_from_before_a_restore_is_refused(host, backup, is_copied):
    discord = host.discord
    bot = await host.start_bot()
    await create_backup(host.url, backup)
    await discord.slash(0, 0, "hero quick", name="Nightjar")
    old_card = await discord.slash(0, 0, "gm heat", hero="Nightjar", to=3)
    await bot.stop()
    if is_copied:
        shutil.copyfile(backup, find_sqlite_path(host.url))
    else:
        await host.run_cli("restore", backup)
    await host.start_bot()
    await discord.slash(0, 0, "hero quick", name="Kestrel")
    new_card = await discord.slash(0, 0, "gm heat", hero="Kestrel", to=5)
    old_id, new_id = (card.get_button("Undo")["custom_id"] for card in (old_card, new_card))
    assert old_id.partition(":")[2] == new_id.partition(":")[2]  # the entry number is reused
    expected = await dump_tables(host.url)
    response = await discord.click(0, 0, old_card, "Undo")
    assert (response.ephemeral, "restored" in response.text) == (True, True)
    assert await dump_tables(host.url) == expected
    assert "Undone" in (await discord.click(0, 0, new_card, "Undo")).text


async def test_forget_is_recorded_when_only_a_backup_contains_the_user(host, backup):
    await execute_sql(host.url, "DELETE FROM campaigns")
    assert "Nothing is stored" in (await host.run_cli("forget", USER_ID)).log
    shutil.rmtree(host.directory / "data", ignore_errors=True)  # as if run on another machine
    await host.run_cli("restore", backup)
    assert await list_authors(host) == {("c1", USER_ID + 1)}


@sqlite_only
async def test_a_backup_copied_by_hand_is_erased_after_losing_the_data_directory(host, backup):
    host.env["STREET_LEVEL_BACKUP_DIR"] = str(backup.parent)
    await host.run_cli("forget", USER_ID, "--yes")
    shutil.rmtree(host.directory / "data", ignore_errors=True)
    shutil.copyfile(backup, find_sqlite_path(host.url))
    await host.start_bot()
    assert await list_authors(host) == {("c1", USER_ID + 1)}


@sqlite_only
async def test_restore_on_a_new_machine_reads_the_records_beside_the_backup(host, backup):
    await host.run_cli("forget", USER_ID, "--yes")
    shutil.copytree(host.backup_dir, backup.parent, dirs_exist_ok=True)
    shutil.rmtree(host.directory / "data")
    find_sqlite_path(host.url).unlink()
    await host.run_cli("restore", backup)
    assert await list_authors(host) == {("c1", USER_ID + 1)}


@sqlite_only
async def test_a_record_that_is_found_late_does_not_erase_newer_play(host, backup):
    await host.run_cli("forget", USER_ID, "--yes")
    shutil.copyfile(backup, find_sqlite_path(host.url))
    await add_entry(host, 0, created_at=int(time.time()) + 5)  # this store has no erasure directory
    assert "has played there since" in (await host.start_bot()).log
    assert await list_authors(host) == {("c0", USER_ID), ("c1", USER_ID + 1)}


@sqlite_only
async def test_a_damaged_record_is_an_error_unless_its_other_copy_is_readable(host, backup):
    await host.run_cli("forget", USER_ID, "--yes")
    first, second = (host.directory / "data").rglob("*.json")
    first.write_text("{")
    shutil.copyfile(backup, find_sqlite_path(host.url))
    await host.run_cli("export", "out.json", "--server", get_guild_id(0))
    assert await list_authors(host) == {("c1", USER_ID + 1)}
    second.write_text("{")
    shutil.copyfile(backup, find_sqlite_path(host.url))
    assert "is unreadable" in (await host.start_refused_bot()).log


async def test_forget_names_the_copies_that_contain_the_user(host):
    await host.add_servers([0])
    await create_backup(host.url, clean := host.backup_dir / "daily-2027-01-01.db")
    await add_entry(host, 0)
    await create_backup(host.url, automatic := host.backup_dir / "replaced-2027-01-02-000000.db")
    await create_backup(host.url, manual := host.directory / "data" / "incoming.db")
    output = (await host.run_cli("forget", USER_ID, "--yes")).log
    assert f"{automatic}  expires when it is 7 days old" in output
    assert f"{manual}  never expires" in output
    assert clean.name not in output


@postgres_only
async def test_to_postgres_keeps_the_generation_and_forget_names_its_source(host):
    postgres_url, source = host.url, host.directory / "old" / "source.db"
    host.url = format_sqlite_url(source)
    await host.add_servers([0])
    await add_entry(host, 0)
    async with open_test_store(host.url) as store:
        await store.set_note(GENERATION_NOTE, "ab12")
    assert (await host.run_cli("to-postgres", source)).exit_code == 0
    assert f"{source}  never expires" in (await host.run_cli("forget", USER_ID, "--yes")).log
    assert await get_note(postgres_url, GENERATION_NOTE) == "ab12"


async def test_each_restore_writes_a_new_generation(host, backup):
    generations = set()
    for _ in range(2):
        await host.run_cli("restore", backup)
        generations.add(generation := await get_note(host.url, GENERATION_NOTE))
        assert re.fullmatch("[a-z0-9]{4}", generation or "")
    assert len(generations) == 2


@sqlite_only
async def test_forget_vacuums_only_if_it_erased_something(host, backup):
    vacuum_count = await get_vacuum_count(host)
    await host.run_cli("forget", USER_ID + 2, "--yes")
    assert await get_vacuum_count(host) == vacuum_count
    await host.run_cli("forget", USER_ID, "--yes")
    assert await get_vacuum_count(host) == vacuum_count + 1
    await host.run_cli("forget", USER_ID, "--yes")
    assert await get_vacuum_count(host) == vacuum_count + 1


@sqlite_only
@pytest.mark.parametrize("command", [("forget", USER_ID, "--yes"), ("purge", "--yes"), None])
async def test_a_large_database_is_vacuumed_at_the_next_start_not_during_play(
    host, backup, command
):
    await host.add_servers([7])
    await execute_sql(host.url, "INSERT INTO notes VALUES ('padding', hex(zeroblob(17 << 20)))")
    bot = await host.start_bot()
    vacuum_count = await get_vacuum_count(host)
    if command:
        output = (await host.run_cli(*command)).log
        assert await get_vacuum_count(host) == vacuum_count
        assert "next start" in output
    else:
        await erase_in_discord(host.discord)
    await bot.stop()
    assert await get_vacuum_count(host) == vacuum_count
    await host.start_bot()
    assert await get_vacuum_count(host) == vacuum_count + 1
