"""Build the crawler's campaigns: for each game, a new one and one near the limits."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bench.fake_discord import get_guild_id
from bench.speed.user import BenchmarkUser, Step
from rules.characters import Character
from rules.games import GAMES
from rules.gutter.fighters import Foe
from rules.street.bad_guys import BadGuy
from rules.street.city.neighborhoods import TURF_LIMIT, Neighborhood
from rules.street.gimmicks import GIMMICK_LIMIT

JOURNAL_ENTRY_COUNT = 50_000
LIMIT_MARGIN = 6
"""The distance of a large campaign from each limit, so that the crawler can still add items."""

_QUICK_CREATE_COMMANDS = {
    "street": ("hero quick", "brawler"),
    "spy": ("spy quick", "gambler"),
    "gutter": ("gutter quick", "witch"),
}


async def create_campaign(gm: BenchmarkUser, game: str, is_large: bool) -> None:
    """Create a campaign in which the GM plays Ace and owns Cy, and user index 1 plays Bo."""
    await gm.run_command_checked("campaign new", name="Bench", game=GAMES[game].title)
    await gm.run_command_checked("campaign gm")
    create_command, archetype = _QUICK_CREATE_COMMANDS[game]
    await BenchmarkUser(gm.fake_discord, gm.guild_index, 1).run_command_checked(
        create_command, archetype=archetype, name="Bo"
    )
    extras = [f"Extra {n}" for n in range(Character.LIMIT - LIMIT_MARGIN - 3)] if is_large else []
    for name in (*extras, "Cy", "Ace"):
        await gm.run_command_checked(create_command, archetype=archetype, name=name)
    for command, options in _iter_fill_steps(game, [*extras, "Ace"]) if is_large else ():
        await gm.run_command_checked(command, **options)


def pad_journal(database: Path, guild_index: int) -> None:
    """Duplicate a stopped bot's journal rows until there are `JOURNAL_ENTRY_COUNT` entries."""
    with closing(sqlite3.connect(database)) as connection, connection:
        where = "campaign_id = (SELECT id FROM campaigns WHERE server_id = :server)"
        values = {"server": get_guild_id(guild_index), "max_count": JOURNAL_ENTRY_COUNT}
        last_number_query = f"SELECT max(number) FROM journal WHERE {where}"  # noqa: S608
        while (
            last_number := connection.execute(last_number_query, values).fetchone()[0]
        ) < JOURNAL_ENTRY_COUNT:
            for table in ("journal", "mentions"):
                columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
                overrides = {"number": "number + :last", "interaction_id": "NULL"}
                expressions = ", ".join(overrides.get(column, column) for column in columns)
                statement = f"INSERT INTO {table} SELECT {expressions} FROM {table} WHERE {where}"  # noqa: S608
                statement += " AND number + :last <= :max_count"
                connection.execute(statement, values | {"last": last_number})


def _iter_fill_steps(game: str, characters: list[str]) -> Iterator[Step]:
    if game == "street":
        areas = ("violence", "sneak, tell", "beating", "figure, running", "together")
        for hero in characters:
            for n in range(GIMMICK_LIMIT - 4):
                yield "gm gimmick", {"hero": hero, "name": f"gadget {n}", "areas": areas[n % 5]}
        yield from (
            ("badguy add", {"traits": "tough"}) for _ in range(BadGuy.LIMIT - 2 * LIMIT_MARGIN)
        )
        for n in range(Neighborhood.LIMIT - LIMIT_MARGIN):
            yield "city add", {"name": f"Ward {n}", "kind": "poor"}
            for npc_index in range(n, n + TURF_LIMIT):
                case = {"case": f"the job in ward {n}"} if npc_index == n else {}
                options = {
                    "who": f"Outfit {npc_index}",
                    "role": "organization",
                    "known": npc_index % 2 == 0,
                }
                yield "city turf", {"neighborhood": f"Ward {n}", **options, **case}
    elif game == "gutter":
        yield from (("gutter foe", {"name": f"Rat {n}"}) for n in range(Foe.LIMIT - LIMIT_MARGIN))
