"""/gutter quick, create, edit, switch, retire and list."""

from discord import Interaction, app_commands

from bot.cogs.gutter.options import PUNK_DESCRIPTION, ArchetypeOption
from bot.cogs.options import PlayableCharacterOption, SwitchableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services import characters
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.gutter import creation
from bot.services.gutter.fighters import get_playable_punk
from bot.views.characters import build_sheet_button, render_roster
from bot.views.components import render_report
from bot.views.gutter import creation as views
from bot.views.gutter import modals
from bot.views.message import ButtonStyle, Card
from bot.views.modal import Modal, ModalValues
from rules.gutter.fighters import Punk


class CreationCog(CampaignCog):
    @app_commands.command(name="quick", description="Take a ready-made punk")
    @app_commands.describe(archetype="Which kind, or any", name="What to call them")
    async def create_from_archetype(
        self,
        interaction: Interaction,
        archetype: ArchetypeOption | None = None,
        name: TextOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = creation.create_from_archetype(context, archetype, name)
            context.set_response(views.render_finish_result(context.reader, punk))

    @route("gutter.quick")
    def create_first_punk(self, context: ActionContext, archetype: str) -> Card:
        punk = creation.create_first_punk(context, archetype)
        return views.render_finish_result(context.reader, punk)

    @route("gutter.newcomer")
    def show_archetypes(self, context: ActionContext) -> Card:
        return views.render_newcomer(context.reader)

    @app_commands.command(
        name="create",
        description="Build a punk with points, or carry on with the one that you began",
    )
    async def start_creation(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            plan = creation.start_creation(context)
            context.set_response(views.render_creation_start(context.reader, plan))

    @route("gutter.create")
    def start_creation_from_button(self, context: ActionContext) -> Card | Modal:
        plan = creation.start_creation(context)
        return views.render_creation_start(context.reader, plan)

    @app_commands.command(
        name="edit", description="Rename a punk, or spend their points another way"
    )
    @app_commands.describe(character=PUNK_DESCRIPTION)
    async def start_edit(
        self, interaction: Interaction, character: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            result = creation.start_edit(context, get_playable_punk(context, character))
            context.set_response(views.render_edit(context.reader, result))

    @route("gutter.edit")
    def start_edit_by_id(self, context: ActionContext, punk_id: str) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        return views.render_edit(context.reader, creation.start_edit(context, punk))

    @route("gutter.edit.replace")
    def replace_edit(self, context: ActionContext, punk_id: str, discarded_id: str) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        result = creation.start_edit(context, punk, discarded_id)
        return views.render_edit(context.reader, result).as_edit()

    @route("gutter.resolve")
    def resolve_conflicts(self, context: ActionContext, punk_id: str, keep_planned: bool) -> Card:
        plan = creation.resolve_conflicts(context, punk_id, keep_planned=keep_planned)
        return views.render_draft(context.reader, plan).as_edit()

    @route("gutter.draft")
    def show_draft(self, context: ActionContext, punk_id: str) -> Card:
        plan = creation.get_draft_plan(context, punk_id)
        return views.render_draft(context.reader, plan).as_edit()

    @route("gutter.basics")
    def open_basics_modal(self, context: ActionContext, punk_id: str) -> Modal:
        return modals.build_basics_modal(context.reader, creation.get_draft_plan(context, punk_id))

    @route("gutter.abilities")
    def open_abilities_modal(self, context: ActionContext, punk_id: str) -> Modal:
        plan = creation.get_draft_plan(context, punk_id)
        return modals.build_abilities_modal(context.reader, plan)

    @route("gutter.combat")
    def open_combat_modal(self, context: ActionContext, punk_id: str) -> Modal:
        return modals.build_combat_modal(context.reader, creation.get_draft_plan(context, punk_id))

    @route("gutter.advantages")
    def open_advantages_modal(self, context: ActionContext, punk_id: str) -> Modal:
        plan = creation.get_draft_plan(context, punk_id)
        return modals.build_advantages_modal(context.reader, plan)

    @route("gutter.basics.sent")
    def submit_basics(
        self, context: ActionContext, values: ModalValues, punk_id: str | None
    ) -> Card:
        if punk_id:
            plan = creation.get_draft_plan(context, punk_id)
            values = values.merge_with(modals.build_basics_modal(context.reader, plan))
        name, skills = values.get_text("name"), values.get_text("skills")
        gear = [values.get_text(key) for key in modals.ITEM_KEYS]
        plan = creation.set_basics(context, punk_id, name, skills, gear)
        return views.render_draft(context.reader, plan).as_edit()

    @route("gutter.bonuses.sent")
    def submit_bonuses(self, context: ActionContext, values: ModalValues, punk_id: str) -> Card:
        is_combat = "dodge" in values.selections
        build_modal = modals.build_combat_modal if is_combat else modals.build_abilities_modal
        plan = creation.get_draft_plan(context, punk_id)
        selections = values.merge_with(build_modal(context.reader, plan)).selections
        bonuses = {stat: int(selected[0]) for stat, selected in selections.items() if selected}
        plan = creation.update_build(context, punk_id, bonuses)
        return views.render_draft(context.reader, plan).as_edit()

    @route("gutter.advantages.sent")
    def submit_advantages(self, context: ActionContext, values: ModalValues, punk_id: str) -> Card:
        plan = creation.get_draft_plan(context, punk_id)
        values = values.merge_with(modals.build_advantages_modal(context.reader, plan))
        advantages = values.get_selections("advantages")
        disadvantages = values.get_selections("disadvantages")
        details = {key: values.get_text(key) for key in modals.DETAIL_FIELDS}
        plan = creation.set_traits(context, punk_id, advantages, disadvantages, details)
        return views.render_draft(context.reader, plan).as_edit()

    @route("gutter.finish")
    async def finish_draft(self, context: ActionContext, punk_id: str) -> Card:
        result = await creation.finish_draft(context, punk_id)
        return views.render_finish_result(context.reader, result)

    @route("gutter.discard")
    def discard_draft(self, context: ActionContext, punk_id: str) -> Card:
        if plan := creation.discard_draft(context, punk_id, is_confirmed=False):
            return views.render_discard_prompt(plan).as_edit()
        return views.render_discarded(context.reader).as_edit()

    @route("gutter.discard.confirm")
    def confirm_discard(self, context: ActionContext, punk_id: str) -> Card:
        creation.discard_draft(context, punk_id, is_confirmed=True)
        return views.render_discarded(context.reader).as_edit()

    @route("gutter.approve")
    def approve_build(self, context: ActionContext, request_id: str) -> Card:
        punk = creation.approve_request(context, request_id)
        return views.render_finish_result(context.reader, punk).as_edit()

    @route("gutter.reject")
    def reject_build(self, context: ActionContext, request_id: str) -> Card:
        request = creation.reject_request(context, request_id)
        return views.render_rejection(context.reader, request).as_edit()

    @app_commands.command(
        name="switch", description="Play another of your punks, or claim one that nobody owns"
    )
    @app_commands.describe(character="Who to play")
    async def switch_punk(
        self, interaction: Interaction, character: SwitchableCharacterOption
    ) -> None:
        async with self.begin_action(interaction) as context:
            punk = creation.switch_punk(context, character)
            sheet_button = build_sheet_button(punk.id, ButtonStyle.PRIMARY)
            context.set_response(render_report(context.reader, sheet_button))

    @app_commands.command(
        name="retire", description="Take a punk out of play. /gutter switch brings them back"
    )
    @app_commands.describe(character=PUNK_DESCRIPTION)
    async def retire_punk(
        self, interaction: Interaction, character: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            creation.retire_punk(context, character)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="list", description="See every punk in the campaign")
    async def list_punks(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_roster(characters.list_roster(context), 0))
