"""Error cards, all of which are ephemeral."""

from collections.abc import Iterable, Sequence

from bot.views.markdown import escape_markdown, format_quote, format_subtext
from bot.views.message import AccentColor, Card, Row
from rules.formatting import format_list


def render_action_error(
    message: str, rows: Sequence[Row] = (), typed_texts: Iterable[str] = ()
) -> Card:
    """Return an error card that quotes `typed_texts`, the input of a rejected modal."""
    lines = [escape_markdown(message), *_quote_texts(typed_texts)]
    return Card("Hold it", lines, rows, color=AccentColor.BAD, ephemeral=True)


def render_database_error(typed_texts: Iterable[str] = ()) -> Card:
    return _render_failure(
        "The database is out of reach, so that may not have been saved. "
        "Look in /journal before you try again. If it keeps happening, tell the bot's host.",
        typed_texts,
    )


def render_internal_error(typed_texts: Iterable[str] = ()) -> Card:
    return _render_failure(
        "The bot tripped over a bug of its own. Its host can find the cause in the log.",
        typed_texts,
    )


def render_send_failure(reason: str, missing_permissions: Sequence[str]) -> Card:
    names = format_list(missing_permissions)
    permission_note = f" The bot lacks {names} in this channel." if names else ""
    return _render_failure(
        f"Discord would not show that card: {reason}.{permission_note} "
        "Whatever you did still counts: see /pending and /journal."
    )


def _quote_texts(texts: Iterable[str]) -> list[str]:
    quotes = [format_quote(text) for text in texts if text.strip()]
    return [format_subtext("You wrote:"), *quotes] if quotes else []


def _render_failure(text: str, typed_texts: Iterable[str] = ()) -> Card:
    lines = [escape_markdown(text), *_quote_texts(typed_texts)]
    return Card("Something went wrong", lines, color=AccentColor.BAD, ephemeral=True)
