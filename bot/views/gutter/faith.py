"""Cards and modals for prayers, karma and tasks."""

from bot.services.context import ReadContext
from bot.views.components import render_report
from bot.views.gutter.components import append_prompt, get_referee_mention
from bot.views.markdown import escape_markdown, format_subtext
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Select, SelectOption
from bot.views.modal import Modal, TextInput
from rules.gutter.build import Advantage
from rules.gutter.choices import list_open_choices
from rules.gutter.faith import Prayer, get_god_name
from rules.gutter.fighters import DEBT_LIMIT, LINE_LIMIT, Debt, Punk

KARMA_PRICES = (1, 2, 3)


def render_prayer(context: ReadContext, prayer: Prayer) -> Card:
    punk = context.state.get(Punk, prayer.subject_id)
    karma_buttons = [
        Button(f"Grant: {price} karma", ("gutter.grant", prayer.id, price), ButtonStyle.PRIMARY)
        for price in KARMA_PRICES
        if price <= punk.karma
    ]
    is_task_primary = not karma_buttons and len(punk.debts) < DEBT_LIMIT
    style = ButtonStyle.PRIMARY if is_task_primary else ButtonStyle.SECONDARY
    tasks = [
        Button("Grant, task after", ("gutter.task", prayer.id, 0), style),
        Button("Task first", ("gutter.task", prayer.id, 1), style),
    ]
    other_buttons = [
        Button("Grant freely", ("gutter.grant", prayer.id, 0)),
        Button("Silence", ("gutter.silence", prayer.id)),
    ]
    card = Card(
        escape_markdown(f"{punk.name} prays to {get_god_name(punk)}"),
        [
            escape_markdown(f"“{prayer.plea}”"),
            f"Karma **{punk.karma:,}** · tasks owed **{len(punk.debts)}**",
        ],
        [karma_buttons, tasks, other_buttons],
        color=AccentColor.TROUBLE,
    )
    return append_prompt(context, card, get_referee_mention(context, punk), "What says the god?")


def build_task_modal(prayer: Prayer, *, is_task_first: bool) -> Modal:
    label = "To be done before the miracle" if is_task_first else "Owed after the miracle"
    task = TextInput("task", label, "Make an offering at the temple", max_length=LINE_LIMIT)
    return Modal("The god's price", ("gutter.demand", prayer.id, int(is_task_first)), [task])


def render_assigned_task(context: ReadContext, punk: Punk) -> Card:
    done_button = Button("Task done (GM)", ("gutter.debt", punk.id, 1, punk.debts[-1].id))
    return render_report(context, done_button, color=AccentColor.MIXED)


def render_faith(context: ReadContext, punk: Punk) -> Card:
    tasks = [SelectOption(debt.task, debt.id) for debt in punk.debts]
    is_in_play = not (punk.is_dead or punk.is_retired)
    is_waiting = punk.is_dying or list_open_choices(context.state, Prayer, punk.id)
    can_pray = context.can_play(punk) and not (is_waiting or punk.is_unconscious)
    pray_style = ButtonStyle.PRIMARY if can_pray else ButtonStyle.SECONDARY
    faith_buttons = [
        Button("Pray", ("gutter.pray", punk.id), pray_style),
        Button("+1 karma (GM)", ("gutter.honor", punk.id)),
    ]
    return Card(
        escape_markdown(f"{punk.name} and {get_god_name(punk)}"),
        [
            f"Karma **{punk.karma:,}**",
            *(map(_format_debt, punk.debts) if tasks else ["No tasks owed."]),
        ],
        [
            Select("A task is done (GM)", ("gutter.debt", punk.id, 1), tasks if is_in_play else []),
            Select("Strike one off (GM)", ("gutter.debt", punk.id, 0), tasks),
            faith_buttons if is_in_play and punk.has_advantage(Advantage.DIVINE) else [],
        ],
        ephemeral=True,
    )


def _format_debt(debt: Debt) -> str:
    reason = f"earns “{debt.miracle}”" if debt.miracle else "owed for a miracle"
    return f"{escape_markdown(debt.task)}\n{format_subtext(escape_markdown(reason))}"
