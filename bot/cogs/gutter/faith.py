"""/gutter pray, faith and honor."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.gutter.options import PUNK_DESCRIPTION, LineOption
from bot.cogs.options import PlayableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.characters import get_playable_character_by_id, get_refereed_character
from bot.services.context import ActionContext
from bot.services.gutter import faith
from bot.services.gutter.fighters import get_playable_punk, get_viewed_punk
from bot.views.components import render_report
from bot.views.gutter import faith as views
from bot.views.message import AccentColor, Card
from bot.views.modal import Modal, ModalValues
from rules.gutter.fighters import Punk


class FaithCog(CampaignCog):
    @app_commands.command(name="pray", description="Petition your god for a miracle")
    @app_commands.describe(plea="The miracle that you need", character=PUNK_DESCRIPTION)
    async def create_prayer(
        self,
        interaction: Interaction,
        plea: LineOption = "",
        character: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = get_playable_punk(context, character)
            prayer = faith.create_prayer(context, punk, plea)
            context.set_response(views.render_prayer(context.reader, prayer))

    @route("gutter.pray")
    def create_prayer_by_id(self, context: ActionContext, punk_id: str) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        return views.render_prayer(context.reader, faith.create_prayer(context, punk))

    @route("gutter.grant")
    def grant_prayer(self, context: ActionContext, prayer_id: str, karma: int) -> Card:
        faith.grant_prayer(context, prayer_id, karma)
        return render_report(context.reader, color=AccentColor.TRIUMPH).as_edit()

    @route("gutter.task")
    def open_task_modal(self, context: ActionContext, prayer_id: str, is_task_first: bool) -> Modal:
        _, prayer = faith.get_refereed_prayer(context, prayer_id)
        return views.build_task_modal(prayer, is_task_first=is_task_first)

    @route("gutter.demand")
    def submit_task(
        self, context: ActionContext, values: ModalValues, prayer_id: str, is_task_first: bool
    ) -> Card:
        task = values.get_text("task")
        punk = faith.assign_task(context, prayer_id, task, is_task_first=is_task_first)
        return views.render_assigned_task(context.reader, punk).as_edit()

    @route("gutter.silence")
    def ignore_prayer(self, context: ActionContext, prayer_id: str) -> Card:
        faith.ignore_prayer(context, prayer_id)
        return render_report(context.reader, color=AccentColor.BAD).as_edit()

    @app_commands.command(
        name="faith", description="See a punk's karma and the tasks that they owe"
    )
    @app_commands.describe(character=PUNK_DESCRIPTION)
    async def show_faith(
        self, interaction: Interaction, character: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = get_viewed_punk(context, character)
            context.set_response(views.render_faith(context.reader, punk))

    @route("gutter.faith")
    def show_faith_by_id(self, context: ActionContext, punk_id: str) -> Card:
        return views.render_faith(context.reader, context.state.get(Punk, punk_id))

    @route("gutter.debt")
    def close_debt(self, context: ActionContext, punk_id: str, is_done: bool, debt_id: str) -> Card:
        faith.close_debt(context, context.transaction.get(Punk, punk_id), debt_id, is_done=is_done)
        color = AccentColor.GOOD if is_done else AccentColor.NEUTRAL
        return render_report(context.reader, color=color)

    @app_commands.command(name="honor", description="GM: award karma for an act of devotion")
    @app_commands.describe(
        character=PUNK_DESCRIPTION,
        deed="What they did for their god",
        karma="What it earns, if not 1",
    )
    async def award_karma(
        self,
        interaction: Interaction,
        character: PlayableCharacterOption | None = None,
        deed: LineOption = "",
        karma: Range[int, 1, 100] = 1,
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = get_refereed_character(context, Punk, character, "award karma")
            faith.award_karma(context, punk, karma, deed)
            context.set_response(render_report(context.reader, color=AccentColor.GOOD))

    @route("gutter.honor")
    def award_karma_by_id(self, context: ActionContext, punk_id: str) -> Card:
        faith.award_karma(context, context.transaction.get(Punk, punk_id), 1)
        return render_report(context.reader, color=AccentColor.GOOD)
