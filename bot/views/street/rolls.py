"""The roll card: the action, the dice, the events and the next buttons."""

from bot.services.context import ReadContext
from bot.views.components import get_gm_mention, get_player_mention, omit_if_caller
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_faces,
    format_italic,
    format_subtext,
    join_with_dots,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention
from bot.views.pending import PendingChoiceSummary
from bot.views.street import next_steps, roll_prompts, roll_requests
from bot.views.street.components import (
    format_foe_summary,
    format_hero_status,
    format_odds,
    format_pool_size,
    format_pool_terms,
)
from bot.views.street.story_steps import add_next_step
from bot.views.street.story_text import format_exchanges_left, format_story_events
from bot.views.street.victory import add_victory_banner
from rules.formatting import capitalize_first, format_signed
from rules.house_rules import HouseRules
from rules.street.effects import MoveContext, OutcomeOption
from rules.street.heroes import Hero
from rules.street.odds import RollResult, split_faces
from rules.street.pending_choices import list_pending_rolls
from rules.street.pool import Pool, PoolTerm
from rules.street.roll_documents import Roll, RollPrompt, RollRequest
from rules.street.roll_drafts import PendingRollPrompt
from rules.street.roll_parameters import RollParameters
from rules.street.roll_prompts import BACK_KEY, SUBDUE_KEY, list_options
from rules.street.roll_text import describe_action
from rules.street.rolling import QuickRollResult

RESULT_COLORS = {
    RollResult.HIT: AccentColor.GOOD,
    RollResult.MIXED: AccentColor.MIXED,
    RollResult.MISS: AccentColor.BAD,
}
PROMPT_TEXTS = {
    RollPrompt.BOOST: "One short. XP can close the gap.",
    RollPrompt.CONFIRM: "That level stays lost until it is bought back.",
    RollPrompt.RETRY: "Press on, or let it go?",
    RollPrompt.ONE_USE: "That earns a one-use gimmick.",
    RollPrompt.GROUP: "Who is suspicious now?",
    RollPrompt.OBSESSION: "What is the new obsession?",
    RollPrompt.BROKEN: "An obsession starts, or deepens.",
    RollPrompt.SWAY: "Is that the end of this bad guy?",
    RollPrompt.FINISH: "Down, but a mobbed-up crook never stays in a cell.",
}


def render_roll_or_prompt(context: ReadContext, result: Roll | PendingRollPrompt) -> Card:
    if isinstance(result, PendingRollPrompt):
        return roll_prompts.render_roll_prompt(context, result)
    return render_roll(context, result)


def render_roll(context: ReadContext, roll: Roll) -> Card:
    move = MoveContext(context.state, roll)
    hero = move.hero
    mention = omit_if_caller(context, _find_chooser(context, roll, hero))
    option_buttons = [_build_option_button(move, option) for option in list_options(move)]
    history_buttons = [
        Button("Adjust", ("roll.adjust", hero.id, roll.token)),
        Button("Undo", ("undo", roll.entry_numbers[-1])),
    ]
    status = format_hero_status(context.state, hero)
    action = f": {roll.approach}" if roll.approach else f" {describe_action(context.state, roll)}"
    card = Card(
        escape_markdown(hero.name + action),
        [
            *_format_dice(roll.faces, roll.pool, roll.parameters, is_boosted=roll.is_boosted),
            format_italic(roll.caption),
            *format_story_events(roll.events, subject=hero.name),
            format_subtext(format_foe_summary(context.state, move.foe)) if move.foe else "",
            format_exchanges_left(context.state, roll.scene_id) if move.foe else "",
            _format_prompt(context, roll, hero, mention),
        ],
        [option_buttons or next_steps.build_next_step_buttons(move), history_buttons],
        footer=join_with_dots(status, f"{hero.xp} XP" if hero.xp else ""),
        color=RESULT_COLORS[roll.result],
        mention=mention,
    )
    return add_next_step(context, add_victory_banner(context, card, roll.events), hero)


