"""The card for the outcome of a patrol."""

from bot.services.context import ReadContext
from bot.services.street.patrols import PatrolOutcome
from bot.views.message import Card, Route
from bot.views.street.city.incidents import render_city_patrol
from bot.views.street.encounters import render_story_update
from bot.views.street.heroes import render_first_hero_prompt
from bot.views.street.scenes import render_active_scene_error, render_encounter
from rules.street.auto_gm.director import StoryUpdate
from rules.street.patrols import CityPatrolResult, StreetPatrolResult


def render_patrol_outcome(context: ReadContext, outcome: PatrolOutcome) -> Card:
    if isinstance(outcome, StoryUpdate):
        return render_story_update(context, outcome)
    if isinstance(outcome, CityPatrolResult):
        return render_city_patrol(context, outcome)
    if isinstance(outcome, StreetPatrolResult):
        return render_encounter(context, outcome.scene, outcome.encounter_roll)
    if outcome.error is None:
        return render_first_hero_prompt(context, "patrol")
    scene_id, pending = outcome.error.scene.id, outcome.pending_patrol
    retry: Route = ("beat.anew", scene_id, pending.token) if pending else ("patrol.anew", scene_id)
    return render_active_scene_error(context, outcome.error, retry)
