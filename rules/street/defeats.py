"""Injure and defeat bad guys, award XP, and unlock rungs."""

from rules.formatting import format_count
from rules.house_rules import is_auto_gm_running
from rules.state import StateReader, StateTransaction
from rules.street import bad_guys, hero_effects, ladder, pending_choices, scenes
from rules.street.bad_guys import FATE_LABELS, BadGuy, Fate
from rules.street.calendar import Calendar, format_date
from rules.street.city import cases
from rules.street.city.npcs import NpcRole
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Ladder
from rules.street.modifiers import Expiry
from rules.street.scenes import Scene
from rules.street.traits import Trait
from rules.types import replace


def apply_injuries(state: StateTransaction, foe: BadGuy, injury_count: int) -> BadGuy:
    """Injure `foe`, and subdue it at its limit. If it is mobbed up, the hero chooses its fate."""
    if not foe.is_at_large or is_down(foe):
        return foe
    foe = state.put(replace(foe, injuries=min(foe.injuries + injury_count, foe.get_injury_limit())))
    state.record_event(f"{foe.name} takes {format_count(injury_count, 'injury', 'injuries')}.", foe)
    if foe.injuries >= foe.rating:
        foe = bad_guys.reveal_traits(state, foe, Trait.HARD_TO_KILL)
    if not is_down(foe):
        return foe
    if Trait.MOBBED_UP in foe.traits:
        return bad_guys.reveal_traits(state, foe, Trait.MOBBED_UP)
    return apply_defeat(state, foe, Fate.SUBDUED)


def is_down(foe: BadGuy) -> bool:
    return foe.injuries >= foe.get_injury_limit()


def get_fate_label(state: StateReader, foe: BadGuy, fate: Fate) -> str:
    """Return the label of `fate`. The automatic GM's mobsters and villains surrender instead."""
    is_mobster = foe.rung is not None and RUNGS[foe.rung].type == "mobster"
    is_major = foe.is_kingpin or is_mobster or foe.trade == NpcRole.VILLAIN
    is_surrender = fate is Fate.SCARED_STRAIGHT and is_major and is_auto_gm_running(state)
    return "talked into surrender" if is_surrender else FATE_LABELS[fate]


def apply_defeat(state: StateTransaction, foe: BadGuy, fate: Fate) -> BadGuy:
    is_first_defeat, progress = not foe.bust, state.get_singleton(Ladder)
    state.record_event(
        f"{foe.name} is {get_fate_label(state, foe, fate)}!",
        foe,
        event_type=StreetEventType.DEFEAT,
        name=foe.name,
        number=foe.xp,
        outcome=fate,
        is_highlighted=True,
    )
    if is_first_defeat:
        progress = state.put(replace(progress, defeat_count=progress.defeat_count + 1))
        foe = replace(foe, bust=progress.defeat_count)
    # The XP award discloses the trait count, so the rating and all traits become public.
    foe = state.put(replace(foe, fate=fate, sized_up=True, revealed=foe.traits))
    clear_references(state, foe)
    if is_first_defeat:
        for hero in filter(None, (state.find(Hero, id_) for id_ in foe.opponent_ids)):
            hero_effects.add_xp(state, hero, foe.xp)
    cases.close_cases_of_foe(state, foe)
    for rung in ladder.list_next_rungs(RUNGS[foe.rung]) if foe.rung else ():
        ladder.unlock_rung(state, rung)
    if foe.is_kingpin and not (fate is Fate.SUBDUED and Trait.MOBBED_UP in foe.traits):
        _record_victory(state, foe)
    return foe if foe.scene else scenes.release_foe(state, foe)


def close_scene_if_won(state: StateTransaction, foe: BadGuy | None) -> None:
    """Close the scene of a defeated `foe` if no other foe in it is at large."""
    scene = state.find(Scene, foe.scene) if foe and not foe.is_at_large else None
    if scene and not scenes.list_foes(state, scene.id):
        state.record_event("The scene is over.", event_type=StreetEventType.SCENE_END)
        scenes.close_scene(state, scene)


def clear_references(state: StateTransaction, foe: BadGuy) -> None:
    """Remove the pending choices, modifiers and one-use gimmicks that expire with `foe`."""
    pending_choices.close_for_foe(state, foe, is_foe_gone=True)
    for hero in state.list_by_tag(Hero, f"against:{foe.id}"):
        updated = hero.without_modifiers(
            lambda modifier: foe.is_target(modifier.target) and Expiry.DEFEAT in modifier.expiry
        )
        gimmicks = tuple(g for g in hero.one_use_gimmicks if not foe.is_target(g.target))
        state.put(replace(updated, one_use_gimmicks=gimmicks))


def _record_victory(state: StateTransaction, kingpin: BadGuy) -> None:
    progress, day = state.get_singleton(Ladder), state.get_singleton(Calendar).day
    if progress.victory_day is None:
        state.put(replace(progress, victory_day=day))
        text = f"The Kingpin has fallen, in {format_date(day)}. The campaign is won!"
        state.record_event(
            text,
            kingpin,
            event_type=StreetEventType.VICTORY,
            number=progress.defeat_count,
            is_highlighted=True,
        )
