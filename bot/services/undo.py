"""Undo, redo and overrule journal entries by restoring their before-images."""

from collections.abc import Collection, Iterable, Sequence

from bot.services.context import ActionContext
from bot.services.journal import describe_entry
from bot.store import journal
from bot.store.journal import UNDO_DEPTH
from bot.store.models import EntryStatus, JournalEntry, Revision, Visibility
from rules.document_index import Changes
from rules.errors import ActionError
from rules.events import Event
from rules.types import replace
from rules.undo import apply_overrule, apply_redo, apply_undo

_APPLIED_STATUSES = (EntryStatus.ACTIVE, EntryStatus.OVERRULED)


class UndoConfirmationRequiredError(ActionError):
    """A bare /undo follows another user's undo, which may have fixed the same mistake."""

    def __init__(self, previous_undo: JournalEntry, candidate: JournalEntry) -> None:
        super().__init__(f"Someone else has just used /undo. Yours would undo #{candidate.number}.")
        self.previous_undo, self.candidate = previous_undo, candidate


async def undo_entry(context: ActionContext, number: int | None = None) -> JournalEntry:
    """Undo entry `number`. By default, undo the caller's latest action or, for a GM, anyone's."""
    entry = await (_find_default_entry(context) if number is None else _get_entry(context, number))
    if entry.status is EntryStatus.OVERRULED:
        raise ActionError(
            f"#{number} was overruled by an adjustment. Undo that first. See /journal."
        )
    if entry.status is not EntryStatus.ACTIVE:
        raise ActionError(f"#{number} is undone already, or can't be. See /journal.")
    if not context.is_gm and entry.user_id != context.caller.user_id:
        raise ActionError("That was someone else's action. Only they or the GM can undo it.")
    if entry.rolled and not context.can_referee():
        raise ActionError(
            f"{describe_entry(context, entry)} rolled dice, and only the GM can take dice back."
        )
    if number is None:
        await _require_no_competing_undo(context, entry)

    images = _get_before_images(context, [entry], await _list_later_changes(context, entry.number))
    apply_undo(context.transaction, images, entry.number, _get_headline(entry))
    new_statuses = dict.fromkeys(entry.overrules, EntryStatus.ACTIVE)
    new_statuses[entry.number] = EntryStatus.UNDONE
    context.revision = Revision(EntryStatus.UNDO, new_statuses, entry)
    return entry


async def redo_entry(context: ActionContext, undo_number: int) -> JournalEntry:
    """Reverse the undo that is entry `undo_number`, and return the entry that it had undone."""
    undo = await _get_entry(context, undo_number)
    entry = await _get_entry(context, undo.reverses or undo_number)
    if undo.status is not EntryStatus.UNDO or not entry.events:
        raise ActionError("That is redone already, or can't be. See /journal.")
    if not context.is_gm and undo.user_id != context.caller.user_id:
        raise ActionError("That was someone else's undo. Only they or the GM can redo it.")

    # An erasure may have cleared the entry's read and write sets, so use the undo's copies.
    entry = replace(entry, reads=undo.reads, writes=undo.writes)
    for change in _find_net_changes(await _list_later_changes(context, undo_number)):
        if change.reads & entry.writes or change.writes & entry.reads:
            remedy = "undone" if change.status in _APPLIED_STATUSES else "reversed"
            raise ActionError(
                f"{describe_entry(context, change)} changed what #{entry.number} depends on. "
                f"That has to be {remedy} first."
            )
    apply_redo(context.transaction, undo.before, entry.number, _get_headline(entry))
    new_statuses = dict.fromkeys(entry.overrules, EntryStatus.OVERRULED)
    new_statuses |= {entry.number: EntryStatus.ACTIVE, undo_number: EntryStatus.UNDONE}
    context.revision = Revision(EntryStatus.FINAL, new_statuses, entry)
    return entry


async def overrule_entries(context: ActionContext, numbers: Collection[int]) -> None:
    """Restore the state before the entries in `numbers`, which this action then replaces."""
    changes = await _list_later_changes(context, min(numbers) - 1)
    entries = [
        entry for entry in changes if entry.number in numbers and entry.status in _APPLIED_STATUSES
    ]
    if len(entries) < len(set(numbers)):
        raise ActionError(f"#{min(numbers)} is undone already, or can't be. See /journal.")
    later = [entry for entry in changes if entry.number not in numbers]
    images = _get_before_images(context, entries, later)

    targets = tuple(entry.number for entry in entries if entry.status is EntryStatus.ACTIVE)
    events = (event for entry in entries for event in entry.events)
    notice = apply_overrule(context.transaction, images, targets, events)
    new_statuses = dict.fromkeys(targets, EntryStatus.OVERRULED)
    context.revision = Revision(
        EntryStatus.ACTIVE, new_statuses, overrules=targets, extra_events=(notice,)
    )


async def _get_entry(context: ActionContext, number: int) -> JournalEntry:
    if entry := await journal.find_entry(context.store, context.campaign.id, number):
        return entry
    raise ActionError(f"The journal has no entry #{number}. See /journal.")


async def _find_default_entry(context: ActionContext) -> JournalEntry:
    user_id = None if context.is_gm else context.caller.user_id
    entry = await journal.find_last_active_entry(
        context.store, context.campaign.id, context.entry_number, user_id
    )
    if entry is None:
        raise ActionError(f"Nothing of yours is left to undo in the last {UNDO_DEPTH} changes.")
    return entry


async def _require_no_competing_undo(context: ActionContext, entry: JournalEntry) -> None:
    if entry.number == context.entry_number - 1:
        return
    after = max(entry.number, context.entry_number - UNDO_DEPTH)
    previous_undo = await journal.find_last_undo(context.store, context.campaign.id, after)
    if previous_undo and previous_undo.user_id != context.caller.user_id:
        raise UndoConfirmationRequiredError(previous_undo, entry)


async def _list_later_changes(context: ActionContext, number: int) -> list[JournalEntry]:
    if number == context.entry_number - 1:
        return []
    changes = await journal.list_changes_after(context.store, context.campaign.id, number)
    if len(changes) >= UNDO_DEPTH:
        raise ActionError(f"Undo reaches back {UNDO_DEPTH} changes. The GM can set things by hand.")
    return changes


def _find_net_changes(changes: Iterable[JournalEntry]) -> list[JournalEntry]:
    """Return `changes`, newest first, without each pair in which one reverses the other."""
    unpaired: dict[int, JournalEntry] = {}
    for change in changes:
        action_number = change.reverses or change.number
        if unpaired.pop(action_number, None) is None:
            unpaired[action_number] = change
    return list(reversed(unpaired.values()))


def _get_before_images(
    context: ActionContext, entries: Sequence[JournalEntry], later: Sequence[JournalEntry]
) -> Changes:
    """Return the earliest before-images of `entries`. Raise if `later` read what they wrote."""
    for other in reversed(later):
        for entry in entries if other.status in _APPLIED_STATUSES else ():
            if entry.number < other.number and not entry.writes.isdisjoint(other.reads):
                raise ActionError(
                    f"{describe_entry(context, other)} came after #{entry.number} and builds on "
                    "it. That has to be undone first."
                )
    return {key: image for entry in reversed(entries) for key, image in entry.before.items()}


def _get_headline(entry: JournalEntry) -> Event:
    is_secret = entry.visibility is Visibility.GM
    return next(event for event in entry.events if event.is_secret == is_secret)
