"""The table of gutter finds. The game provides none, so the default table is the bot's own."""

from functools import cache
from typing import ClassVar

from msgspec import field

from rules.documents import SingletonDocument
from rules.errors import ActionError
from rules.gutter import fighters, inventory
from rules.gutter.fighters import Punk
from rules.resources import load_toml
from rules.state import StateTransaction
from rules.tables import RangeTable, parse_table

SIDES = 20


@cache
def load_default_table() -> RangeTable:
    return parse_table(load_toml("rules.gutter", "finds.toml", dict[str, str])["table"], SIDES)


class FindsTable(SingletonDocument):
    KIND: ClassVar[str] = "gutter_finds"
    NOUN: ClassVar[str] = "table of gutter finds"

    custom_table: RangeTable | None = field(name="own", default=None)
    """The GM's table, or None for the default table."""

    def __post_init__(self) -> None:
        if self.custom_table and self.custom_table.sides != SIDES:
            raise ActionError(
                f"Gutter finds are rolled on a d{SIDES}, not a d{self.custom_table.sides}."
            )

    @property
    def table(self) -> RangeTable:
        return self.custom_table or load_default_table()


def set_table(state: StateTransaction, text: str | None) -> None:
    """Replace the table with `text`, or restore the default table if `text` is None."""
    table = load_default_table() if text is None else parse_table(text, SIDES)
    if table == state.get_singleton(FindsTable).table:
        raise ActionError("The table reads that way already. Nothing changed.")
    state.put(FindsTable(custom_table=None if table == load_default_table() else table))
    state.record_event(
        f"The table of gutter finds is {'restored' if text is None else 'rewritten'}."
    )


def roll_find(state: StateTransaction, punk: Punk, typed_face: int | None = None) -> Punk:
    fighters.require_in_play(punk)
    state.has_rolled = True  # a typed face also counts as a roll
    face = typed_face or state.roll_dice(1, SIDES)[0]
    roll_text = f"d{SIDES}: {face}{', typed' if typed_face else ''}"
    item = state.get_singleton(FindsTable).table.get_label(face)
    return inventory.add_item(state, punk, item, f"finds ({roll_text})")
