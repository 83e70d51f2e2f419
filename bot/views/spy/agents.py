"""An agent's sheet, and the offer of a first agent."""

from collections.abc import Iterator

from bot.services.context import ReadContext
from bot.views.characters import render_character_offer
from bot.views.components import build_undo_button, get_player_mention
from bot.views.markdown import (
    count_utf16_units,
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
)
from bot.views.message import Button, ButtonStyle, Card, Row, Select
from bot.views.pagination import paginate
from bot.views.spy.modals import build_trait_options
from bot.views.spy.rolls import build_pool_select
from rules.spy import penalties
from rules.spy.agents import Archetype, get_primary_trait_names
from rules.spy.attempts import DIFFICULTIES
from rules.spy.bluffs import Bluff
from rules.spy.sheet import Agent, Trait, TraitType
from rules.types import replace

MAX_PAGE_LENGTH = 3_500


def render_sheet(
    context: ReadContext, agent: Agent, page_index: int = 0, *, is_undoable: bool = False
) -> Card:
    pages = _split_pages(_format_sheet_lines(context, agent))
    page = paginate(pages, page_index, 1, ("spy.sheet", agent.id))
    rows: list[Row] = []
    buttons = [build_undo_button(context)] if is_undoable else []
    if not agent.is_retired:
        roll_buttons = [
            Button(f"Roll vs {difficulty}", ("spy.pick", agent.id, difficulty), ButtonStyle.PRIMARY)
            for difficulty in DIFFICULTIES
        ]
        select = Select("Enhance a trait", ("spy.enhance", agent.id), build_trait_options(agent))
        if context.state.find_by_tag(Bluff, f"agent:{agent.id}"):  # it blocks every other roll
            roll_buttons = [Button("What's waiting?", ("pending", 0), ButtonStyle.PRIMARY)]
        rows = [roll_buttons, select]
        buttons.insert(0, Button("Edit", ("spy.edit", agent.id)))
    footer = join_with_dots(
        str(get_player_mention(agent) or "Unclaimed"),
        "retired" if agent.is_retired else "",
        *(f"{difficulty} {label}" for difficulty, label in DIFFICULTIES.items()),
        page.footer,
    )
    rows.append([*buttons, *page.buttons])
    return Card(escape_markdown(agent.name), page.items[0], rows, footer=footer)


def render_newcomer(context: ReadContext, difficulty: int | None = None) -> Card:
    """Offer the agent templates. If `difficulty` is given, selecting one also rolls against it."""
    summaries = {str(key): ", ".join(get_primary_trait_names(key)) for key in Archetype}
    title, text = "You have no agent yet", "Take a ready-made agent"
    if difficulty is None:
        return render_character_offer(title, f"{text}.", summaries, ("spy.quick",), "spy.create")
    text += " and roll these traits straight away."
    card = render_character_offer(title, text, summaries, ("spy.first", difficulty), "spy.create")
    if not context.can_referee():
        return card
    return replace(card, rows=[*card.rows, build_pool_select("a stranger", None, difficulty)])


def _format_sheet_lines(context: ReadContext, agent: Agent) -> Iterator[str]:
    if agent.dossier:
        yield format_quote(agent.dossier)
    if active_penalties := penalties.list_by_target(context.state, agent.name):
        amount = penalties.PENALTY_AMOUNT * len(active_penalties)
        yield format_bold(f"Next roll: difficulty +{amount}") + " (Competitive)"
    for trait_type in TraitType:
        if traits := [trait for trait in agent.traits if trait.kind is trait_type]:
            yield format_bold(trait_type)
            yield from (_format_enhanced_trait(t) for t in traits if t.enhancements or t.custom)
            plain_traits = (trait for trait in traits if not (trait.enhancements or trait.custom))
            yield ", ".join(escape_markdown(trait.name) for trait in plain_traits)
    if not agent.traits:
        yield "No traits yet, so luck is all there is. Add some with Edit."


def _format_enhanced_trait(trait: Trait) -> str:
    enhancements = ", ".join(f"*{enhancement}*" for enhancement in trait.enhancements)
    line = join_with_dots(escape_markdown(trait.name), enhancements)
    return f"{line}\n{format_subtext(escape_markdown(trait.custom))}" if trait.custom else line


def _split_pages(lines: Iterator[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    page_length = 0
    for line in lines:
        page_length += (line_length := count_utf16_units(line) + 1)
        if page_length > MAX_PAGE_LENGTH:
            pages.append([])
            page_length = line_length
        pages[-1].append(line)
    return pages
