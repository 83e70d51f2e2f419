"""Select a hero's sensible next step. It is the primary button, and the simulator's player."""

from rules.state import StateReader
from rules.street import advancement, difficulty, pool, roll_prompts, scenes
from rules.street.advancement import COSTS, Purchase
from rules.street.areas import Area, Level, RatedArea
from rules.street.auto_gm import dilemmas, director, foes, tactics
from rules.street.auto_gm.dilemmas import DilemmaOption
from rules.street.auto_gm.documents import Dilemma, Encounter, Story
from rules.street.bad_guys import BadGuy, find_by_target
from rules.street.city import incidents
from rules.street.effects import MoveContext, OutcomeOption
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero
from rules.street.injuries import InjuryPenalty
from rules.street.odds import MIXED_THRESHOLD
from rules.street.roll_documents import Roll, RollPrompt, RollRequest
from rules.street.roll_parameters import RollParameters
from rules.street.roll_prompts import BOOST_KEY, RETRY_KEY
from rules.types import FrozenStruct


class PromptStep(FrozenStruct):
    roll: Roll
    option: OutcomeOption


class RollStep(FrozenStruct):
    parameters: RollParameters
    is_called: bool = False


class DilemmaStep(FrozenStruct):
    dilemma: Dilemma
    option: DilemmaOption


class PurchaseStep(FrozenStruct):
    subject: Gimmick | RatedArea
    """The gimmick whose rating, or the area whose level, is raised."""


class PatrolStep(FrozenStruct):
    """Call `director.continue_story`."""


type Step = PromptStep | RollStep | DilemmaStep | PurchaseStep | PatrolStep


def select_step(state: StateReader, hero: Hero, channel_id: int) -> Step:
    if (roll := state.find(Roll, hero.id)) and roll.prompt:
        return PromptStep(roll, select_option(MoveContext(state, roll)))
    scene_id = hero.scene_state.scene_id
    if scene_id and not hero.is_incapacitated:
        if parameters := find_advised_roll(state, hero, scene_id):
            return RollStep(parameters, find_binding_request(state, hero) is not None)
        return PatrolStep()
    if scene_id or director.is_epilogue_due(state):
        return PatrolStep()
    if dilemma := state.find(Dilemma, hero.id):
        return DilemmaStep(dilemma, dilemmas.list_options(state, dilemma)[0])
    if dilemmas.needs_recovery(state, hero) or state.get_singleton(Story).ending:
        return PatrolStep()
    if hero.injuries.is_bruised:
        return RollStep(dilemmas.REST_PARAMETERS)
    if subject := _select_purchase(state, hero):
        return PurchaseStep(subject)
    scene = scenes.find_in_channel(state, channel_id)
    if scene is None or hero.id in scene.broken_hero_ids:
        return PatrolStep()
    parameters = find_advised_roll(state, hero, scene.id)
    return RollStep(parameters) if parameters else PatrolStep()


def find_binding_request(state: StateReader, hero: Hero) -> RollRequest | None:
    """Return the request for a roll against a foe who is in the scene of `hero`."""
    request = state.find(RollRequest, hero.id)
    foe = find_by_target(state, request.target) if request else None
    is_present = foe and foe.is_at_large and foe.scene and foe.scene == hero.scene_state.scene_id
    return request if is_present else None


def find_advised_roll(state: StateReader, hero: Hero, scene_id: str) -> RollParameters | None:
    """Return the best roll for `hero` in the scene, or None if the scene needs no roll."""
    if incidents.find_pending_ambush(state, scene_id):
        return RollParameters(area=Area.FIGURE, is_untargeted=True)
    if request := find_binding_request(state, hero):
        return RollParameters(area=request.area, target=request.target)
    if foe := foes.find_main_foe(state, scene_id):
        return _select_fight_roll(state, hero, foe)
    encounter = state.find(Encounter, scene_id)
    if encounter is None:
        return None
    areas = (approach.area for approach in encounter.situation.approaches)
    rolls = [
        tactics.build_parameters(hero, a) for a in areas if hero.scene_state.is_area_allowed(a)
    ]
    if encounter.is_challenge and not rolls:
        return RollParameters(area=Area.TOGETHER)
    return min(rolls, key=lambda r: tactics.get_odds(state, hero, r, encounter).miss, default=None)


