"""Test export, import, purge and forget as child processes against `FakeDiscord`."""

import gzip
import json
import sys
import time

import pytest

from bench.fake_discord import get_guild_id, get_user_id
from bot.config import format_sqlite_url
from bot.store.backups import create_backup
from bot.store.engine import find_sqlite_path
from tests.database import dump_tables, execute_sql, sqlite_only
from tests.exports import build_entry, build_export, build_hero, encode_export
from tests.store.helpers import commit_action, create_campaign, open_test_store

SECONDS_PER_DAY = 86_400


async def test_export_round_trips_to_a_private_file_and_never_overwrites(host):
    file = build_export([build_hero(1)], [build_entry(4)])
    (host.directory / "in.json").write_bytes(encode_export(file))
    await host.add_servers([0])
    assert (await host.run_cli("import", "in.json")).exit_code == 0
    assert "Night Shift" in (await host.run_cli("export", "out.gz")).log  # it lists the choices
    assert (await host.run_cli("export", "out.gz", "--campaign", "night shift")).exit_code == 0
    output_file = host.directory / "out.gz"
    assert json.loads(gzip.decompress(output_file.read_bytes()))["journal"] == file["journal"]
    assert sys.platform == "win32" or output_file.stat().st_mode & 0o077 == 0
    assert "exists already" in (await host.run_cli("export", "out.gz", "--campaign", "City 0")).log


async def test_any_size_disables_the_size_limit(host):
    file = build_export(journal=[build_entry(n) for n in range(1, 13)])
    (host.directory / "big.json").write_bytes(
        encode_export(file).replace(b"}]}", b"}]}" + b" " * 900_000)
    )
    await host.add_servers([])
    refused = await host.run_cli("import", "big.json", "--server", 5)
    assert refused.exit_code == 1
    assert "holds 10 MB" in refused.log
    assert (await host.run_cli("import", "big.json", "--server", 5, "--any-size")).exit_code == 0


async def test_purge_deletes_only_removed_servers_after_confirmation(host):
    host.discord.guilds.extend(range(3, 250))  # two pages, and no server 2
    await host.add_servers([0, 2, 249])
    unconfirmed = await host.run_cli("purge")
    assert "City 2\n" in unconfirmed.log
    assert "City 249" not in unconfirmed.log
    assert len(await host.list_server_ids()) == 3
    assert (await host.run_cli("purge", "--yes")).exit_code == 0
    assert await host.list_server_ids() == [get_guild_id(0), get_guild_id(249)]


@pytest.mark.parametrize(("route", "status"), [("GET .*@me/guilds", 503), ("GET .*guilds/", 503)])
async def test_purge_deletes_nothing_after_an_http_error(host, route, status):
    await host.add_servers([0, 2])
    host.discord.rest.inject_failure(route, status)
    purge = await host.run_cli("purge", "--yes")
    assert purge.exit_code == 1
    assert "Nothing was deleted" in purge.log
    assert len(await host.list_server_ids()) == 2


async def test_purge_keeps_an_unlisted_server_that_can_be_fetched_by_id(host):
    await host.add_servers([0, 1, 7])
    host.discord.rest.unlisted_guilds.add(1)
    assert (await host.run_cli("purge", "--yes")).exit_code == 0
    assert await host.list_server_ids() == [get_guild_id(0), get_guild_id(1)]


async def test_purge_requires_all_if_every_stored_server_is_missing(host):
    await host.add_servers([7])
    assert "another bot's token" in (await host.run_cli("purge", "--yes")).log
    assert await host.list_server_ids() == [get_guild_id(7)]
    await host.run_cli("purge", "--yes", "--all")
    assert await host.list_server_ids() == []


async def test_forget_covers_every_server_while_the_bot_runs(host):
    discord = host.discord
    await discord.start_bot(host.directory, host.env, ready_delay=0.2)
    await discord.slash(0, 1, "hero quick", name="Nightjar")
    await discord.slash(1, 0, "campaign new", name="Abroad")
    await discord.slash(1, 0, "campaign gm", member=get_user_id(0, 1))
    assert "Nothing was deleted" in (await host.run_cli("forget", get_user_id(0, 1))).log
    assert (
        "Erased from 2 campaigns" in (await host.run_cli("forget", get_user_id(0, 1), "--yes")).log
    )
    await discord.slash(0, 1, "dice")
    assert "Nightjar" not in (await discord.slash(0, 1, "hero list")).text


