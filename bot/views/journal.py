"""A page of the journal, and the full text of one entry."""

from collections.abc import Iterable
from textwrap import wrap

from bot.services.journal import JournalPage
from bot.store.models import JournalEntry
from bot.views.components import format_events
from bot.views.markdown import (
    count_utf16_units,
    escape_markdown,
    format_subtext,
    join_with_dots,
    truncate_text,
)
from bot.views.message import Button, Card, Select, SelectOption
from bot.views.pagination import paginate
from rules.types import replace

MAX_ENTRY_LENGTH = 400
MAX_PAGE_LENGTH = 3_000
MAX_SEGMENT_LENGTH = 1_200  # Escaping at most doubles it, so a segment fits on a page.


def render_journal(page: JournalPage) -> Card:
    subject_id = page.subject.id if page.subject else None
    buttons = [Button("‹ Newest", ("journal", subject_id, None))] if page.cursor else []
    if page.next_cursor:
        buttons.append(Button("Older ›", ("journal", subject_id, page.next_cursor)))
    namesakes = [
        SelectOption(
            f"{foe.subject.name}, archived in #{foe.entry_number}", foe.subject.id, foe.summary
        )
        for foe in page.namesakes
    ]
    has_secrets = any(event.is_secret for entry in page.entries for event in entry.events)
    return Card(
        f"The file on {escape_markdown(page.subject.name)}" if page.subject else "The journal",
        [format_entry(entry) for entry in page.entries] or ["Nothing has happened yet."],
        [
            buttons,
            build_entry_select(page.entries),
            Select("Earlier bad guys of this name", ("journal.archived",), namesakes),
        ],
        footer="🔒 marks what only the GM can see" if has_secrets else "",
        ephemeral=True,
    )


def render_entry(entry: JournalEntry, page_index: int) -> Card:
    """Render one page of the untruncated text of `entry`."""
    page = paginate(_split_into_pages(entry), page_index, 1, ("journal.more", entry.number))
    return Card(
        "From the journal",
        [_format_with_header(entry, page.items[0])],
        [page.buttons],
        footer=page.footer,
        ephemeral=True,
    )


def build_entry_select(entries: Iterable[JournalEntry]) -> Select:
    """Build a select of the `entries` that `format_entry` truncates."""
    options = [
        SelectOption(f"#{entry.number}", str(entry.number), entry.events[0].text)
        for entry in entries
        if _truncate_lines(lines := format_events(entry.events, include_secrets=True)) != lines
    ]
    return Select("Read an entry in full", ("journal.entry",), options)


def format_entry(entry: JournalEntry) -> str:
    lines = format_events(entry.events, include_secrets=True)
    return _format_with_header(entry, _truncate_lines(lines))


def _truncate_lines(all_lines: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for line in all_lines:
        if lines and sum(map(len, lines)) + len(line) > MAX_ENTRY_LENGTH:
            return [*lines, "…"]
        lines.append(truncate_text(line, MAX_ENTRY_LENGTH))
    return lines


def _split_into_pages(entry: JournalEntry) -> list[list[str]]:
    """Group the lines of `entry` into pages, splitting long events before they are escaped."""
    segments = (
        replace(event, text=text, heading="")
        for event in entry.events
        for text in wrap(event.text, MAX_SEGMENT_LENGTH, replace_whitespace=False)
    )
    pages: list[list[str]] = [[]]
    for line in format_events(segments, include_secrets=True):
        if count_utf16_units(_format_with_header(entry, [*pages[-1], line])) > MAX_PAGE_LENGTH:
            pages.append([])
        pages[-1].append(line)
    return pages


def _format_with_header(entry: JournalEntry, lines: list[str]) -> str:
    status = entry.status.value if entry.is_void else ""
    mention = f"<@{entry.user_id}>" if entry.user_id else ""
    header = join_with_dots(f"#{entry.number}", mention, f"<t:{entry.created_at}:R>", status)
    lines = [f"~~{line}~~" for line in lines] if entry.is_void else lines
    return "\n".join((format_subtext(header), *lines))
