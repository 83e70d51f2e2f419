"""Convert cards and modals to discord.py's UI objects, within Discord's size limits.

discord.py sends most oversized payloads unchecked, so the limits are enforced here. Each object is
stopped before it is sent, which keeps it out of discord.py's view store: `ComponentRouter`
dispatches every component.
"""

from collections.abc import Iterator, Sequence
from itertools import batched

import discord
from discord import ui

from bot.interactions.custom_id import Scope, format_component_id, format_modal_id
from bot.views.markdown import count_utf16_units, format_subtext, truncate_text
from bot.views.message import (
    MAX_SELECT_OPTIONS,
    Button,
    Card,
    ImageAttachment,
    Select,
    SelectOption,
)
from bot.views.modal import Modal, SelectField, TextInput
from rules.types import replace

MAX_TEXT_LENGTH = 4_000  # summed over a message
MAX_COMPONENTS = 40  # in a message, nested ones included
MAX_BUTTONS_PER_ROW = 5
MAX_SINGLE_LINE_LENGTH = 100
TRUNCATION_NOTICE = "-# …and more than fits on one card."

TextDisplay = ui.TextDisplay[ui.LayoutView]
type Control = ui.Button[ui.LayoutView] | ui.Select[ui.LayoutView]


def render_card(card: Card, scope: Scope) -> ui.LayoutView:
    media: list[ui.Item[ui.LayoutView]] = []
    if card.image:
        url, alt_text = _format_media(card.image)
        media.append(ui.MediaGallery(discord.MediaGalleryItem(url, description=alt_text)))
    if card.file:
        media.append(ui.File(f"attachment://{card.file.name}"))

    footer = truncate_text(format_subtext(card.footer), 500)
    component_count = 3 + len(media)  # with the container, the text and the footer
    if card.thumbnail:
        component_count += 3  # the section, its text and the thumbnail
    rows = []
    for controls in _build_rows(card, scope):
        component_count += 1 + len(controls)
        if component_count > MAX_COMPONENTS:
            footer = f"{footer}\n{TRUNCATION_NOTICE}".lstrip()
            break
        rows.append(ui.ActionRow(*controls))

    texts = _build_text_items(card, MAX_TEXT_LENGTH - count_utf16_units(footer))
    footers = [TextDisplay(footer)] if footer else []
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*texts, *media, *rows, *footers, accent_color=int(card.color)))
    view.stop()
    return view


def render_modal(modal_spec: Modal, scope: Scope) -> ui.Modal:
    custom_id = format_modal_id(scope, modal_spec.route, modal_spec.compute_digests())
    modal = ui.Modal(title=truncate_text(modal_spec.title, 45), custom_id=custom_id)
    for field in modal_spec.fields:
        modal.add_item(
            ui.Label(
                text=truncate_text(field.label, 45),
                description=truncate_text(field.description, 100) if field.description else None,
                component=_build_field(field),
            )
        )
    modal.stop()
    return modal


def release_view(view: ui.LayoutView) -> None:
    """Empty a sent view. Each item refers to its parent, so only a collection would free it."""
    for item in [view, *view.walk_children()]:
        if isinstance(item, ui.LayoutView | ui.Container | ui.ActionRow):
            item.clear_items()


def copy_view(message: discord.Message) -> ui.View | ui.LayoutView:
    view = ui.LayoutView.from_message(message, timeout=None)
    view.stop()
    return view


def _format_media(image: ImageAttachment) -> tuple[str, str]:
    """Return the URL and the alt text of `image`."""
    return f"attachment://{image.name}", truncate_text(image.alt_text, 1_024)


def _build_text_items(card: Card, max_length: int) -> list[ui.Item[ui.LayoutView]]:
    text = _format_text(card, max_length)
    if not card.thumbnail:
        return [ui.TextDisplay(text)]
    # A section narrows all of its text, so the lines after the first go below it, at full width.
    heading = _format_text(replace(card, lines=[next(filter(None, card.lines), "")]), max_length)
    url, alt_text = _format_media(card.thumbnail)
    thumbnail = ui.Thumbnail[ui.LayoutView](url, description=alt_text)
    if text.startswith(f"{heading}\n") and (body := text.removeprefix(heading).strip()):
        return [ui.Section(heading, accessory=thumbnail), ui.TextDisplay(body)]
    return [ui.Section(text, accessory=thumbnail)]


def _format_text(card: Card, max_length: int) -> str:
    text = "\n".join([f"### {card.title}", *filter(None, card.lines)])
    if count_utf16_units(text) <= max_length:
        return text
    truncated = truncate_text(text, max_length - len(TRUNCATION_NOTICE) - 1)
    return f"{truncated.rpartition('\n')[0] or truncated}\n{TRUNCATION_NOTICE}"


def _build_rows(card: Card, scope: Scope) -> Iterator[Sequence[Control]]:
    """Yield the controls of each action row. Discord rejects a repeated `custom_id`."""
    custom_ids: set[str] = set()
    for row in card.rows:
        controls = []
        for control in ([row] if row.options else []) if isinstance(row, Select) else row:
            if (custom_id := format_component_id(scope, control.route)) not in custom_ids:
                custom_ids.add(custom_id)
                controls.append(_build_control(control, custom_id))
        yield from batched(controls, MAX_BUTTONS_PER_ROW, strict=False)


def _build_control(control: Button | Select, custom_id: str) -> Control:
    if isinstance(control, Select):
        placeholder = truncate_text(control.placeholder, 150)
        options = _build_options(control.options)
        return ui.Select(custom_id=custom_id, placeholder=placeholder, options=options)
    return ui.Button(
        label=truncate_text(control.label, 80),
        custom_id=custom_id,
        style=discord.ButtonStyle(control.style),
        disabled=control.disabled,
    )


def _build_options(options: Sequence[SelectOption]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=truncate_text(option.label, 100),
            value=option.value,
            description=truncate_text(option.description, 100) if option.description else None,
            default=option.is_selected,
        )
        for option in options[:MAX_SELECT_OPTIONS]
    ]


def _build_field(field: TextInput | SelectField) -> ui.Item[ui.Modal]:
    if isinstance(field, SelectField):
        options = _build_options(field.options)
        return ui.Select(
            custom_id=field.key,
            options=options,
            min_values=field.min_values,
            max_values=min(field.max_values, len(options)),
            required=field.min_values > 0,
        )
    is_multiline = field.max_length > MAX_SINGLE_LINE_LENGTH
    return ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if is_multiline else discord.TextStyle.short,
        required=field.required,
        max_length=field.max_length,
        default=field.value[: field.max_length] or None,
    )
