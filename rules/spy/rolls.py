"""Create and store rolls, and apply Master's rerolls."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from rules.dice import require_pool_size
from rules.errors import ActionError
from rules.formatting import capitalize_first, format_count
from rules.spy import penalties
from rules.spy.attempts import Attempt, SpentPenalty
from rules.spy.outcome import Outcome, compute_outcome, find_exact_match
from rules.spy.penalties import Penalty
from rules.spy.roll_state import EXPLOSION_LIMIT, DramaStatus, Reroll, Roll
from rules.spy.sheet import Enhancement, Trait, has_enhancement
from rules.state import StateReader, StateTransaction
from rules.types import replace

RETAINED_ROLL_COUNT = 10  # for each player


def create_roll(
    state: StateTransaction, attempt: Attempt, typed_faces: Sequence[int] | None = None
) -> Roll:
    attempt = apply_penalties(state, attempt)
    if typed_faces is None:
        luck_faces = state.roll_dice(attempt.has_luck_die)
        explosions = roll_explosions(state, attempt.traits, luck_faces)
        trait_faces = state.roll_dice(len(attempt.traits))
    else:
        luck_faces, explosions, trait_faces = _split_typed_faces(attempt, tuple(typed_faces))
    roll = Roll(
        id=state.dice.generate_id(),
        version="0",
        entry_number=state.entry_number,
        attempt=attempt,
        luck_faces=luck_faces,
        explosions=explosions,
        trait_faces=trait_faces,
        is_typed=typed_faces is not None,
    )
    add_roll(state, roll)
    if attempt.opponent:
        penalty = Penalty(
            id=roll.id,
            source=attempt.name,
            source_id=attempt.agent_id,
            target=attempt.opponent,
            target_id=attempt.opponent_id,
        )
        penalties.apply_penalty(state, penalty)
    return roll


def apply_penalties(state: StateTransaction, attempt: Attempt) -> Attempt:
    consumed = penalties.consume_penalties(state, attempt.name)
    return replace(
        attempt,
        penalty_sources=tuple(penalty.source for penalty in consumed),
        penalties=tuple(
            SpentPenalty(id=penalty.id, source_id=penalty.source_id) for penalty in consumed
        ),
    )


def roll_explosions(
    state: StateTransaction, traits: Iterable[Trait], luck_faces: Sequence[int]
) -> tuple[int, ...]:
    """Roll one more luck die for each six, if any of `traits` is Lucky."""
    initial_count = luck_faces.count(6) if has_enhancement(traits, Enhancement.LUCKY) else 0
    explosions: list[int] = []
    while len(explosions) < min(initial_count + explosions.count(6), EXPLOSION_LIMIT):
        explosions.extend(state.roll_dice(1))
    return tuple(explosions)


def add_roll(state: StateTransaction, roll: Roll) -> Roll:
    """Store a new `roll` and record its events, evicting its player's oldest rolls."""
    attempt = roll.attempt
    _evict_old_rolls(state, attempt.player)
    trait_names = ", ".join(trait.name for trait in attempt.traits) or "luck alone"
    tactic = f" ({attempt.tactic})" if attempt.tactic else ""
    suffix = " Dice typed in." if roll.is_typed else ""
    heading = f"{attempt.name} rolls{tactic}"
    record_roll_event(state, roll, format_result(roll) + suffix, heading=heading)
    record_roll_event(state, roll, f"With {trait_names}.")
    return state.put(roll)


def _evict_old_rolls(state: StateTransaction, player: int) -> None:
    """Delete rolls until one more fits within `RETAINED_ROLL_COUNT` and `Roll.LIMIT`."""
    untracked = StateReader(state.index)  # eviction adds no other roll to undo's read set
    candidates = list_newest_first(untracked, f"player:{player}")[RETAINED_ROLL_COUNT - 1 :]
    evicted = [roll for roll in candidates if roll.drama is not DramaStatus.PROPOSED]
    if not evicted and len(state.index.get_collection(Roll).by_id) >= Roll.LIMIT:
        stored = untracked.list_all(Roll)
        evicted = [min(stored, key=lambda r: (r.drama is DramaStatus.PROPOSED, r.entry_number))]
    for roll in evicted:
        state.delete(roll)


