"""Conclude an encounter: say what became of its stake, and apply the consequences."""

from collections.abc import Callable

from rules.state import StateReader, StateTransaction
from rules.street import calendar, heat, hero_effects, scenes
from rules.street.areas import Area
from rules.street.auto_gm import cases, cast, clocks, library, narration, scheme, staging
from rules.street.auto_gm.documents import (
    MAX_TRUST,
    Case,
    Clock,
    ClockRole,
    Encounter,
    Ending,
    Person,
    PersonRole,
    SceneType,
    Story,
)
from rules.street.auto_gm.scheme import Standing
from rules.street.bad_guys import BadGuy
from rules.street.city import city_generator, turf
from rules.street.city.neighborhoods import Neighborhood
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.roll_documents import RollRequest
from rules.street.scenes import Scene
from rules.types import FrozenStruct, replace

SCENES_PER_SEGMENT = 7
"""The Kingpin's clock advances once in this many scenes, whatever the heroes do."""
HEAT_PER_SCENE = 1
"""A won fight is reported in the papers while Heat is below this pace."""
CITY_SCENE_COUNT = 2
"""A campaign that has no neighborhoods gets a city after this many scenes."""
JAIL_DAY_COUNT = 3
BREAKTHROUGH_HEAT = 3
_DELAY_BY_AREA = {Area.NORMAL: ("misled", 2), Area.SNEAK: ("evaded", 1), Area.TELL: ("swayed", 0)}


class SceneResult(FrozenStruct):
    encounter: Encounter
    hero: Hero | None
    """The hero who made the deciding roll, or else the one whom the scene was about."""
    area: Area | None
    """The area of the roll that decided a challenge."""

    @property
    def is_won(self) -> bool:
        return self.encounter.is_won


def mark_if_won(state: StateTransaction, encounter: Encounter) -> Encounter:
    """Set `is_won` if the encounter's foe is defeated, even if that foe has since made bail."""
    foe = state.find(BadGuy, encounter.foe_id)
    is_defeated = (foe is not None and not foe.is_at_large) or any(
        event.event_type == StreetEventType.DEFEAT and event.subject_ids[0] == encounter.foe_id
        for event in state.events
    )
    return state.put(replace(encounter, is_won=True)) if is_defeated else encounter


def conclude_finished_encounters(state: StateTransaction) -> None:
    """Conclude each encounter whose scene has been closed, and bring the story up to date."""
    for encounter in state.list_all(Encounter):
        if not state.find(Scene, encounter.id):
            conclude_encounter(state, encounter)
    scheme.charge_downtime(state)
    _update_plot(state)


def conclude_encounter(
    state: StateTransaction,
    encounter: Encounter,
    hero: Hero | None = None,
    area: Area | None = None,
) -> None:
    encounter = mark_if_won(state, encounter)
    _withdraw_requests(state, encounter)
    if scene := state.find(Scene, encounter.id):
        scenes.close_scene(state, scene)
    state.delete(encounter)
    story = state.get_singleton(Story)
    if story.ending:
        return
    story = state.put(
        replace(
            story,
            scene_count=story.scene_count + 1,
            party_ids=encounter.party_ids,
            captive_id=encounter.foe_id if encounter.is_won else None,
        )
    )
    result = SceneResult(encounter, state.find(Hero, hero.id if hero else encounter.hero_id), area)
    _narrate_stake(state, result)
    if apply_consequences := _CONSEQUENCES.get(encounter.scene_type):
        apply_consequences(state, result)
    if encounter.foe_id:
        _apply_fight_consequences(state, result)
    _update_plot(state)
    _apply_schedule(state, story.scene_count, result.hero)


def _update_plot(state: StateTransaction) -> None:
    scheme.check_ending(state)
    case = state.find(Case, Case.ID)
    if case and not state.get_singleton(Story).ending and cases.is_solved(state, case):
        cases.close_case(state, case)


def _withdraw_requests(state: StateTransaction, encounter: Encounter) -> None:
    for hero_id in {encounter.hero_id, *encounter.party_ids}:
        request, hero = state.find(RollRequest, hero_id), state.find(Hero, hero_id)
        if request and hero and hero.scene_state.scene_id in (None, encounter.id):
            state.delete(request)


