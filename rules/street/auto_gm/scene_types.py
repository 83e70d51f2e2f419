"""The types of scene: each has a weight, which is 0 if its precondition fails, and a builder."""

from collections.abc import Callable
from typing import NamedTuple

from rules.state import StateReader, StateTransaction
from rules.street import heat, ladder
from rules.street.auto_gm import cases, cast, foes, narration, scheme, threat
from rules.street.auto_gm.documents import (
    MAX_TRUST,
    Case,
    Person,
    PersonRole,
    SceneType,
    Situation,
    Story,
)
from rules.street.auto_gm.scheme import Standing
from rules.street.bad_guys import KINGPIN, BadGuy, Fate
from rules.street.encounter_rolls import roll_encounter
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.types import FrozenStruct, replace

DETECTIVE_THRESHOLD = 7
LOCKDOWN_THRESHOLD = 25
INTRODUCTION_WEIGHT = 100
"""The weight of a scene that introduces what a new Heat band brings."""
RETURN_LIMIT = 2
"""How often one foe comes back with a grudge or as a henchman."""
RECRUIT_CHANCE = 0.9
_RETURN_KEYS: dict[Fate | None, str] = {
    Fate.SUBDUED: "return.subdued",
    Fate.SCARED_STRAIGHT: "return.scared",
}


class SceneContext(FrozenStruct):
    story: Story
    hero: Hero
    """The hero whom a personal scene would be about."""
    party_heat: int
    is_team: bool

    def has_played(self, scene_type: SceneType) -> bool:
        return scene_type in dict(self.story.last_played)


class ScenePlan(FrozenStruct):
    situation: Situation
    reason: str
    foe: BadGuy | None = None
    person: Person | BadGuy | None = None
    is_boss: bool = False
    is_personal: bool = False


class SceneRule(NamedTuple):
    get_weight: Callable[[StateReader, SceneContext], float]
    build_plan: Callable[[StateTransaction, SceneContext], ScenePlan]
    cooldown: int
    """The minimum number of scenes from one of this type to the next."""


def plan_street(state: StateTransaction, context: SceneContext) -> ScenePlan:
    roll = roll_encounter(state, context.party_heat)
    foe = state.find(BadGuy, roll.foe.id) or threat.select_traits(state, roll.foe)
    situation = narration.draw_situation(state, RUNGS[foe.rung or ""].type, "streets")
    return ScenePlan(situation, f"The patrol roll picked this crook. {roll}", foe)


def plan_case(state: StateTransaction, context: SceneContext) -> ScenePlan:
    case = state.find(Case, Case.ID) or cases.open_case(state, context.party_heat)
    situation = cases.get_template(state, case).steps[case.progress]
    reason = f"{case.name}, part {case.progress + 1} of {case.step_count}."
    if case.progress == case.step_count - 1:
        culprit = cases.ensure_culprit(state, case)
        return _plan_boss_fight(state, situation, reason, culprit, is_rematch=culprit.met)
    if situation.approaches:
        return ScenePlan(situation, reason)
    return ScenePlan(situation, reason, _select_henchman(state, context, situation))


def plan_finale(state: StateTransaction, context: SceneContext) -> ScenePlan:
    if not context.story.finale_step:
        scheme.start_finale(state)
    story = state.get_singleton(Story)
    steps = scheme.get_scheme(story).finale
    situation, reason = steps[story.finale_step - 1], f"The finale, part {story.finale_step} of 3."
    if situation.approaches:
        return ScenePlan(situation, reason)
    if story.finale_step < len(steps):
        return ScenePlan(
            situation, reason, _select_henchman(state, context, situation), is_boss=True
        )
    kingpin = ladder.find_occupant(state, RUNGS[KINGPIN]) or cast.generate_slot_holder(
        state, RUNGS[KINGPIN], story.kingpin_name
    )
    reason += f" Losing to him fills {scheme.KINGPIN_LOSS_COST} segments of his clock."
    return _plan_boss_fight(state, situation, reason, kingpin, is_rematch=kingpin.met)


