"""Validate a roll, roll its dice and consume the modifiers that it uses."""

from collections.abc import Sequence

from rules.dice import require_pool_size
from rules.errors import ActionError
from rules.formatting import capitalize_first, format_list
from rules.house_rules import HouseRules
from rules.state import StateReader, StateTransaction
from rules.street import ambushes, bad_guys, departures, healing, heat, pending_choices, targets
from rules.street.areas import Area, Level
from rules.street.bad_guys import BadGuy
from rules.street.event_types import StreetEventType
from rules.street.heroes import LABEL_LIMIT, Hero
from rules.street.modifiers import Expiry
from rules.street.odds import HIT_THRESHOLD, MIXED_THRESHOLD
from rules.street.pool import (
    BOOST_COST,
    Pool,
    build_pool,
    build_pool_from_terms,
    get_one_use_gimmick,
    is_certain_miss,
    list_active_gimmicks,
    list_applicable_modifiers,
    list_manual_terms,
    list_unconfirmed_gimmicks,
)
from rules.street.roll_documents import Roll, RollPrompt, RollRequest
from rules.street.roll_errors import AreaLockedError, InputRequiredError, PendingRollError
from rules.street.roll_parameters import RollParameters
from rules.street.roll_resolution import apply_outcome, save_roll
from rules.street.roll_retries import apply_retry
from rules.street.roll_text import describe_action, format_dice_summary
from rules.street.scenes import Scene
from rules.types import FrozenStruct, replace


class QuickRollResult(FrozenStruct):
    """A roll that has no hero and no effects."""

    parameters: RollParameters
    pool: Pool
    faces: tuple[int, ...]


def make_roll(
    state: StateTransaction,
    hero: Hero,
    parameters: RollParameters,
    channel_id: int,
    reused_faces: Sequence[int] = (),
) -> Roll:
    """Roll for `hero`, and apply the effects that require no choice.

    `reused_faces` makes the roll an adjustment, which skips confirmations and the area lock.
    """
    is_adjustment = bool(reused_faces)
    hero, parameters = _prepare_roll(
        state, hero, parameters, channel_id, is_adjustment=is_adjustment
    )
    pool = build_pool(state, hero, parameters, include_secrets=False)
    if not is_adjustment:
        _require_confirmations(state, hero, parameters, pool)
    if foe := bad_guys.find_by_target(state, parameters.target):
        _engage_foe(state, hero, foe, parameters.area)
        if len(foe.known_traits) < len(foe.traits):
            pool = build_pool(state, hero, parameters, include_secrets=True)
    gimmicks = list_active_gimmicks(hero, parameters)
    roll = Roll(
        id=hero.id,
        token=state.dice.generate_id(),
        scene_id=hero.scene_state.scene_id,
        parameters=parameters,
        pool=pool,
        faces=_roll_faces(state, pool, parameters.faces, reused_faces),
        unused_faces=tuple(reused_faces[pool.dice_count :]),
        gimmick_ids=tuple(gimmick.id for gimmick in gimmicks),
        is_armed=parameters.has_improvised_weapon or any(gimmick.is_weapon for gimmick in gimmicks),
        had_upper_hand=hero.scene_state.has_upper_hand,
    )
    if is_adjustment:
        new_count = pool.dice_count - len(reused_faces)
        suffix = f", and {new_count} more rolled now" if new_count > 0 else ""
        state.record_event(f"Recalculated with the same dice{suffix}.", hero)
    state.record_event(
        format_dice_summary(roll.faces, pool, parameters),
        *((hero, foe) if foe else (hero,)),
        heading=f"{hero.name} {describe_action(state, roll)}",
        event_type=StreetEventType.ROLL,
        number=roll.total,
    )
    state.set_headline(StreetEventType.ROLL)
    hero = _consume_resources(state, hero, parameters)
    if roll.total + 1 in (MIXED_THRESHOLD, HIT_THRESHOLD) and hero.xp >= BOOST_COST:
        return save_roll(state, roll, [RollPrompt.BOOST], event_index=1)
    return apply_outcome(state, roll)


def make_quick_roll(
    state: StateTransaction, level: Level, parameters: RollParameters
) -> QuickRollResult:
    pool = build_pool_from_terms(state, level, list(list_manual_terms(parameters)))
    faces = _roll_faces(state, pool, parameters.faces)
    heading = f"A quick roll, {parameters.area.get_label()}"
    state.record_event(format_dice_summary(faces, pool, parameters), heading=heading)
    return QuickRollResult(parameters, pool, faces)


def require_no_pending_roll(state: StateReader, hero: Hero) -> None:
    roll = state.find(Roll, hero.id)
    if roll and roll.is_blocking:
        raise PendingRollError(hero)


def require_active(hero: Hero) -> None:
    """Raise if `hero` is dead, dying or broken, and so cannot make an action roll."""
    if hero.is_dead:
        raise ActionError(f"{hero.name} is dead. Only /gm fate can say otherwise.")
    if hero.injuries.is_dying:
        raise ActionError(f"{hero.name} is dying, and can only /heal. The GM has /gm fate.")
    if hero.scene_state.is_broken:
        raise ActionError(f"{hero.name} is broken, and out until the scene ends. See /scene leave.")


