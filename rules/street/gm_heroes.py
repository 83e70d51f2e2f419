"""GM overrides of a hero's state."""

from enum import StrEnum
from typing import Literal

from rules.characters import deactivate_character
from rules.errors import ActionError
from rules.events import EventType
from rules.state import StateTransaction
from rules.street import healing, hero_effects, scenes
from rules.street.areas import Area
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero, RecoveryState, SceneState, TreatmentType
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Modifier, Target
from rules.street.roll_documents import Roll, RollRequest
from rules.types import FrozenStruct, replace

TreatmentChoice = Literal["none", "hospital", "back-alley doctor"]


class DyingHeroOutcome(StrEnum):
    RECOVER = "recover"
    RETIRE = "retire"
    DIE = "die"


class StatusUpdate(FrozenStruct):
    """Changes to a hero's status. A field that is None keeps its current value."""

    is_exposed: bool | None = None
    is_broken: bool | None = None
    ignores_injuries: bool | None = None
    has_fought: bool | None = None
    treatment: TreatmentChoice | None = None
    has_rest_penalty: bool | None = None
    has_treatment_penalty: bool | None = None


def remove_upper_hand(
    state: StateTransaction, hero: Hero, locked_area: Area | None, channel_id: int
) -> None:
    """Lock an area. A hero who is in no scene first enters the scene of `channel_id`."""
    if hero.scene_state.scene_id is None:
        scene = scenes.find_in_channel(state, channel_id) or scenes.open_scene(state, channel_id)
        hero = scenes.enter_scene(state, hero, scene)
    if locked_area is None:
        hero_effects.lose_upper_hand(state, hero)
    elif locked_area is not hero.scene_state.locked_area:
        hero_effects.set_locked_area(state, hero, locked_area)


def allow_locked_area(state: StateTransaction, hero: Hero, area: Area) -> Hero:
    """Allow one roll in the locked `area`."""
    if hero.scene_state.is_area_allowed(area):
        raise ActionError(f"{hero.name} is free to roll that already.")
    state.record_event(f"{hero.name} may try {area.get_label()}, this once.", hero)
    return state.put(replace(hero, scene_state=replace(hero.scene_state, allowed_area=area)))


def request_roll(
    state: StateTransaction, hero: Hero, area: Area, target: Target | None
) -> RollRequest:
    """Request a roll from `hero`, which is legal even if `area` is locked."""
    target_text = f", against {target.name}" if target else ""
    state.record_event(f"{hero.name} is called on to roll {area.get_label()}{target_text}.", hero)
    return state.put(RollRequest(id=hero.id, area=area, target=target))


def delete_modifier(state: StateTransaction, hero: Hero, modifier: Modifier) -> None:
    state.record_event(f"{hero.name} no longer has {modifier}.", hero)
    state.put(hero.without_modifiers(lambda other: other is modifier))


def set_status(state: StateTransaction, hero: Hero, update: StatusUpdate) -> None:
    def apply_flags[T: (Hero, SceneState, RecoveryState)](struct: T, **labels: str) -> T:
        """Copy the fields named by `labels` from `update`, and record each change by label."""
        for field_name, label in labels.items():
            value = getattr(update, field_name)
            if value not in (None, getattr(struct, field_name)):
                state.record_event(f"{label} → {'yes' if value else 'no'}", hero, heading=hero.name)
                struct = replace(struct, **{field_name: value})
        return struct

    updated = apply_flags(hero, is_exposed="exposed")
    scene_state = apply_flags(
        hero.scene_state,
        is_broken="broken",
        ignores_injuries="ignores injuries",
        has_fought="fought",
    )
    recovery = apply_flags(
        hero.recovery, has_rest_penalty="bruises worse", has_treatment_penalty="wounds worse"
    )
    if scene_state.scene_id is None and scene_state != hero.scene_state:
        raise ActionError(f"That only lasts for a scene, and {hero.name} is not in one.")
    updated = state.put(replace(updated, scene_state=scene_state, recovery=recovery))
    if update.treatment is not None:
        treatment = None if update.treatment == "none" else TreatmentType(update.treatment)
        if treatment is not recovery.treatment:
            healing.set_treatment(state, updated, treatment)


def decide_fate(state: StateTransaction, hero: Hero, outcome: DyingHeroOutcome) -> None:
    """Revive, retire or kill `hero`. No other rule kills a hero."""
    if outcome is DyingHeroOutcome.RECOVER:
        _revive_hero(state, hero)
        return
    is_dead = outcome is DyingHeroOutcome.DIE
    if hero.is_dead or (hero.is_retired and not is_dead):
        raise ActionError(f"{hero.name}'s story is over already.")
    state.record_event(
        f"{hero.name} is dead." if is_dead else f"{hero.name} hangs up the mask.",
        hero,
        event_type=StreetEventType.DEATH if is_dead else EventType.RETIRED,
        is_highlighted=True,
    )
    hero = replace(scenes.leave_scene(state, hero), is_dead=is_dead)
    delete_pending_choices(state, deactivate_character(state, hero, is_retired=True))


def delete_pending_choices(state: StateTransaction, hero: Hero) -> None:
    """Delete the roll and the roll request of a hero who has left play."""
    for choice in (state.find(Roll, hero.id), state.find(RollRequest, hero.id)):
        if choice:
            state.delete(choice)


def _revive_hero(state: StateTransaction, hero: Hero) -> None:
    if not (hero.is_dead or hero.injuries.is_dying):
        raise ActionError(f"{hero.name} is not dying. /gm injury erases boxes.")
    state.record_event(f"{hero.name} pulls through.", hero)
    box_count = min(hero.injuries.guns, InjuryColumn.GUNS.size - 1)
    injuries = hero.injuries.with_count(InjuryColumn.GUNS, box_count)
    hero_effects.set_injuries(state, state.put(replace(hero, is_dead=False)), injuries)
