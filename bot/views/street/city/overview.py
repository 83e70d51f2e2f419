"""The city overview: a paginated list of neighborhoods, with their map."""

from collections.abc import Sequence
from math import ceil

from bot.images.models import District
from bot.services.context import ReadContext
from bot.views.components import build_undo_buttons
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_subtext,
    join_with_dots,
    truncate_text,
)
from bot.views.message import (
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    ImageAttachment,
    Select,
    SelectOption,
)
from bot.views.pagination import paginate
from bot.views.street.bad_guys import RESTRICTED_NOTICE
from bot.views.street.city.neighborhoods import LOCK_ICON_LEGEND, format_description
from bot.views.street.images import build_city_map_image
from bot.views.street.story_steps import omit_gm_buttons
from rules.formatting import format_count
from rules.state import StateReader
from rules.street.city import turf
from rules.street.city.neighborhoods import TEMPLATE_NEIGHBORHOODS, City, Neighborhood
from rules.street.city.templates import DANGER_LABELS
from rules.street.city.turf import TurfAssignment

MAP_SIZE = 20
"""The most neighborhoods that are legible on a phone. A larger city is mapped in parts."""
PAGES_PER_MAP = 2
MAX_LISTED_HOLDERS = 3  # Per line of the list. A neighborhood's card lists them all.


def render_overview(
    context: ReadContext,
    neighborhoods: Sequence[Neighborhood],
    page: int = 0,
    *,
    include_secrets: bool = False,
) -> Card:
    if not neighborhoods:
        return _render_empty_city()
    state, part_count = context.state, ceil(len(neighborhoods) / MAP_SIZE)
    page_size = ceil(
        (MAP_SIZE if part_count == 1 else len(neighborhoods) / part_count) / PAGES_PER_MAP
    )
    page_route = ("city.secrets" if include_secrets else "city.page",)
    page_data = paginate(neighborhoods, page, page_size, page_route)
    part_index, part_size = page_data.number // PAGES_PER_MAP, page_size * PAGES_PER_MAP
    part = neighborhoods[part_index * part_size : (part_index + 1) * part_size]
    caption = f"Part {part_index + 1} of {part_count}" if part_count > 1 else ""
    options = [SelectOption(n.name, n.id, format_description(n)) for n in page_data.items]
    map_buttons = [Button("Whole map", ("city.map", include_secrets))] if part_count > 1 else []
    buttons = [Button("Who's who", ("cast.secrets" if include_secrets else "cast.page", 0))]
    lines = []
    for neighborhood in page_data.items:
        lines += _format_summary(state, neighborhood, include_secrets=include_secrets)
    if include_secrets:
        lines.append(_format_restriction_notice(state, page_data.items))
    else:
        buttons += [Button("Leads", ("city.leads", 0)), Button("GM notes", ("city.secrets", 0))]
    legend = LOCK_ICON_LEGEND if include_secrets else "Only known turf is shown"
    card = Card(
        _format_title(state, include_secrets=include_secrets),
        lines,
        [
            Select("Look closer", ("place.notes" if include_secrets else "place.show",), options),
            [*page_data.buttons, *map_buttons],
            [*buttons, *build_undo_buttons(context)],
        ],
        footer=join_with_dots(page_data.footer, legend),
        color=AccentColor.SECRET if include_secrets else AccentColor.NEUTRAL,
        ephemeral=include_secrets,
        image=_build_map_image(state, part, caption, include_secrets=include_secrets),
    )
    return card if include_secrets else omit_gm_buttons(context, card)


def render_full_map(
    context: ReadContext, neighborhoods: Sequence[Neighborhood], *, include_secrets: bool
) -> Card:
    return Card(
        _format_title(context.state, include_secrets=include_secrets),
        [_format_restriction_notice(context.state, neighborhoods) if include_secrets else ""],
        footer="Open the picture to zoom in",
        color=AccentColor.SECRET if include_secrets else AccentColor.NEUTRAL,
        ephemeral=include_secrets,
        image=_build_map_image(context.state, neighborhoods, "", include_secrets=include_secrets),
    )


def _list_visible_turf(
    state: StateReader, neighborhood: Neighborhood, *, include_secrets: bool
) -> list[TurfAssignment]:
    return turf.list_visible_turf(
        state,
        neighborhood,
        include_secrets=include_secrets and turf.can_read_secrets(state, neighborhood),
    )


def _format_restriction_notice(state: StateReader, neighborhoods: Sequence[Neighborhood]) -> str:
    return (
        ""
        if all(turf.can_read_secrets(state, neighborhood) for neighborhood in neighborhoods)
        else RESTRICTED_NOTICE
    )


def _format_title(state: StateReader, *, include_secrets: bool) -> str:
    name = escape_markdown(state.get_singleton(City).name)
    return f"GM notes: {name}" if include_secrets else name


def _render_empty_city() -> Card:
    return Card(
        "No city yet",
        [
            "Make one up in a tap, or build your own with /city add.",
            "Any kind of place can be patrolled as it is: "
            + ", ".join(template.name for template in TEMPLATE_NEIGHBORHOODS.values())
            + ".",
        ],
        [[Button("Make up a city", ("city.generate",), ButtonStyle.PRIMARY)]],
        ephemeral=True,
    )


def _build_map_image(
    state: StateReader,
    neighborhoods: Sequence[Neighborhood],
    caption: str,
    *,
    include_secrets: bool,
) -> ImageAttachment:
    def build_district(neighborhood: Neighborhood) -> District:
        holders = tuple(
            a.holder.name
            for a in _list_visible_turf(state, neighborhood, include_secrets=include_secrets)
        )
        return District(
            neighborhood.id,
            neighborhood.name,
            neighborhood.template_key,
            neighborhood.danger,
            holders,
        )

    return build_city_map_image(
        state.get_singleton(City).name, [*map(build_district, neighborhoods)], caption
    )


def _format_summary(
    state: StateReader, neighborhood: Neighborhood, *, include_secrets: bool
) -> list[str]:
    assignments = _list_visible_turf(state, neighborhood, include_secrets=include_secrets)
    names = [
        escape_markdown(truncate_text(a.holder.name, 30)) + ("" if a.turf.is_known else " 🔒")
        for a in assignments[:MAX_LISTED_HOLDERS]
    ]
    overflow = (
        [format_count(len(assignments) - MAX_LISTED_HOLDERS, "other")]
        if len(assignments) > MAX_LISTED_HOLDERS
        else []
    )
    return [
        join_with_dots(
            format_bold(neighborhood.name),
            neighborhood.template_title,
            DANGER_LABELS[neighborhood.danger],
        ),
        format_subtext(f"Turf: {', '.join((*names, *overflow))}") if assignments else "",
    ]
