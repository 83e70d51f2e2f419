"""Make a roll from a command or a button, and answer its prompts."""

from fractions import Fraction

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street.heroes import find_active_hero
from bot.services.street.roll_options import RollOptions, parse_quick_options, parse_roll_options
from rules.errors import ActionError
from rules.state import StateReader
from rules.street import pending_choices, roll_drafts, roll_resolution, rolling
from rules.street.areas import Area, Level
from rules.street.auto_gm import turns
from rules.street.bad_guys import BadGuy, find_by_target
from rules.street.effects import MoveContext, OutcomeOption
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Rung
from rules.street.modifiers import Target
from rules.street.roll_documents import Roll, RollRequest
from rules.street.roll_drafts import PendingRollPrompt, RollPromptAnswer
from rules.street.roll_parameters import RollDraft, RollParameters
from rules.street.roll_previews import calculate_investigation_chances
from rules.street.roll_prompts import RETRY_KEY, OptionInput
from rules.street.rolling import QuickRollResult
from rules.street.scenes import Scene
from rules.types import FrozenStruct

IMPROVISED_WEAPON_ID = "armed"

type RollOrPrompt = Roll | PendingRollPrompt


class LeadPrompt(FrozenStruct):
    hero: Hero
    rung: Rung
    chances: dict[Area, Fraction]
    """The probability of a 6 or more in each investigation area that `hero` may roll."""


def make_roll(
    context: ActionContext, hero: Hero, parameters: RollParameters, channel_id: int | None = None
) -> RollOrPrompt:
    """Roll for `hero`, whom the caller must be allowed to play, in `channel_id` or the caller's."""
    caller = context.caller
    return turns.make_roll(
        context.transaction, hero, parameters, channel_id or caller.channel_id, caller.user_id
    )


def roll_from_command(
    context: ActionContext, hero_name: str | None, area: Area, options: RollOptions
) -> RollOrPrompt | None:
    """Roll for `hero_name` or the caller's active hero. Return None if the caller has none."""
    if (hero := find_active_hero(context, hero_name)) is None:
        return None
    if options.alarm is not None:
        context.require_referee("say whether the alert bears on a roll", hero)
    return make_roll(context, hero, parse_roll_options(context.transaction, hero, area, options))


def find_button_hero(context: ActionContext, hero_id: str | None) -> Hero | None:
    """Return the hero `hero_id`, or the caller's active hero if the button names none."""
    return _get_hero(context, hero_id) if hero_id else find_active_hero(context)


def roll_from_button(
    context: ActionContext, hero: Hero, area: Area, foe_id: str | None, aid_id: str | None
) -> RollOrPrompt:
    """Roll for `hero`. `aid_id` is the id of a one-use gimmick, or `IMPROVISED_WEAPON_ID`."""
    state = context.transaction
    target = state.get(BadGuy, foe_id).target if foe_id else None
    is_improvised = aid_id == IMPROVISED_WEAPON_ID
    parameters = RollParameters(
        area=area,
        target=target,
        has_improvised_weapon=is_improvised,
        one_use_id=None if is_improvised else aid_id,
    )
    return make_roll(context, hero, parameters, _find_target_channel(state, target))


def find_lead_prompt(context: ActionContext, rung_id: str) -> LeadPrompt | None:
    """Return a prompt for the area, unless the hero is unhurt and figuring has the best odds."""
    hero = characters.get_playable_character(context, Hero)
    rolling.require_active(hero)
    chances = calculate_investigation_chances(context.state, hero)
    figure_chance = chances.get(Area.FIGURE, 0)
    is_figuring_best = figure_chance > 0 and figure_chance >= max(chances.values())
    if not chances or (is_figuring_best and not hero.injuries.penalty):
        return None
    return LeadPrompt(hero, RUNGS[rung_id], chances)


