"""The scene document, which groups the heroes and foes of one channel, and its lifecycle."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.documents import Document
from rules.state import StateReader, StateTransaction
from rules.street import calendar, heat, hero_effects, pending_choices
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy, Fate
from rules.street.event_types import StreetEventType
from rules.street.heroes import DEFAULT_SCENE_STATE, Hero, SceneState
from rules.street.modifiers import Expiry, Modifier, ModifierSource
from rules.street.traits import Trait
from rules.types import Id, Note, Snowflake, replace


class Scene(Document):
    KIND: ClassVar[str] = "scene"
    NOUN: ClassVar[str] = "scene"

    channel: Snowflake
    is_patrol: bool = field(name="patrol", default=False)
    """If true, a hero who enters takes -1 on their next roll."""
    caption: Note = ""
    is_heat_charged: bool = field(name="heat_charged", default=False)
    """Whether shared Heat was raised for this scene, which happens at most once."""
    broken_hero_ids: Annotated[tuple[Id, ...], Meta(max_length=Hero.LIMIT)] = field(
        name="broken", default=()
    )
    """The heroes who left while broken. They are broken again if they re-enter."""

    def list_tags(self) -> Iterable[str]:
        yield f"channel:{self.channel}"


def find_in_channel(state: StateReader, channel: int) -> Scene | None:
    return state.find_by_tag(Scene, f"channel:{channel}")


def list_heroes(state: StateReader, scene: Scene) -> list[Hero]:
    return state.list_by_tag(Hero, f"scene:{scene.id}")


def list_foes(state: StateReader, scene_id: str | None) -> list[BadGuy]:
    """Return the bad guys in the scene that are at large."""
    foes = state.list_by_tag(BadGuy, f"scene:{scene_id}") if scene_id else []
    return [foe for foe in foes if foe.is_at_large]


def is_quiet(state: StateReader, scene: Scene) -> bool:
    """Return whether `scene` has no foes."""
    return not list_foes(state, scene.id)


def open_scene(
    state: StateTransaction, channel: int, *, is_patrol: bool = False, caption: str = ""
) -> Scene:
    calendar.record_scene_day(state)
    scene_id = state.dice.generate_id()
    return state.put(Scene(id=scene_id, channel=channel, is_patrol=is_patrol, caption=caption))


def enter_scene(state: StateTransaction, hero: Hero, scene: Scene) -> Hero:
    """Move `hero` into `scene`, leaving any other scene first."""
    if hero.scene_state.scene_id == scene.id:
        return hero
    hero = replace(
        leave_scene(state, hero),
        scene_state=SceneState(scene_id=scene.id, is_broken=hero.id in scene.broken_hero_ids),
    )
    if scene.is_patrol:
        hero = hero.with_modifier(Modifier(amount=-1, source=ModifierSource.PATROL))
    return state.put(hero)


def confront_foe(state: StateTransaction, hero: Hero, foe: BadGuy) -> Hero:
    """Move `foe` into the scene of `hero`, who loses the upper hand if `foe` expected them."""
    if foe.scene != hero.scene_state.scene_id:
        state.put(replace(foe, scene=hero.scene_state.scene_id, found=True))
    updated_hero = remove_expected_modifier(hero, foe)
    if updated_hero is hero:
        return hero
    state.record_event(f"{foe.name} was ready for {hero.name}.", hero, foe)
    return hero_effects.lose_upper_hand(state, state.put(updated_hero), Area.FIGURE)


def remove_expected_modifier(hero: Hero, foe: BadGuy) -> Hero:
    return hero.without_modifiers(
        lambda m: m.source is ModifierSource.EXPECTED and foe.is_target(m.target)
    )


def leave_scene(state: StateTransaction, hero: Hero) -> Hero:
    """Remove `hero` from their scene, and close it if no hero remains."""
    scene = state.find(Scene, hero.scene_state.scene_id)
    if scene is None:
        return hero
    if len(list_heroes(state, scene)) == 1:
        close_scene(state, scene)
    else:
        if hero.scene_state.is_broken and hero.id not in scene.broken_hero_ids:
            state.put(replace(scene, broken_hero_ids=(*scene.broken_hero_ids, hero.id)))
        _apply_scene_exit(state, hero, scene.id, waive_heat=False)
    return state.get(Hero, hero.id)


def close_scene(
    state: StateTransaction, scene: Scene, *, waive_heat: bool = False, keep_injuries: bool = False
) -> None:
    for hero in list_heroes(state, scene):
        _apply_scene_exit(state, state.get(Hero, hero.id), scene.id, waive_heat=waive_heat)
    for foe in state.list_by_tag(BadGuy, f"scene:{scene.id}"):
        release_foe(state, foe, keep_injuries=keep_injuries)
    state.delete(scene)


def release_foe(state: StateTransaction, foe: BadGuy, *, keep_injuries: bool = False) -> BadGuy:
    """Remove `foe` from its scene and reset `found`. A subdued, mobbed-up foe makes bail."""
    if foe.is_at_large:
        state.record_event(f"{foe.name} gets away.", foe, event_type=StreetEventType.ESCAPE)
    elif foe.fate is Fate.SUBDUED and Trait.MOBBED_UP in foe.traits:
        state.record_event(
            f"{foe.name} makes bail, and is at large again.",
            foe,
            event_type=StreetEventType.BAIL,
            is_highlighted=True,
        )
        foe, keep_injuries = replace(foe, fate=None), False
    injuries = foe.injuries if keep_injuries or foe.fate else 0
    foe = state.put(replace(foe, scene=None, found=False, met=True, injuries=injuries))
    pending_choices.close_for_foe(state, foe)
    return foe


def _apply_scene_exit(
    state: StateTransaction, hero: Hero, scene_id: str, *, waive_heat: bool
) -> None:
    if hero.scene_state.has_fought and not waive_heat:
        scene, is_shared = state.get(Scene, scene_id), heat.is_shared(state)
        if not (is_shared and scene.is_heat_charged):
            hero = heat.change_heat(state, hero, 1)
        if is_shared:
            state.put(replace(scene, is_heat_charged=True))
    modifiers = tuple(
        modifier for modifier in hero.modifiers if Expiry.SCENE not in modifier.expiry
    )
    state.put(replace(hero, modifiers=modifiers, scene_state=DEFAULT_SCENE_STATE))
    pending_choices.close_for_hero(state, hero)
