"""Authorize the choices that a player makes in the automatic GM's story."""

from bot.services.context import ActionContext
from bot.services.street import heroes
from rules.errors import ActionError
from rules.house_rules import is_auto_gm_running
from rules.street.auto_gm import dilemmas, director, epilogue, suggestions
from rules.street.auto_gm.director import StoryUpdate
from rules.street.auto_gm.documents import Dilemma, SceneType


def start_scene(context: ActionContext, scene_type: SceneType | None) -> StoryUpdate:
    """Start a scene of `scene_type`, or else the next one, even if the caller's hero is hurt."""
    state, hero = context.transaction, heroes.get_playable_hero(context, None)
    if not is_auto_gm_running(state):
        raise ActionError("The automatic GM is not running this campaign now. Try /patrol.")
    channel_id = context.caller.channel_id
    return director.continue_story(state, hero, channel_id, scene_type, skips_recovery=True)


def tell_epilogue(context: ActionContext) -> StoryUpdate:
    """Tell a due epilogue, for the caller's hero or, if the caller is the GM, for any hero."""
    state = context.transaction
    if not director.is_epilogue_due(state):
        raise ActionError("That epilogue has been told, or was undone. See /story.")
    if context.is_gm:
        hero = suggestions.select_hero(state, context.caller.channel_id)
    else:
        hero = heroes.get_playable_hero(context, None)
    epilogue.tell_epilogue(state)
    return StoryUpdate(hero)


def choose_option(context: ActionContext, hero_id: str, token: str, key: str) -> StoryUpdate:
    hero = heroes.get_playable_hero_by_id(context, hero_id)
    dilemma = context.transaction.find(Dilemma, hero_id)
    if dilemma is None or dilemma.token != token:
        raise ActionError("That choice is settled, or was undone. /patrol goes on with the story.")
    dilemmas.apply_option(context.transaction, dilemma, key)
    return StoryUpdate(hero)
