"""Make a roll or answer its prompt, and let the automatic GM respond in the same action."""

from rules.errors import ActionError
from rules.house_rules import is_auto_gm_enabled, is_auto_gm_running
from rules.state import StateReader, StateTransaction
from rules.street import gm_heroes, roll_drafts, roll_resolution, scenes
from rules.street.areas import Area
from rules.street.auto_gm import (
    advice,
    captions,
    dilemmas,
    foes,
    narration,
    outcomes,
    rulings,
    scheme,
    staging,
    tactics,
)
from rules.street.auto_gm.documents import DilemmaType, Encounter
from rules.street.bad_guys import BadGuy
from rules.street.city.incidents import Incident
from rules.street.effects import MoveContext, OutcomeOption
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.injuries import InjuryPenalty
from rules.street.odds import RollResult
from rules.street.roll_documents import EVENT_LIMIT, Roll, RollRequest
from rules.street.roll_drafts import PendingRollPrompt
from rules.street.roll_parameters import RollParameters
from rules.street.roll_prompts import ABORT_KEY
from rules.street.scenes import Scene
from rules.types import replace

_TIP_BY_EVENT_TYPE = {
    StreetEventType.INJURY: "injuries",
    StreetEventType.CASE_CLOSED: "case",
    StreetEventType.XP: "xp",
    StreetEventType.HEAT: "heat",
}


class RollRequiredError(ActionError):
    """A foe has acted, and the hero must answer `request` before any other roll."""

    def __init__(self, hero: Hero, request: RollRequest) -> None:
        foe_name = request.target.name if request.target else "The foe"
        super().__init__(
            f"{foe_name} has moved first. {hero.name} must roll {request.area.get_label()}."
        )
        self.request = request


def make_roll(
    state: StateTransaction, hero: Hero, parameters: RollParameters, channel_id: int, author_id: int
) -> Roll | PendingRollPrompt:
    if not is_auto_gm_enabled(state):
        return roll_drafts.roll_or_save_draft(state, hero, parameters, channel_id, author_id)
    request = advice.find_binding_request(state, hero)
    is_called = request is not None and request.area is parameters.area
    if not state.has_gm:
        if request and not is_called:
            raise RollRequiredError(hero, request)
        parameters = _apply_rulings(state, hero, parameters, channel_id)
    parameters = _apply_obsession(state, hero, parameters, channel_id)
    result = roll_drafts.roll_or_save_draft(state, hero, parameters, channel_id, author_id)
    if isinstance(result, PendingRollPrompt):
        return result
    return respond_to_roll(state, state.put(replace(result, is_called=is_called)))


def apply_option(state: StateTransaction, move: MoveContext, option: OutcomeOption) -> Roll:
    roll = roll_resolution.apply_option(state, move, option)
    return respond_to_roll(
        state, roll, has_new_caption=not move.roll.caption, is_aborted=option.key == ABORT_KEY
    )


def respond_to_roll(
    state: StateTransaction, roll: Roll, *, has_new_caption: bool = True, is_aborted: bool = False
) -> Roll:
    """Caption `roll` if the automatic GM is on, and take the GM's turn if it is running."""
    if not is_auto_gm_enabled(state):
        return roll
    if roll.caption and has_new_caption:
        roll = replace(roll, caption=captions.draw_caption(state, roll))
    if encounter := state.find(Encounter, roll.scene_id):
        roll = replace(roll, approach=encounter.find_approach_label(roll.parameters.area))
    roll = state.put(roll)
    if state.has_gm:
        return _defer_gm_turn(state, roll, is_aborted=is_aborted)
    return take_gm_turn(state, roll, is_aborted=is_aborted)


def respond_to_action(state: StateTransaction) -> None:
    """Bring the story up to date after an action that is not a roll, such as ending a scene."""
    if is_auto_gm_running(state):
        outcomes.conclude_finished_encounters(state)


def respond_to_city_patrol(state: StateTransaction, incident: Incident, leader: Hero) -> None:
    respond_to_action(state)
    if is_auto_gm_running(state) and incident.scene_id:
        staging.adopt_scene(state, incident.scene_id, leader)


def respond_to_lay_low(state: StateTransaction, hero: Hero) -> None:
    respond_to_action(state)
    if is_auto_gm_running(state) and not hero.injuries.is_dying:
        dilemmas.open_dilemma(state, hero, DilemmaType.QUIET)