def render_quick_roll(context: ReadContext, roll: QuickRollResult) -> Card:
    area, target = roll.parameters.area, roll.parameters.target
    title = capitalize_first(area.get_label(context.state.get_singleton(HouseRules).labels))
    total = sum(split_faces(roll.faces)[0]) + roll.pool.modifier
    return Card(
        f"{title} against {escape_markdown(target.name)}" if target else title,
        _format_dice(roll.faces, roll.pool, roll.parameters),
        footer="A quick roll: no sheet, no consequences",
        color=RESULT_COLORS[RollResult.from_total(total)],
    )


def list_pending_choices(context: ReadContext) -> list[PendingChoiceSummary]:
    state = context.state

    def summarize_roll(roll: Roll) -> PendingChoiceSummary:
        hero = state.get(Hero, roll.id)
        label = f"{hero.name} {describe_action(state, roll)}"
        mention = _find_chooser(context, roll, hero)
        return PendingChoiceSummary(roll.token, label, mention, lambda: render_roll(context, roll))

    def summarize_request(request: RollRequest) -> PendingChoiceSummary:
        hero = state.get(Hero, request.id)
        return PendingChoiceSummary(
            request.id,
            f"{hero.name} is called on: {request.area.get_label()}",
            get_player_mention(hero),
            lambda: roll_requests.render_roll_request(context, request),
        )

    return [
        *map(summarize_roll, list_pending_rolls(state)),
        *map(summarize_request, state.list_all(RollRequest)),
    ]


def _format_dice(
    faces: tuple[int, ...], pool: Pool, parameters: RollParameters, *, is_boosted: bool = False
) -> list[str]:
    kept, dropped = split_faces(faces)
    modifier, terms = pool.modifier, pool.terms
    if is_boosted:
        modifier, terms = modifier + 1, (*terms, PoolTerm(label="XP", amount=1))
    total = sum(kept) + modifier
    expression = format_faces(kept) + (f" {format_signed(modifier)}" if modifier else "")
    result = f"{format_signed(total).removeprefix('+')} · {RollResult.from_total(total).title()}"
    details = join_with_dots(
        format_pool_size(pool),
        f"dropped {' '.join(map(str, dropped))}" if dropped else "",
        "table dice" if parameters.faces else "",
        format_pool_terms(terms),
    )
    return [
        f"{expression} = **{result}**",
        format_subtext(details),
        format_subtext(f"odds: {format_odds(pool.dice_count, pool.modifier)}"),
    ]


def _find_chooser(context: ReadContext, roll: Roll, hero: Hero) -> Mention | None:
    if not roll.prompt:
        return None
    return (get_gm_mention(context) if roll.is_gm_choice else None) or get_player_mention(hero)


def _format_prompt(context: ReadContext, roll: Roll, hero: Hero, mention: Mention | None) -> str:
    if not roll.prompt:
        return ""
    chooser = "The GM" if roll.is_gm_choice and context.campaign.has_gm else hero.name
    is_worst_choice = roll.is_gm_choice and roll.prompt is RollPrompt.OUTCOME
    line = format_bold(f"{chooser} chooses{' the worst' if is_worst_choice else ''}.")
    return " ".join(filter(None, (PROMPT_TEXTS.get(roll.prompt), line, str(mention or ""))))


def _is_ineffective_defeat(move: MoveContext, option: OutcomeOption) -> bool:
    """Return whether `option` subdues a mobbed-up foe who was defeated before or is the Kingpin."""
    is_subduing = move.roll.prompt is RollPrompt.FINISH and option.key == SUBDUE_KEY
    return bool(is_subduing and move.foe and (move.foe.bust or move.foe.is_kingpin))


def _build_option_button(move: MoveContext, option: OutcomeOption) -> Button:
    roll = move.roll
    if option.is_permanent:
        style = ButtonStyle.DANGER
    elif (
        option.required_input
        or option.is_gm_only
        or option.key == BACK_KEY
        or _is_ineffective_defeat(move, option)
    ):
        style = ButtonStyle.SECONDARY
    else:
        style = ButtonStyle.PRIMARY
    route = ("roll.answer", roll.id, roll.token, roll.step, option.key)
    return Button(option.label, route, style, disabled=not option.is_available)
