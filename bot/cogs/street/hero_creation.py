"""/hero create, and the buttons and modals of a hero draft."""

from discord import Interaction, app_commands

from bot.cogs.street.modal_parsers import parse_gimmick, parse_ratings
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.services.context import ActionContext
from bot.services.street import hero_creation
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street import hero_creation as views
from bot.views.street import modals
from bot.views.street.hero_sheet import render_sheet
from rules.street.heroes import Hero


class HeroCreationCog(CampaignCog):
    """The part of `HeroesCog` that works on drafts."""

    @app_commands.command(
        name="create", description="Build a hero step by step, or go on with an unfinished one"
    )
    async def create_hero(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            draft = await hero_creation.find_open_draft(context)
            context.set_response(views.render_draft_or_modal(context.reader, draft))

    @route("hero.create")
    async def open_draft(self, context: ActionContext) -> Card | Modal:
        draft = await hero_creation.find_open_draft(context)
        return views.render_draft_or_modal(context.reader, draft)

    @route("hero.rebuild")
    async def start_rebuild(self, context: ActionContext, hero_id: str) -> Card:
        draft = await hero_creation.start_rebuild(context, hero_id)
        return views.render_draft(context.reader, draft)

    @route("hero.ratings")
    async def open_ratings_modal(self, context: ActionContext, token: str) -> Modal:
        return modals.build_ratings_modal(await hero_creation.get_draft(context, token))

    @route("hero.sketch")
    async def submit_ratings(
        self, context: ActionContext, values: ModalValues, token: str | None
    ) -> Card:
        draft = await hero_creation.get_draft(context, token) if token else None
        values = values.merge_with(modals.build_ratings_modal(draft))
        name, ratings = values.get_text("name"), parse_ratings(values)
        draft = await hero_creation.set_name_and_ratings(context, draft, name, ratings)
        return views.render_draft(context.reader, draft)

    @route("hero.gimmick")
    async def open_draft_gimmick_modal(
        self, context: ActionContext, token: str, gimmick_id: str
    ) -> Modal:
        draft = await hero_creation.get_draft(context, token)
        return modals.build_draft_gimmick_modal(draft, gimmick_id)

    @route("hero.equip")
    async def submit_draft_gimmick(
        self, context: ActionContext, values: ModalValues, token: str, gimmick_id: str
    ) -> Card:
        draft = await hero_creation.get_draft(context, token)
        values = values.merge_with(modals.build_draft_gimmick_modal(draft, gimmick_id))
        draft = hero_creation.set_draft_gimmick(context, draft, parse_gimmick(values, gimmick_id))
        return views.render_draft(context.reader, draft)

    @route("hero.life.ask")
    async def open_background_modal(self, context: ActionContext, token: str) -> Modal:
        return modals.build_background_modal(await hero_creation.get_draft(context, token))

    @route("hero.life")
    async def submit_background(
        self, context: ActionContext, values: ModalValues, token: str
    ) -> Card:
        draft = await hero_creation.get_draft(context, token)
        values = values.merge_with(modals.build_background_modal(draft))
        obsession, civilians, day_to_day = map(values.get_text, ("obsession", "civilians", "life"))
        draft = hero_creation.set_background(context, draft, obsession, civilians, day_to_day)
        return views.render_draft(context.reader, draft)

    @route("hero.finish")
    async def finish_draft(self, context: ActionContext, token: str) -> Card:
        result = await hero_creation.finish_draft(context, token)
        if isinstance(result, Hero):
            return render_sheet(context.reader, result)
        return views.render_draft(context.reader, result.draft, result.conflicts)

    @route("hero.discard.ask")
    async def show_discard_prompt(self, context: ActionContext, token: str) -> Card:
        return views.render_discard_prompt(await hero_creation.get_draft(context, token))

    @route("hero.discard")
    async def discard_draft(self, context: ActionContext, token: str) -> Card:
        await hero_creation.discard_draft(context, token)
        return views.render_discarded(context.reader)
