"""The cards of an undo, of a redo, and of the confirmation before a second undo."""

from bot.services.context import ReadContext
from bot.services.journal import describe_entry
from bot.services.undo import UndoConfirmationRequiredError
from bot.store.models import JournalEntry, Visibility
from bot.views.components import format_events
from bot.views.markdown import format_bold
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention
from rules.documents import PendingChoice


def render_undone(context: ReadContext, entry: JournalEntry) -> Card:
    is_secret = entry.visibility is Visibility.GM
    return Card(
        f"Undone: #{entry.number}",
        [f"~~{line}~~" for line in format_events(entry.events, include_secrets=is_secret)],
        [[*_build_pending_buttons(context, entry), Button("Redo", ("redo", context.entry_number))]],
        color=AccentColor.SECRET if is_secret else AccentColor.NEUTRAL,
        ephemeral=is_secret,
    )


def render_redone(context: ReadContext, entry: JournalEntry) -> Card:
    is_secret = entry.visibility is Visibility.GM
    return Card(
        f"Redone: #{entry.number}",
        format_events(entry.events, include_secrets=is_secret),
        [[*_build_pending_buttons(context, entry), Button("Undo", ("undo", entry.number))]],
        color=AccentColor.SECRET if is_secret else AccentColor.NEUTRAL,
        ephemeral=is_secret,
    )


def render_undo_confirmation(context: ReadContext, error: UndoConfirmationRequiredError) -> Card:
    previous, candidate = error.previous_undo, error.candidate
    author = Mention(previous.user_id) if previous.user_id else "Someone else"
    confirm = Button(
        f"Undo #{candidate.number} too", ("undo", candidate.number), ButtonStyle.DANGER
    )
    return Card(
        "Undo another?",
        [
            f"{author} has already undone #{previous.reverses}.",
            f"Your /undo would now take back {format_bold(describe_entry(context, candidate))}.",
        ],
        [[Button("Leave it", ("dismiss",)), confirm]],
        color=AccentColor.MIXED,
        ephemeral=True,
    )


def _build_pending_buttons(context: ReadContext, entry: JournalEntry) -> list[Button]:
    """Return a button to /pending if undoing or redoing `entry` has restored an open choice."""
    choices = (
        context.state.find(k, id_) for k, id_ in entry.before if issubclass(k, PendingChoice)
    )
    return [Button("What's waiting?", ("pending", 0), ButtonStyle.PRIMARY)] if any(choices) else []
