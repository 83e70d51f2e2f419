"""Turn a plan into a stored encounter, and attach encounters to scenes that others opened."""

from collections.abc import Sequence

from rules.state import StateReader, StateTransaction
from rules.street import encounters, ladder, patrols
from rules.street.auto_gm import cases, cast, foes, library, narration, scheme, threat
from rules.street.auto_gm.documents import (
    RETURN_HISTORY_LIMIT,
    Case,
    Encounter,
    Person,
    SceneType,
    Story,
)
from rules.street.auto_gm.scene_types import ScenePlan
from rules.street.bad_guys import BadGuy
from rules.street.city import incidents
from rules.street.city.encounter_types import EncounterType
from rules.street.city.incidents import Incident
from rules.street.city.neighborhoods import Neighborhood
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.types import NAME_LIMIT, replace

OBSESSION_CHANCE = 0.2
OBSESSION_HELP_CHANCE = 0.6


def open_encounter(
    state: StateTransaction,
    channel_id: int,
    party: Sequence[Hero],
    focus: Hero,
    scene_type: SceneType,
    plan: ScenePlan,
) -> Encounter:
    """Open a scene for `party`, whose first hero leads it. A personal one is about `focus`."""
    is_patrol = scene_type is SceneType.STREET
    scene = patrols.open_party_scene(state, channel_id, party, is_patrol=is_patrol)
    leader = state.get(Hero, party[0].id)
    foe = encounters.add_foe_to_scene(state, scene, plan.foe) if plan.foe else None
    hero = focus if plan.is_personal else leader
    encounter = _save_encounter(state, scene.id, hero, scene_type, plan)
    situation = encounter.situation
    state.record_event(
        situation.text,
        *filter(None, (foe, hero)),
        heading=situation.title,
        event_type=StreetEventType.ENCOUNTER,
        outcome=scene_type,
    )
    state.set_headline(StreetEventType.ENCOUNTER)
    if not state.get_singleton(Story).scene_count:
        narration.record_tip(state, leader, "roll")
        return encounter
    encounter = _invoke_obsession(state, encounter, leader)
    if plan.is_boss:
        narration.record_tip(state, leader, "boss")
    elif encounter.is_challenge:
        narration.record_tip(state, leader, "challenge")
    if foe and not encounter.obsession:
        foes.make_opening_move(state, encounter, state.get(Hero, leader.id))
    return state.get(Encounter, encounter.id)


def adopt_scene(state: StateTransaction, scene_id: str, hero: Hero) -> Encounter | None:
    """Give a stake to a scene that a city patrol or a player opened, unless it is empty."""
    incident, foe = (
        incidents.find_scene_incident(state, scene_id),
        foes.find_main_foe(state, scene_id),
    )
    if (incident and incident.is_pending_ambush) or not (foe or incident):
        return None
    if scheme.ensure_chapter(state).ending:
        return None
    scene_type = SceneType.CONFRONTATION if foe else SceneType.CITY_INCIDENT
    key = _get_incident_key(incident, has_foe=foe is not None) if incident else scene_type
    situation = narration.draw_situation(state, key)
    if incident:
        situation = replace(situation, title=incident.title, place=incident.neighborhood_name)
    plan = ScenePlan(situation, "", foe, is_boss=bool(foe and foe.is_kingpin))
    encounter = _save_encounter(state, scene_id, hero, scene_type, plan)
    if key != scene_type:
        narration.record_narration(state, encounter.situation.text, foe)
    narration.record_note(state, f"At stake: {encounter.situation.stake}")
    return encounter


def get_slots(state: StateReader, encounter: Encounter) -> dict[str, str]:
    case = state.find(Case, Case.ID) if encounter.scene_type is SceneType.CASE else None
    slots = cases.get_slots(state, case) if case else scheme.get_slots(state)
    if foe := state.find(BadGuy, encounter.foe_id):
        slots |= {"foe": foe.name, "trade": ladder.get_trade(state, foe)}
    person = state.find(Person, encounter.person_id) or state.find(BadGuy, encounter.person_id)
    return slots | {"person": person.name} if person else slots


