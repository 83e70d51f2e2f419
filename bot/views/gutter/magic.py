"""Cards and buttons for spells and rest."""

from collections.abc import Iterable

from bot.services.context import ReadContext
from bot.views.characters import build_sheet_button
from bot.views.components import get_player_mention, render_report
from bot.views.gutter.components import append_prompt, build_eat_buttons, render_actor_prompt
from bot.views.markdown import escape_markdown
from bot.views.message import AccentColor, Button, ButtonStyle, Card
from rules.gutter.build import Advantage
from rules.gutter.fighters import Punk
from rules.gutter.magic import MagicType, SpellConfirmation, compute_strain_after


def build_spell_buttons(punk: Punk) -> list[Button]:
    if not punk.has_advantage(Advantage.MAGE):
        return []
    return [
        Button(
            f"{magic_type.title()} Magic: {_format_spell_cost(punk, magic_type)}",
            ("gutter.cast", punk.id, magic_type),
        )
        for magic_type in MagicType
    ]


def render_cast_result(context: ReadContext, result: Punk | SpellConfirmation) -> Card:
    if isinstance(result, SpellConfirmation):
        return render_spell_confirmation(context, result)
    if result.is_unconscious:
        rest_button = Button("Rest", ("gutter.rest", result.id), ButtonStyle.PRIMARY)
        return render_report(context, rest_button, color=AccentColor.BAD)
    color = AccentColor.MIXED if result.strain else AccentColor.GOOD
    sheet_button = build_sheet_button(result.id, ButtonStyle.PRIMARY)
    return render_report(context, sheet_button, *build_spell_buttons(result), color=color)


def render_rest_prompt(punks: Iterable[Punk]) -> Card:
    return render_actor_prompt(Button(punk.name, ("gutter.rest", punk.id)) for punk in punks)


def render_rest_result(context: ReadContext, punk: Punk) -> Card:
    sheet_button = build_sheet_button(punk.id, ButtonStyle.PRIMARY)
    return render_report(context, sheet_button, *build_eat_buttons(punk))


def render_spell_confirmation(context: ReadContext, confirmation: SpellConfirmation) -> Card:
    punk = context.state.get(Punk, confirmation.subject_id)
    magic_label = confirmation.magic.title()
    card = Card(
        f"One spell too many for {escape_markdown(punk.name)}",
        [
            escape_markdown(f"“{confirmation.spell}”") if confirmation.spell else "",
            f"This {magic_label} spell will work. Then it's lights out until a rest.",
        ],
        [
            [
                Button("Hold back", ("gutter.brink", confirmation.id, 0), ButtonStyle.PRIMARY),
                Button(
                    "Cast it and pass out", ("gutter.brink", confirmation.id, 1), ButtonStyle.DANGER
                ),
            ]
        ],
        color=AccentColor.MIXED,
    )
    return append_prompt(context, card, get_player_mention(punk), "Is it worth it?")


def _format_spell_cost(punk: Punk, magic_type: MagicType) -> str:
    strain = compute_strain_after(punk, magic_type)
    if strain == punk.strain:
        return "free"
    return "head hit" if strain == 1 else "knockout"
