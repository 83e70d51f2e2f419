"""Cards for drafts and approval requests."""

from bot.services.context import ReadContext
from bot.services.gutter.creation import UnsavedEdit
from bot.views.characters import render_character_offer
from bot.views.components import format_events, get_gm_mention, render_report
from bot.views.gutter.components import (
    ADVANTAGES,
    append_prompt,
    format_bonus_lines,
    format_labeled_list,
    format_trait_lines,
)
from bot.views.gutter.modals import DETAIL_FIELDS, build_basics_modal, format_remaining_points
from bot.views.gutter.sheet import render_sheet
from bot.views.markdown import escape_markdown, format_bold, format_subtext, truncate_text
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention, Route
from bot.views.modal import Modal
from rules.formatting import format_list
from rules.gutter import plans
from rules.gutter.archetypes import load_archetypes
from rules.gutter.build import (
    ABILITY_COST,
    ADVANTAGE_COST,
    COMBAT_COST,
    COMBAT_STATS,
    Ability,
    Build,
)
from rules.gutter.change_descriptions import describe_changes
from rules.gutter.creation import BuildApprovalRequest, get_budget
from rules.gutter.event_types import GutterEventType
from rules.gutter.fighters import Punk
from rules.gutter.plans import BuildPlan
from rules.types import replace

MAX_CHANGE_LENGTH = 100  # characters for each event under a sheet; /journal has the full text


def render_newcomer(_context: ReadContext, next_route: Route | None = None) -> Card:
    """Render the archetype prompt. `next_route`, if set, receives the selection and rolls."""
    return render_character_offer(
        "Fresh off the boat",
        f"Take a ready-made punk{' and roll straight away' if next_route else ''}.",
        {key: archetype.pitch for key, archetype in load_archetypes().items()},
        next_route or ("gutter.quick",),
        "gutter.create",
    )


def render_creation_start(context: ReadContext, plan: BuildPlan | None) -> Card | Modal:
    return render_draft(context, plan) if plan else build_basics_modal(context, None)


def render_edit(context: ReadContext, result: BuildPlan | UnsavedEdit) -> Card:
    if isinstance(result, BuildPlan):
        return render_draft(context, result)
    route = ("gutter.edit.replace", result.next_punk.id, result.plan.punk_id)
    prompt = render_discard_prompt(result.plan, route)
    return replace(prompt, lines=["You can edit one punk at a time.", *prompt.lines])


def render_discard_prompt(plan: BuildPlan, confirm_route: Route | None = None) -> Card:
    route = confirm_route or ("gutter.discard.confirm", plan.punk_id)
    noun = "draft" if plan.base_build is None else "edit"
    return Card(
        f"Discard your {noun} of {escape_markdown(plan.name)}?",
        ["What you entered will be lost, and /undo cannot bring it back."],
        [
            [
                Button("Keep it", ("gutter.draft", plan.punk_id), ButtonStyle.PRIMARY),
                Button("Discard it", route, ButtonStyle.DANGER),
            ]
        ],
        color=AccentColor.MIXED,
        ephemeral=True,
    )


def render_draft(context: ReadContext, plan: BuildPlan) -> Card:
    if conflicts := plans.list_conflicts(context.state, plan):
        return _render_conflicts(context, plan, conflicts)
    card = _render_plan(context, plan)
    return replace(card, lines=[*card.lines, *map(format_subtext, format_events(context.events))])


def _render_conflicts(context: ReadContext, plan: BuildPlan, fields: list[str]) -> Card:
    return Card(
        f"{escape_markdown(context.state.get(Punk, plan.punk_id).name)}'s sheet has changed",
        [
            "Someone changed the same parts as you. Your edit would overwrite theirs:",
            *map(escape_markdown, describe_changes(context.state, plan, fields)),
        ],
        [
            [
                Button("Keep theirs", ("gutter.resolve", plan.punk_id, 0), ButtonStyle.PRIMARY),
                Button("Keep mine", ("gutter.resolve", plan.punk_id, 1)),
            ]
        ],
        footer="The rest of your edit is kept either way",
        color=AccentColor.MIXED,
        ephemeral=True,
    )