def list_newest_first(state: StateReader, tag: str) -> list[Roll]:
    return sorted(state.list_by_tag(Roll, tag), key=attrgetter("entry_number"), reverse=True)


def reroll_die(state: StateTransaction, roll: Roll, face: int) -> Roll:
    """Use a Master trait to reroll the first trait die that shows `face`."""
    if face not in roll.rerollable_faces:
        raise ActionError("Master rerolls a trait's die that is no lower than the luck die, once.")
    die_index = next(index for index, value in roll.trait_dice.items() if value == face)
    (new_face,) = state.roll_dice(1)
    reroll = Reroll(master_index=roll.unused_master_indexes[0], die_index=die_index, face=new_face)
    roll = update_roll(state, add_report(state, replace(roll, rerolls=(*roll.rerolls, reroll))))
    heading = f"{roll.attempt.name} rerolls a {face} to a {new_face} as a Master"
    record_roll_event(state, roll, format_result(roll), heading=heading)
    return roll


def keep_dice(state: StateTransaction, roll: Roll) -> Roll:
    if not roll.rerollable_faces:
        raise ActionError("There is no reroll left to pass on.")
    heading = f"{roll.attempt.name} keeps the dice"
    record_roll_event(state, roll, format_result(roll), heading=heading)
    return update_roll(state, add_report(state, replace(roll, is_kept=True)))


def forfeit_rerolls(state: StateTransaction, roll: Roll) -> None:
    """Close the unused rerolls of `roll` within another action, which no overrule may void."""
    record_roll_event(state, roll, f"{roll.attempt.name} keeps the dice.")
    update_roll(state, replace(roll, is_kept=True))


def add_report(state: StateTransaction, roll: Roll) -> Roll:
    """Return `roll` with the current journal entry added to `report_numbers`."""
    return replace(roll, report_numbers=(*roll.report_numbers, state.entry_number))


def update_roll(state: StateTransaction, roll: Roll) -> Roll:
    """Store `roll` with a new version. Reset its drama if it no longer has an exact match."""
    if compute_outcome(roll.dice, roll.attempt.target) is not Outcome.DRAMATIC:
        roll = replace(roll, drama=DramaStatus.OPEN, effect="")
    return state.put(replace(roll, version=state.dice.generate_id()))


def record_roll_event(state: StateTransaction, roll: Roll, text: str, *, heading: str = "") -> None:
    state.record_event(text, *roll.attempt.subjects, heading=heading)


def format_result(roll: Roll) -> str:
    """Return journal text such as `4 6 3 = 13 against 10. Dramatic success (6 + 4)`."""
    dice, target, outcome = roll.dice, roll.attempt.target, roll.outcome
    match = find_exact_match(dice, target) if outcome is Outcome.DRAMATIC else ()
    match_text = f" ({' + '.join(map(str, match))})" if match else ""
    faces = " ".join(map(str, dice)) or "no dice"
    return f"{faces} = {sum(dice)} against {target}. {capitalize_first(outcome)}{match_text}."


def _split_typed_faces(
    attempt: Attempt, faces: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
    """Split `faces` into the luck die, Lucky's explosions and the trait dice."""
    trait_count = len(attempt.traits)
    if not attempt.has_luck_die:
        description = f"one for each trait; {attempt.tactic} has no luck die"
        require_pool_size(faces, trait_count, description)
        return (), (), faces
    extra_count = 0
    if has_enhancement(attempt.traits, Enhancement.LUCKY):
        extra_count = next((index for index, face in enumerate(faces) if face != 6), len(faces))
    description = "the luck die first"
    if extra_count:
        description += f", then Lucky's {format_count(extra_count, 'extra die', 'extra dice')}"
    trait_start = 1 + extra_count
    require_pool_size(faces, trait_start + trait_count, f"{description}, then one for each trait")
    return faces[:1], faces[1:trait_start], faces[trait_start:]
