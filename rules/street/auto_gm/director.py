"""Select and start what happens next when a hero goes on patrol."""

from rules.errors import ActionError
from rules.house_rules import HouseRules
from rules.state import StateReader, StateTransaction
from rules.street import heat, ladder, patrols, rolling, scenes
from rules.street.auto_gm import (
    dilemmas,
    epilogue,
    narration,
    outcomes,
    scene_types,
    scheme,
    staging,
)
from rules.street.auto_gm.documents import (
    AutoGmNotice,
    Case,
    Dilemma,
    DilemmaType,
    Encounter,
    SceneType,
    Story,
)
from rules.street.auto_gm.scene_types import SIDE_SCENES, SceneContext
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.city import incidents
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Ladder
from rules.types import FrozenStruct

OPENING_SCENE_COUNT = 2
"""A chapter opens with this many street patrols."""
REQUESTABLE_TYPES = (SceneType.INFORMANT, SceneType.INTERROGATION)


class StoryUpdate(FrozenStruct):
    """The result of `continue_story`. With no encounter or dilemma, it is the action's events."""

    hero: Hero
    encounter: Encounter | None = None
    dilemma: Dilemma | None = None


def continue_story(
    state: StateTransaction,
    hero: Hero,
    channel_id: int,
    requested_type: SceneType | None = None,
    *,
    skips_recovery: bool = False,
) -> StoryUpdate:
    """Start the next scene for `hero`, or return the one that is in play in the channel."""
    rolling.require_no_pending_roll(state, hero)
    needs_recovery = hero.injuries.is_dying or (
        dilemmas.needs_recovery(state, hero) and not skips_recovery
    )
    if live_encounter := _find_live_encounter(state, hero, channel_id):
        if needs_recovery and not hero.scene_state.scene_id:
            return _offer_recovery(state, hero)
        return StoryUpdate(hero, live_encounter)
    party = patrols.list_party(state, channel_id, None if hero.injuries.is_dying else hero)
    party = [hero, *(member for member in party if member.id != hero.id)]
    party = patrols.leave_current_scenes(state, channel_id, party)
    hero = party[0]
    outcomes.conclude_finished_encounters(state)
    if any(event.event_type in _CONCLUSION_TYPES for event in state.events):
        return StoryUpdate(state.get(Hero, hero.id))
    if is_epilogue_due(state):
        epilogue.tell_epilogue(state)
        return StoryUpdate(hero)
    if needs_recovery:
        return _offer_recovery(state, hero)
    dilemmas.discard_dilemma(state, hero)
    scheme.ensure_chapter(state)
    party = [state.get(Hero, member.id) for member in party]
    context = build_scene_context(state, party[0])
    if requested_type and requested_type not in list_requestable_types(state, party[0]):
        raise ActionError("That chance has passed. /patrol goes on with the story.")
    scene_type = requested_type or _select_scene_type(state, context)
    plan = _PLAN_BUILDERS[scene_type](state, context)
    encounter = staging.open_encounter(state, channel_id, party, context.hero, scene_type, plan)
    return StoryUpdate(state.get(Hero, hero.id), encounter)


def announce_auto_gm(state: StateTransaction) -> None:
    """Tell a campaign that predates the automatic GM about it, once."""
    is_unset = state.get_singleton(HouseRules).auto_gm is None
    if is_unset and not StateReader(state.index).find(AutoGmNotice, AutoGmNotice.ID):
        state.put(AutoGmNotice())
        narration.record_note(
            state,
            "New: an automatic GM can run this campaign, with foes who fight back, cases and a "
            "finale. Turn it on with the auto_gm option of /campaign settings.",
        )


def is_epilogue_due(state: StateReader) -> bool:
    story = state.get_singleton(Story)
    return story.ending is not None and not story.is_epilogue_told


