"""The table of gutter finds, and the modal that edits it."""

from bot.services.context import ReadContext
from bot.views.markdown import escape_markdown
from bot.views.message import Button, ButtonStyle, Card
from bot.views.modal import Modal, TextInput
from rules.gutter.finds import SIDES, FindsTable
from rules.tables import TEXT_LIMIT


def render_finds_table(context: ReadContext) -> Card:
    finds = context.state.get_singleton(FindsTable)
    edit_controls = [Button("Rewrite it", ("gutter.finds",))]
    footer = "† The bot's table, not the game's"
    if finds.custom_table:
        footer = "This campaign's own table"
        edit_controls.append(
            Button("Back to the bot's table", ("gutter.finds.reset",), ButtonStyle.DANGER)
        )
    return Card(
        f"Gutter finds (d{SIDES})",
        [f"**{row.faces}** {escape_markdown(row.label)}" for row in finds.table.rows],
        [edit_controls if context.can_referee() else []],
        footer=footer,
        ephemeral=True,
    )


def build_finds_modal(context: ReadContext) -> Modal:
    text = context.state.get_singleton(FindsTable).table.format_text()
    hint = f"A line each, like 1-3 Rope. Cover 1 to {SIDES} once."
    field = TextInput("table", f"Finds on a d{SIDES}", text, hint, max_length=TEXT_LIMIT)
    return Modal("Gutter finds", ("gutter.finds.sent",), [field])
