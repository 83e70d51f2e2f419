"""Load the TOML files that are bundled with each game's package."""

import tomllib
from importlib.resources import files

from msgspec import convert


def load_toml[T](package: str, name: str, schema: type[T]) -> T:
    """Load the TOML resource `name` of `package`, and validate it against `schema`."""
    text = files(package).joinpath(name).read_text(encoding="utf-8")
    return convert(tomllib.loads(text), schema)
