"""The cards for the city's NPCs. Any that can contain a secret is ephemeral."""

from collections.abc import Collection

from bot.services.context import ReadContext
from bot.views.components import build_undo_buttons, format_events
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_quote,
    format_subtext,
    join_with_dots,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Select, SelectOption
from bot.views.pagination import paginate
from bot.views.street.bad_guys import RESTRICTED_NOTICE
from bot.views.street.city.neighborhoods import LOCK_ICON_LEGEND
from bot.views.street.story_steps import omit_gm_buttons
from rules.formatting import format_count
from rules.state import StateReader
from rules.street.city import incident_text, turf
from rules.street.city.npcs import CityNpc, NpcRole, TurfHolder, can_read_name, has_heroes

PAGE_SIZE = 12
MAX_LISTED_NAMES = 3


def render_npc_list(
    context: ReadContext, npcs: Collection[CityNpc], page: int, *, include_secrets: bool = False
) -> Card:
    state = context.state
    readable = [npc for npc in npcs if can_read_name(state, npc)]
    route = ("cast.secrets" if include_secrets else "cast.page",)
    page_data = paginate(readable, page, PAGE_SIZE, route)
    lines = [
        line
        for npc in page_data.items
        for line in _format_entry(state, npc, include_secrets=include_secrets)
    ]
    if include_secrets and not all(map(state.can_read_secrets, npcs)):
        lines.append(RESTRICTED_NOTICE)
    options = [
        SelectOption(npc.name, npc.id, npc.role) for npc in page_data.items if include_secrets
    ]
    notes_buttons = [] if include_secrets else [Button("GM notes", ("cast.secrets", 0))]
    empty_text = (
        "Nobody yet. /city cast adds someone."
        if include_secrets
        else "Nobody that you have heard of."
    )
    card = Card(
        "GM notes: who's who" if include_secrets else "Who's who",
        lines or [empty_text],
        [Select("Open a file", ("cast.file",), options), [*page_data.buttons, *notes_buttons]],
        footer=join_with_dots(
            page_data.footer,
            LOCK_ICON_LEGEND if include_secrets else "/badguy list has the bad guys",
        ),
        color=AccentColor.SECRET if include_secrets else AccentColor.NEUTRAL,
        ephemeral=True,
    ).as_edit()
    return card if include_secrets else omit_gm_buttons(context, card)


def render_npc_notes(context: ReadContext, npc: CityNpc) -> Card:
    rating = f"{'rating' if npc.role is NpcRole.VILLAIN else 'muscle of rating'} {npc.rating}"
    criminal_lines = [
        f"Hideout: {incident_text.get_hideout(npc)}",
        format_territory(context.state, npc, include_secrets=True, max_names=20),
    ]
    if npc.role is NpcRole.VILLAIN and has_heroes(context.state):
        traits = "drawn when met" if npc.traits is None else ", ".join(npc.traits) or "none"
        criminal_lines.insert(0, f"Traits: {traits}. /badguy edit sets them.")
    buttons = []
    if npc.is_criminal:
        buttons.append(Button("Give turf", ("turf.offer", npc.id, None), ButtonStyle.PRIMARY))
    if npc.role is NpcRole.VILLAIN and has_heroes(context.state):
        buttons.append(Button("Bring into the scene", ("scene.add", npc.id)))
    visibility = "known" if npc.is_known else "unheard of 🔒"
    return Card(
        f"GM notes: {escape_markdown(npc.name)}",
        [
            join_with_dots(npc.role, rating if npc.is_criminal else "", visibility),
            *(criminal_lines if npc.is_criminal else ["May turn up in place of the police."]),
            format_quote(npc.notes),
        ],
        [[*buttons, *build_undo_buttons(context)]],
        footer="/city cast changes this file, and /city who lists them all",
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def render_private_report(context: ReadContext) -> Card:
    headline, *rest = format_events(context.events, include_secrets=True)
    return Card(
        headline.removesuffix("."),
        rest,
        [build_undo_buttons(context)],
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def _format_entry(state: StateReader, npc: CityNpc, *, include_secrets: bool) -> list[str]:
    name = format_bold(npc.name) + ("" if npc.is_known else " 🔒")
    return [
        join_with_dots(name, npc.role),
        format_subtext(format_territory(state, npc, include_secrets=include_secrets)),
    ]


def format_territory(
    state: StateReader,
    holder: TurfHolder,
    *,
    include_secrets: bool,
    max_names: int = MAX_LISTED_NAMES,
) -> str:
    known = {n.name for n in turf.list_territory(state, holder, known_only=True)}
    territory = turf.list_territory(state, holder) if include_secrets else []
    names = sorted(known | {n.name for n in territory if state.can_read_secrets(n)})
    labels = [
        escape_markdown(name) + ("" if name in known else " 🔒") for name in names[:max_names]
    ]
    overflow = [format_count(len(names) - max_names, "other")] if len(names) > max_names else []
    return f"Turf: {', '.join((*labels, *overflow))}" if names else ""
