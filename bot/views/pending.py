"""The list of choices that await an answer."""

from collections.abc import Callable, Sequence

from bot.services.context import ReadContext
from bot.services.journal import JournalPage
from bot.views.journal import build_entry_select, format_entry
from bot.views.markdown import escape_markdown, format_subtext, join_with_dots
from bot.views.message import Card, Mention, Select, SelectOption
from bot.views.pagination import paginate
from rules.errors import ActionError
from rules.types import FrozenStruct

PAGE_SIZE = 15


class PendingChoiceSummary(FrozenStruct):
    id: str
    label: str
    mention: Mention | None
    """Who has to answer it."""
    render_card: Callable[[], Card]


def render_pending(
    context: ReadContext, choices: Sequence[PendingChoiceSummary], page_index: int
) -> Card:
    """Return the card of the only choice, or of the caller's only choice, or else the list."""
    own = [choice for choice in choices if choice.mention == Mention(context.caller.user_id)]
    candidates = own if own and not context.is_gm else choices
    if len(candidates) == 1:
        return candidates[0].render_card()
    page = paginate(choices, page_index, PAGE_SIZE, ("pending.page",))
    options = [SelectOption(choice.label, choice.id) for choice in page.items]
    return Card(
        "Waiting for an answer",
        [join_with_dots(escape_markdown(c.label), str(c.mention or "")) for c in page.items],
        [Select("Post one again", ("pending.show",), options), page.buttons],
        footer=page.footer,
        ephemeral=True,
    )


def render_choice(choices: Sequence[PendingChoiceSummary], choice_id: str) -> Card:
    for choice in choices:
        if choice.id == choice_id:
            return choice.render_card()
    raise ActionError("That choice has been settled since. See /pending.")


def render_nothing_pending(latest: JournalPage) -> Card:
    lines = [format_subtext("The latest in the journal:"), *map(format_entry, latest.entries)]
    rows = [build_entry_select(latest.entries)]
    return Card("Nothing is waiting", lines if latest.entries else [], rows, ephemeral=True)