@pytest.mark.parametrize(
    "command",
    [
        ("forget", get_user_id(0, 1), "--yes"),
        ("purge", "--yes"),
        ("backup", "copy.db"),
        ("export", "out.json"),
        ("import", "in.json", "--server", 5),
    ],
)
async def test_a_data_command_never_creates_a_database(host, command):
    (host.directory / "in.json").write_bytes(encode_export(build_export()))
    if is_sqlite := bool(find_sqlite_path(host.url)):
        host.env = {}
    process = await host.run_cli(*command)
    assert process.exit_code == 2
    if is_sqlite:
        assert str(host.directory / "data" / "street-level.db") in process.log
        assert not (host.directory / "data").exists()
    else:
        assert host.url.rpartition("/")[2].partition("?")[0] in process.log
        assert not await execute_sql(
            host.url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"
        )


@sqlite_only
async def test_restore_prints_the_database_path(host):
    await host.add_servers([0])
    await create_backup(host.url, host.directory / "copy.db")
    host.env = {}
    output = (await host.run_cli("restore", "copy.db")).log
    assert f"to {host.directory / 'data' / 'street-level.db'}. No database was there" in output


async def test_the_bot_logs_whether_its_database_is_new(host):
    for expected in ("Using a new, empty database", "Using the existing database"):
        await (bot := await host.start_bot()).stop()
        assert f"{expected} {find_sqlite_path(host.url) or 'postgresql://'}" in bot.log


@pytest.mark.parametrize("is_truncated", [False, pytest.param(True, marks=sqlite_only)])
async def test_the_bot_does_not_start_empty_beside_a_backup_with_data(host, is_truncated):
    other_url = format_sqlite_url(host.directory / "other.db")
    async with open_test_store(other_url) as store:
        await create_backup(other_url, host.backup_dir / "daily-2027-01-03.db")  # no campaigns
        await create_campaign(store)
    for day in (2, 1):
        await create_backup(other_url, host.backup_dir / f"daily-2027-01-0{day}.db")
    if is_truncated:
        find_sqlite_path(host.url).touch()
    advice = f"street-level restore {host.backup_dir / 'daily-2027-01-02.db'}"
    for process, code in ((await host.start_refused_bot(), 2), (await host.run_cli("doctor"), 1)):
        assert (process.exit_code, advice in process.log) == (code, True)

    for day in (1, 2):
        (host.backup_dir / f"daily-2027-01-0{day}.db").move_into(host.directory)
    assert "a new, empty database" in (await host.start_bot()).log


async def test_purge_keeps_a_server_with_recent_activity_and_backs_up_first(host):
    await host.add_servers([0, 7, 8])
    async with open_test_store(host.url) as store:
        await commit_action(store, "c7", created_at=int(time.time()) - 29 * SECONDS_PER_DAY)
        await commit_action(store, "c8", created_at=int(time.time()) - 31 * SECONDS_PER_DAY)
        # The empty entry that `forget` appends:
        await commit_action(store, "c8", created_at=int(time.time()), user_id=None, events=())
    before = await dump_tables(host.url)
    output = (await host.run_cli("purge", "--yes")).log
    assert await host.list_server_ids() == [get_guild_id(0), get_guild_id(7)]
    assert f"last 30 days:\n  {get_guild_id(7)}  City 7" in output
    (backup,) = host.backup_dir.glob("before-purge-*.db")
    assert await dump_tables(format_sqlite_url(backup)) == before


async def test_purge_deletes_nothing_if_its_backup_fails(host):
    await host.add_servers([0, 7])
    host.backup_dir.parent.mkdir()
    host.backup_dir.touch()
    assert (await host.run_cli("purge", "--yes")).exit_code == 1
    assert len(await host.list_server_ids()) == 2


async def test_a_second_process_is_refused_until_the_first_has_exited(host):
    first = await host.start_bot()
    for settings in ({}, {"shard_count": 2, "shard_ids": 1}):
        second = await host.start_refused_bot(**settings)
        assert (second.exit_code, "another bot process" in second.log) == (1, True)
    await first.kill()
    await host.start_bot()
