"""Acting on an incident: noticing an ambush, following up a lead, and adding a foe."""

from bot.services.context import ActionContext
from bot.services.street import patrols, rolls, scenes
from bot.services.street.heroes import find_active_hero
from rules.errors import ActionError
from rules.street import ambushes, clues
from rules.street.areas import Area
from rules.street.city import incidents, npcs
from rules.street.city.encounter_rolls import IncidentType
from rules.street.city.incidents import Incident
from rules.street.heroes import Hero
from rules.street.odds import RollResult
from rules.street.patrols import add_incident_foe, open_party_scene
from rules.street.roll_documents import Roll
from rules.street.roll_drafts import PendingRollPrompt
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene, list_heroes


def get_managed_incident(
    context: ActionContext, incident_id: str, action_description: str
) -> Incident:
    incident = incidents.get_incident(context.transaction, incident_id)
    scenes.require_scene_manager(
        context, context.state.find(Scene, incident.scene_id), action_description
    )
    return incident


def get_pending_ambush(context: ActionContext, incident_id: str) -> Incident:
    incident = incidents.get_incident(context.transaction, incident_id)
    if not incident.is_pending_ambush:
        raise ActionError("That ambush has been sprung. /scene show has how things stand.")
    if incident.scene_id:
        scenes.get_scene(context.transaction, context.caller.channel_id, incident.scene_id)
    return incident


def roll_to_notice(
    context: ActionContext, hero: Hero, incident: Incident
) -> Roll | PendingRollPrompt:
    if hero.id in incident.rolled_hero_ids:
        raise ActionError(f"{hero.name} has rolled to notice already.")
    channel_id = rolls.find_scene_channel(context.transaction, incident.scene_id)
    return rolls.make_roll(
        context, hero, RollParameters(area=Area.FIGURE, is_untargeted=True), channel_id
    )


def trigger_ambush(context: ActionContext, incident_id: str) -> Incident:
    """Trigger the ambush. Any user may once every hero has rolled, and only a manager before."""
    state, incident = context.transaction, get_pending_ambush(context, incident_id)
    if ambushes.list_heroes_to_roll(state, incident) or not incident.rolled_hero_ids:
        get_managed_incident(context, incident_id, "spring it before everyone has rolled")
    for hero in ambushes.list_heroes_to_roll(state, incident):
        if (
            (last_roll := state.find(Roll, hero.id))
            and last_roll.parameters.is_notice
            and last_roll.is_blocking
        ):
            raise ActionError(
                f"{hero.name}'s roll to notice is waiting for an answer. See /pending."
            )
    return ambushes.trigger_ambush(state, incident)


def get_open_lead(context: ActionContext, incident_id: str) -> Incident:
    incident = incidents.get_incident(context.transaction, incident_id)
    if not incident.is_hidden or incident.is_pending_ambush:
        raise ActionError("That has been followed up already. See /journal.")
    return incident


def request_follow_up(context: ActionContext, incident_id: str) -> Incident:
    """Follow up the incident if the caller may referee. Otherwise return it still hidden."""
    if context.can_referee():
        return follow_up_incident(context, incident_id)
    return get_open_lead(context, incident_id)


def follow_up_incident(context: ActionContext, incident_id: str) -> Incident:
    """Reveal the incident's truth. With no GM, a sighting first requires a sneak roll."""
    incident = get_open_lead(context, incident_id)
    get_managed_incident(context, incident_id, "tell what is behind it")
    is_sighting = incident.incident_type is IncidentType.SIGHTING
    if is_sighting and incident.scene_id and not context.campaign.has_gm:
        _require_sneak_roll(context, incident)
    return clues.follow_up_incident(context.transaction, incident)


def investigate_clue(
    context: ActionContext, hero: Hero, incident_id: str
) -> Roll | PendingRollPrompt:
    """Roll figuring against the incident's target, granting its clue bonus first."""
    state = context.transaction
    incident = incidents.get_incident(state, incident_id)
    if incident.is_clue:
        clues.grant_clue_bonus(state, incident, hero)
    target = clues.find_clue_target(state, incident)
    parameters = RollParameters(area=Area.FIGURE, target=target, is_untargeted=target is None)
    return rolls.make_roll(context, state.get(Hero, hero.id), parameters)


def add_bad_guy(context: ActionContext, incident_id: str) -> Scene:
    """Roll a foe for the incident, opening a scene if it has none."""
    state, channel_id = context.transaction, context.caller.channel_id
    incident = get_managed_incident(context, incident_id, "add a bad guy")
    if not incident.can_add_foe or not npcs.has_heroes(state):
        raise ActionError("That has its bad guy already. /badguy add makes another.")
    if incident.scene_id:
        scene = scenes.get_scene(state, channel_id, incident.scene_id)
    else:
        party = patrols.list_party(context, find_active_hero(context))
        scene = open_party_scene(state, channel_id, party, incident.truth, is_patrol=False)
    party_heat = patrols.get_party_heat(context, list_heroes(state, scene))
    add_incident_foe(state, incident, scene, party_heat)
    return scene


def _require_sneak_roll(context: ActionContext, incident: Incident) -> None:
    """Raise unless the caller's last roll is a resolved, successful sneak in this scene."""
    hero = find_active_hero(context)
    last_roll = context.transaction.find(Roll, hero.id) if hero else None
    is_sneak_roll = (
        last_roll
        and last_roll.scene_id == incident.scene_id
        and last_roll.parameters.area is Area.SNEAK
    )
    if not (last_roll and is_sneak_roll) or last_roll.result is RollResult.MISS or last_roll.prompt:
        raise ActionError("Sneak after them first. On a 6 or more, press Follow them home next.")
