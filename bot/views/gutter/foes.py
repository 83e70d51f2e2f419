"""The foe card and the foe list."""

from collections.abc import Iterable
from itertools import islice

from bot.services.context import ReadContext
from bot.views.components import build_undo_button, format_events
from bot.views.gutter.components import ADD_THUG_LABEL, format_health, format_stat_lines
from bot.views.markdown import escape_markdown, format_bold, format_track, join_with_dots
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Select, SelectOption
from bot.views.pagination import paginate
from rules.gutter.build import COMBAT_STATS, Weapon
from rules.gutter.condition import get_condition
from rules.gutter.fighters import Foe, get_best_weapon, get_hits_to_kill
from rules.gutter.rolls import get_defense

PAGE_SIZE = 15


def render_foe(context: ReadContext, foe: Foe, weapon: Weapon | None = None) -> Card:
    """Render `foe`. Its attack button uses `weapon`, or the punk's best weapon if None."""
    event_lines = format_events(context.events)
    attack_button = Button(
        "Attack them", ("gutter.attack", None, weapon, foe.id), ButtonStyle.PRIMARY
    )
    manage_buttons = [
        Button("Hits (GM)", ("gutter.wounds", foe.id)),
        *([build_undo_button(context)] if event_lines else []),
        Button("Remove", ("gutter.foe.remove", foe.id), ButtonStyle.DANGER),
    ]
    weapon_buttons = [
        Button(f"Their {foe_weapon} attack", ("gutter.aim", foe.id, foe_weapon))
        for foe_weapon in Weapon
        if foe.get_bonus(foe_weapon) or foe_weapon is get_best_weapon(foe)
    ]
    return Card(
        escape_markdown(foe.name),
        [*event_lines, format_health(foe), *format_stat_lines(foe, COMBAT_STATS)],
        [manage_buttons] if foe.is_dead else [[attack_button], weapon_buttons, manage_buttons],
        footer=join_with_dots("foe", f"{get_defense(foe)} to hit", "Tough" if foe.is_tough else ""),
        color=AccentColor.TROUBLE,
    )


def render_foe_list(context: ReadContext, foes: Iterable[Foe], page_index: int) -> Card:
    loaded = list(islice(foes, (page_index + 1) * PAGE_SIZE))
    page = paginate(
        loaded, page_index, PAGE_SIZE, ("gutter.foes",), len(context.state.get_name_index(Foe))
    )
    lines = [
        join_with_dots(
            f"{format_track(len(foe.hits), get_hits_to_kill(foe))} {format_bold(foe.name)}",
            get_condition(foe),
        )
        for foe in page.items
    ]
    thug_buttons = [Button(ADD_THUG_LABEL, ("gutter.thug",))] if context.can_referee() else []
    return Card(
        "Foes",
        lines or ["None yet. The GM adds them with /gutter foe."],
        [
            Select(
                "Show one", ("gutter.foe",), [SelectOption(foe.name, foe.id) for foe in page.items]
            ),
            [*page.buttons, *thug_buttons],
        ],
        footer=page.footer,
        ephemeral=True,
    )
