"""Test start-up, doctor, health and backups as child processes against `FakeDiscord`."""

import signal
import sys

import pytest

from bench.fake_discord import FakeDiscord
from bench.fake_discord.payloads import TOKEN
from bot.store import campaigns
from tests.database import dump_tables, execute_sql, postgres_only, sqlite_only
from tests.hosting.helpers import wait_until
from tests.store.helpers import create_campaign, open_test_store, populate_database

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="FakeDiscord sends signals")

RUN_WITH_FAILING_DELAY = """
from types import SimpleNamespace
from bot.cli import main
from bot.config import ConfigurationError
from bot.hosting import login

async def raise_delay(seconds):
    raise ConfigurationError(f"The delay was {seconds:.0f} seconds.")

login.asyncio = SimpleNamespace(sleep=raise_delay)
main()
"""


@pytest.fixture
async def discord():
    async with FakeDiscord(guilds=2) as discord:
        yield discord


@pytest.fixture
def config_dir(tmp_path, database_url):
    (tmp_path / "config.toml").write_text(f"database_url = '{database_url}'\nlog_level = 'debug'")
    return tmp_path


def get_only_log_line(process, code):
    assert process.exit_code == code, process.log
    (line,) = process.log.splitlines()
    return line


async def test_only_a_token_is_required_and_a_restart_skips_optional_imports(discord, tmp_path):
    bot = await discord.start_bot(tmp_path, {"STREET_LEVEL_LOG_LEVEL": "debug"}, ready_delay=0)
    card = await discord.slash(0, 1, "dice")
    assert await bot.stop() == 0
    assert "oauth2/authorize?client_id=" in bot.log
    assert TOKEN not in bot.log
    assert card.interaction.payload["token"] not in bot.log

    bot = await discord.start_bot(tmp_path, {"PYTHONPROFILEIMPORTTIME": "1"}, ready_delay=0)
    assert "Dice" in (await discord.slash(0, 1, "journal")).text
    assert await bot.stop(signal.SIGINT) == 0
    imported = {line.rpartition("|")[2].strip() for line in bot.log.splitlines()}
    assert imported & {"sqlalchemy", "alembic", "asyncpg", "PIL"} == {"sqlalchemy"}
    assert discord.rest.sync_count == 1


async def test_a_missing_token_prints_setup_steps(discord, tmp_path):
    bot = await discord.run_cli(tmp_path, env={"DISCORD_TOKEN": " "})
    assert bot.exit_code == 2
    assert "Reset Token" in bot.log
    assert "street-level demo" in bot.log
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("env", "code", "cause"),
    [
        ({"DISCORD_TOKEN": "wrong"}, 2, "rejected the token"),
        ({"STREET_LEVEL_SHARDS": "2"}, 2, "not a setting"),
        ({"STREET_LEVEL_DATA_DIR": "config.toml/data"}, 1, "cannot write in"),
        ({"STREET_LEVEL_DATABASE_URL": "sqlite:///config.toml"}, 1, "not a database"),
        ({"STREET_LEVEL_DATABASE_URL": "bot.db"}, 1, "should look like"),
    ],
)
async def test_a_config_error_logs_one_line_and_does_not_identify(
    discord, config_dir, env, code, cause
):
    assert cause in get_only_log_line(await discord.run_cli(config_dir, env=env), code)
    assert discord.gateway.identify_count == 0


async def test_a_newer_database_logs_one_line_and_sends_no_request(
    discord, config_dir, database_url
):
    await populate_database(database_url)
    await execute_sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in get_only_log_line(await discord.run_cli(config_dir), 1)
    assert discord.rest.request_count == 0


async def test_start_up_finishes_an_interrupted_deletion(discord, config_dir, database_url):
    async def is_erased():
        return not any((await dump_tables(database_url)).values())

    async with open_test_store(database_url) as store:
        await campaigns.mark_deleted(store, await create_campaign(store))
    assert not await is_erased()
    await discord.start_bot(config_dir, ready_delay=0)
    await wait_until(is_erased)


@postgres_only
async def test_a_database_that_postgres_lacks_is_named(discord, config_dir, database_url):
    url = database_url.replace("@", ":hunter2@") + "_typo"
    line = get_only_log_line(
        await discord.run_cli(config_dir, env={"STREET_LEVEL_DATABASE_URL": url}), 1
    )
    assert '_typo" does not exist' in line
    assert "hunter2" not in line


@sqlite_only
async def test_http_errors_and_close_codes_are_explained(discord, config_dir):
    discord.rest.inject_failure("GET users/@me", 503)
    assert "HTTP 503" in get_only_log_line(await discord.run_cli(config_dir), 1)
    discord.gateway.identify_close_code = 4011
    bot = await discord.run_cli(config_dir)
    assert (bot.exit_code, discord.gateway.identify_count) == (2, 1)
    assert "Raise it" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


