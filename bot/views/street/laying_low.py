"""The preview of laying low."""

from bot.services.context import ReadContext
from bot.services.street.laying_low import NO_BAD_GUY, LayLowPreview
from bot.views.markdown import escape_markdown, format_bold
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Select, SelectOption
from bot.views.street.roll_prompts import DISMISS_BUTTON
from rules.formatting import format_count, format_list
from rules.street import ladder
from rules.street.laying_low import WEEK_LIMIT


def render_lay_low_preview(context: ReadContext, preview: LayLowPreview) -> Card:
    hero, week_count, first_id = preview.hero, preview.week_count, preview.first_bad_guy_id
    slots = [
        f"{ladder.get_trade(context.state, foe)} ({foe.name})" for foe in preview.reopened_bad_guys
    ]
    confirm_route = ("laylow", hero.id, week_count, hero.recovery.downtime_end_day, first_id)
    duration_buttons = [
        Button(label, ("laylow.pick", hero.id, count, first_id))
        for label, count in (("A week more", week_count + 1), ("A week less", week_count - 1))
        if 1 <= count <= WEEK_LIMIT
    ]
    options = []
    if preview.reopenable_bad_guys and context.can_referee(hero):
        options.append(SelectOption("Nobody", NO_BAD_GUY))
        options += [SelectOption(foe.name, foe.id) for foe in preview.reopenable_bad_guys]
    return Card(
        f"Lay low for {format_count(week_count, 'week')}?",
        [
            f"• Heat {preview.heat_before} → {preview.heat_after}",
            f"• {format_bold(f'−{week_count}')} to {escape_markdown(hero.name)}'s next roll",
            f"• Slots reopen: {escape_markdown(format_list(slots))}"
            if slots
            else "• No slot reopens",
        ],
        [
            [
                Button("Lay low", confirm_route, ButtonStyle.PRIMARY),
                *duration_buttons,
                DISMISS_BUTTON,
            ],
            Select("Whose slot reopens first", ("laylow.pick", hero.id, week_count), options),
        ],
        color=AccentColor.MIXED,
        ephemeral=True,
    ).as_edit()