def _find_case(state: StateReader, encounter: Encounter) -> Case | None:
    return state.find(Case, Case.ID) if encounter.scene_type is SceneType.CASE else None


def _narrate_stake(state: StateTransaction, result: SceneResult) -> None:
    encounter, case = result.encounter, _find_case(state, result.encounter)
    if case and case.progress == case.step_count - 2:
        cases.ensure_culprit(state, case)
    template = encounter.situation.won if result.is_won else encounter.situation.lost
    subjects = state.find(BadGuy, encounter.foe_id), state.find(Hero, encounter.hero_id)
    state.record_event(
        library.fill_slots(template, staging.get_slots(state, encounter)),
        *filter(None, subjects),
        event_type=StreetEventType.STAKE,
        outcome=Ending.WON if result.is_won else Ending.LOST,
    )


def _apply_schedule(state: StateTransaction, scene_count: int, hero: Hero | None) -> None:
    """Apply what happens after a given number of scenes, whatever their results."""
    story = state.get_singleton(Story)
    if story.ending or story.finale_step:
        return
    if scene_count == 1:
        narration.record_narration(state, scheme.get_scheme(story).rumor)
    elif scene_count == CITY_SCENE_COUNT and not state.list_all(Neighborhood):
        city_generator.generate_city(state, None, city_generator.DEFAULT_CITY_SIZE)
    elif scene_count % SCENES_PER_SEGMENT == 0:
        scheme.advance_scheme(state, 1, "he does not wait", can_fill=False)
    if hero and any(event.event_type == StreetEventType.CLOCK for event in state.events):
        narration.record_tip(state, hero, "scheme")


def _apply_fight_consequences(state: StateTransaction, result: SceneResult) -> None:
    if not result.is_won:
        foe = state.find(BadGuy, result.encounter.foe_id)
        amount = scheme.KINGPIN_LOSS_COST if foe and foe.is_kingpin else 1
        scheme.advance_scheme(state, amount, "a lost fight", can_fill=True)
        return
    hero = state.find(Hero, result.hero.id) if result.hero else None
    story = state.get_singleton(Story)
    shortfall = story.scene_count * HEAT_PER_SCENE - heat.get_heat(state, hero) if hero else 0
    if hero and shortfall >= 1 and not story.finale_step:
        narration.record_narration(state, narration.draw_line(state, "story", "papers"), hero)
        heat.change_heat(state, hero, min(int(shortfall), 3))


def _advance_case(state: StateTransaction, result: SceneResult) -> None:
    if (case := state.find(Case, Case.ID)) is None:
        return
    if case.progress < case.step_count - 1:
        case = state.put(replace(case, progress=case.progress + 1))
        narration.record_note(state, f"{case.name}: {case.progress} of {case.step_count} done.")
        _charge_lost_challenge(state, result)
    elif result.is_won:
        cases.close_case(state, case)


def _advance_finale(state: StateTransaction, result: SceneResult) -> None:
    story = state.get_singleton(Story)
    state.put(replace(story, finale_step=min(story.finale_step + 1, 3)))
    _charge_lost_challenge(state, result)


def _charge_lost_challenge(state: StateTransaction, result: SceneResult) -> None:
    if result.encounter.is_challenge and not result.is_won:
        scheme.advance_scheme(state, 1, "a setback", can_fill=False)


def _update_investigation(state: StateTransaction, result: SceneResult) -> None:
    detective = cast.find_officer(state, PersonRole.DETECTIVE)
    if detective is None or result.hero is None:
        return
    change, reason = 2, "a slip"
    if result.is_won and result.area in _DELAY_BY_AREA:
        reason, delay = _DELAY_BY_AREA[result.area]
        change = -delay
        if result.area is Area.TELL:
            detective = cast.change_trust(state, detective, 1)
        key = "ally" if detective.trust == MAX_TRUST else reason
        _narrate_person(state, f"detective.{key}", detective)
    elif ally := next((p for p in cast.list_civilians(state, result.hero) if p.trust > 0), None):
        _narrate_person(state, "cover", ally, result.hero)
        cast.change_trust(state, ally, -1)
        change = 0
    if (clock := state.find(Clock, ClockRole.INVESTIGATION)) is None:
        return
    if detective.trust == MAX_TRUST:
        state.delete(clock)
        scheme.delay_scheme(state, f"{detective.name} is on your side")
    else:
        _advance_investigation(state, result.hero, change, reason)


