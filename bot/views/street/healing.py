"""A hero's healing status and healing buttons."""

from bot.services.context import ReadContext
from bot.views.components import highlight_first_button
from bot.views.markdown import escape_markdown, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from bot.views.street.components import (
    PATROL_BUTTON,
    build_recovery_buttons,
    build_show_scene_button,
    format_code_block,
    format_injury_chart,
)
from bot.views.street.primary_buttons import replace_blocked_primary
from bot.views.street.story_steps import add_next_step
from rules.formatting import capitalize_first
from rules.state import StateReader
from rules.street import departures, healing
from rules.street.calendar import Calendar, format_date
from rules.street.healing import HealingMethod
from rules.street.heroes import Hero, TreatmentType


def render_healing_status(context: ReadContext, hero: Hero) -> Card:
    injuries, recovery = hero.injuries, hero.recovery
    date = capitalize_first(format_date(context.state.get_singleton(Calendar).day))
    if not injuries.penalty:
        buttons = build_recovery_buttons(hero) or _build_blocking_scene_buttons(context.state, hero)
        card = Card(
            f"{escape_markdown(hero.name)} is in one piece",
            rows=[highlight_first_button(buttons or [PATROL_BUTTON])],
            footer=date,
        )
        return add_next_step(context, card, hero)
    wound_text = "need a doctor. A teammate can look."
    if recovery.treatment:
        wound_text = f"take a week for each roll, with the {recovery.treatment}."
    penalty_text = format_subtext(
        "A bad turn lasts until a 6+, or a week of /laylow with no rolling."
    )
    card = Card(
        f"Patching up {escape_markdown(hero.name)}",
        [
            format_code_block(format_injury_chart(injuries)),
            "**Fists and Sticks** take a day's rest for each roll." if injuries.is_bruised else "",
            f"**Knives and Guns** {wound_text}" if injuries.is_wounded else "",
            penalty_text if recovery.has_rest_penalty or recovery.has_treatment_penalty else "",
        ],
        [build_healing_buttons(context.state, hero)],
        footer=date,
        color=AccentColor.BAD if injuries.is_dying else AccentColor.NEUTRAL,
    )
    return replace_blocked_primary(context, card, hero)


def build_healing_buttons(state: StateReader, hero: Hero, *extra_buttons: Button) -> list[Button]:
    """Return the healing buttons that can succeed, then `extra_buttons`, then certain misses."""
    injuries, treatment = hero.injuries, hero.recovery.treatment
    buttons = _build_blocking_scene_buttons(state, hero)
    certain_miss_buttons: list[Button] = []

    def add_button(label: str, method: HealingMethod, *, is_laying_low: bool = False) -> None:
        group = buttons if healing.can_succeed(state, hero, method) else certain_miss_buttons
        group.append(Button(label, ("heal.roll", hero.id, method.name, int(is_laying_low))))

    if injuries.is_bruised:
        add_button("Rest a day", HealingMethod.REST)
    for method in (HealingMethod.KNIVES, HealingMethod.GUNS):
        column = healing.COLUMN_BY_METHOD[method]
        if injuries[column] and treatment:
            add_button(f"Treat {column}: a week", method)
            add_button(f"Treat {column} and lay low", method, is_laying_low=True)
    if injuries.is_wounded and treatment is not TreatmentType.HOSPITAL:
        add_button("Hospital: act normal", HealingMethod.HOSPITAL)
    if healing.can_use_emergency_room(state, hero):
        label = f"Emergency room: Heat +{healing.EMERGENCY_HEAT}"
        buttons.append(Button(label, ("heal.emergency", hero.id), ButtonStyle.DANGER))
    if injuries.is_wounded and not treatment:
        add_button("Back alley: figure, −1 to heal", HealingMethod.BACK_ALLEY)
    return highlight_first_button([*buttons, *extra_buttons, *certain_miss_buttons])


def _build_blocking_scene_buttons(state: StateReader, hero: Hero) -> list[Button]:
    """Return a button for the scene of `hero` if they cannot leave it, or else an empty list."""
    is_blocked = departures.find_blocking_reason(state, hero) is not None
    return [build_show_scene_button(hero.scene_state.scene_id)] if is_blocked else []