def _get_incident_key(incident: Incident, *, has_foe: bool) -> str:
    """Return the key in `scenes.toml` of the situations that fit `incident`."""
    match incident.encounter_type:
        case EncounterType() as crime if has_foe and incident.is_crime:
            return f"city_{crime.name.lower()}"
        case _ if has_foe:
            return "city_confrontation"
        case EncounterType.LAW:
            return "city_hero" if incident.has_twist else "city_law"
        case EncounterType.CITIZENS:
            return "city_rescue"
        case EncounterType.WEIRD:
            return "city_weird"
    return SceneType.CITY_INCIDENT


def _save_encounter(
    state: StateTransaction, scene_id: str, hero: Hero, scene_type: SceneType, plan: ScenePlan
) -> Encounter:
    foe, person, story = plan.foe, plan.person, state.get_singleton(Story)
    is_known_person = isinstance(person, BadGuy) or bool(person and person.is_met)
    if isinstance(person, Person):
        cast.change_trust(state, person, 0)
    exchange_limit = foes.DEFAULT_EXCHANGE_LIMIT
    if foe and plan.is_boss:
        exchange_limit = threat.compute_exchange_limit(state, hero, foe)
    has_own_location = plan.is_personal or scene_type is not SceneType.STREET
    neighborhoods = (
        [] if has_own_location else [*state.get_sorted_name_index(Neighborhood).values()]
    )
    encounter = Encounter(
        id=scene_id,
        scene_type=scene_type,
        situation=plan.situation,
        reason=plan.reason,
        neighborhood_name=state.dice.pick(neighborhoods).name if neighborhoods else None,
        hero_id=hero.id,
        foe_id=foe.id if foe else None,
        person_id=person.id if person else None,
        is_boss=plan.is_boss,
        is_recurring=is_known_person or bool(foe and foe.met),
        exchanges_left=exchange_limit,
    )
    slots, situation = get_slots(state, encounter), plan.situation
    situation = replace(
        situation,
        title=library.fill_slots(situation.title, slots)[:NAME_LIMIT],
        text=library.fill_slots(situation.text, slots),
        stake=library.fill_slots(situation.stake, slots),
        approaches=tuple(
            replace(approach, label=library.fill_slots(approach.label, slots)[:NAME_LIMIT])
            for approach in situation.approaches
        ),
    )
    focus_history = story.focus_history
    if plan.is_personal:
        others = (id_ for id_ in focus_history if id_ != hero.id and state.find(Hero, id_))
        focus_history = (*others, hero.id)
    returned_ids = (*story.returned_foe_ids, *([foe.id] if foe and foe.met else ()))
    last_played = dict(story.last_played) | {scene_type: story.scene_count}
    state.put(
        replace(
            story,
            last_played=tuple(last_played.items()),
            focus_history=focus_history,
            returned_foe_ids=returned_ids[-RETURN_HISTORY_LIMIT:],
            captive_id=None,
        )
    )
    return state.put(replace(encounter, situation=situation))


def _invoke_obsession(state: StateTransaction, encounter: Encounter, hero: Hero) -> Encounter:
    """Announce, sometimes, that an obsession will help or hinder the next roll of `hero`."""
    random = state.dice.random
    if hero.id != encounter.hero_id or not hero.obsessions or random.random() >= OBSESSION_CHANCE:
        return encounter
    obsession, helps = state.dice.pick(hero.obsessions), random.random() < OBSESSION_HELP_CHANCE
    key, effect = ("obsession.helps", "adds") if helps else ("obsession.hinders", "takes away")
    line = narration.draw_line(state, "story", key, obsession=obsession.name)
    narration.record_narration(state, line, hero)
    narration.record_note(state, f"The obsession {effect} dice on {hero.name}'s next roll.", hero)
    return state.put(replace(encounter, obsession=obsession.name, obsession_helps=helps))
