"""The prompts and error cards that precede a roll."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.services.street.rolls import LeadPrompt
from bot.services.street.scenes import can_manage_scene
from bot.views.components import highlight_first_button
from bot.views.errors import render_action_error
from bot.views.markdown import escape_markdown, format_percent, format_subtext, join_with_dots
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Route, Select, SelectOption
from bot.views.street.components import (
    PATROL_BUTTON,
    ROLL_BUTTON_LABELS,
    build_end_scene_button,
    build_heal_button,
    build_roll_button,
    build_show_scene_button,
    format_pool_terms,
)
from bot.views.street.next_steps import NO_UPPER_HAND_AREAS
from bot.views.street.story_steps import add_next_step
from rules.formatting import format_count
from rules.street import departures, ladder, scenes
from rules.street.areas import UNOPPOSED_AREAS
from rules.street.bad_guys import BadGuy, find_by_target
from rules.street.departures import StillFightingError
from rules.street.gimmicks import Gimmick
from rules.street.pool import Pool
from rules.street.roll_drafts import PendingRollPrompt, RollPromptAnswer
from rules.street.roll_errors import AreaLockedError, PendingRollError
from rules.street.scenes import Scene

DISMISS_BUTTON = Button("Never mind", ("dismiss",))
_MAX_TARGET_BUTTONS = 4


def render_roll_prompt(context: ReadContext, prompt: PendingRollPrompt) -> Card:
    required_input = prompt.required_input
    if required_input.scene:
        card = _render_departure_prompt(context, prompt, required_input.scene)
    elif required_input.gimmick:
        card = _render_gimmick_prompt(prompt, required_input.gimmick)
    elif required_input.certain_miss_pool:
        card = _render_certain_miss_prompt(prompt, required_input.certain_miss_pool)
        card = add_next_step(context, card, prompt.hero)
    else:
        card = _render_target_prompt(prompt, required_input.foes)
    return card.as_edit()


def render_lead_prompt(context: ReadContext, prompt: LeadPrompt) -> Card:
    """Offer each investigation area, in descending order of its probability of success."""
    hero, chances = prompt.hero, prompt.chances
    areas = sorted(chances, key=lambda area: -chances[area])
    lines = [f"• {ROLL_BUTTON_LABELS[area]}: {format_percent(chances[area])}" for area in areas]
    buttons = [Button(ROLL_BUTTON_LABELS[a], ("roll.rung", prompt.rung.id, a)) for a in areas]
    if not any(chances.values()):
        buttons.insert(0, build_heal_button(hero) if hero.injuries.penalty else PATROL_BUTTON)
    return Card(
        f"Finding the {escape_markdown(ladder.format_rung_name(context.state, prompt.rung))}",
        [f"{escape_markdown(hero.name)} needs a 6 or more.", *lines],
        [[*highlight_first_button(buttons), DISMISS_BUTTON]],
        ephemeral=True,
    )


def render_still_fighting(context: ReadContext, error: StillFightingError) -> Card:
    buttons = highlight_first_button(build_remote_scene_buttons(context, error.scene))
    return render_action_error(str(error), [buttons])


def build_remote_scene_buttons(context: ReadContext, scene: Scene) -> list[Button]:
    """Build buttons to show and to end `scene`, which work even if its channel is deleted."""
    has_foes = not scenes.is_quiet(context.state, scene)
    buttons = [build_show_scene_button(scene.id)]
    if can_manage_scene(context, scene):
        buttons.append(build_end_scene_button(scene.id, has_foes=has_foes))
    return buttons


def render_area_locked(context: ReadContext, error: AreaLockedError) -> Card:
    hero, scene_state = error.hero, error.hero.scene_state
    foe = find_by_target(context.state, error.parameters.target)
    preferred_areas = filter(scene_state.is_area_allowed, NO_UPPER_HAND_AREAS)
    roll_buttons = [
        build_roll_button(hero, area, None if area in UNOPPOSED_AREAS else foe)
        for area in dict.fromkeys((*preferred_areas, *scene_state.list_legal_areas()))
    ]
    if context.can_referee(hero):
        unlock_button = Button("Allow anyway", ("gm.allow", hero.id, error.parameters.area))
    else:
        unlock_button = Button("Ask the GM", ("gm.ask", hero.id, error.parameters.area))
    return render_action_error(str(error), [highlight_first_button(roll_buttons), [unlock_button]])


def render_pending_roll_error(_context: ReadContext, error: PendingRollError) -> Card:
    button = Button("Show it", ("roll.show", error.hero.id), ButtonStyle.PRIMARY)
    return render_action_error(str(error), [[button]])


def _can_roll_in_scene(context: ReadContext, prompt: PendingRollPrompt, scene: Scene) -> bool:
    """Return whether the hero can act in `scene`, in the roll's area and against its target."""
    hero, parameters = prompt.hero, prompt.draft.parameters
    foe = find_by_target(context.state, parameters.target)
    is_foe_elsewhere = foe is not None and foe.scene not in (None, scene.id)
    is_allowed = hero.scene_state.is_area_allowed(parameters.area)
    return is_allowed and not (hero.is_incapacitated or is_foe_elsewhere)


