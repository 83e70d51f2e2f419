"""The buttons under a completed roll, with the hero's most likely next action first."""

from collections.abc import Sequence

from bot.services.street.rolls import IMPROVISED_WEAPON_ID
from bot.views.components import highlight_first_button
from bot.views.message import Button
from bot.views.street.city import buttons as city_buttons
from bot.views.street.components import (
    PATROL_BUTTON,
    ROLL_BUTTON_LABELS,
    build_end_scene_button,
    build_heal_button,
    build_leave_button,
    build_recovery_buttons,
    build_roll_button,
    build_show_scene_button,
)
from bot.views.street.healing import build_healing_buttons
from rules.state import StateReader
from rules.street import scenes
from rules.street.advancement import COSTS
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents
from rules.street.city.incidents import Incident
from rules.street.effects import MoveContext
from rules.street.heroes import Hero
from rules.street.odds import RollResult
from rules.street.roll_documents import Roll
from rules.street.roll_previews import calculate_investigation_chances
from rules.street.traits import Trait

_MIN_ADVANCEMENT_COST = min(COSTS.values())
_OPENING_AREAS = (Area.VIOLENCE, Area.TELL, Area.SNEAK, Area.FIGURE, Area.CHASE)
_UPPER_HAND_AREAS = (Area.VIOLENCE, Area.TELL, Area.CHASE, Area.FLEE, Area.BEATING)
NO_UPPER_HAND_AREAS = (Area.VIOLENCE, Area.BEATING, Area.TOGETHER, Area.FLEE)
_MAX_ONE_USE_BUTTONS = 3


def build_next_step_buttons(move: MoveContext) -> list[Button]:
    state, roll, hero = move.state, move.roll, move.hero
    scene_state = hero.scene_state
    offer_buttons = city_buttons.build_turf_offer_buttons(state, roll.events, roll.scene_id)
    if roll.parameters.is_downtime:
        patient = state.find(Hero, roll.parameters.patient_id) or hero
        if not patient.injuries.penalty:
            return [*build_downtime_buttons(hero), *offer_buttons]
        patrol_buttons = [] if hero.is_incapacitated else [PATROL_BUTTON]
        return build_healing_buttons(state, patient, *patrol_buttons, *offer_buttons)
    incident = incidents.find_scene_incident(state, roll.scene_id)
    if incident and incident.is_pending_ambush and scene_state.scene_id == roll.scene_id:
        return city_buttons.build_ambush_buttons(incident)
    foes = scenes.list_foes(state, scene_state.scene_id)
    buttons = _build_primary_buttons(move, foes)
    if incident:
        buttons = _add_incident_buttons(buttons, roll, incident)
    can_continue = scene_state.has_upper_hand and not hero.is_incapacitated
    all_buttons = [*buttons, *offer_buttons]
    if scene_state.scene_id and (not can_continue or (foes and roll.is_escape)):
        all_buttons.append(build_end_scene_button(scene_state.scene_id, has_foes=bool(foes)))
    return highlight_first_button(all_buttons) if buttons else all_buttons


def build_downtime_buttons(hero: Hero) -> list[Button]:
    return highlight_first_button(_list_downtime_buttons(hero))


def build_departure_buttons(state: StateReader, hero: Hero, scene_id: str | None) -> list[Button]:
    """Build the buttons for `hero` after leaving `scene_id`, whose foes block a patrol."""
    if not scenes.list_foes(state, scene_id):
        return build_downtime_buttons(hero)
    buttons = _list_downtime_buttons(hero, can_patrol=False)
    return highlight_first_button([*buttons, build_show_scene_button(scene_id)])


def build_opening_buttons(foes: Sequence[BadGuy]) -> list[Button]:
    """Build roll buttons that use the active hero of the user who clicks them."""
    foe = foes[0] if len(foes) == 1 else None
    return highlight_first_button([build_roll_button(None, area, foe) for area in _OPENING_AREAS])


def _add_incident_buttons(buttons: list[Button], roll: Roll, incident: Incident) -> list[Button]:
    if PATROL_BUTTON in buttons:
        buttons = [city_buttons.build_repeat_button(incident), *buttons]
    if roll.parameters.is_notice and len(incident.rolled_hero_ids) > 1:
        # The scene card has the roll buttons for the other heroes.
        buttons = [*buttons, build_show_scene_button(roll.scene_id)]
    has_sneaked = roll.parameters.area is Area.SNEAK and roll.result is not RollResult.MISS
    if has_sneaked or incident.is_lead:
        buttons = [*buttons, *city_buttons.build_follow_up_buttons(incident)]
    return buttons


def _build_primary_buttons(move: MoveContext, foes: Sequence[BadGuy]) -> list[Button]:
    hero = move.hero
    if hero.is_incapacitated:
        return build_recovery_buttons(hero)
    if foes and move.roll.is_escape:
        return [build_leave_button(hero)]
    foe = move.foe if move.foe and (not foes or move.foe in foes) else next(iter(foes), None)
    if foe is None:
        return _list_downtime_buttons(hero)
    if foe.found:
        return _build_confrontation_buttons(hero, foe)
    chances = calculate_investigation_chances(move.state, hero, foe.target)
    areas = sorted(chances, key=lambda area: not chances[area])  # Certain misses are last.
    buttons = [build_roll_button(hero, area, foe) for area in areas]
    if foes:
        return buttons
    # A second defeat awards no XP and unlocks no rung, but the Kingpin's can win the campaign.
    if (foe.bust and not foe.is_kingpin) or not any(chances.values()):
        return [*_list_downtime_buttons(hero), *buttons]
    return [*buttons, PATROL_BUTTON]


def _list_downtime_buttons(hero: Hero, *, can_patrol: bool = True) -> list[Button]:
    return [
        *([PATROL_BUTTON] if can_patrol and not hero.injuries.is_dying else ()),
        *([build_heal_button(hero)] if hero.injuries.penalty else ()),
        *([Button("Spend XP", ("xp", hero.id))] if hero.xp >= _MIN_ADVANCEMENT_COST else ()),
    ]


def _build_confrontation_buttons(hero: Hero, foe: BadGuy) -> list[Button]:
    areas: Sequence[Area] = _UPPER_HAND_AREAS
    if not hero.scene_state.has_upper_hand:
        areas = list(filter(hero.scene_state.is_area_allowed, NO_UPPER_HAND_AREAS))
    first, *rest = (build_roll_button(hero, a, None if a is Area.TOGETHER else foe) for a in areas)
    buttons = [first, *_build_one_use_buttons(hero, foe, areas), *rest]
    if Area.VIOLENCE in areas and Trait.TOUGH in foe.known_traits and not hero.is_armed:
        route = ("roll", hero.id, Area.VIOLENCE, foe.id, IMPROVISED_WEAPON_ID)
        buttons.insert(0, Button("Grab a weapon and swing", route))
    return buttons


def _build_one_use_buttons(hero: Hero, foe: BadGuy, areas: Sequence[Area]) -> list[Button]:
    """Build a roll button with the best applicable one-use gimmick for each of `areas`."""
    buttons = []
    for area in areas:
        gimmicks = (
            g for g in hero.one_use_gimmicks if g.is_applicable(area.rated_area, foe.target)
        )
        if best := max(gimmicks, key=lambda gimmick: gimmick.rating, default=None):
            cost = f", Heat +{best.heat_cost}" if best.heat_cost else ""
            label = f"{ROLL_BUTTON_LABELS[area]} +{best.rating}{cost}: {best.name}"
            buttons.append(Button(label, ("roll", hero.id, area, foe.id, best.id)))
    return buttons[:_MAX_ONE_USE_BUTTONS]
