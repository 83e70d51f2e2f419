"""/gutter cast and /gutter rest."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.gutter.options import PUNK_DESCRIPTION, LineOption
from bot.cogs.options import PlayableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.gutter import magic as magic_service
from bot.services.gutter.fighters import get_playable_punk, iter_standing_punks, needs_actor
from bot.views.components import render_report
from bot.views.gutter import magic as views
from bot.views.message import Card
from rules.gutter.fighters import Punk
from rules.gutter.magic import MagicType


class MagicCog(CampaignCog):
    @app_commands.command(
        name="cast", description="Cast a spell and take the strain. It asks before a knockout"
    )
    @app_commands.describe(
        magic="Low is a trick, and High is a fireball",
        spell="What it does",
        character=PUNK_DESCRIPTION,
    )
    async def cast_spell(
        self,
        interaction: Interaction,
        magic: Transform[MagicType, EnumValues(MagicType)],
        spell: LineOption | None = None,
        character: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = get_playable_punk(context, character)
            result = magic_service.cast_spell(context, punk, magic, spell)
            context.set_response(views.render_cast_result(context.reader, result))

    @route("gutter.cast")
    def cast_spell_by_id(self, context: ActionContext, punk_id: str, magic_type: MagicType) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        result = magic_service.cast_spell(context, punk, magic_type)
        return views.render_cast_result(context.reader, result)

    @route("gutter.brink")
    def resolve_spell_confirmation(
        self, context: ActionContext, choice_id: str, is_confirmed: bool
    ) -> Card:
        punk = magic_service.resolve_confirmation(context, choice_id, is_confirmed=is_confirmed)
        return views.render_cast_result(context.reader, punk).as_edit()

    @app_commands.command(
        name="rest", description="Sleep the night, and wake free of magic's strain"
    )
    @app_commands.describe(character=PUNK_DESCRIPTION, everyone="GM: the whole crew sleeps")
    async def apply_rest(
        self,
        interaction: Interaction,
        character: PlayableCharacterOption | None = None,
        everyone: bool = False,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if everyone:
                magic_service.rest_all_punks(context, character)
                card = render_report(context.reader)
            elif needs_actor(context, character, Punk):
                card = views.render_rest_prompt(iter_standing_punks(context))
            else:
                punk = get_playable_punk(context, character)
                punk = magic_service.rest_punk(context, punk)
                card = views.render_rest_result(context.reader, punk)
            context.set_response(card)

    @route("gutter.rest")
    def apply_rest_by_id(self, context: ActionContext, punk_id: str) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        return views.render_rest_result(context.reader, magic_service.rest_punk(context, punk))
