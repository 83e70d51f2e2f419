"""Revise a roll by vetoing traits or changing its difficulty."""

from collections.abc import Collection

from rules.errors import ActionError
from rules.formatting import format_list
from rules.spy import drama, penalties, rolls
from rules.spy.attempts import Attempt
from rules.spy.bluffs import Bluff
from rules.spy.event_types import SpyEventType
from rules.spy.penalties import PENALTY_AMOUNT, Penalty
from rules.spy.roll_state import Roll
from rules.spy.sheet import Agent, Enhancement, build_subjects, has_enhancement
from rules.state import StateTransaction
from rules.types import replace


def overrule_roll(
    state: StateTransaction, roll: Roll, vetoed_indexes: Collection[int], difficulty: int
) -> Roll:
    """Veto the traits at `vetoed_indexes` and set `difficulty`. The other dice are unchanged."""
    name, old_difficulty = roll.attempt.name, roll.attempt.difficulty
    vetoed = {index: trait.name for index, trait in roll.traits.items() if index in vetoed_indexes}
    if not vetoed and difficulty == old_difficulty:
        raise ActionError("That changes nothing. Veto a trait, or give another difficulty.")
    revised = replace(roll, attempt=replace(roll.attempt, difficulty=difficulty))
    if difficulty != old_difficulty:
        text = f"{old_difficulty} → {difficulty}."
        rolls.record_roll_event(state, roll, text, heading=f"{name}'s difficulty")
    if vetoed:
        text = f"{format_list(vetoed.values())}."
        rolls.record_roll_event(state, roll, text, heading=f"Vetoed for {name}")
        revised = _veto_traits(state, revised, vetoed.keys())
    revised = _save_revision(state, roll, revised)
    is_revoked = roll.attempt.opponent and not revised.attempt.opponent
    if is_revoked and _revoke_penalty(state, roll.id):
        return revised  # this entry also reports the opponent's roll, so no later overrule voids it
    return state.put(rolls.add_report(state, revised))


def list_voided_entries(state: StateTransaction) -> list[int]:
    """Return the journal entries that reported the rolls that this action has overruled."""
    originals = (image for image in state.get_before_images().values() if isinstance(image, Roll))
    return sorted(
        {number for roll in originals for number in (roll.entry_number, *roll.report_numbers)}
    )


def _save_revision(state: StateTransaction, original: Roll, revised: Roll) -> Roll:
    """Store `revised`, and record its result and what still applies from the voided entries."""
    revised = rolls.update_roll(state, replace(revised, report_numbers=()))
    if revised.is_kept and revised.outcome is not original.outcome:  # offer the rerolls again
        revised = state.put(replace(revised, is_kept=False))
    rolls.record_roll_event(state, revised, f"Now {rolls.format_result(revised)}")
    drama.record_revised_effect(state, original, revised)
    attempt = revised.attempt
    if attempt.opponent and state.find(Penalty, revised.id):
        opponent = state.find(Agent, attempt.opponent_id)
        opponent = opponent or state.find_by_name(Agent, attempt.opponent)
        name = opponent.name if opponent else attempt.opponent
        opponent_id = opponent.id if opponent else attempt.opponent_id
        subjects = build_subjects(attempt.agent_id, opponent_id)
        state.record_event(f"{attempt.name}'s +{PENALTY_AMOUNT} on {name} still counts.", *subjects)
    return revised


def _revoke_penalty(state: StateTransaction, penalty_id: str) -> Roll | None:
    """Remove a Competitive penalty, spent or not. Return the finished roll that this changes."""
    if unspent := state.find(Penalty, penalty_id):
        penalties.remove_penalty(state, unspent)
    elif bluff := state.find_by_tag(Bluff, f"penalty:{penalty_id}"):
        state.put(replace(bluff, attempt=_remove_spent_penalty(state, bluff.attempt, penalty_id)))
    elif roll := state.find_by_tag(Roll, f"penalty:{penalty_id}"):
        attempt = _remove_spent_penalty(state, roll.attempt, penalty_id)
        return _save_revision(state, roll, replace(roll, attempt=attempt))
    return None


def _remove_spent_penalty(state: StateTransaction, attempt: Attempt, penalty_id: str) -> Attempt:
    sources, spent_penalties = list(attempt.penalty_sources), list(attempt.penalties)
    index = [penalty.id for penalty in spent_penalties].index(penalty_id)
    state.record_event(
        f"{sources.pop(index)}'s +{PENALTY_AMOUNT} comes off {attempt.name}'s roll.",
        *build_subjects(attempt.agent_id, spent_penalties.pop(index).source_id),
        event_type=SpyEventType.REVOKED,
    )
    return replace(attempt, penalty_sources=tuple(sources), penalties=tuple(spent_penalties))


def _veto_traits(state: StateTransaction, roll: Roll, indexes: Collection[int]) -> Roll:
    """Remove the dice of the traits at `indexes`, and the effects of their enhancements."""
    rerolls = tuple(
        reroll
        for reroll in roll.rerolls
        if reroll.master_index not in indexes and reroll.die_index not in indexes
    )
    roll = replace(roll, vetoed_indexes=(*roll.vetoed_indexes, *indexes), rerolls=rerolls)
    traits, tactic = roll.traits.values(), roll.attempt.tactic
    if tactic and not has_enhancement(traits, tactic):
        return _roll_public_luck_die(state, roll)
    return roll if has_enhancement(traits, Enhancement.LUCKY) else replace(roll, explosions=())


def _roll_public_luck_die(state: StateTransaction, roll: Roll) -> Roll:
    """Clear the tactic of `roll`, and roll the luck die that the tactic had spent or hidden."""
    luck_faces = state.roll_dice(1)
    heading = f"Without {roll.attempt.tactic}, the luck die is rolled in the open"
    rolls.record_roll_event(state, roll, f"{luck_faces[0]}.", heading=heading)
    return replace(
        roll,
        attempt=replace(roll.attempt, tactic=None, opponent=None, opponent_id=None),
        luck_faces=luck_faces,
        explosions=rolls.roll_explosions(state, roll.traits.values(), luck_faces),
        bluff_result=None,
    )