def _plan_boss_fight(
    state: StateTransaction, situation: Situation, reason: str, boss: BadGuy, *, is_rematch: bool
) -> ScenePlan:
    key = "kingpin_rematch" if boss.is_kingpin else "rematch"
    situation = narration.draw_situation(state, key) if is_rematch else situation
    return ScenePlan(situation, reason, boss, is_boss=True)


def _select_henchman(
    state: StateTransaction, context: SceneContext, situation: Situation
) -> BadGuy:
    """Return a foe whom the heroes know, if the mob can hire one, and otherwise a new one."""
    if context.story.closed_case_count and (foe := _recruit_known_foe(state)):
        return foe
    trade, is_boss = situation.trade or "hired muscle", bool(state.get_singleton(Story).finale_step)
    return cast.generate_henchman(state, trade, context.party_heat, is_boss=is_boss)


def _recruit_known_foe(state: StateTransaction) -> BadGuy | None:
    """Return a fugitive or, sometimes, a defeated foe of the ladder who is at large again."""
    if grudges := _list_grudges(state):
        return grudges[0]
    occupants = filter(None, (ladder.find_occupant(state, rung) for rung in RUNGS.values()))
    defeated = [
        foe
        for foe in occupants
        if foe.fate in _RETURN_KEYS
        and _can_return(state, foe)
        and RUNGS[foe.rung or ""].type != RUNGS[KINGPIN].type
    ]
    if not defeated or state.dice.random.random() >= RECRUIT_CHANCE:
        return None
    foe = state.dice.pick(defeated)
    foes.narrate_move(state, foe, _RETURN_KEYS[foe.fate])
    return replace(foe, fate=None, injuries=0)


def _list_grudges(state: StateReader) -> list[BadGuy]:
    case = state.find(Case, Case.ID)
    culprit_id = case.culprit_id if case else None
    fugitives = cast.list_fugitives(state)
    return [
        foe
        for foe in fugitives
        if foe.id != culprit_id and foe.trade != cast.HUNTER_TRADE and _can_return(state, foe)
    ]


def _can_return(state: StateReader, foe: BadGuy) -> bool:
    return state.get_singleton(Story).returned_foe_ids.count(foe.id) < RETURN_LIMIT


def _plan_grudge(state: StateTransaction, _context: SceneContext) -> ScenePlan:
    foe = state.dice.pick(_list_grudges(state))
    reason = f"{foe.name} {'made bail' if foe.bust else 'got away'}, and has not forgotten."
    return ScenePlan(narration.draw_situation(state, "grudge"), reason, foe)


def _weigh_by_heat(
    scene_type: SceneType, threshold: int, weight: float, role: PersonRole | None = None
) -> Callable[[StateReader, SceneContext], float]:
    """Return the weight function of a scene that needs Heat `threshold`, and the officer `role`."""

    def get_weight(state: StateReader, context: SceneContext) -> float:
        officer = cast.find_officer(state, role) if role else None
        if context.party_heat < threshold or (officer and officer.is_removed):
            return 0
        if officer and officer.trust == MAX_TRUST:
            return 0
        return weight if context.has_played(scene_type) else INTRODUCTION_WEIGHT * weight

    return get_weight


def _weigh_detective(state: StateReader, context: SceneContext) -> float:
    """Weigh the detective's scene. Once a hero is unmasked, there is nothing left to find out."""
    if context.hero.is_exposed:
        return 0
    get_weight = _weigh_by_heat(SceneType.DETECTIVE, DETECTIVE_THRESHOLD, 16, PersonRole.DETECTIVE)
    return get_weight(state, context)


def _plan_detective(state: StateTransaction, _context: SceneContext) -> ScenePlan:
    detective = cast.ensure_officer(state, PersonRole.DETECTIVE)
    key = "detective" if detective.is_met else "detective_intro"
    reason = f"From Heat {DETECTIVE_THRESHOLD}, a detective has your case."
    return ScenePlan(narration.draw_situation(state, key), reason, person=detective)


