"""The buttons on an incident's card."""

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street.city import incidents
from bot.services.street.heroes import find_active_hero
from bot.views.components import format_events
from bot.views.message import Card
from bot.views.street.city import incidents as views
from bot.views.street.heroes import render_first_hero_prompt
from bot.views.street.rolls import render_roll_or_prompt
from bot.views.street.scenes import render_scene, render_scene_notes
from rules.street.ambushes import NoticeRollRequiredError
from rules.street.game import STREET
from rules.street.scenes import Scene


class IncidentsCog(CampaignCog):
    game = STREET
    error_views = {NoticeRollRequiredError: views.render_notice_required}

    @route("incident.show")
    def show_lead(self, context: ActionContext, incident_id: str) -> Card:
        return views.render_reminder(context.reader, incidents.get_open_lead(context, incident_id))

    @route("incident.notes")
    def show_notes(self, context: ActionContext, incident_id: str) -> Card:
        incident = incidents.get_managed_incident(context, incident_id, "read the GM's notes")
        scene = context.state.find(Scene, incident.scene_id)
        return render_scene_notes(context.reader, scene, incident)

    @route("incident.notice")
    def roll_to_notice(self, context: ActionContext, incident_id: str) -> Card:
        incident = incidents.get_pending_ambush(context, incident_id)
        if (hero := find_active_hero(context)) is None:
            return render_first_hero_prompt(context.reader, "join", incident.scene_id)
        result = incidents.roll_to_notice(context, hero, incident)
        return render_roll_or_prompt(context.reader, result)

    @route("incident.spring")
    def trigger_ambush(self, context: ActionContext, incident_id: str) -> Card:
        incident = incidents.trigger_ambush(context, incident_id)
        return views.render_revealed_incident(context.reader, incident)

    @route("incident.follow")
    def request_follow_up(self, context: ActionContext, incident_id: str) -> Card:
        incident = incidents.request_follow_up(context, incident_id)
        if incident.is_hidden:
            return views.render_follow_up_request(context.reader, incident)
        return views.render_revealed_incident(context.reader, incident)

    @route("incident.tell")
    def follow_up_incident(self, context: ActionContext, incident_id: str) -> Card:
        incident = incidents.follow_up_incident(context, incident_id)
        return views.render_revealed_incident(context.reader, incident)

    @route("incident.dig")
    def investigate_clue(self, context: ActionContext, incident_id: str) -> Card:
        if (hero := find_active_hero(context)) is None:
            return render_first_hero_prompt(context.reader)
        result = incidents.investigate_clue(context, hero, incident_id)
        return render_roll_or_prompt(context.reader, result)

    @route("incident.foe")
    def add_bad_guy(self, context: ActionContext, incident_id: str) -> Card:
        scene = incidents.add_bad_guy(context, incident_id)
        return render_scene(context.reader, scene, format_events(context.events))
