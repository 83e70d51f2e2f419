"""The outcomes of a hit, a mixed result and a miss in each of the nine areas.

`apply_outcome` also removes the upper hand on every miss and restores it on every hit.
"""

from collections.abc import Callable

from rules.state import StateTransaction
from rules.street import bad_guys, hero_effects
from rules.street.areas import Area, RatedArea
from rules.street.bad_guys import BadGuy
from rules.street.effects import (
    Effect,
    MoveContext,
    Outcome,
    OutcomeOption,
    build_option,
    build_prompt_effect,
)
from rules.street.heroes import OBSESSION_LIMIT
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.odds import RollResult
from rules.street.roll_documents import RollPrompt
from rules.street.traits import Trait

_RETRY_EFFECT = build_prompt_effect(RollPrompt.RETRY, "quit or reroll at −1")


def resolve_figure(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        effects = [move.update_foe(_reveal_all_traits), build_prompt_effect(RollPrompt.ONE_USE)]
        return Outcome("The pieces fit. You pick the time and the place.", effects)
    if move.result is RollResult.MIXED:
        one_use = build_prompt_effect(RollPrompt.ONE_USE, "one-use +1")
        caution = move.modify_roll_against_target(-1, ModifierSource.CAUTION)
        options = [
            build_option("dig", "Dig deeper", move.add_heat(2), one_use),
            build_option("noise", "Ask around", move.add_heat(1)),
            build_option("caution", "Tread softly", caution),
        ]
        effects = [move.update_foe(bad_guys.reveal_rating)]
        return Outcome("Half the story, and it wasn't free.", effects, options)
    tipped_off = move.modify_roll_against_target(-2, ModifierSource.TIPPED_OFF)
    effects = [move.add_heat(2), tipped_off, _build_expected_effect(move)]
    return Outcome("Nothing but dead ends, and word gets around.", effects)


def resolve_normal(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        return Outcome("Just another face in the crowd.")
    if move.result is RollResult.MIXED:
        watched = build_prompt_effect(RollPrompt.GROUP, "−1 next with them")
        options = [
            build_option("watched", "Wary looks", watched),
            build_option("noise", "Loose talk", move.add_heat(1)),
        ]
        return Outcome("They buy it, but they'll remember you.", options=options)
    return Outcome("Nobody is fooled. Somebody reaches for a phone.", [move.add_heat(2)])


def resolve_sneak(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        surprise = move.modify_next_roll(+1, ModifierSource.SURPRISE)
        return Outcome("One more shadow among shadows.", [surprise])
    suspicion = move.modify_roll_against_target(-1, ModifierSource.SUSPICION)
    if move.result is RollResult.MIXED:
        options = [
            build_option("blocked", "Blocked", _RETRY_EFFECT),
            build_option("heard", "A creak", suspicion),
        ]
        return Outcome("Unseen, so far.", options=options)
    return Outcome("The lights snap on.", [suspicion, move.add_heat(1)])


def resolve_chase(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        return Outcome("Caught, at the end of a blind alley." if move.target else "Just in time.")
    if move.result is RollResult.MIXED:
        trail = move.modify_roll_against_target(+1, ModifierSource.TRAIL, Area.FIGURE)
        lose_option = build_option("lose", "Lose them", move.release_foe(), trail)
        return Outcome("Almost in reach.", options=[*_build_running_options(move), lose_option])
    return Outcome("Too slow, with half the block watching.", [move.add_heat(1)])


def resolve_tell(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        effects = [build_prompt_effect(RollPrompt.ONE_USE), _build_sway_effect(move)]
        return Outcome("You could hear a pin drop.", effects)
    if move.result is RollResult.MIXED:
        leverage = build_prompt_effect(RollPrompt.ONE_USE, "one-use +1, Heat +2 to use")
        options = [
            build_option("halfway", "Halfway", _RETRY_EFFECT),
            build_option("lean", "Lean", leverage, _build_sway_effect(move)),
        ]
        return Outcome("They're listening, barely.", options=options)
    suspicion = move.modify_roll_against_target(-1, ModifierSource.SUSPICION)
    return Outcome("They laugh in your face.", [suspicion])


def resolve_violence(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        small_bonus = move.modify_roll_against_target(+1, ModifierSource.PRESSING)
        large_bonus = move.modify_roll_against_target(+2, ModifierSource.PRESSING)
        options = [
            build_option("hard", "Hit hard", move.deal_injuries(2), small_bonus),
            build_option("setup", "Set up", move.deal_injuries(1), large_bonus),
        ]
        return Outcome("It lands like a subway train.", options=options)
    if move.result is RollResult.MIXED:
        options = [
            build_option("trade1", "Trade 1", move.take_injuries(1), _build_trade_effect(move, 1)),
            build_option("trade2", "Trade 2", move.take_injuries(2), _build_trade_effect(move, 2)),
            build_option("edge", "Get an edge", move.modify_next_roll(+1, ModifierSource.EDGE)),
        ]
        return Outcome("Toe to toe.", options=options)
    return Outcome("Nothing but air.", [move.modify_next_roll(-1, ModifierSource.OFF_BALANCE)])


def resolve_flee(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        return Outcome("Over the rooftops and gone.")
    if move.result is RollResult.MIXED:
        return Outcome("Away, but not clean.", options=_build_running_options(move))
    return Outcome("No way out, and what a racket.", [move.add_heat(1)])


def resolve_beating(move: MoveContext) -> Outcome:
    grit = move.modify_next_roll(+1, ModifierSource.GRIT)
    if move.result is RollResult.HIT:
        return Outcome("You've had worse from a turnstile.", [grit])
    if move.result is RollResult.MIXED:
        options = [
            build_option("rally", "Wade in", move.take_injuries(2), move.regain_upper_hand()),
            build_option("grit", "Grit teeth", move.take_injuries(1), grit),
            build_option("scar", "A scar", move.drop_level(RatedArea.NORMAL)),
            build_option("limp", "A limp", move.drop_level(RatedArea.RUNNING)),
        ]
        return Outcome("Still standing.", options=options)
    off_balance = move.modify_next_roll(-1, ModifierSource.OFF_BALANCE)
    return Outcome("That one hurt.", [move.take_injuries(2), off_balance])


def resolve_together(move: MoveContext) -> Outcome:
    if move.result is RollResult.HIT:
        effects = [move.modify_next_roll(+2, ModifierSource.STEADY), move.ignore_injuries()]
        return Outcome("Everything goes still.", effects)
    if move.result is RollResult.MIXED:
        off_balance = move.modify_next_roll(-1, ModifierSource.OFF_BALANCE)
        can_add = len(move.hero.obsessions) < OBSESSION_LIMIT
        obsession = build_prompt_effect(RollPrompt.OBSESSION, "new obsession", is_available=can_add)
        options = [
            build_option("rally", "Rally", off_balance, move.regain_upper_hand()),
            build_option("numb", "Go numb", off_balance, move.ignore_injuries()),
            build_option("fixate", "Fixate", obsession),
            build_option("scar", "A scar", move.drop_level(RatedArea.NORMAL)),
        ]
        return Outcome("You hold on, by your fingernails.", options=options)
    effects = [
        move.mark_broken(),
        move.drop_level(RatedArea.NORMAL),
        move.drop_level(RatedArea.FIGURE),
        build_prompt_effect(RollPrompt.BROKEN),
    ]
    return Outcome("Something inside gives way.", effects)


MOVES: dict[Area, Callable[[MoveContext], Outcome]] = {
    Area.FIGURE: resolve_figure,
    Area.NORMAL: resolve_normal,
    Area.SNEAK: resolve_sneak,
    Area.CHASE: resolve_chase,
    Area.TELL: resolve_tell,
    Area.VIOLENCE: resolve_violence,
    Area.FLEE: resolve_flee,
    Area.BEATING: resolve_beating,
    Area.TOGETHER: resolve_together,
}


def _build_running_options(move: MoveContext) -> list[OutcomeOption]:
    return [
        build_option("spill", "A spill", move.take_injuries(1, InjuryColumn.FISTS)),
        build_option("noise", "A commotion", move.add_heat(2)),
    ]


def _build_trade_effect(move: MoveContext, count: int) -> Effect:
    """Deal `count` injuries. The title states `count`, so describe only a tough foe's 0."""
    effect = move.deal_injuries(count)
    return effect if effect.revealed_trait else effect._replace(description="")


def _build_sway_effect(move: MoveContext) -> Effect:
    """Prompt to defeat a foe who is in the roll's scene, or reveal that the foe is mobbed up."""
    if not move.foe or move.foe.scene is None or move.foe.scene != move.roll.scene_id:
        return Effect()
    if Trait.MOBBED_UP in move.foe.traits:
        return move.update_foe(
            lambda state, foe: bad_guys.reveal_traits(state, foe, Trait.MOBBED_UP)
        )
    return build_prompt_effect(RollPrompt.SWAY)


def _build_expected_effect(move: MoveContext) -> Effect:
    if not move.foe:
        return Effect()
    expected = Modifier(amount=0, source=ModifierSource.EXPECTED, target=move.target)
    return Effect(apply=lambda state, hero: hero_effects.add_modifier(state, hero, expected))


def _reveal_all_traits(state: StateTransaction, foe: BadGuy) -> None:
    bad_guys.reveal_traits(state, bad_guys.reveal_rating(state, foe), *Trait)