def _advance_investigation(state: StateTransaction, hero: Hero, amount: int, reason: str) -> None:
    clock = state.find(Clock, ClockRole.INVESTIGATION)
    detective = cast.find_officer(state, PersonRole.DETECTIVE)
    if clock is None or detective is None or detective.is_removed:
        return
    clock = clocks.set_progress(state, clock, clock.progress + amount, reason)
    if clock.is_full:
        _narrate_person(state, "detective.breakthrough", detective, hero)
        heat.change_heat(state, state.get(Hero, hero.id), BREAKTHROUGH_HEAT)
        state.put(replace(clock, progress=0))


def _apply_street_attention(state: StateTransaction, result: SceneResult) -> None:
    if result.hero and not result.hero.is_exposed:
        _advance_investigation(state, result.hero, 1, "witnesses")


def _apply_raid(state: StateTransaction, result: SceneResult) -> None:
    story, hero_id = state.get_singleton(Story), result.encounter.hero_id
    if result.encounter.scene_type is SceneType.HOME_RAID and hero_id:
        raided_ids = (id_ for id_ in story.raided_hero_ids if state.find(Hero, id_))
        state.put(replace(story, raided_hero_ids=(*raided_ids, hero_id)))
    if result.hero and not result.is_won:
        calendar.advance_days(state, result.hero, JAIL_DAY_COUNT)
        _charge_lost_challenge(state, result)


def _update_civilian(state: StateTransaction, result: SceneResult) -> None:
    if person := state.find(Person, result.encounter.person_id):
        cast.change_trust(state, person, 1 if result.is_won else -1)
        text = f"{person.name} trusts you {'more' if result.is_won else 'less'}."
        narration.record_note(state, text, state.find(Hero, person.hero_id))


def _apply_day_job(state: StateTransaction, result: SceneResult) -> None:
    if hero := state.find(Hero, result.encounter.hero_id):
        amount, note = (1, "a settled mind") if result.is_won else (-1, "money worries")
        modifier = Modifier(amount=amount, source=ModifierSource.RULING, note=note)
        hero_effects.add_modifier(state, hero, modifier)


def _give_lead(state: StateTransaction, result: SceneResult) -> None:
    """Reveal one hidden turf and grant +1. If the heroes are behind, also delay the scheme."""
    if result.hero is None:
        return
    if not result.is_won:
        if result.encounter.scene_type is SceneType.INFORMANT:
            heat.change_heat(state, result.hero, 1)
        return
    hero_effects.add_modifier(state, result.hero, Modifier(amount=1, source=ModifierSource.CLUE))
    hidden_turf = (
        (neighborhood, holder)
        for neighborhood in state.list_all(Neighborhood)
        for holder, entry in turf.list_discoverable_turf(state, neighborhood)
        if not entry.is_known and not entry.case and not neighborhood.is_restricted
    )
    if lead := next(hidden_turf, None):
        turf.reveal_turf(state, lead[0].id, lead[1])
    if scheme.get_standing(state) is Standing.BEHIND:
        narration.record_narration(state, narration.draw_line(state, "story", "setback"))
        scheme.delay_scheme(state, "a true lead")


def _narrate_person(
    state: StateTransaction, key: str, person: Person, hero: Hero | None = None
) -> None:
    line = narration.draw_line(state, "story", key, person=person.name)
    narration.record_narration(state, line, hero)


_CONSEQUENCES: dict[SceneType, Callable[[StateTransaction, SceneResult], None]] = {
    SceneType.STREET: _apply_street_attention,
    SceneType.GRUDGE: _apply_street_attention,
    SceneType.CASE: _advance_case,
    SceneType.FINALE: _advance_finale,
    SceneType.DETECTIVE: _update_investigation,
    SceneType.RAID: _apply_raid,
    SceneType.HOME_RAID: _apply_raid,
    SceneType.LOCKDOWN: _apply_raid,
    SceneType.CIVILIAN: _update_civilian,
    SceneType.HOSTAGE: _update_civilian,
    SceneType.DAY_JOB: _apply_day_job,
    SceneType.INFORMANT: _give_lead,
    SceneType.INTERROGATION: _give_lead,
}