def build_scene_context(state: StateReader, leader: Hero) -> SceneContext:
    """Focus on whichever of `leader` and the last scene's heroes was least recently in focus."""
    story = state.get_singleton(Story)
    members = filter(None, (state.find(Hero, id_) for id_ in story.party_ids))
    party = [leader, *(h for h in members if h.is_active and not h.is_incapacitated)]
    recency = {hero_id: index for index, hero_id in enumerate(story.focus_history)}
    focus = min(party, key=lambda hero: recency.get(hero.id, -1))
    return SceneContext(
        story, focus, heat.get_max_heat(state, party), is_team=any(h.id != leader.id for h in party)
    )


def list_requestable_types(state: StateReader, hero: Hero) -> list[SceneType]:
    """Return the side scenes that a player can start now, in place of the next patrol."""
    context = build_scene_context(state, hero)
    if context.story.finale_step or context.story.ending:
        return []
    return [type_ for type_ in REQUESTABLE_TYPES if scene_types.get_weight(state, context, type_)]


def find_due_plot_type(state: StateReader) -> SceneType | None:
    """Return `FINALE` or `CASE` if the next scene is one.

    A side scene follows each scene of a case, except the one that names the culprit.
    """
    story, case = state.get_singleton(Story), state.find(Case, Case.ID)
    if story.ending or story.scene_count < OPENING_SCENE_COUNT or _is_plot_in_play(state, case):
        return None
    if story.finale_step:
        return SceneType.FINALE
    culprit = state.find(BadGuy, case.culprit_id) if case else None
    is_first_attempt = culprit is not None and not culprit.met
    if (
        dict(story.last_played).get(SceneType.CASE) == story.scene_count - 1
        and not is_first_attempt
    ):
        return None
    is_kingpin_exposed = KINGPIN in state.get_singleton(Ladder).unlocked
    return SceneType.FINALE if is_kingpin_exposed and not case else SceneType.CASE


def _offer_recovery(state: StateTransaction, hero: Hero) -> StoryUpdate:
    """Return the open recovery dilemma, or a new one if this action changed any document."""
    dilemma = state.find(Dilemma, hero.id)
    if dilemma is None or dilemma.dilemma_type is not DilemmaType.RECOVERY or state.changes:
        dilemma = dilemmas.open_dilemma(state, hero, DilemmaType.RECOVERY)
    return StoryUpdate(hero, dilemma=dilemma)


def _is_plot_in_play(state: StateReader, case: Case | None) -> bool:
    """Return whether a scene in another channel has the case, the finale or one of their bosses."""
    culprit = state.find(BadGuy, case.culprit_id) if case else None
    bosses = filter(None, (culprit, ladder.find_occupant(state, RUNGS[KINGPIN])))
    return any(boss.scene for boss in bosses) or any(
        encounter.scene_type in (SceneType.CASE, SceneType.FINALE)
        for encounter in state.list_all(Encounter)
    )


def _find_live_encounter(state: StateTransaction, hero: Hero, channel_id: int) -> Encounter | None:
    """Return the encounter in the channel, unless it is over or its heroes are all out."""
    scene = scenes.find_in_channel(state, channel_id)
    if scene is None or incidents.find_pending_ambush(state, scene.id):
        return None
    encounter, has_foes = state.find(Encounter, scene.id), bool(scenes.list_foes(state, scene.id))
    heroes = scenes.list_heroes(state, scene)
    if heroes and all(member.is_incapacitated for member in heroes):
        scenes.close_scene(state, scene)
        return None
    if encounter is None:
        return staging.adopt_scene(state, scene.id, hero) if has_foes else None
    return encounter if has_foes or encounter.is_challenge else None


def _select_scene_type(state: StateTransaction, context: SceneContext) -> SceneType:
    if context.story.scene_count < OPENING_SCENE_COUNT:
        return SceneType.STREET
    return find_due_plot_type(state) or state.dice.pick_weighted(
        {type_: scene_types.get_weight(state, context, type_) for type_ in SIDE_SCENES}
    )


_CONCLUSION_TYPES = (StreetEventType.STAKE, StreetEventType.CASE_CLOSED, StreetEventType.SCHEME_WON)
_PLAN_BUILDERS = {type_: rule.build_plan for type_, rule in SIDE_SCENES.items()} | {
    SceneType.CASE: scene_types.plan_case,
    SceneType.FINALE: scene_types.plan_finale,
}
