"""A roll's card: its dice, outcome and pending choice."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.services.context import ReadContext
from bot.services.spy import permissions
from bot.views.characters import build_sheet_button
from bot.views.components import build_undo_button, get_gm_mention, omit_if_caller
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_faces,
    format_percent,
    format_quote,
    format_subtext,
    join_with_dots,
    truncate_text,
)
from bot.views.message import (
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    Mention,
    Row,
    Select,
    SelectOption,
)
from rules.formatting import capitalize_first, format_count, format_list
from rules.spy.attempts import Attempt, Tactic
from rules.spy.bluffs import Bluff
from rules.spy.opponents import get_opponent_name
from rules.spy.outcome import Outcome, find_exact_match
from rules.spy.penalties import PENALTY_AMOUNT, Penalty, is_active
from rules.spy.roll_state import BluffResult, DramaStatus, Roll
from rules.spy.sheet import Agent, Enhancement, has_enhancement

MAX_LISTED_TRAITS = 5
MAX_NOTE_COUNT = 3
POOL_SIZES = range(2, 7)

_OUTCOME_COLORS = {
    Outcome.FAILURE: AccentColor.BAD,
    Outcome.SUCCESS: AccentColor.GOOD,
    Outcome.DRAMATIC: AccentColor.TRIUMPH,
}


class PendingStep(NamedTuple):
    """The next choice of a roll or a bluff, and the user or role that makes it."""

    prompt: str
    mention: Mention
    buttons: list[Button]


def render_roll(context: ReadContext, roll: Roll, *, is_undoable: bool = True) -> Card:
    attempt, outcome, step = roll.attempt, roll.outcome, find_pending_step(context, roll)
    mention = omit_if_caller(context, step.mention) if step else None
    buttons = [Button("Overrule", ("spy.overrule", roll.id))]
    if is_undoable:
        buttons.append(build_undo_button(context))
    return Card(
        f"{escape_markdown(attempt.name)} rolls against {attempt.target}",
        [
            format_penalties(attempt),
            _format_bluff_result(roll.bluff_result) if roll.bluff_result else "",
            _format_dice(roll),
            *_format_result(roll, outcome),
            format_subtext(
                join_with_dots("table dice" if roll.is_typed else "", _format_odds(roll))
            ),
            *_format_tactic(context, attempt),
            *islice(_format_custom_notes(roll), MAX_NOTE_COUNT),
            *_format_drama(roll),
            format_prompt(step, mention) if step else "",
        ],
        [step.buttons if step else [], *_build_next_roll_rows(context, roll, step), buttons],
        color=AccentColor.MIXED if roll.rerollable_faces else _OUTCOME_COLORS[outcome],
        mention=mention,
    )


def find_pending_step(context: ReadContext, roll: Roll) -> PendingStep | None:
    player = Mention(permissions.get_player_id(context, roll.attempt))
    arguments = (roll.id, roll.version)
    if faces := roll.rerollable_faces:
        is_failure = roll.outcome is Outcome.FAILURE
        style = ButtonStyle.PRIMARY if is_failure else ButtonStyle.SECONDARY
        rerolls = [Button(f"Reroll a {n}", ("spy.reroll", *arguments, n), style) for n in faces]
        style = ButtonStyle.SECONDARY if is_failure else ButtonStyle.PRIMARY
        keep = Button("Keep the dice", ("spy.keep", *arguments), style)
        prompt = f"Master: {format_count(len(roll.unused_master_indexes), 'reroll')} left"
        return PendingStep(prompt, player, [*rerolls, keep] if is_failure else [keep, *rerolls])
    if not roll.is_drama_open:
        return None
    decline = Button("Decline the drama", ("spy.decline", *arguments))
    if roll.drama is DramaStatus.OPEN:
        propose = Button("Propose an effect", ("spy.propose", roll.id), ButtonStyle.PRIMARY)
        return PendingStep("What else happens?", player, [propose, decline])
    buttons = [
        Button("Approve", ("spy.approve", *arguments), ButtonStyle.PRIMARY),
        Button("Ask for another", ("spy.return", *arguments)),
        decline,
    ]
    return PendingStep("An effect to approve", get_gm_mention(context) or player, buttons)


def format_prompt(step: PendingStep, mention: Mention | None) -> str:
    return f"{format_bold(step.prompt)} {mention or ''}".strip()


def build_pool_select(name: str, penalty_id: str | None, difficulty: int) -> Select:
    """Build the select that rolls a number of dice for `name`, who has no sheet."""
    options = [SelectOption(f"{n} dice, difficulty {difficulty}", str(n)) for n in POOL_SIZES]
    return Select(f"Roll for {name} (GM)", ("spy.pool", penalty_id, difficulty), options)


def format_penalties(attempt: Attempt) -> str:
    if not attempt.penalty_sources:
        return ""
    sources = escape_markdown(truncate_text(format_list(attempt.penalty_sources), 120))
    amount = attempt.target - attempt.difficulty
    return format_subtext(
        f"Difficulty {attempt.difficulty}, +{amount} from {sources} (Competitive)"
    )


def render_penalty(penalty: Penalty) -> Card:
    return Card(
        f"{escape_markdown(penalty.target)} is under pressure",
        [f"{escape_markdown(penalty.source)} adds {PENALTY_AMOUNT} to their next difficulty."],
        [[Button("Lift it: the contest is over", ("spy.lift", penalty.id))]],
        color=AccentColor.TROUBLE,
    )


def _build_next_roll_rows(
    context: ReadContext, roll: Roll, step: PendingStep | None
) -> Iterator[Row]:
    """Yield the components that start another roll, unless `roll` has an unused reroll."""
    if roll.rerollable_faces:
        return
    state, attempt = context.state, roll.attempt
    agent = state.find(Agent, attempt.agent_id)
    is_blocked = (agent and agent.is_retired) or state.find_by_tag(Bluff, attempt.roller_tag)
    style = ButtonStyle.SECONDARY if step or is_blocked else ButtonStyle.PRIMARY
    next_roll = Button("Next roll", ("spy.again", roll.id), style)
    yield [next_roll, build_sheet_button(attempt.agent_id)] if attempt.agent_id else [next_roll]
    penalty = state.find(Penalty, roll.id)
    if penalty and is_active(state, penalty) and not state.find_by_name(Agent, penalty.target):
        yield build_pool_select(penalty.target, penalty.id, attempt.difficulty)


def _format_dice(roll: Roll) -> str:
    """Format one die per line or, above `MAX_LISTED_TRAITS` traits, a single paragraph."""
    items = []
    if roll.luck_faces:
        is_claim = roll.bluff_result and roll.bluff_result.revealed_face is None
        items.append(f"{format_faces(roll.luck_faces)} luck{', claimed' if is_claim else ''}")
    if roll.explosions:
        items.append(f"{format_faces(roll.explosions)} Lucky")
    is_compact, current_faces = len(roll.trait_faces) > MAX_LISTED_TRAITS, roll.trait_dice
    for index, trait in enumerate(roll.attempt.traits):
        name = escape_markdown(truncate_text(trait.name, 16) if is_compact else trait.name)
        if index not in current_faces:
            items.append(f"~~{roll.trait_faces[index]} {name}~~ vetoed")
            continue
        rerolled_faces = (reroll.face for reroll in roll.rerolls if reroll.die_index == index)
        *previous_faces, _ = (roll.trait_faces[index], *rerolled_faces)
        suffix = f" (was {', '.join(map(str, previous_faces))})" if previous_faces else ""
        items.append(f"` {current_faces[index]} ` {name}{suffix}")
    return (" · " if is_compact else "\n").join(items)


def _format_result(roll: Roll, outcome: Outcome) -> Iterator[str]:
    dice, target = roll.dice, roll.attempt.target
    suffix = " so far" if roll.rerollable_faces else ""
    yield f"= **{sum(dice)} · {capitalize_first(outcome)}**{suffix}"
    if outcome is Outcome.DRAMATIC:
        yield f"{' + '.join(map(str, find_exact_match(dice, target)))} makes exactly {target}"


def _format_tactic(context: ReadContext, attempt: Attempt) -> Iterator[str]:
    if attempt.tactic is Tactic.EFFICIENT:
        yield "Efficient: two things at once, and no luck die."
    elif opponent := get_opponent_name(context.state, attempt):
        yield f"Competitive: no luck die, +{PENALTY_AMOUNT} on {format_bold(opponent)}'s next roll."
        if not (attempt.opponent_id or context.state.find_by_name(Agent, opponent)):
            yield format_subtext("No sheet has that name, so the GM rolls for them.")


def _format_bluff_result(result: BluffResult) -> str:
    claim, face = result.claim, result.revealed_face
    if face is None:
        return f"The claim of {claim} stands. The cup stays down."
    if claim == face:
        return f"**Called!** It really was a {face}."
    consequence = "an extra luck die" if claim < face else "the luck die is lost"
    return f"**Called!** Claimed {claim}, rolled {face}: {consequence}."


def _format_drama(roll: Roll) -> Iterator[str]:
    if roll.drama is DramaStatus.DECLINED:
        yield "An exact match, but the drama is declined."
    elif roll.effect:
        headings = {DramaStatus.PROPOSED: "Proposed", DramaStatus.APPROVED: "And then…"}
        yield format_bold(headings.get(roll.drama, "Turned down"))
        yield f"{format_quote(roll.effect)}\n"


def _format_custom_notes(roll: Roll) -> Iterator[str]:
    for trait in roll.traits.values():
        if trait.custom:
            note = f"{truncate_text(trait.name, 20)}: {truncate_text(trait.custom, 100)}"
            yield format_subtext(escape_markdown(note))


def _format_odds(roll: Roll) -> str:
    chances = zip(roll.odds, ("failure", "success", "dramatic"), strict=True)
    line = join_with_dots(*(f"{format_percent(chance)} {label}" for chance, label in chances))
    if roll.bluff_result:
        return f"odds of an open roll: {line}"
    has_master = roll.luck_faces and has_enhancement(roll.traits.values(), Enhancement.MASTER)
    return f"odds before Master: {line}" if has_master else f"odds: {line}"
