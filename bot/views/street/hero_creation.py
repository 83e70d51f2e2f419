"""Cards for a hero draft."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.views.components import build_undo_button, highlight_first_button
from bot.views.markdown import escape_markdown, format_bold, format_quote, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.modal import Modal
from bot.views.street.hero_sheet import format_ratings
from bot.views.street.modals import build_ratings_modal
from rules.house_rules import HouseRules
from rules.street.hero_creation import FREE_BUMP_COUNT, HeroDraft
from rules.street.heroes import Hero


def render_draft(context: ReadContext, draft: HeroDraft, conflicts: Sequence[str] = ()) -> Card:
    """Render `draft`. `conflicts` are later edits to its hero that Finish would overwrite."""
    build, token = draft.build, draft.token
    errors = build.list_errors()
    namesake = context.state.find_by_name(Hero, draft.name)
    if namesake and namesake.id != draft.rebuilt_hero_id:
        errors.append(f"The name {namesake.name} is taken. Pick another.")
    steps = [
        (Button("Gimmick 1", ("hero.gimmick", token, "first")), build.find_gimmick("first")),
        (Button("Gimmick 2", ("hero.gimmick", token, "second")), build.find_gimmick("second")),
        (Button("Life", ("hero.life.ask", token)), build.day_to_day),
    ]
    pending_buttons = [button for button, value in steps if not value]
    completed_buttons = [button for button, value in steps if value]
    if not errors:
        pending_buttons.append(Button("Finish", ("hero.finish", token)))
    completed_buttons.append(Button("Name and ratings", ("hero.ratings", token)))
    discard = Button("Discard", ("hero.discard.ask", token), ButtonStyle.DANGER)
    return Card(
        escape_markdown(draft.name),
        [
            *_format_conflicts(conflicts),
            *format_ratings(build.ratings, context.state.get_singleton(HouseRules).labels),
            *(f"• {escape_markdown(str(gimmick))}" for gimmick in build.gimmicks),
            f"Free bump: {build.free_bumps_used} of {FREE_BUMP_COUNT} used",
            f"Obsession: {escape_markdown(build.obsession)}" if build.obsession else "",
            f"Civilians: {escape_markdown('; '.join(build.civilians))}" if build.civilians else "",
            format_quote(build.day_to_day),
            *(format_bold(f"To fix: {error}") for error in errors),
            format_subtext(escape_markdown(" ".join(build.list_warnings()))),
        ],
        [highlight_first_button(pending_buttons), [*completed_buttons, discard]],
        color=AccentColor.MIXED if errors else AccentColor.GOOD,
        ephemeral=True,
    ).as_edit()


def render_draft_or_modal(context: ReadContext, draft: HeroDraft | None) -> Card | Modal:
    return render_draft(context, draft) if draft else build_ratings_modal(None)


def render_discard_prompt(draft: HeroDraft) -> Card:
    keep = Button("Keep it", ("hero.create",), ButtonStyle.PRIMARY)
    discard = Button("Discard it", ("hero.discard", draft.token), ButtonStyle.DANGER)
    return Card(
        f"Discard {escape_markdown(draft.name)}?",
        ["Everything in this draft goes. /undo brings it back."],
        [[keep, discard]],
        color=AccentColor.BAD,
        ephemeral=True,
    ).as_edit()


def render_discarded(context: ReadContext) -> Card:
    restart = Button("Start another", ("hero.create",), ButtonStyle.PRIMARY)
    rows = [[restart, build_undo_button(context)]]
    return Card("The unfinished hero is discarded", rows=rows, ephemeral=True).as_edit()


def _format_conflicts(conflicts: Sequence[str]) -> list[str]:
    if not conflicts:
        return []
    return [
        format_bold("The sheet has changed since you began. It now has:"),
        *map(format_quote, conflicts),
        format_bold("Finish replaces that with your draft:"),
    ]
