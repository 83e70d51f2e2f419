"""The lines that list what an export omits: open choices and drafts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.services.context import ReadContext
from bot.views.markdown import escape_markdown, truncate_text
from bot.views.pending import PendingChoiceSummary
from rules.documents import Draft, PendingChoice
from rules.formatting import format_count
from rules.state import StateReader

MAX_LISTED_CHOICES = 15
MAX_LABEL_LENGTH = 100


def describe_unexported(
    context: ReadContext, list_pending: Callable[[ReadContext], Sequence[PendingChoiceSummary]]
) -> list[str]:
    """Return markdown lines for what an import would not restore, or none if it restores all.

    Some items of `list_pending`, such as a dying character, come from exported documents. They are
    the items that remain pending once every `PendingChoice` is hidden.
    """
    documents = context.state.index.list_documents()
    exported_state = StateReader(
        context.state.index,
        {(type(d), d.id): None for d in documents if isinstance(d, PendingChoice)},
    )
    exported = {
        (item.id, item.label) for item in list_pending(replace(context, state=exported_state))
    }
    labels = [item.label for item in list_pending(context) if (item.id, item.label) not in exported]
    items = [
        escape_markdown(truncate_text(label, MAX_LABEL_LENGTH))
        for label in labels[:MAX_LISTED_CHOICES]
    ]
    if unlisted_count := len(labels) - len(items):
        items.append(f"{format_count(unlisted_count, 'more open choice')}: see /pending")
    if draft_count := sum(isinstance(d, Draft) and d.IS_UNFINISHED for d in documents):
        items.append(
            f"{format_count(draft_count, 'unfinished draft')}, such as a character or preview"
        )
    heading = "**Not in the file**, so an import will not bring these back:"
    return [heading, *(f"• {item}" for item in items)] if items else []