def select_option(move: MoveContext) -> OutcomeOption:
    """Return the best option of the roll's prompt that needs no typing."""
    options = {
        option.key: option
        for option in roll_prompts.list_options(move)
        if option.is_available and not option.is_gm_only
    }
    return next(options[key] for key in (*_list_preferred_keys(move), *options) if key in options)


def _select_fight_roll(state: StateReader, hero: Hero, foe: BadGuy) -> RollParameters:
    is_allowed = hero.scene_state.is_area_allowed
    attacks = [
        tactics.build_parameters(hero, a, foe) for a in tactics.ATTACK_AREAS if is_allowed(a)
    ]
    best = max(attacks, key=lambda a: tactics.estimate_damage(state, hero, a, foe), default=None)
    if best and tactics.estimate_damage(state, hero, best, foe) > 0:
        return best
    if is_allowed(Area.FLEE):
        return RollParameters(area=Area.FLEE, target=foe.target)
    return RollParameters(area=Area.BEATING, target=foe.target)


def _list_preferred_keys(move: MoveContext) -> tuple[str, ...]:
    roll, hero = move.roll, move.hero
    match roll.prompt, roll.parameters.area:
        case RollPrompt.BOOST, _:
            encounter = move.state.find(Encounter, roll.scene_id)
            is_critical = roll.total < MIXED_THRESHOLD or (encounter and encounter.is_boss)
            return (BOOST_KEY,) if is_critical else ("keep",)
        case RollPrompt.ONE_USE, _:
            return (_get_attack_area(hero),)
        case RollPrompt.RETRY, _:
            return (RETRY_KEY,)
        case RollPrompt.OUTCOME, Area.VIOLENCE:
            return ("hard", _select_trade(move))
        case RollPrompt.OUTCOME, Area.BEATING:
            return ("grit",)
        case RollPrompt.OUTCOME, _:
            return ("lean", "heard", "noise", "rally")
    return ()


def _select_trade(move: MoveContext) -> str:
    """Trade as many injuries as the foe has left, unless that would put the hero out."""
    if (foe := move.foe) is None:
        return "edge"
    remaining = foe.get_injury_limit(include_secrets=False) - foe.injuries if foe.sized_up else 1
    for count in range(min(remaining, 2), 0, -1):
        injuries = move.hero.injuries.mark_boxes(foe.injury_column, count)
        is_safe = injuries.penalty <= max(move.hero.injuries.penalty, InjuryPenalty.MINUS_ONE)
        if is_safe or (count == remaining and not injuries.is_dying):
            return f"trade{count}"
    return "edge"


def _get_attack_area(hero: Hero) -> RatedArea:
    def estimate_total(area: RatedArea) -> float:
        return 2.5 * hero.ratings[area] + sum(g.rating for g in hero.gimmicks if area in g.scope)

    return max(RatedArea.VIOLENCE, RatedArea.TELL, key=estimate_total)


def _select_purchase(state: StateReader, hero: Hero) -> Gimmick | RatedArea | None:
    """Improve the attack first, then the weakest areas. Keep the XP for one boost."""
    area, spare_xp = _get_attack_area(hero), hero.xp - pool.BOOST_COST
    gimmicks = [g for g in hero.gimmicks if area in g.scope and not g.is_cumbersome]
    bonus_limit = difficulty.get_parameters(state).gimmick_bonus_limit
    raisable = [g for g in gimmicks if g.rating < advancement.get_rating_cap(state)]
    if raisable and sum(gimmick.rating for gimmick in gimmicks) < bonus_limit:
        return raisable[0] if spare_xp >= COSTS[Purchase.RATING] else None
    targets = [(RatedArea.BEATING, Level.OK), (area, Level.GREAT), (RatedArea.BEATING, Level.GOOD)]
    targets += ((other, level) for level in Level for other in RatedArea)
    weak_area = next((other for other, level in targets if hero.ratings[other] < level), None)
    return weak_area if spare_xp >= COSTS[Purchase.LEVEL] else None