def _plan_task_force(
    scene_type: SceneType, reason: str
) -> Callable[[StateTransaction, SceneContext], ScenePlan]:
    def build_plan(state: StateTransaction, _context: SceneContext) -> ScenePlan:
        return ScenePlan(
            narration.draw_situation(state, scene_type),
            reason,
            person=cast.ensure_officer(state, PersonRole.COMMANDER),
            is_personal=scene_type is SceneType.HOME_RAID,
        )

    return build_plan


def _weigh_home_raid(state: StateReader, context: SceneContext) -> float:
    commander, hero = cast.find_officer(state, PersonRole.COMMANDER), context.hero
    is_due = heat.get_heat(state, hero) >= heat.EXPOSURE_THRESHOLD
    is_possible = commander is not None and not commander.is_removed
    return 20 * (is_due and is_possible and hero.id not in context.story.raided_hero_ids)


def _find_hunter(state: StateReader) -> BadGuy | None:
    return next((f for f in cast.list_fugitives(state) if f.trade == cast.HUNTER_TRADE), None)


def _weigh_hunter(state: StateReader, context: SceneContext) -> float:
    if context.party_heat < heat.HUNTED_THRESHOLD:
        return 0
    return 8 if _find_hunter(state) or not context.has_played(SceneType.HUNTER) else 0


def _plan_hunter(state: StateTransaction, context: SceneContext) -> ScenePlan:
    hunter = _find_hunter(state)
    return ScenePlan(
        narration.draw_situation(state, "hunter_return" if hunter else "hunter"),
        f"From Heat {heat.HUNTED_THRESHOLD}, there is a bounty on you.",
        hunter or cast.generate_henchman(state, cast.HUNTER_TRADE, context.party_heat),
    )


def _weigh_talent(_state: StateReader, context: SceneContext) -> float:
    is_due = context.party_heat >= heat.EXPOSURE_THRESHOLD
    return 6 * (is_due and not context.has_played(SceneType.TALENT))


def _plan_talent(state: StateTransaction, context: SceneContext) -> ScenePlan:
    return ScenePlan(
        narration.draw_situation(state, SceneType.TALENT),
        f"From Heat {heat.EXPOSURE_THRESHOLD}, the bounty draws professionals.",
        cast.generate_henchman(state, "out-of-town talent", context.party_heat),
    )


def _plan_civilian(state: StateTransaction, context: SceneContext) -> ScenePlan:
    civilians = cast.list_civilians(state, context.hero)
    person = state.dice.pick_weighted({p: 4 if p.is_met else 1 for p in civilians})
    is_suspicious = person.is_met and (person.trust < 0 or state.dice.random.random() < 0.3)
    situation = narration.draw_situation(
        state, "civilian_suspicious" if is_suspicious else "civilian"
    )
    reason = f"{person.name} is part of {context.hero.name}'s life."
    return ScenePlan(situation, reason, person=person, is_personal=True)


def _list_hostages(state: StateReader, context: SceneContext) -> list[Person]:
    return [person for person in cast.list_civilians(state, context.hero) if person.is_met]


def _weigh_hostage(state: StateReader, context: SceneContext) -> float:
    if context.party_heat < DETECTIVE_THRESHOLD or not _list_hostages(state, context):
        return 0
    return 12 if context.hero.is_exposed else 2


def _plan_hostage(state: StateTransaction, context: SceneContext) -> ScenePlan:
    hero, grudges = context.hero, _list_grudges(state)
    cause = "name is out" if hero.is_exposed else "enemies are asking questions"
    return ScenePlan(
        narration.draw_situation(state, SceneType.HOSTAGE),
        f"{hero.name}'s {cause}, and that puts friends at risk.",
        grudges[0] if grudges else cast.generate_henchman(state, "enforcer", context.party_heat),
        state.dice.pick(_list_hostages(state, context)),
        is_personal=True,
    )


def _plan_day_job(state: StateTransaction, context: SceneContext) -> ScenePlan:
    hero = context.hero
    reason = f"{hero.name}, by day: {hero.day_to_day[:200] or 'a life like any other.'}"
    return ScenePlan(narration.draw_situation(state, SceneType.DAY_JOB), reason, is_personal=True)


