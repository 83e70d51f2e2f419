"""Character cards that all games share: the roster and the offer of a first character."""

from collections.abc import Mapping, Sequence
from itertools import batched

from bot.views.components import get_player_mention
from bot.views.markdown import escape_markdown, format_bold, join_with_dots
from bot.views.message import Button, ButtonStyle, Card, Route, Select, SelectOption
from bot.views.pagination import paginate
from rules.characters import Character


def render_character_offer(
    title: str,
    introduction: str,
    descriptions: Mapping[str, str],
    archetype_route: Route,
    build_route: str,
) -> Card:
    """Return a card with a button per archetype. Each appends its key to `archetype_route`."""
    lines = [
        f"{format_bold(key.title())}: {escape_markdown(description)}"
        for key, description in descriptions.items()
    ]
    buttons = [
        Button(key.title(), (*archetype_route, key), ButtonStyle.PRIMARY) for key in descriptions
    ]
    buttons.append(Button("Build my own", (build_route,)))
    rows = list(batched(buttons, 3, strict=False))  # three buttons fit a phone
    return Card(title, [introduction, *lines], rows, ephemeral=True)


def build_sheet_button(character_id: str, style: ButtonStyle = ButtonStyle.SECONDARY) -> Button:
    return Button("Sheet", ("sheet", character_id), style)


def render_roster(characters: Sequence[Character], page: int) -> Card:
    current_page = paginate(characters, page, 15, ("roster",))
    options = [SelectOption(character.name, character.id) for character in current_page.items]
    return Card(
        "The roster",
        [_format_roster_line(character) for character in current_page.items]
        or ["Nobody yet. /sheet starts you off."],
        [Select("Open a sheet", ("sheet",), options), current_page.buttons],
        footer=current_page.footer,
        ephemeral=True,
    )


def _format_roster_line(character: Character) -> str:
    statuses = {
        "dead": character.is_dead,
        "retired": character.is_retired,
        "playing now": character.is_active,
    }
    status = next((label for label, applies in statuses.items() if applies), "")
    return join_with_dots(
        format_bold(character.name), str(get_player_mention(character) or "unclaimed"), status
    )
