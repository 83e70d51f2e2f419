"""Answer the roll prompts that the rules leave to the GM."""

from rules.state import StateTransaction
from rules.street import roll_prompts, roll_resolution
from rules.street.areas import Area
from rules.street.auto_gm import cast, foes, narration
from rules.street.auto_gm.documents import Encounter
from rules.street.effects import MoveContext
from rules.street.odds import RollResult
from rules.street.roll_documents import Roll, RollPrompt
from rules.types import replace

INFORMANT_LIMIT = 2
_PRICES = {
    Area.FIGURE: "caution",
    Area.NORMAL: "noise",
    Area.SNEAK: "heard",
    Area.CHASE: "spill",
    Area.TELL: "lean",
    Area.VIOLENCE: "trade1",
    Area.FLEE: "spill",
    Area.BEATING: "rally",
    Area.TOGETHER: "rally",
}
"""The option for a mixed result without the upper hand. None lowers a level for good."""


def answer_prompts(state: StateTransaction, roll: Roll) -> Roll:
    """Answer prompts until `roll` has none, or has one that is the player's."""
    while roll.is_gm_choice:
        move = MoveContext(state, roll)
        key = _select_key(state, move)
        move = MoveContext(state, state.get(Roll, roll.id))
        options = {option.key: option for option in roll_prompts.list_options(move)}
        option = options.get(key) or next(iter(options.values()))
        roll = roll_resolution.apply_option(state, move, option)
    return roll


def _select_key(state: StateTransaction, move: MoveContext) -> str:
    if move.roll.prompt is RollPrompt.SWAY:
        return _rule_on_sway(state, move)
    if move.roll.prompt is RollPrompt.BROKEN:
        return "raise0"
    narration.record_note(
        state, f"{move.hero.name} lacks the upper hand, so the GM picks the price."
    )
    return _PRICES[move.roll.parameters.area]


def _rule_on_sway(state: StateTransaction, move: MoveContext) -> str:
    """Count a hit as 2 injuries and a mixed result as 1. The foe yields at its injury limit."""
    foe, encounter = move.foe, state.find(Encounter, move.roll.scene_id)
    if foe is None:
        return "no"
    is_boss = False
    if encounter and encounter.foe_id == foe.id:
        sway, is_boss = (
            encounter.sway + (2 if move.result is RollResult.HIT else 1),
            encounter.is_boss,
        )
        state.put(replace(encounter, sway=sway))
        if foe.injuries + sway < foe.get_injury_limit():
            foes.narrate_move(state, foe, "unmoved")
            narration.record_tip(state, move.hero, "sway")
            return "no"
    can_turn = not is_boss and len(cast.list_informants(state)) < INFORMANT_LIMIT
    is_turned = can_turn and state.dice.random.random() < 0.5
    foes.narrate_move(state, foe, "turn" if is_turned else "yield")
    return "turned" if is_turned else "scared"