def take_gm_turn(state: StateTransaction, roll: Roll, *, is_aborted: bool = False) -> Roll:
    """Answer the GM's prompts of `roll` and, once it has no prompt, act on its result."""
    event_index, earlier_events = len(state.events), roll.events
    encounter = _join_encounter(state, roll)
    roll = rulings.answer_prompts(state, roll)
    if roll.parameters.is_downtime:
        dilemmas.discard_dilemma(state, state.get(Hero, roll.id))
        scheme.charge_downtime(state)
    elif encounter is None:
        scheme.check_ending(state)
    elif not roll.prompt:
        encounter = state.get(Encounter, encounter.id)
        _resolve_turn(state, outcomes.mark_if_won(state, encounter), roll, is_aborted=is_aborted)
    else:
        outcomes.mark_if_won(state, state.get(Encounter, encounter.id))
    if not roll.prompt:
        _record_tip(state, roll)
    is_price_picked = roll.result is RollResult.MIXED and not roll.had_upper_hand
    new_events = (
        event
        for event in state.events[event_index:]
        if not event.is_secret and (is_price_picked or event.event_type != StreetEventType.CHOICE)
    )
    roll = state.get(Roll, roll.id)
    return state.put(
        replace(
            roll,
            is_answered=not roll.prompt,
            events=(*earlier_events, *new_events)[:EVENT_LIMIT],
            entry_numbers=tuple(dict.fromkeys((*roll.entry_numbers, state.entry_number))),
        )
    )


def _defer_gm_turn(state: StateTransaction, roll: Roll, *, is_aborted: bool) -> Roll:
    """Store what a later `take_gm_turn` needs from this action, and spend the obsession."""
    if not roll.parameters.is_notice and (encounter := state.find(Encounter, roll.scene_id)):
        if encounter.obsession and encounter.hero_id == roll.id:
            encounter = state.put(replace(encounter, obsession=None))
        outcomes.mark_if_won(state, encounter)
    return state.put(replace(roll, is_aborted=True)) if is_aborted else roll


def _apply_obsession(
    state: StateReader, hero: Hero, parameters: RollParameters, channel_id: int
) -> RollParameters:
    """Apply the obsession that the channel's encounter has announced for `hero`, if any."""
    scene = None if parameters.is_downtime else scenes.find_in_channel(state, channel_id)
    encounter = state.find(Encounter, scene.id if scene else None)
    if encounter and encounter.obsession and encounter.hero_id == hero.id:
        parameters = replace(
            parameters, obsession=encounter.obsession, obsession_helps=encounter.obsession_helps
        )
    return parameters


def _apply_rulings(
    state: StateReader, hero: Hero, parameters: RollParameters, channel_id: int
) -> RollParameters:
    """Rule on cumbersome gimmicks, and skip the prompts that have one answer."""
    scene = None if parameters.is_downtime else scenes.find_in_channel(state, channel_id)
    encounter = state.find(Encounter, scene.id if scene else None)
    parameters = tactics.rule_on_gimmicks(state, hero, parameters, encounter)
    advised = advice.find_advised_roll(state, hero, scene.id) if scene else None
    if advised and advised.area is parameters.area:
        parameters = replace(parameters, is_certain_miss_confirmed=True)
    return parameters


def _join_encounter(state: StateTransaction, roll: Roll) -> Encounter | None:
    """Return the encounter of the scene of `roll`, with its hero in the party."""
    if roll.scene_id is None or roll.parameters.is_notice:
        return None
    encounter = state.find(Encounter, roll.scene_id)
    if encounter is None and state.find(Scene, roll.scene_id):
        encounter = staging.adopt_scene(state, roll.scene_id, state.get(Hero, roll.id))
    if encounter is None:
        return None
    if roll.id not in encounter.party_ids:
        party_ids = (id_ for id_ in encounter.party_ids if state.find(Hero, id_))
        encounter = replace(encounter, party_ids=(roll.id, *party_ids))
    return state.put(
        replace(encounter, obsession=None) if roll.id == encounter.hero_id else encounter
    )


