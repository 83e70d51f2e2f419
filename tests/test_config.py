import os
import re
import tomllib
from pathlib import Path

import pytest

from bot.cli.context import open_store
from bot.config import ConfigurationError, Settings, load_settings
from bot.store.engine import describe_database, find_sqlite_path, parse_url
from bot.store.errors import StoreError
from bot.store.shard_lock import Shard

TOKEN = "abc.def.ghi"


@pytest.fixture(autouse=True)
def isolate_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [n for n in os.environ if n.startswith(("STREET_LEVEL_", "DISCORD_"))]:
        monkeypatch.delenv(name)


def load_from_text(text):
    Path("config.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings()


def test_nothing_is_required(tmp_path):
    settings = load_settings()
    assert find_sqlite_path(settings.database_url) == tmp_path / "data" / "street-level.db"
    assert (settings.backup_dir, settings.daily_backups) == (tmp_path / "data" / "backups", 7)


@pytest.mark.parametrize(
    "text",
    [
        f'\ufeff# saved by Notepad\r\ntoken = "{TOKEN}"\r\n',
        f'token = "  {TOKEN} "',
        f'token = "Bot {TOKEN}"',
        f'Token = "{TOKEN}"',
        f"DISCORD_TOKEN = '{TOKEN}'",
    ],
)
def test_a_pasted_token_is_normalized(text):
    assert load_from_text(text).token == TOKEN


def test_the_environment_overrides_the_file_unless_blank(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f' "{TOKEN}"\r')
    monkeypatch.setenv("STREET_LEVEL_SHARD_IDS", "2, 3")
    monkeypatch.setenv("STREET_LEVEL_SHARD_COUNT", "")
    settings = load_from_text(
        'token = "old"\nshard_count = 4\nshard_ids = [0]\nlog_level = "DEBUG"'
    )
    assert settings.token == TOKEN
    assert (settings.shard_count, settings.shard_ids) == (4, (2, 3))
    assert settings.is_primary_process is False
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'tokn = "{TOKEN}"', "Did you mean token?"),
        ("[wibble]", "There are: token, data_dir"),
        (f"token = {TOKEN}", "line 1.*straight quotes"),
        (f"token = “{TOKEN}”", "straight quotes"),
        (f'token = "{TOKEN} x"', "Copy it again"),
        (f'token = "{TOKEN}"\nTOKEN = "b"', "sets token twice"),
        (f'token = "{TOKEN}"'.encode("utf-16"), "not UTF-8"),
        (r'data_dir = "C:\new\table"', "single quotes"),
        ('log_level = "loud"', "debug, info, warning,? or error"),
        ("data_dir = 3", "data_dir is wrong"),
        ("daily_backups = -1", "daily_backups is wrong"),
        ("shard_ids = [1]", "needs shard_count"),
        ("shard_count = 2\nshard_ids = [2]", "from 0 to 1"),
    ],
)
def test_an_error_is_one_line_without_the_token(text, cause):
    with pytest.raises(ConfigurationError, match=cause) as caught:
        load_from_text(text)
    assert TOKEN not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_an_overridden_placeholder_is_not_validated(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert load_from_text('token = "paste it here"').token == TOKEN


def test_a_misspelled_variable_is_not_ignored(monkeypatch):
    monkeypatch.setenv("STREET_LEVEL_DATABSE_URL", "postgresql://host/db")
    with pytest.raises(ConfigurationError, match="Did you mean STREET_LEVEL_DATABASE_URL"):
        load_settings()


def test_a_missing_config_file_is_an_error():
    with pytest.raises(ConfigurationError, match="no config file"):
        load_settings(Path("elsewhere.toml"))
    Path("config.toml.txt").touch()
    with pytest.raises(ConfigurationError, match="Rename it"):
        load_settings()


@pytest.mark.parametrize("text", ['data_dir = "a"', 'database_url = "sqlite:///a/street-level.db"'])
def test_paths_are_relative_to_the_config_file(tmp_path, text):
    (directory := tmp_path / "my 100%25 bot").mkdir()
    (directory / "bot.toml").write_text(text)
    url = load_settings(directory / "bot.toml").database_url
    assert find_sqlite_path(url) == directory / "a" / "street-level.db"


def test_the_example_shows_every_setting_and_changes_none():
    example = (Path(__file__).parents[1] / "config.example.toml").read_text()
    assert load_settings() == load_from_text(example)
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", example).replace('""', '"abc"')
    assert tomllib.loads(uncommented).keys() == set(Settings.__struct_fields__)
    assert load_from_text(uncommented).token == "abc"


def test_a_hosting_panels_url_works_and_its_password_is_never_shown():
    url = "postgres://ann:hunter2@db/city?sslmode=require"
    assert str(parse_url(url)) == "postgresql+asyncpg://ann:***@db/city?sslmode=require"
    assert parse_url(url.replace("sslmode", "ssl")) == parse_url(url)
    assert describe_database(url) == "postgresql://ann:***@db/city"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("data/bot.db", "should look like"),
        ("mysql://db/city", "should look like"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite://data/bot.db", "must name a file"),
        ("postgresql://ann:p@ss@db/city", "%40"),
        ("postgresql://db/city?channel_binding=require", "take channel_binding out.*verify-full"),
        ("postgresql://db/city?options=-c", "take options out.*sslrootcert"),
        ("postgresql://db/city?sslrootcert=/ca.pem", "sslrootcert needs sslmode=verify-full"),
        ("postgresql://db/city?sslmode=require&sslrootcert=system", "sslmode=verify-full"),
        ("postgresql://db/city?sslmode=verify-ca&sslrootcert=/missing", "sslrootcert.*/missing"),
    ],
)
def test_an_invalid_url_is_refused(url, cause):
    with pytest.raises(StoreError, match=cause):
        parse_url(url)


async def test_the_storage_quota_reaches_the_store_in_bytes():
    assert load_settings().server_storage_mb == 500
    async with open_store(load_from_text("server_storage_mb = 3"), [Shard(0, 1)]) as store:
        assert store.storage_quota == 3 * 2**20
    with pytest.raises(ConfigurationError, match="server_storage_mb"):
        load_from_text("server_storage_mb = 0")
