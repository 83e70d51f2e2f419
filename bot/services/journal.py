"""Read the journal, with only the events that the caller may see."""

from collections.abc import Iterable, Sequence

from bot.services.context import ActionContext, ReadContext
from bot.store import journal
from bot.store.models import JournalEntry
from rules import names
from rules.documents import NamedDocument
from rules.errors import ActionError
from rules.types import FrozenStruct, replace

PAGE_SIZE = 8
MAX_ARCHIVE_ENTRIES = 25  # the number of options in one select


class ArchivedFoe(FrozenStruct):
    """A foe whose document has been deleted, and who remains only in the journal."""

    subject: NamedDocument
    entry_number: int
    summary: str


class JournalPage(FrozenStruct):
    entries: Sequence[JournalEntry]
    """Newest first."""
    cursor: int | None
    """The entry number that the page starts below, or None on the first page."""
    next_cursor: int | None
    """The `cursor` of the next page, if there is one."""
    subject: NamedDocument | None
    namesakes: Sequence[ArchivedFoe] = ()
    """The other archived foes that had the subject's name."""


async def read_page(
    context: ActionContext,
    cursor: int | None = None,
    subject: NamedDocument | None = None,
    size: int = PAGE_SIZE,
) -> JournalPage:
    fetched = await journal.list_entries(
        context.store,
        context.campaign.id,
        before_number=cursor or context.entry_number,
        limit=size + 1,
        include_secrets=context.is_gm,
        subject_id=subject.id if subject else None,
    )
    entries = [entry if context.is_gm else omit_secret_events(entry) for entry in fetched[:size]]
    return JournalPage(
        entries, cursor, entries[-1].number if len(fetched) > size else None, subject
    )


async def read_page_by_name(
    context: ActionContext, character_name: str | None, foe_name: str | None
) -> JournalPage:
    """Return the first page about a character or a foe or, given neither, of the whole journal."""
    game, state = context.campaign.game, context.state
    if foe_name is None:
        if character_name is None:
            return await read_page(context)
        character = state.get_by_name(game.character_type, character_name)
        return await read_page(context, subject=character)
    if character_name is not None:
        raise ActionError("Pick one story: a hero's or a bad guy's.")
    if game.foe_type is None:
        raise ActionError(f"{game.title} keeps no files on bad guys. Leave that option out.")

    archive = game.foe_archive
    namesakes = await _list_archived(context, archive.compute_key(foe_name)) if archive else []
    if namesakes and not state.find_by_name(game.foe_type, foe_name):
        foe = namesakes.pop(0).subject
    else:
        foe = state.get_by_name(game.foe_type, foe_name)
    return replace(await read_page(context, subject=foe), namesakes=namesakes)


async def read_page_by_id(
    context: ActionContext, subject_id: str | None, cursor: int | None = None
) -> JournalPage:
    subject = await _get_subject(context, subject_id) if subject_id else None
    return await read_page(context, cursor, subject)


async def read_entry(context: ActionContext, number: int) -> JournalEntry:
    page = await read_page(context, cursor=number + 1, size=1)
    if not page.entries or page.entries[0].number != number:
        raise ActionError(f"The journal has no entry #{number} for you to read. See /journal.")
    return page.entries[0]


def search_foe_names(context: ReadContext, text: str) -> Iterable[str]:
    foe_type = context.campaign.game.foe_type
    foes = names.search_names(text, context.state.get_name_index(foe_type)) if foe_type else []
    return (foe.name for foe in foes)


def omit_secret_events(entry: JournalEntry) -> JournalEntry:
    return replace(entry, events=tuple(event for event in entry.events if not event.is_secret))


def describe_entry(context: ReadContext, entry: JournalEntry) -> str:
    events = entry.events if context.is_gm else omit_secret_events(entry).events
    return f"#{entry.number} ({events[0].text.rstrip('.') if events else 'a change by the GM'})"


async def _get_subject(context: ActionContext, subject_id: str) -> NamedDocument:
    """Return the character, foe or archived foe whose id is `subject_id`."""
    game = context.campaign.game
    if game.foe_type and not context.state.find(game.character_type, subject_id):
        if foe := context.state.find(game.foe_type, subject_id):
            return foe
        if archived := await _list_archived(context, subject_id):
            return archived[0].subject
    return context.state.get(game.character_type, subject_id)


async def _list_archived(context: ActionContext, subject_id: str) -> list[ArchivedFoe]:
    """Return the archived foes whose id or name key is `subject_id`, the latest first."""
    if (archive := context.campaign.game.foe_archive) is None:
        return []
    entries = await journal.list_entries(
        context.store,
        context.campaign.id,
        before_number=context.entry_number,
        limit=MAX_ARCHIVE_ENTRIES,
        subject_id=subject_id,
    )
    foes: dict[str, ArchivedFoe] = {}
    for entry in entries:
        for event in () if entry.is_void else entry.events:
            is_match = subject_id in event.subject_ids and not event.is_secret
            if is_match and (subject := archive.find_subject(event)):
                foes.setdefault(subject.id, ArchivedFoe(subject, entry.number, event.text))
    return list(foes.values())
