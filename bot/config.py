"""Load the settings from `config.toml`, overridden by the environment."""

import os
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import quote

from msgspec import Meta, ValidationError, convert

from rules.formatting import format_list
from rules.types import StoredStruct, parse_validation_error, replace

ENVIRONMENT_PREFIX = "STREET_LEVEL_"
DATABASE_FILE = "street-level.db"

type LogLevel = Literal["debug", "info", "warning", "error"]


class ConfigurationError(Exception):
    """A setting or the token is invalid, so a restart would not help."""


class Settings(StoredStruct):
    token: str | None = None
    data_dir: Path = Path("data")
    database_url: str = ""
    backup_dir: Path = Path("data/backups")
    daily_backups: Annotated[int, Meta(ge=0)] = 7
    server_storage_mb: Annotated[int, Meta(ge=1)] = 500
    shard_count: Annotated[int, Meta(ge=1)] | None = None
    shard_ids: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1)] | None = None
    log_level: LogLevel = "info"

    def __post_init__(self) -> None:
        if self.shard_ids is None:
            return
        if self.shard_count is None:
            raise ValueError("shard_ids needs shard_count, the total over all processes")
        if max(self.shard_ids) >= self.shard_count or len({*self.shard_ids}) < len(self.shard_ids):
            raise ValueError(f"shard_ids run from 0 to {self.shard_count - 1}, each at most once")

    def __repr__(self) -> str:
        """Omit the token and the database's password."""
        return f"Settings(data_dir={self.data_dir!r}, ...)"

    @property
    def is_primary_process(self) -> bool:
        """Whether this process runs shard 0, and with it the tasks that only one may run."""
        return self.shard_ids is None or 0 in self.shard_ids


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, or ./config.toml if it exists, and resolve paths against its directory."""
    raw_values = _read_config_file(path) | _read_environment()
    values = {name: _normalize_value(name, value) for name, value in raw_values.items()}
    try:
        settings = convert(values, Settings, strict=False, dec_hook=lambda _, path: Path(path))
    except ValidationError as error:
        raise _build_setting_error(*parse_validation_error(error)) from None
    base_directory = (path.parent if path else Path()).absolute()
    data_dir = base_directory / settings.data_dir.expanduser()
    backup_dir = data_dir / "backups"
    if "backup_dir" in values:
        backup_dir = base_directory / settings.backup_dir.expanduser()
    default_url = format_sqlite_url(data_dir / DATABASE_FILE)
    url = _resolve_sqlite_url(settings.database_url, base_directory) or default_url
    return replace(settings, data_dir=data_dir, backup_dir=backup_dir, database_url=url)


def format_sqlite_url(file: Path) -> str:
    return f"sqlite+aiosqlite:///{quote(file.as_posix(), safe='/:')}"


def _resolve_sqlite_url(url: str, base_directory: Path) -> str:
    scheme, _, file = url.partition(":///")
    if not scheme.startswith("sqlite") or file in ("", ":memory:") or Path(file).is_absolute():
        return url
    return f"{format_sqlite_url(base_directory)}/{file}"


def _read_config_file(explicit_path: Path | None) -> dict[str, Any]:
    path = explicit_path or Path("config.toml")
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        if Path(f"{path}.txt").exists():
            raise ConfigurationError(f"{path} was saved as {path}.txt. Rename it.") from None
        if explicit_path:
            raise ConfigurationError(f"There is no config file at {path}.") from None
        return {}
    except OSError as error:
        raise ConfigurationError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigurationError(
            f"{path} is not UTF-8. Save it again with that encoding."
        ) from None
    except tomllib.TOMLDecodeError as error:
        hint = "Text goes in straight quotes, and a Windows path in 'single quotes'."
        raise ConfigurationError(f"{path} is not valid TOML: {error}. {hint}") from None
    return _normalize_keys(values.items(), str(path))


def _read_environment() -> dict[str, Any]:
    variables = [(k, v) for k, v in os.environ.items() if k.upper().startswith(ENVIRONMENT_PREFIX)]
    token = [("token", os.environ.get("DISCORD_TOKEN", ""))]
    source = "The environment"
    return _normalize_keys(variables, source, ENVIRONMENT_PREFIX) | _normalize_keys(token, source)


def _normalize_keys(
    pairs: Iterable[tuple[str, Any]], source: str, prefix: str = ""
) -> dict[str, Any]:
    """Map setting names to values, omitting blank ones. Raise for an unknown or repeated key."""
    names = Settings.__struct_fields__
    values = {}
    for key, raw_value in pairs:
        name = key[len(prefix) :].lower().replace("-", "_")
        name = "token" if name == "discord_token" else name
        if name not in names:
            close_matches = get_close_matches(name, names, n=1)
            suggestions = [f"{prefix}{n.upper()}" if prefix else n for n in close_matches or names]
            choices = ", ".join(suggestions)
            hint = f"Did you mean {choices}?" if close_matches else f"There are: {choices}."
            raise ConfigurationError(f"{source} has {key[:40]}, which is not a setting. {hint}")
        if name in values:
            raise ConfigurationError(f"{source} sets {name} twice. Keep one.")
        if (value := raw_value.strip() if isinstance(raw_value, str) else raw_value) != "":
            values[name] = value
    return values


def _normalize_value(name: str, value: object) -> object:
    """Convert a pasted or typed `value` to the form that `Settings` expects."""
    match name, value:
        case "token", _:
            token = str(value).strip("\"'").strip().removeprefix("Bot ")
            if re.fullmatch(r"[\w.-]+", token, re.ASCII):
                return token
            reason = "it has characters that no token has. Copy it again from the Bot page"
            raise _build_setting_error(name, reason)
        case "shard_ids", str() | int():
            return re.findall(r"[^\s,;\[\]]+", str(value))
        case "log_level", str(word):
            if word.lower() not in (levels := get_args(LogLevel.__value__)):
                raise _build_setting_error(name, f"it is {format_list(levels, 'or')}")
            return word.lower()
        case _, str(text) if re.search(r"[\x00-\x1f]", text):
            reason = "a backslash was read as an escape. Put the value in 'single quotes'"
            raise _build_setting_error(name, reason)
    return value


def _build_setting_error(name: str, reason: str) -> ConfigurationError:
    subject = f"The setting {name} is" if name else "The settings are"
    return ConfigurationError(f"{subject} wrong: {reason}.")