def _resolve_turn(
    state: StateTransaction, encounter: Encounter, roll: Roll, *, is_aborted: bool
) -> None:
    hero, area = state.get(Hero, roll.id), roll.parameters.area
    has_foes = bool(scenes.list_foes(state, encounter.id))
    if encounter.is_challenge and not has_foes:
        is_decisive = area in (approach.area for approach in encounter.situation.approaches)
        if is_decisive or roll.result is RollResult.MISS:
            is_won = roll.result is not RollResult.MISS and not is_aborted
            outcomes.conclude_encounter(state, replace(encounter, is_won=is_won), hero, area)
        return
    if has_foes and hero.scene_state.scene_id == encounter.id:
        _take_foe_turn(state, encounter, roll)
    if not scenes.list_foes(state, encounter.id):
        outcomes.conclude_encounter(state, state.get(Encounter, encounter.id), hero)


def _take_foe_turn(state: StateTransaction, encounter: Encounter, roll: Roll) -> None:
    move = MoveContext(state, roll)
    hero, area, is_miss = move.hero, roll.parameters.area, move.result is RollResult.MISS
    is_present = move.foe is not None and move.foe.scene == encounter.id
    foe = move.foe if is_present else foes.find_main_foe(state, encounter.id)
    if foe is None:
        return
    if area in tactics.ATTACK_AREAS or not (area is Area.BEATING or roll.is_called):
        exchanges_left = max(encounter.exchanges_left - 1, 0)
        encounter = state.put(replace(encounter, exchanges_left=exchanges_left))
    if roll.is_escape:
        state.record_event(f"{hero.name} leaves the scene.", hero)
        scenes.leave_scene(state, hero)
    elif area is Area.CHASE and is_miss and roll.is_called:
        foes.narrate_move(state, foe, "escape")
        scenes.release_foe(state, foe)
    elif _is_overpowered(hero, roll):
        foes.narrate_move(state, foe, "overpower")
        state.record_event(f"{hero.name} is out of the fight.", hero, is_highlighted=True)
        scenes.leave_scene(state, hero)
    elif not encounter.exchanges_left:
        foes.narrate_move(state, foe, "escape")
        narration.record_note(state, "The exchanges have run out.")
        state.put(replace(encounter, has_foe_acted=True))
        scenes.close_scene(state, state.get(Scene, encounter.id))
    elif is_miss and area is not Area.BEATING:
        foes.strike_back(state, encounter, foe, hero)
    elif encounter.exchanges_left == 1 and not roll.is_called:
        foes.narrate_move(state, foe, "last_chance")
        _allow_attack(state, hero, foe)
    elif is_present and area in tactics.ATTACK_AREAS and not roll.is_called:
        foes.take_turn(state, encounter, foe, hero)
        _allow_attack(state, hero, foe)
    else:
        _allow_attack(state, hero, foe)


def _is_overpowered(hero: Hero, roll: Roll) -> bool:
    """Return whether `hero` cannot act, or has missed a beating roll while already cornered."""
    is_beaten = roll.parameters.area is Area.BEATING and roll.result is RollResult.MISS
    is_crippled = (
        hero.injuries.penalty is InjuryPenalty.TWO_DICE and not hero.scene_state.ignores_injuries
    )
    return hero.is_incapacitated or is_crippled or (is_beaten and not roll.had_upper_hand)


def _allow_attack(state: StateTransaction, hero: Hero, foe: BadGuy) -> None:
    """Allow one attack by a hero whose lost upper hand has locked it, so that the fight goes on."""
    hero = state.get(Hero, hero.id)
    if not hero.scene_state.scene_id or state.find(RollRequest, hero.id):
        return
    area = tactics.select_attack(state, hero, foe).area
    if not hero.scene_state.is_area_allowed(area):
        foes.narrate_move(state, foe, "opening")
        gm_heroes.allow_locked_area(state, hero, area)


def _record_tip(state: StateTransaction, roll: Roll) -> None:
    """Record at most one tip, about something that this action has just shown."""
    hero, event_types = state.get(Hero, roll.id), {event.event_type for event in state.events}
    keys = ["results", *([] if hero.scene_state.has_upper_hand else ["upper_hand"])]
    keys += (key for event_type, key in _TIP_BY_EVENT_TYPE.items() if event_type in event_types)
    narration.record_tip(state, hero, *keys)