def _weigh_informant(state: StateReader, _context: SceneContext) -> float:
    is_behind = scheme.get_standing(state) is Standing.BEHIND
    return (16 if is_behind else 8) * bool(cast.list_informants(state))


def _plan_informant(state: StateTransaction, _context: SceneContext) -> ScenePlan:
    informant = state.dice.pick(cast.list_informants(state))
    situation = narration.draw_situation(state, SceneType.INFORMANT)
    return ScenePlan(
        situation, f"You turned {informant.name}. A miss costs Heat.", person=informant
    )


def find_captive(state: StateReader) -> BadGuy | None:
    """Return the foe who can be questioned. The lieutenant's own case tells what they know."""
    story = state.get_singleton(Story)
    foe = state.find(BadGuy, story.captive_id)
    if foe is None or foe.name == story.lieutenant_name:
        return None
    return foe if foe.fate in (Fate.SUBDUED, Fate.SCARED_STRAIGHT) else None


def _plan_interrogation(state: StateTransaction, context: SceneContext) -> ScenePlan:
    captive = state.get(BadGuy, context.story.captive_id or "")
    situation = narration.draw_situation(state, SceneType.INTERROGATION)
    return ScenePlan(situation, "A beaten crook can be questioned.", person=captive)


SIDE_SCENES = {
    SceneType.STREET: SceneRule(lambda _state, _context: 0.5, plan_street, 0),
    SceneType.GRUDGE: SceneRule(lambda state, _: 8 * bool(_list_grudges(state)), _plan_grudge, 4),
    SceneType.DETECTIVE: SceneRule(_weigh_detective, _plan_detective, 3),
    SceneType.RAID: SceneRule(
        _weigh_by_heat(SceneType.RAID, heat.HUNTED_THRESHOLD, 6, PersonRole.COMMANDER),
        _plan_task_force(SceneType.RAID, "From Heat 13, a task force hunts you."),
        4,
    ),
    SceneType.HUNTER: SceneRule(_weigh_hunter, _plan_hunter, 5),
    SceneType.HOME_RAID: SceneRule(
        _weigh_home_raid,
        _plan_task_force(SceneType.HOME_RAID, "From Heat 19, your name is out."),
        2,
    ),
    SceneType.TALENT: SceneRule(_weigh_talent, _plan_talent, 0),
    SceneType.LOCKDOWN: SceneRule(
        _weigh_by_heat(SceneType.LOCKDOWN, LOCKDOWN_THRESHOLD, 3, PersonRole.COMMANDER),
        _plan_task_force(SceneType.LOCKDOWN, "From Heat 25, the city is under curfew."),
        6,
    ),
    SceneType.CIVILIAN: SceneRule(
        lambda state, context: 6 * bool(cast.list_civilians(state, context.hero)), _plan_civilian, 5
    ),
    SceneType.HOSTAGE: SceneRule(_weigh_hostage, _plan_hostage, 12),
    SceneType.DAY_JOB: SceneRule(
        lambda state, context: 2 * (not cast.list_civilians(state, context.hero)), _plan_day_job, 14
    ),
    SceneType.INFORMANT: SceneRule(_weigh_informant, _plan_informant, 4),
    SceneType.INTERROGATION: SceneRule(
        lambda state, _context: 12 * bool(find_captive(state)), _plan_interrogation, 3
    ),
}
"""The scenes between those of cases and of the finale."""


def get_weight(state: StateReader, context: SceneContext, scene_type: SceneType) -> float:
    """Return the weight of a side scene, which is 0 during its cooldown.

    Each hero of a team gets a first personal scene soon, whatever the cooldown.
    """
    rule, story = SIDE_SCENES[scene_type], context.story
    is_overlooked = context.is_team and context.hero.id not in story.focus_history
    if is_overlooked and scene_type in (SceneType.CIVILIAN, SceneType.DAY_JOB):
        return INTRODUCTION_WEIGHT * bool(rule.get_weight(state, context))
    last_played = dict(story.last_played).get(scene_type)
    if last_played is not None and story.scene_count - last_played < rule.cooldown:
        return 0
    return rule.get_weight(state, context)
