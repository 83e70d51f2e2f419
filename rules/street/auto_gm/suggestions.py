"""Take one step of the automatic GM at a human GM's request."""

from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street import scenes
from rules.street.auto_gm import director, narration, turns
from rules.street.auto_gm.director import StoryUpdate
from rules.street.auto_gm.documents import Encounter, Story
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll

type GmStepResult = Roll | StoryUpdate


def find_unanswered_roll(state: StateReader, hero: Hero) -> Roll | None:
    """Return the roll of `hero` if it has a prompt for the GM, or a result to act on."""
    if (roll := state.find(Roll, hero.id)) is None:
        return None
    if roll.prompt:
        return roll if roll.is_gm_choice else None
    if roll.is_answered or roll.parameters.is_notice or roll.scene_id is None:
        return None
    is_in_play = state.find(Encounter, roll.scene_id) or scenes.list_foes(state, roll.scene_id)
    return roll if is_in_play else None


def is_player_choosing(state: StateReader, hero: Hero) -> bool:
    roll = state.find(Roll, hero.id)
    return roll is not None and roll.is_blocking and not roll.is_gm_choice


def select_hero(state: StateReader, channel_id: int, preferred_id: str | None = None) -> Hero:
    """Select the hero for the next step, who is not busy in another channel.

    The order of preference is an unanswered roll, `preferred_id`, the channel's scene, and the
    latest scene.
    """
    scene, party_ids = (
        scenes.find_in_channel(state, channel_id),
        state.get_singleton(Story).party_ids,
    )
    heroes = [
        hero
        for hero in state.list_all(Hero)
        if not (hero.is_dead or hero.is_retired)
        and (hero.scene_state.scene_id or hero.is_active or hero.id == preferred_id)
        and hero.scene_state.scene_id in (None, scene and scene.id)
    ]
    if not heroes:
        raise ActionError("No hero is free to play here. A player can make one with /hero quick.")
    return min(
        heroes,
        key=lambda hero: (
            find_unanswered_roll(state, hero) is None,
            hero.id != preferred_id,
            hero.scene_state.scene_id is None,
            hero.id not in party_ids,
        ),
    )


def take_step(state: StateTransaction, hero: Hero, channel_id: int) -> GmStepResult:
    """Answer the roll of `hero` if it is unanswered, and otherwise continue the story."""
    if is_player_choosing(state, hero):
        raise ActionError(f"{hero.name}'s player has a choice to make first. See /pending.")
    result: GmStepResult
    if roll := find_unanswered_roll(state, hero):
        result = turns.take_gm_turn(state, roll, is_aborted=roll.is_aborted)
    else:
        result = director.continue_story(state, hero, channel_id)
    if state.changes and not state.events:
        narration.record_note(state, "The GM makes no move, and play goes on.")
    return result
