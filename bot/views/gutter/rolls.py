"""Cards for roll results, bonus requests and pending hits."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.services.gutter.rolls import AttemptResult
from bot.views.characters import build_sheet_button
from bot.views.components import build_undo_button, format_events, highlight_first_button
from bot.views.gutter.components import append_prompt, format_health, get_referee_mention
from bot.views.gutter.wounds import append_death_prompt, build_location_rows
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_faces,
    format_percent,
    format_subtext,
    join_with_dots,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention, Row
from rules.formatting import format_signed
from rules.gutter.build import Weapon
from rules.gutter.event_types import GutterEventType
from rules.gutter.fighters import Fighter, Foe, Punk, find_fighter_by_id, get_hits_to_kill, is_down
from rules.gutter.rolls import Attempt, BonusRequest, PendingHit, Roll
from rules.types import replace


def render_attempt_result(context: ReadContext, result: AttemptResult) -> Card:
    if isinstance(result, BonusRequest):
        return render_bonus_request(context, result)
    if isinstance(result, PendingHit):
        expirations = (
            event for event in context.events if event.event_type == GutterEventType.EXPIRED
        )
        return render_pending_hit(context, result, format_events(expirations))
    return replace(_render_roll(context, result), rows=_build_next_rows(context, result.attempt))


def render_bonus_request(context: ReadContext, request: BonusRequest) -> Card:
    attempt = request.attempt
    card = Card(
        escape_markdown(attempt.description),
        [f"Wants to add {format_bold(', '.join(map(str, attempt.extras)))}."],
        [
            [
                Button("Allow it", ("gutter.argument", request.id, 1), ButtonStyle.PRIMARY),
                Button("Roll without", ("gutter.argument", request.id, 0)),
                Button("Never mind", ("gutter.withdraw", request.id)),
            ]
        ],
        color=AccentColor.MIXED,
    )
    referee = get_referee_mention(context, find_fighter_by_id(context.state, request.subject_id))
    return append_prompt(context, card, referee, "Does that fly?")


def render_pending_hit(
    context: ReadContext, hit: PendingHit, event_lines: Sequence[str] = ()
) -> Card:
    target = find_fighter_by_id(context.state, hit.subject_id)
    route = ("gutter.land", hit.id)
    rows = [*build_location_rows(target, route), [Button("No harm", (*route, None))]]
    question = "Where does it land?"
    if target and len(target.hits) + 1 == get_hits_to_kill(target):
        question += " This one kills." if isinstance(target, Foe) else " This one could kill."
    card = replace(_render_roll(context, hit.roll, event_lines), rows=rows)
    return append_prompt(context, card, get_hit_referee_mention(context, hit), question)


def get_hit_referee_mention(context: ReadContext, hit: PendingHit) -> Mention | None:
    target = find_fighter_by_id(context.state, hit.subject_id)
    attacker = find_fighter_by_id(context.state, hit.roll.attempt.actor_id)
    return get_referee_mention(context, target if isinstance(target, Punk) else attacker)


def render_resolved_hit(context: ReadContext, hit: PendingHit) -> Card:
    card = _render_roll(context, hit.roll, format_events(context.events))
    card = replace(card, rows=_build_next_rows(context, hit.roll.attempt))
    return append_death_prompt(context, card, find_fighter_by_id(context.state, hit.subject_id))


def _render_roll(context: ReadContext, roll: Roll, event_lines: Sequence[str] = ()) -> Card:
    """Render `roll`. The accent color is `GOOD` for a punk's success or a foe's failure."""
    attempt = roll.attempt
    target = find_fighter_by_id(context.state, attempt.target_id)
    bonus_text = " ".join(escape_markdown(str(bonus)) for bonus in roll.bonuses)
    total = format_bold(
        join_with_dots(format_signed(roll.total).removeprefix("+"), roll.result_label)
    )
    odds, color = "", AccentColor.NEUTRAL
    if roll.odds is not None:
        odds = f"needed {roll.target_number} · odds: {format_percent(roll.odds)}"
        is_foe_roll = isinstance(find_fighter_by_id(context.state, attempt.actor_id), Foe)
        color = AccentColor.GOOD if roll.is_success != is_foe_roll else AccentColor.BAD
    return Card(
        escape_markdown(attempt.description),
        [
            f"{format_faces((roll.face,))} {bonus_text} = {total}",
            format_subtext(join_with_dots(odds, "table dice" if attempt.typed_face else "")),
            *event_lines,
        ],
        footer=f"{escape_markdown(target.name)} {format_health(target)}" if target else "",
        color=color,
    )


def _build_next_rows(context: ReadContext, attempt: Attempt) -> list[Row]:
    actor = find_fighter_by_id(context.state, attempt.actor_id)
    target = find_fighter_by_id(context.state, attempt.target_id)
    style = ButtonStyle.SECONDARY if target else ButtonStyle.PRIMARY
    punks = (fighter for fighter in (actor, target) if isinstance(fighter, Punk))
    sheets = [build_sheet_button(punk.id, style) for punk in punks]
    attack_buttons = _build_attack_buttons(context, actor, attempt.weapon, target)
    return [attack_buttons, [*sheets[:1], build_undo_button(context)]]


def _build_attack_buttons(
    context: ReadContext, actor: Fighter | None, weapon: Weapon | None, target: Fighter | None
) -> list[Button]:
    if not (actor and target) or is_down(actor):
        return []
    if is_down(target):
        next_button = Button("Next target", ("gutter.aim", actor.id, weapon), ButtonStyle.PRIMARY)
        return [next_button] if target.is_dead else []
    repeat_button = Button("Attack again", ("gutter.attack", actor.id, weapon, target.id))
    counter_button = Button(
        f"{target.name} hits back", ("gutter.attack", target.id, None, actor.id)
    )
    if isinstance(target, Punk) and target.is_unconscious:
        return highlight_first_button([repeat_button])
    if _can_player_counter(context, actor, target):
        return highlight_first_button([counter_button, repeat_button])
    return highlight_first_button([repeat_button, counter_button])


def _can_player_counter(context: ReadContext, actor: Fighter, target: Fighter) -> bool:
    """Return whether the card's player controls `target`. A foe's attack is its target's card."""
    if isinstance(actor, Foe) or (context.is_gm and actor.owner == context.caller.user_id):
        return True
    return not context.campaign.has_gm if isinstance(target, Foe) else target.owner == actor.owner
