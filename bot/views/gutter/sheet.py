"""A punk's character sheet."""

from bot.services.context import ReadContext
from bot.views.components import build_undo_button, get_player_mention
from bot.views.gutter.components import (
    build_new_punk_buttons,
    format_bonus_lines,
    format_health,
    format_labeled_list,
    format_trait_lines,
)
from bot.views.gutter.inventory import format_supplies
from bot.views.gutter.magic import build_spell_buttons
from bot.views.gutter.roll_prompts import build_check_rows, build_weapon_buttons
from bot.views.markdown import escape_markdown, format_track, join_with_dots, truncate_text
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Row
from rules.formatting import format_count, format_signed
from rules.gutter.build import Advantage
from rules.gutter.fighters import KNOCKOUT_STRAIN, Punk, is_down
from rules.gutter.magic import count_free_spells

MAX_GEAR_LENGTH = 200  # characters; `render_inventory` shows the full list


def render_sheet(context: ReadContext, punk: Punk, *, is_undoable: bool = False) -> Card:
    """Render `punk`. If they can roll, every bonus except Dodge is a button's label."""
    is_incapacitated = is_down(punk) or punk.is_unconscious
    undo_buttons = [build_undo_button(context)] if is_undoable else []
    dodge_line = f"Dodge **{format_signed(punk.get_bonus('dodge'))}**"
    gear_text = truncate_text(", ".join(punk.gear), MAX_GEAR_LENGTH)
    return Card(
        escape_markdown(punk.name),
        [
            format_health(punk),
            _format_strain(punk),
            *(
                format_bonus_lines(punk.build)
                if is_incapacitated or punk.is_retired
                else [dodge_line]
            ),
            *format_trait_lines(context.state, punk.build, punk.unknown_demon_count),
            _format_karma(punk),
            format_supplies(punk),
            format_labeled_list("Gear", [gear_text] if gear_text else []),
        ],
        [undo_buttons] if punk.is_retired else _build_rows(punk, undo_buttons),
        footer=join_with_dots(
            str(get_player_mention(punk) or "unclaimed"),
            f"{punk.build.cost} of {punk.budget} points",
            "retired" if punk.is_retired else "",
        ),
        color=AccentColor.BAD if is_incapacitated else AccentColor.NEUTRAL,
    )


def _build_rows(punk: Punk, undo_buttons: list[Button]) -> list[Row]:
    manage_buttons = [
        Button("Pockets", ("gutter.pockets", punk.id)),
        Button("Hits (GM)", ("gutter.wounds", punk.id)),
        Button("Edit", ("gutter.edit", punk.id)),
        *undo_buttons,
    ]
    if punk.is_dead:
        return [[*build_new_punk_buttons(punk), *manage_buttons]]
    if punk.is_dying:
        return [[Button("What's waiting?", ("pending", 0), ButtonStyle.PRIMARY), *manage_buttons]]
    rest_button = Button(
        "Rest",
        ("gutter.rest", punk.id),
        ButtonStyle.PRIMARY if punk.is_unconscious else ButtonStyle.SECONDARY,
    )
    if punk.is_unconscious:
        return [[rest_button, *manage_buttons]]
    faith_buttons = [
        Button("Pray", ("gutter.pray", punk.id)),
        Button("Faith", ("gutter.faith", punk.id)),
    ]
    return [
        *build_check_rows(punk),
        build_weapon_buttons(punk),
        build_spell_buttons(punk),
        faith_buttons if punk.has_advantage(Advantage.DIVINE) else [],
        [rest_button, *manage_buttons],
    ]


def _format_strain(punk: Punk) -> str:
    if not (punk.has_advantage(Advantage.MAGE) or punk.strain):
        return ""
    status = (
        "**out cold**"
        if punk.is_unconscious
        else format_count(count_free_spells(punk), "free Low spell")
    )
    return join_with_dots(f"{format_track(punk.strain, KNOCKOUT_STRAIN)} strain", status)


def _format_karma(punk: Punk) -> str:
    if not (punk.has_advantage(Advantage.DIVINE) or punk.karma or punk.debts):
        return ""
    debt_text = f"owes {format_count(len(punk.debts), 'task')}" if punk.debts else ""
    return join_with_dots(f"Karma **{punk.karma:,}**", debt_text)
