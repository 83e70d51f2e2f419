"""Cards that show and erase the data that is stored about a user."""

from collections import Counter
from collections.abc import Sequence

from bot.store.user_data import RECENT_ENTRY_COUNT, UserDataSummary
from bot.views.markdown import escape_markdown, format_bold, format_subtext, truncate_text
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.pagination import paginate
from rules.characters import Character
from rules.formatting import format_count, format_list

OTHER_SERVERS_NOTE = "Each server is separate. For one that you have left, ask the bot's host."

_POLICY_BUTTON = Button("Privacy policy", ("help", "privacy"))


def render_user_data(summaries: Sequence[UserDataSummary], page: int) -> Card:
    if not summaries:
        lines = ["This server's campaigns hold nothing about you."]
        return Card(
            "Your file is empty", lines, [[_POLICY_BUTTON]], OTHER_SERVERS_NOTE, ephemeral=True
        )
    current_page = paginate(summaries, page, 5, ("privacy.page",))
    return Card(
        "The file on you",
        ["Kept under your Discord id, in this server:", *map(_format_summary, current_page.items)],
        [
            current_page.buttons,
            [_POLICY_BUTTON, Button("Erase it…", ("privacy.ask",), ButtonStyle.DANGER)],
        ],
        footer=current_page.footer or OTHER_SERVERS_NOTE,
        ephemeral=True,
    )


def render_erasure_confirmation(summaries: Sequence[UserDataSummary], user_id: int) -> Card:
    gm_notice = (
        "You stop being the GM, so players make the GM's calls until an admin names another."
    )
    characters = [d for summary in summaries for d in summary.documents if isinstance(d, Character)]
    erased = [c.name for c in characters if c.erased_with == user_id]
    if removed_count := sum(summary.removed_count for summary in summaries):
        erased.append(format_count(removed_count, "removed character"))
    released = [c.name for c in characters if c.owner == user_id and c.erased_with != user_id]
    transferred = [c.name for c in characters if c.owner not in (None, user_id)]
    confirm = Button("Erase for good", ("privacy.erase",), ButtonStyle.DANGER)
    groups = {
        "Erased, with every line about them": erased,
        "Left for others to claim, as you did not make them": released,
        "Left with the people who play them": transferred,
    }
    return Card(
        "Erase your file in this server?",
        [
            "**Nothing brings it back, not even /undo.**",
            "Every journal line that you made goes, and so do your drafts.",
            gm_notice if any(summary.is_gm for summary in summaries) else "",
            *(
                f"**{label}:** {escape_markdown(format_list(names))}"
                for label, names in groups.items()
                if names
            ),
        ],
        [[Button("Keep it", ("dismiss",)), confirm]],
        footer="To save a character, hand them to another player first with /campaign assign.",
        color=AccentColor.BAD,
        ephemeral=True,
    )


def render_erased(summaries: Sequence[UserDataSummary]) -> Card:
    if not summaries:
        return render_user_data(summaries, 0)
    return Card(
        "You were never here",
        [
            f"Erased from {format_count(len(summaries), 'campaign')}.",
            "Messages on Discord and earlier exports stay. The host's backups go as they expire.",
        ],
        footer=OTHER_SERVERS_NOTE,
        ephemeral=True,
    )


def _format_summary(summary: UserDataSummary) -> str:
    names = [d.name for d in summary.documents if isinstance(d, Character)]
    others = Counter(d.NOUN for d in summary.documents if not isinstance(d, Character))
    lines = ["You are its GM"] if summary.is_gm else []
    if names:
        name_list = escape_markdown(truncate_text(format_list(names), 150))
        lines.append(f"{format_count(len(names), 'character')}: {name_list}")
    if summary.removed_count:
        lines.append(format_count(summary.removed_count, "removed character"))
    lines += [f"Unfinished: {format_count(count, noun)}" for noun, count in others.items()]
    if summary.entry_count:
        entries = format_count(summary.entry_count, "journal entry", "journal entries")
        lines.append(f"{entries} by you")
    if summary.reference_count:
        lines.append(f"Your id in {format_count(summary.reference_count, 'undo record')} of others")
    lines = lines or ["Nothing recent"]
    if summary.is_partial:
        notice = f"Counted in the latest {RECENT_ENTRY_COUNT} journal entries. Erasing covers all."
        lines.append(format_subtext(notice))
    return "\n".join([format_bold(summary.campaign.name), *lines])