def _render_plan(context: ReadContext, plan: BuildPlan) -> Card:
    budget = get_budget(context.state, plan)
    approval_reasons = plan.build.list_approval_reasons(plan.base_build)
    next_route = _find_next_route(plan, budget)

    def build_step_button(label: str, route: str) -> Button:
        style = ButtonStyle.PRIMARY if route == next_route else ButtonStyle.SECONDARY
        return Button(label, (route, plan.punk_id), style)

    lines = [
        *format_bonus_lines(plan.build),
        *format_trait_lines(context.state, plan.build),
        format_labeled_list("Gear", list(plan.gear)),
        *(
            format_subtext(f"{cost.description} = {cost.points}")
            for cost in plan.build.list_costs()
        ),
    ]
    if approval_reasons:
        lines.append(format_bold(f"Taking {format_list(approval_reasons)} is the GM's call."))
    lines += _format_unused_details(plan.build)
    if plans.has_build_changes(plan) and not context.can_referee():
        lines.append(format_subtext("Once a punk has played, the GM approves changes."))
    return Card(
        f"{escape_markdown(plan.name)}: {format_remaining_points(context, plan)}",
        lines,
        [
            [
                build_step_button("Abilities", "gutter.abilities"),
                build_step_button("Combat", "gutter.combat"),
                build_step_button("Advantages", "gutter.advantages"),
                build_step_button("Name and skills", "gutter.basics"),
            ],
            [
                build_step_button("Finish", "gutter.finish"),
                Button("Discard", ("gutter.discard", plan.punk_id), ButtonStyle.DANGER),
            ],
        ],
        footer=f"{plan.build.cost} of {budget} points spent",
        color=AccentColor.BAD if plan.build.cost > budget else AccentColor.NEUTRAL,
        ephemeral=True,
    )


def render_finish_result(context: ReadContext, result: Punk | BuildApprovalRequest) -> Card:
    if isinstance(result, BuildApprovalRequest):
        return render_approval_request(context, result)
    card = render_sheet(context, result, is_undoable=True)
    first_event, *other_events = context.events
    title = f"{result.name} joins the campaign"
    if first_event.event_type == GutterEventType.EDIT:
        cost_change = f"{first_event.before} → {first_event.number} of {result.budget} points"
        title = f"{result.name}'s sheet is rewritten: {cost_change}"
    notes = (truncate_text(event.text, MAX_CHANGE_LENGTH) for event in other_events)
    return replace(
        card,
        title=escape_markdown(title),
        lines=[*card.lines, *(format_subtext(escape_markdown(note)) for note in notes)],
        color=AccentColor.GOOD,
    )


def render_approval_request(context: ReadContext, request: BuildApprovalRequest) -> Card:
    plan = plans.rebase_plan(context.state, request.plan)
    approval_reasons = plan.build.list_approval_reasons(plan.base_build)
    if context.state.find(Punk, plan.punk_id):
        changes = describe_changes(context.state, plan, plans.list_changes(plan))
        details = list(map(escape_markdown, changes))
    else:
        details = [*format_bonus_lines(plan.build), *format_trait_lines(context.state, plan.build)]
    if approval_reasons:
        title_suffix = "pushes their luck"
        requested_text = format_bold(format_list(approval_reasons))
    else:
        title_suffix, requested_text = "wants a change", "this change, and play has begun"
    card = Card(
        f"{escape_markdown(plan.name)} {title_suffix}",
        [*details, f"{Mention(request.author)} wants {requested_text}."],
        [
            [
                Button("Approve", ("gutter.approve", request.id), ButtonStyle.PRIMARY),
                Button("Send it back", ("gutter.reject", request.id)),
            ]
        ],
        color=AccentColor.MIXED,
    )
    return append_prompt(context, card, get_gm_mention(context), "Will you have it?")


def render_rejection(context: ReadContext, request: BuildApprovalRequest) -> Card:
    card = render_report(
        context, Button("Rework it", ("gutter.draft", request.plan.punk_id), ButtonStyle.PRIMARY)
    )
    card = replace(card, title=f"{escape_markdown(request.plan.name)}'s build is sent back")
    return append_prompt(context, card, Mention(request.author), "Try it another way.")


def render_discarded(context: ReadContext) -> Card:
    return Card("Discarded", format_events(context.events), ephemeral=True)


def _find_next_route(plan: BuildPlan, budget: int) -> str | None:
    """Return the route of the first empty, affordable modal, or else of Finish if it is valid."""
    build, remaining = plan.build, budget - plan.build.cost
    candidates = {
        "gutter.abilities": remaining >= ABILITY_COST and not any(map(build.get_bonus, Ability)),
        "gutter.combat": remaining >= COMBAT_COST and not any(map(build.get_bonus, COMBAT_STATS)),
        "gutter.advantages": remaining >= ADVANTAGE_COST and not build.advantages,
        "gutter.basics": plan.base_build is not None and not plans.list_changes(plan),
        "gutter.finish": remaining >= 0,
    }
    return next((route for route, is_candidate in candidates.items() if is_candidate), None)


def _format_unused_details(build: Build) -> list[str]:
    return [
        escape_markdown(f"“{getattr(build, key)}” counts only with {ADVANTAGES[advantage][0]}.")
        for key, (_, advantage) in DETAIL_FIELDS.items()
        if getattr(build, key) and advantage not in build.advantages
    ]
