"""Components and formatting that all games share."""

from collections.abc import Iterable, Sequence

from bot.services.context import ReadContext
from bot.views.markdown import escape_markdown, format_bold, format_italic, format_subtext
from bot.views.message import (
    MAX_SELECT_OPTIONS,
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    Mention,
    Route,
    Select,
    SelectOption,
)
from rules.characters import Character
from rules.events import Event, EventType


def format_events(
    events: Iterable[Event], *, include_secrets: bool = False, subject: str | None = None
) -> list[str]:
    """Return one markdown line per event, omitting secret events unless `include_secrets`.

    A line omits its heading if that equals `subject` or, without one, the previous heading.
    """
    lines, previous_heading = [], None
    for event in events:
        if include_secrets or not event.is_secret:
            is_repeated = event.heading and event.heading == (subject or previous_heading)
            text = event.format_without_heading() if is_repeated else event.text
            line = _apply_event_style(event, text)
            lines.append(f"🔒 {line}" if event.is_secret else line)
            previous_heading = event.heading
    return lines


def _apply_event_style(event: Event, text: str) -> str:
    if event.event_type == EventType.NARRATION:
        return format_italic(text)
    if event.event_type == EventType.NOTE:
        return format_subtext(escape_markdown(text))
    return format_bold(text) if event.is_highlighted else escape_markdown(text)


def highlight_first_button(buttons: Sequence[Button]) -> list[Button]:
    """Return `buttons` with the first one in the primary style."""
    return [Button(b.label, b.route, ButtonStyle.PRIMARY) for b in buttons[:1]] + list(buttons[1:])


def build_undo_button(context: ReadContext) -> Button:
    """Return a button that undoes the current action."""
    return Button("Undo", ("undo", context.entry_number))


def build_undo_buttons(context: ReadContext) -> list[Button]:
    """Return a list with the Undo button if the action recorded events, or else an empty list."""
    return [build_undo_button(context)] if context.events else []


def render_report(
    context: ReadContext, *next_steps: Button, color: AccentColor = AccentColor.NEUTRAL
) -> Card:
    """Return a card that lists the action's events. It is ephemeral if they are all secret."""
    is_secret = all(event.is_secret for event in context.events)
    headline, *rest = (event for event in context.events if event.is_secret == is_secret)
    return Card(
        escape_markdown(headline.text.removesuffix(".")),
        format_events(rest, include_secrets=is_secret),
        [[*next_steps, build_undo_button(context)]],
        color=AccentColor.SECRET if is_secret else color,
        ephemeral=is_secret,
    )


def get_gm_mention(context: ReadContext) -> Mention | None:
    campaign = context.campaign
    if campaign.gm_user_id is not None:
        return Mention(campaign.gm_user_id)
    return None if campaign.gm_role_id is None else Mention(campaign.gm_role_id, is_role=True)


def get_player_mention(character: Character) -> Mention | None:
    return None if character.owner is None else Mention(character.owner)


def omit_if_caller(context: ReadContext, mention: Mention | None) -> Mention | None:
    """Return `mention`, or None if it targets the caller or one of the caller's roles."""
    if mention is None:
        return None
    caller_ids = context.caller.role_ids if mention.is_role else {context.caller.user_id}
    return None if mention.id in caller_ids else mention


def build_selects(placeholder: str, route: Route, options: Sequence[SelectOption]) -> list[Select]:
    """Split `options` across selects. Each appends its index to `route` for a unique custom_id."""
    starts = range(0, len(options), MAX_SELECT_OPTIONS)
    return [
        Select(
            f"{placeholder} (more)" if index else placeholder,
            (*route, index),
            options[start : start + MAX_SELECT_OPTIONS],
        )
        for index, start in enumerate(starts)
    ]