def _render_departure_prompt(context: ReadContext, prompt: PendingRollPrompt, scene: Scene) -> Card:
    blocking_reason = departures.find_blocking_reason(context.state, prompt.hero)
    buttons = []
    if _can_roll_in_scene(context, prompt, scene):
        stay_route = _build_route(prompt, RollPromptAnswer.STAY, scene.id)
        buttons.append(Button("Roll in that scene", stay_route))
    if blocking_reason is None:
        leave_route = _build_route(prompt, RollPromptAnswer.LEAVE, scene.id)
        buttons.append(Button("Leave and roll here", leave_route, ButtonStyle.DANGER))
    consequence = "Rolling here leaves it. If no hero stays, it ends and any foe gets away."
    return Card(
        f"{escape_markdown(prompt.hero.name)} is in another scene",
        [f"It is in <#{scene.channel}>.", escape_markdown(blocking_reason or consequence)],
        [
            highlight_first_button(buttons),
            [*build_remote_scene_buttons(context, scene), DISMISS_BUTTON],
        ],
        ephemeral=True,
    )


def _render_gimmick_prompt(prompt: PendingRollPrompt, gimmick: Gimmick) -> Card:
    with_route = _build_route(prompt, RollPromptAnswer.WITH, gimmick.id)
    buttons = [
        Button(f"With it: +{gimmick.rating}", with_route, ButtonStyle.PRIMARY),
        Button("Without it", _build_route(prompt, RollPromptAnswer.WITHOUT, gimmick.id)),
    ]
    title = f"Is {escape_markdown(gimmick.name)} in play?"
    return Card(title, [f"It is {gimmick.drawback}."], [buttons], ephemeral=True)


def _render_certain_miss_prompt(prompt: PendingRollPrompt, pool: Pool) -> Card:
    title = f"{escape_markdown(prompt.hero.name)} can't reach 6"
    dice = format_count(pool.dice_count, "die", "dice")
    lines = [
        f"At best it comes to {pool.max_total}, so it is a certain miss.",
        format_subtext(join_with_dots(dice, format_pool_terms(pool.terms))),
    ]
    route = _build_route(prompt, RollPromptAnswer.ANYWAY, None)
    buttons = [DISMISS_BUTTON, Button("Roll anyway", route, ButtonStyle.DANGER)]
    return Card(title, lines, [buttons], color=AccentColor.BAD, ephemeral=True)


def _render_target_prompt(prompt: PendingRollPrompt, foes: Sequence[BadGuy]) -> Card:
    route = _build_route(prompt, RollPromptAnswer.TARGET)
    buttons = [
        Button(foe.name, (*route, foe.id), ButtonStyle.PRIMARY)
        for foe in foes[:_MAX_TARGET_BUTTONS]
    ]
    buttons.append(Button("Nobody", (*route, None)))
    options = [SelectOption(foe.name, foe.id) for foe in foes[_MAX_TARGET_BUTTONS:]]
    rows = (buttons, Select("Someone else", route, options))
    return Card("Against whom?", rows=rows, ephemeral=True)


def _build_route(prompt: PendingRollPrompt, *arguments: str | None) -> Route:
    return ("roll.go", prompt.draft.token, *arguments)
