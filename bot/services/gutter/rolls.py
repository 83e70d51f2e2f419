"""Rolling checks and attacks, and resolving their pending choices."""

from collections.abc import Iterator

from bot.services.characters import get_playable_character
from bot.services.context import ActionContext
from bot.services.gutter.creation import create_first_punk
from bot.services.gutter.fighters import (
    NoActorError,
    iter_targets,
    needs_actor,
    require_control,
    require_fighter_referee,
)
from rules.characters import find_active_character
from rules.errors import ActionError
from rules.gutter import fighters, rolls, wounds
from rules.gutter.build import Ability, Location, Weapon
from rules.gutter.choices import get_open_choice
from rules.gutter.fighters import Fighter, Punk
from rules.gutter.rolls import Attempt, BonusRequest, PendingHit, Roll
from rules.gutter.skills import Skill

type AttemptResult = Roll | PendingHit | BonusRequest


def find_check_punk(context: ActionContext, name: str | None) -> Punk | None:
    """Return the punk that rolls, or None if `name` is None and the caller has no active punk."""
    if context.campaign.has_gm and needs_actor(context, name, Punk):
        raise NoActorError
    user_id = context.caller.user_id
    if name is None and not find_active_character(context.transaction, Punk, user_id):
        return None
    return get_playable_character(context, Punk, name)


def roll_check(
    context: ActionContext,
    punk: Punk,
    ability: Ability | None,
    skill: str | None,
    *,
    extra: str = "",
    modifier: int = 0,
    difficulty: int | None = None,
    dice: str | None = None,
) -> AttemptResult:
    attempt = rolls.build_check(
        punk,
        ability,
        None if skill is None else rolls.get_skill_by_name(punk, skill),
        extra=extra,
        modifier=modifier,
        difficulty=difficulty,
        typed_face=rolls.parse_typed_face(dice),
    )
    return _submit_attempt(context, punk, attempt)


def roll_first_check(
    context: ActionContext, archetype: str, ability: Ability | None, difficulty: int | None
) -> AttemptResult:
    """Create the caller's first punk and roll a check. `ability` defaults to the highest one."""
    punk = create_first_punk(context, archetype)
    ability = ability or max(Ability, key=punk.get_bonus)
    return roll_check(context, punk, ability, None, difficulty=difficulty)


def require_ready(context: ActionContext, actor: Fighter) -> None:
    """Raise unless the caller may roll for `actor`, and `actor` can act."""
    require_control(context, actor)
    fighters.require_conscious(actor)


def iter_attack_targets(context: ActionContext, actor: Fighter) -> Iterator[Fighter]:
    require_ready(context, actor)
    return iter_targets(context, actor)


def roll_attack(
    context: ActionContext,
    actor: Fighter,
    target: Fighter,
    weapon: Weapon | None,
    *,
    extra: str = "",
    modifier: int = 0,
    dice: str | None = None,
) -> AttemptResult:
    typed_face = rolls.parse_typed_face(dice)
    attempt = rolls.build_attack(
        actor, target, weapon, extra=extra, modifier=modifier, typed_face=typed_face
    )
    return _submit_attempt(context, actor, attempt)


def get_skill_by_key(punk: Punk, key: str) -> Skill:
    for skill in punk.build.skills:
        if skill.key == key:
            return skill
    raise ActionError(f"{punk.name} no longer has that skill. Open a fresh /sheet.")


def resolve_bonus_request(
    context: ActionContext, request_id: str, *, is_allowed: bool
) -> Roll | PendingHit:
    """Roll a pending attempt. Only a referee may pass a true `is_allowed`."""
    request = get_open_choice(context.transaction, BonusRequest, request_id)
    actor = fighters.get_fighter_by_id(context.transaction, request.subject_id)
    if is_allowed:
        require_fighter_referee(context, "allow extras", actor)
    require_control(context, actor)
    return rolls.resolve_bonus_request(context.transaction, request, is_allowed=is_allowed)


def withdraw_bonus_request(context: ActionContext, request_id: str) -> None:
    request = get_open_choice(context.transaction, BonusRequest, request_id)
    actor = fighters.get_fighter_by_id(context.transaction, request.subject_id)
    require_control(context, actor)
    rolls.withdraw_bonus_request(context.transaction, actor, request)


def resolve_pending_hit(
    context: ActionContext, hit_id: str, location: Location | None
) -> PendingHit:
    hit = get_open_choice(context.transaction, PendingHit, hit_id)
    target = fighters.get_fighter_by_id(context.transaction, hit.subject_id)
    require_fighter_referee(context, "say where a blow lands", target)
    wounds.resolve_pending_hit(context.transaction, hit, location)
    return hit


def _submit_attempt(context: ActionContext, actor: Fighter, attempt: Attempt) -> AttemptResult:
    require_control(context, actor)
    if attempt.extras and not context.can_referee():
        return rolls.request_bonuses(context.transaction, attempt)
    return rolls.roll_attempt(context.transaction, attempt)
