"""/scene, and the components of its cards."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.options import FOE_DESCRIPTION, HERO_DESCRIPTION, OpponentOption
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues
from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import heroes, scenes
from bot.views.message import Card
from bot.views.street import scenes as views
from bot.views.street.heroes import render_first_hero_prompt
from rules.street.game import STREET
from rules.street.heroes import Hero
from rules.street.scene_actions import SceneEnding


class ScenesCog(
    CampaignGroupCog, group_name="scene", group_description="What is going on in this channel"
):
    game = STREET
    error_views = {scenes.NoSceneError: views.render_no_scene_error}

    @app_commands.command(
        name="show", description="See who is in this channel's scene, and how they stand"
    )
    async def show_scene(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            scene = scenes.get_scene(context.state, context.caller.channel_id)
            context.set_response(views.render_scene(context.reader, scene))

    @route("scene.show")
    def show_by_id(self, context: ActionContext, scene_id: str | None) -> Card:
        scene = scenes.get_scene(context.state, context.caller.channel_id, scene_id)
        return views.render_scene(context.reader, scene)

    @route("scene.notes")
    def show_gm_notes(self, context: ActionContext, scene_id: str) -> Card:
        return views.render_scene_notes(context.reader, *scenes.get_for_notes(context, scene_id))

    @app_commands.command(
        name="join", description="Step into this channel's scene, or gather here for a patrol"
    )
    @app_commands.describe(hero=HERO_DESCRIPTION)
    async def join_scene(
        self, interaction: Interaction, hero: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(_join_scene(context, hero, None))

    @route("scene.join")
    def join_by_id(self, context: ActionContext, scene_id: str | None) -> Card:
        return _join_scene(context, None, scene_id)

    @app_commands.command(
        name="leave", description="Walk away, once no foe is left or you have outrun them"
    )
    @app_commands.describe(hero=HERO_DESCRIPTION)
    async def leave_scene(
        self, interaction: Interaction, hero: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            hero_id = characters.get_playable_character(context, Hero, hero).id
            previous_hero = scenes.leave_scene(context, hero_id)
            context.set_response(views.render_departure(context.reader, previous_hero))

    @route("scene.leave")
    def leave_by_id(self, context: ActionContext, hero_id: str) -> Card:
        previous_hero = scenes.leave_scene(context, hero_id)
        return views.render_departure(context.reader, previous_hero)

    @app_commands.command(name="add", description="GM: bring a bad guy into this channel's scene")
    @app_commands.describe(badguy=FOE_DESCRIPTION)
    async def add_opponent(self, interaction: Interaction, badguy: OpponentOption) -> None:
        async with self.begin_action(interaction) as context:
            scene = scenes.add_opponent_by_name(context, badguy)
            context.set_response(views.render_scene_update(context.reader, scene))

    @route("scene.add")
    def add_by_id(self, context: ActionContext, opponent_id: str) -> Card:
        scene = scenes.add_opponent_by_id(context, opponent_id)
        return views.render_scene_update(context.reader, scene)

    @app_commands.command(
        name="end", description="GM: end the scene, charge its Heat and reset the upper hand"
    )
    @app_commands.describe(
        ending="What becomes of heroes on the back foot",
        waive_heat="Nobody saw the fight",
        keep_injuries="Foes who get away stay hurt",
    )
    async def end_scene(
        self,
        interaction: Interaction,
        ending: Transform[SceneEnding, EnumValues(SceneEnding)] | None = None,
        waive_heat: bool = False,
        keep_injuries: bool = False,
    ) -> None:
        async with self.begin_action(interaction) as context:
            scene = scenes.get_scene(context.state, context.caller.channel_id)
            scenes.end_scene(
                context, scene.id, ending, waive_heat=waive_heat, keep_injuries=keep_injuries
            )
            context.set_response(views.render_scene_end(context.reader, scene.id))

    @route("scene.end")
    def end_by_id(self, context: ActionContext, scene_id: str, ending_name: str | None) -> Card:
        scenes.end_scene(context, scene_id, SceneEnding[ending_name] if ending_name else None)
        return views.render_scene_end(context.reader, scene_id)


def _join_scene(context: ActionContext, hero_name: str | None, scene_id: str | None) -> Card:
    if (hero := heroes.find_active_hero(context, hero_name)) is None:
        return render_first_hero_prompt(context.reader, "join", scene_id)
    scene = scenes.join_scene(context, hero, scene_id)
    return views.render_scene_update(context.reader, scene)