def investigate_rung(
    context: ActionContext, rung_id: str, area: Area = Area.FIGURE
) -> RollOrPrompt:
    hero = characters.get_playable_character(context, Hero)
    return make_roll(context, hero, RollParameters(area=area, rung_id=rung_id))


def roll_from_request(context: ActionContext, hero_id: str, area: Area) -> RollOrPrompt:
    hero, request = _get_hero(context, hero_id), context.transaction.find(RollRequest, hero_id)
    if request is None or request.area is not area:
        raise ActionError("That call has been answered or withdrawn. See /pending.")
    channel_id = _find_target_channel(context.transaction, request.target)
    return make_roll(context, hero, RollParameters(area=area), channel_id)


def resume_roll(
    context: ActionContext, token: str, answer: RollPromptAnswer, subject_id: str | None
) -> RollOrPrompt:
    """Apply `answer` to the caller's draft, and attempt the roll again."""
    state, draft = context.transaction, context.find_draft(RollDraft)
    if draft is None or draft.token != token:
        raise ActionError("That roll has been made, or another has taken its place. Roll afresh.")
    hero = _get_hero(context, draft.hero_id)
    parameters = roll_drafts.consume_draft(state, draft, answer, subject_id)
    if answer is not RollPromptAnswer.STAY:
        channel_id = draft.channel_id or _find_target_channel(state, parameters.target)
    elif (channel_id := find_scene_channel(state, subject_id)) is None:
        raise ActionError("That scene is over. Roll afresh.")
    return make_roll(context, hero, parameters, channel_id)


def make_quick_roll(
    context: ActionContext, area: Area, level: Level, options: RollOptions
) -> QuickRollResult:
    return rolling.make_quick_roll(context.transaction, level, parse_quick_options(area, options))


def get_pending_option(
    context: ActionContext,
    hero_id: str,
    token: str,
    step: int,
    key: str,
    option_input: OptionInput | None = None,
) -> tuple[MoveContext, OutcomeOption]:
    """Return the option `key`. Raise unless it is still pending and the caller may choose it."""
    state = context.transaction
    roll, hero = state.find(Roll, hero_id), state.get(Hero, hero_id)
    if roll and roll.token == token and pending_choices.was_closed(roll):
        raise ActionError(
            "That choice was closed when its scene ended or its bad guy left. "
            f"{hero.name} is free to roll again."
        )
    if roll is None or (roll.token, roll.step) != (token, step) or not roll.prompt:
        raise ActionError(
            "That choice is settled, or was undone. /pending shows what is still open."
        )
    move = MoveContext(state, roll)
    option = roll_resolution.get_option(move, key, option_input)
    if option.is_gm_only:
        context.require_referee("take a gimmick away", hero)
    elif roll.is_gm_choice:
        reason = "" if roll.had_upper_hand else f", since {hero.name} lacked the upper hand"
        context.require_referee(f"make this choice{reason}", hero)
    else:
        context.require_player(hero)
    return move, option


def choose_option(context: ActionContext, move: MoveContext, option: OutcomeOption) -> RollOrPrompt:
    """Apply an option that `get_pending_option` has authorized."""
    state, roll = context.transaction, move.roll
    if option.key != RETRY_KEY:
        return turns.apply_option(state, move, option)
    parameters = RollParameters(area=roll.parameters.area)  # `apply_retry` copies the rest.
    return make_roll(context, move.hero, parameters, find_scene_channel(state, roll.scene_id))


def find_scene_channel(state: StateReader, scene_id: str | None) -> int | None:
    """Return the channel of `scene_id`, where its buttons act even if reposted elsewhere."""
    scene = state.find(Scene, scene_id)
    return scene.channel if scene else None


def _find_target_channel(state: StateReader, target: Target | None) -> int | None:
    foe = find_by_target(state, target)
    return find_scene_channel(state, foe.scene) if foe else None


def _get_hero(context: ActionContext, hero_id: str) -> Hero:
    return characters.get_playable_character_by_id(context, Hero, hero_id)