@sqlite_only
async def test_the_reserved_session_starts_are_not_used(discord, config_dir):
    discord.rest.session_start_limit |= {"remaining": 40, "reset_after": 3_600_000}
    bot = await discord.spawn_process((sys.executable, "-m", "bot"), config_dir)
    await wait_until(lambda: "Waiting 3600 seconds" in bot.log)
    assert (await bot.stop(), discord.gateway.identify_count) == (0, 0)

    # The error sets the exit code only if start-up awaits the delay before it connects.
    bot = await discord.spawn_process((sys.executable, "-c", RUN_WITH_FAILING_DELAY), config_dir)
    await wait_until(lambda: bot.exit_code is not None or discord.gateway.identify_count)
    assert (bot.exit_code, discord.gateway.identify_count) == (2, 0)
    assert bot.log.splitlines()[-1] == "The delay was 3600 seconds."


@sqlite_only
async def test_the_login_delay_counts_automatic_shards(discord, config_dir):
    discord.rest.application["approximate_guild_count"] = 2_500
    discord.rest.session_start_limit |= {"remaining": 80, "reset_after": 3_600_000}
    bot = await discord.spawn_process((sys.executable, "-c", RUN_WITH_FAILING_DELAY), config_dir)
    assert await bot.wait() == 2
    assert bot.log.splitlines()[-1] == "The delay was 360 seconds."  # 30 starts for 3 shards


async def test_doctor_and_health_follow_the_bots_state(discord, config_dir):
    async def is_healthy():
        return (await discord.run_cli(config_dir, "health")).exit_code == 0

    doctor = await discord.run_cli(config_dir, "doctor")
    assert (doctor.exit_code, discord.rest.sync_count, discord.gateway.identify_count) == (
        0,
        0,
        0,
    ), doctor.log
    assert "set up at the first start" in doctor.log

    bot = await discord.start_bot(config_dir, ready_delay=0)
    await wait_until(is_healthy)
    doctor = await discord.run_cli(config_dir, "doctor")
    assert "is up to date" in doctor.log
    assert "Discord has all" in doctor.log
    assert all(line.startswith(("ok", "note")) for line in doctor.log.splitlines()), doctor.log
    await bot.stop()
    assert not await is_healthy()

    discord.rest.commands = [
        command for command in discord.rest.commands if command["name"] != "dice"
    ]
    discord.rest.application["interactions_endpoint_url"] = "https://example.com"
    doctor = await discord.run_cli(config_dir, "doctor")
    assert doctor.exit_code == 1
    assert "copy of /dice differs" in doctor.log
    assert "Clear the Interactions Endpoint URL" in doctor.log
    await discord.launch_bot(
        (sys.executable, "-m", "bot", "run", "--sync"), config_dir, ready_delay=0
    )
    assert discord.rest.sync_count == 2


@sqlite_only
async def test_doctor_reports_every_failed_check(discord, config_dir):
    (config_dir / "test.db").write_text("random" * 99)
    doctor = await discord.run_cli(config_dir, "doctor", env={"DISCORD_TOKEN": "wrong"})
    failed_checks = [line.split()[1] for line in doctor.log.splitlines() if line.startswith("FIX")]
    assert (doctor.exit_code, failed_checks) == (1, ["database", "token"])


async def test_a_backup_of_a_running_bot_is_restored_once_it_has_stopped(discord, config_dir):
    bot = await discord.start_bot(config_dir, ready_delay=0)
    await discord.slash(0, 1, "dice", dice="d4")
    assert "Backed up" in get_only_log_line(
        await discord.run_cli(config_dir, "backup", "copy.db"), 0
    )
    assert "--overwrite" in get_only_log_line(
        await discord.run_cli(config_dir, "backup", "copy.db"), 1
    )
    await discord.slash(0, 1, "dice", dice="d8")
    assert "Stop it first" in get_only_log_line(
        await discord.run_cli(config_dir, "restore", "copy.db"), 1
    )
    await bot.kill()  # its last commits are still in the write-ahead log

    restored = await discord.run_cli(
        config_dir / "data", "--config", "../config.toml", "restore", "../copy.db"
    )
    assert "is kept in" in get_only_log_line(restored, 0)
    await discord.start_bot(config_dir, ready_delay=0)
    journal = (await discord.slash(0, 1, "journal")).text
    assert ("d4" in journal, "d8" in journal) == (True, False)


@postgres_only
async def test_a_database_copied_to_postgres_works_with_two_shards(discord, tmp_path, database_url):
    bot = await discord.start_bot(tmp_path, ready_delay=0)
    for guild in (0, 1):
        await discord.slash(guild, 1, "dice", dice="d4")
    await bot.stop()
    env = {"STREET_LEVEL_DATABASE_URL": database_url, "STREET_LEVEL_SHARD_COUNT": "2"}
    assert "PostgreSQL: 2" in get_only_log_line(
        await discord.run_cli(tmp_path, "to-postgres", env=env), 0
    )

    discord.rest.session_start_limit["max_concurrency"] = 2
    for shard in (1, 0):
        await discord.start_bot(
            tmp_path, env | {"STREET_LEVEL_SHARD_IDS": str(shard)}, ready_delay=0
        )
        assert discord.rest.sync_count == 2 - shard
    for guild in (0, 1):
        await discord.slash(guild, 1, "dice", dice="d8")
        journal = (await discord.slash(guild, 1, "journal")).text
        assert ("d4" in journal, "d8" in journal) == (True, True)