def _prepare_roll(
    state: StateTransaction,
    hero: Hero,
    parameters: RollParameters,
    channel_id: int,
    *,
    is_adjustment: bool,
) -> tuple[Hero, RollParameters]:
    """Check that `hero` can roll, and resolve the retry, the GM's request, scene and target."""
    require_no_pending_roll(state, hero)
    scene = None if parameters.is_downtime else state.find(Scene, hero.scene_state.scene_id)
    if scene and scene.channel == channel_id:
        parameters = apply_retry(state, hero, parameters, is_adjustment=is_adjustment)
    elif scene and not is_adjustment:
        _confirm_departure(state, hero, parameters, scene)
    if (previous_roll := state.find(Roll, hero.id)) and previous_roll.prompt:
        pending_choices.clear_prompts(state, previous_roll)
    if parameters.is_downtime:
        healing.validate_healing_request(state, hero, parameters)
        return hero, parameters
    is_requested, parameters = _consume_request(state, hero, parameters)
    hero, parameters = targets.enter_scene_and_resolve_target(state, hero, parameters, channel_id)
    parameters = ambushes.validate_roll_request(state, hero, parameters)
    require_active(hero)
    if not (is_adjustment or is_requested or parameters.retry_count):
        _require_unlocked(state, hero, parameters)
    return hero, parameters


def _confirm_departure(
    state: StateReader, hero: Hero, parameters: RollParameters, scene: Scene
) -> None:
    """Require confirmation before a roll in another channel removes `hero` from `scene`."""
    if parameters.leaving_scene_id == scene.id:
        departures.require_free_to_leave(state, hero)
    elif not hero.injuries.is_dying and departures.requires_confirmation(state, hero):
        raise InputRequiredError(scene=scene)


def _consume_request(
    state: StateTransaction, hero: Hero, parameters: RollParameters
) -> tuple[bool, RollParameters]:
    """Delete the GM's request if it matches. Return whether it did, and the new parameters."""
    request = state.find(RollRequest, hero.id)
    if request is None or request.area is not parameters.area:
        return False, parameters
    if request.target and not bad_guys.is_defeated_or_removed(state, request.target):
        if not targets.matches_target(state, parameters, request.target):
            return False, parameters
        parameters = replace(parameters, target=request.target, rung_id=None)
    state.delete(request)
    return True, parameters


def _require_unlocked(state: StateReader, hero: Hero, parameters: RollParameters) -> None:
    if hero.scene_state.is_area_allowed(parameters.area):
        return
    style = state.get_singleton(HouseRules).labels
    legal_labels = (area.get_label(style) for area in hero.scene_state.list_legal_areas())
    locked_label = capitalize_first(parameters.area.get_label(style))
    message = (
        f"{locked_label} needs the upper hand, and {hero.name} has lost it. "
        f"That leaves {format_list(legal_labels, 'or')}. Any 10+ wins it back."
    )
    raise AreaLockedError(hero, parameters, message)


def _require_confirmations(
    state: StateReader, hero: Hero, parameters: RollParameters, public_pool: Pool
) -> None:
    """Prompt for a cumbersome gimmick or a certain miss. `public_pool` omits hidden traits."""
    if gimmicks := list_unconfirmed_gimmicks(state, hero, parameters):
        raise InputRequiredError(gimmick=gimmicks[0])
    is_confirmed = parameters.faces or parameters.is_certain_miss_confirmed
    if not is_confirmed and is_certain_miss(public_pool, hero):
        raise InputRequiredError(certain_miss_pool=public_pool)


def _engage_foe(state: StateTransaction, hero: Hero, foe: BadGuy, area: Area) -> None:
    """Add `hero` to the opponents who share the XP, and reveal the traits that affect `area`."""
    if hero.id not in foe.opponent_ids:
        existing_ids = (hero_id for hero_id in foe.opponent_ids if state.find(Hero, hero_id))
        foe = state.put(replace(foe, opponent_ids=(*existing_ids, hero.id)))
    traits = [trait for trait in foe.traits if trait.get_sign(area)]
    if traits and area is not Area.FIGURE:
        bad_guys.reveal_traits(state, foe, *traits)


def _roll_faces(
    state: StateTransaction,
    pool: Pool,
    entered_faces: Sequence[int],
    reused_faces: Sequence[int] = (),
) -> tuple[int, ...]:
    """Take `reused_faces`, or else `entered_faces`, in order, and roll the rest of `pool`."""
    if entered_faces and not reused_faces:
        require_pool_size(entered_faces, pool.dice_count, pool.dice_explanation)
    faces = tuple(reused_faces or entered_faces)[: pool.dice_count]
    return faces + state.roll_dice(pool.dice_count - len(faces))


def _consume_resources(state: StateTransaction, hero: Hero, parameters: RollParameters) -> Hero:
    """Remove the modifiers and one-use gimmick that the roll used, and record its area."""
    if parameters.healing_column:
        return hero
    area, target, scene_state = parameters.area, parameters.target, hero.scene_state
    used_modifiers = list_applicable_modifiers(hero, parameters)
    used_gimmick = get_one_use_gimmick(hero, parameters)
    if scene_state.scene_id:
        has_fought = scene_state.has_fought or area is Area.VIOLENCE
        scene_state = replace(scene_state, last_area=area, allowed_area=None, has_fought=has_fought)
    new_labels = [target.name] if target and not target.bad_guy_id else []
    labels = tuple(dict.fromkeys((*new_labels, *hero.recent_target_labels)))
    hero = replace(
        hero,
        modifiers=tuple(
            modifier
            for modifier in hero.modifiers
            if modifier not in used_modifiers and Expiry.NEXT_ROLL not in modifier.expiry
        ),
        one_use_gimmicks=tuple(g for g in hero.one_use_gimmicks if g is not used_gimmick),
        recent_target_labels=labels[:LABEL_LIMIT],
        scene_state=scene_state,
        is_build_locked=True,
    )
    state.put(hero)
    return heat.change_heat(state, hero, used_gimmick.heat_cost) if used_gimmick else hero
