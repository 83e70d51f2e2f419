"""Apply a roll's outcome and the options chosen at its prompts."""

from collections.abc import Iterable, Sequence

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import ambushes, bad_guys, defeats, pending_choices, roll_prompts, scenes
from rules.street.areas import INVESTIGATION_AREAS, Area
from rules.street.bad_guys import BadGuy
from rules.street.effects import Effect, MoveContext, OutcomeOption
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.odds import RollResult
from rules.street.roll_documents import EVENT_LIMIT, Roll, RollPrompt
from rules.street.roll_prompts import BACK_KEY, BOOST_KEY, OptionInput
from rules.types import replace


def apply_outcome(state: StateTransaction, roll: Roll) -> Roll:
    """Apply the unconditional effects of `roll`, and save it with the resulting prompts."""
    move = MoveContext(state, roll)
    outcome = roll_prompts.get_outcome(move)
    if move.foe:
        _update_foe_discovery(state, move)
        offered = (effect for option in outcome.options for effect in option.effects)
        traits = [effect.revealed_trait for effect in (*outcome.effects, *offered)]
        bad_guys.reveal_traits(state, state.get(BadGuy, move.foe.id), *traits)
    upper_hand_effects = {
        RollResult.HIT: [move.regain_upper_hand()],
        RollResult.MIXED: [],
        RollResult.MISS: [move.lose_upper_hand()],
    }[move.result]
    prompts = _apply_effects(state, roll, (*upper_hand_effects, *outcome.effects))
    prompts = [RollPrompt.OUTCOME, *prompts] if outcome.options else prompts
    return save_roll(state, roll, prompts, 1, caption=outcome.caption)


def get_option(
    move: MoveContext, key: str, option_input: OptionInput | None = None
) -> OutcomeOption:
    for option in roll_prompts.list_options(move, option_input):
        if option.key == key and option.is_available:
            return option
    raise ActionError("That option is no longer open. /pending shows those that are.")


def apply_option(state: StateTransaction, move: MoveContext, option: OutcomeOption) -> Roll:
    """Apply `option`, which answers the roll's current prompt."""
    roll, (prompt, *later_prompts), key = move.roll, move.roll.prompts, option.key
    if option.required_input and not option.effects:
        raise ActionError("That option needs something written down. Press it again.")
    event_index, subjects = len(state.events), (move.hero, move.foe) if move.foe else (move.hero,)
    roll = replace(roll, is_boosted=True) if key == BOOST_KEY else roll
    if prompt is RollPrompt.OUTCOME and option.is_permanent:
        state.record_event(f"Weighing up “{option.title}”", *subjects, heading=move.hero.name)
        roll = replace(roll, unconfirmed_option_key=key)
        return save_roll(state, roll, [RollPrompt.CONFIRM, *later_prompts], event_index + 1)
    state.record_event(
        _format_choice(move, option),
        *subjects,
        heading=move.hero.name,
        event_type=StreetEventType.CHOICE,
    )
    pending_choices.clear_prompts(state, roll)
    prompts = _apply_effects(state, roll, option.effects)
    if prompt is RollPrompt.BOOST:
        return apply_outcome(state, roll)
    # The card lists the choice event only for an outcome option.
    is_listed = prompt is RollPrompt.OUTCOME or (prompt is RollPrompt.CONFIRM and key != BACK_KEY)
    return save_roll(state, roll, [*prompts, *later_prompts], event_index + (0 if is_listed else 1))


def save_roll(
    state: StateTransaction,
    roll: Roll,
    prompts: Sequence[RollPrompt],
    event_index: int,
    caption: str = "",
) -> Roll:
    """Save `roll` with the `prompts` that still apply and the public events from `event_index`."""
    if roll.parameters.is_notice and not prompts:
        ambushes.record_notice_roll(state, roll)
    foe = bad_guys.find_by_target(state, roll.parameters.target)
    is_attack = roll.parameters.area is Area.VIOLENCE and roll.result is not RollResult.MISS
    if foe and defeats.is_down(foe) and not prompts and is_attack:
        prompts = [RollPrompt.FINISH]
    remaining = [
        prompt for prompt in prompts if not pending_choices.is_obsolete(state, roll, prompt)
    ]
    if remaining[:1] == [RollPrompt.BROKEN] and not _can_raise_obsession(state, roll):
        remaining[0] = RollPrompt.OBSESSION
    if not remaining:
        defeats.close_scene_if_won(state, foe)
    events = (*roll.events, *(event for event in state.events[event_index:] if not event.is_secret))
    entry_numbers = (*roll.entry_numbers, state.entry_number)
    return state.put(
        replace(
            roll,
            prompts=tuple(remaining),
            events=events[:EVENT_LIMIT],
            entry_numbers=entry_numbers,
            caption=caption or roll.caption,
        )
    )


def _apply_effects(
    state: StateTransaction, roll: Roll, effects: Iterable[Effect]
) -> list[RollPrompt]:
    prompts: list[RollPrompt] = []
    for effect in effects:
        if effect.apply:
            effect.apply(state, state.get(Hero, roll.id))
        if effect.prompt:
            prompts.append(effect.prompt)
    return prompts


def _update_foe_discovery(state: StateTransaction, move: MoveContext) -> None:
    """Mark the foe as found after a 6+ on an investigation, or after any figuring roll.

    A hit also removes the hero's `EXPECTED` modifier against the foe.
    """
    foe, area = move.foe, move.roll.parameters.area
    if foe is None:
        return
    if move.result is RollResult.HIT:
        hero = scenes.remove_expected_modifier(move.hero, foe)
        if hero is not move.hero:
            state.put(hero)
    finds_foe = move.result is not RollResult.MISS or area is Area.FIGURE
    if finds_foe and area in INVESTIGATION_AREAS and not foe.found:
        state.put(replace(foe, found=True))
        state.record_event(
            f"{foe.name} is found, and can be confronted.",
            foe,
            event_type=StreetEventType.FOUND,
            is_highlighted=True,
        )


def _can_raise_obsession(state: StateTransaction, roll: Roll) -> bool:
    move = MoveContext(state, replace(roll, prompts=(RollPrompt.BROKEN,)))
    return len(roll_prompts.list_options(move)) > 1


def _format_choice(move: MoveContext, option: OutcomeOption) -> str:
    if move.roll.prompt is RollPrompt.CONFIRM and option.key != BACK_KEY:
        option = next(o for o in roll_prompts.get_outcome(move).options if o.key == option.key)
    return f"▸ {option.title}"
