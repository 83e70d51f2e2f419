"""The /odds card."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_percent,
    format_subtext,
    join_with_dots,
)
from bot.views.message import Card
from bot.views.street.components import (
    ROLL_BUTTON_LABELS,
    format_code_block,
    format_odds,
    format_pool_size,
    format_pool_terms,
)
from rules.formatting import format_signed
from rules.street.heroes import Hero
from rules.street.pool import list_unconfirmed_gimmicks
from rules.street.roll_previews import RollPreview


def render_odds(context: ReadContext, hero: Hero, previews: Sequence[RollPreview]) -> Card:
    lines = _format_details(previews[0]) if len(previews) == 1 else [_format_table(previews)]
    all_parameters = [preview.parameters for preview in previews]
    areas = (parameters.area for parameters in all_parameters)
    if locked_areas := [area for area in areas if not hero.scene_state.is_area_allowed(area)]:
        lines.append(f"Locked out: {', '.join(locked_areas)}")
    omitted_names = {
        gimmick.name
        for parameters in all_parameters
        for gimmick in list_unconfirmed_gimmicks(context.state, hero, parameters)
    }
    if omitted_names:
        lines.append(format_subtext(f"Without {escape_markdown(', '.join(sorted(omitted_names)))}"))
    target = next((parameters.target for parameters in all_parameters if parameters.target), None)
    return Card(
        escape_markdown(f"{hero.name}'s odds{f' against {target.name}' if target else ''}"),
        lines,
        footer="Exact, in percent. Traits that are still hidden are left out.",
        ephemeral=True,
    )


def _format_details(preview: RollPreview) -> list[str]:
    pool, label = preview.pool, ROLL_BUTTON_LABELS[preview.parameters.area]
    return [
        format_bold(f"{label}: {format_odds(pool.dice_count, pool.modifier)}"),
        format_subtext(join_with_dots(format_pool_size(pool), format_pool_terms(pool.terms))),
    ]


def _format_table(previews: Sequence[RollPreview]) -> str:
    rows = ["         pool hit mix mis"]
    for preview in previews:
        pool = preview.pool
        dice = f"{pool.dice_count}d{format_signed(pool.modifier) if pool.modifier else ''}"
        cells = "".join(f"{format_percent(chance).removesuffix('%'):>4}" for chance in pool.odds)
        rows.append(f"{preview.parameters.area:<8} {dice:<4}{cells}")
    return format_code_block(rows)
