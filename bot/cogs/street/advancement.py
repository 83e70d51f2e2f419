"""/xp spend, and its selects, buttons and modal."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.modal_parsers import parse_gimmick
from bot.cogs.street.options import HERO_DESCRIPTION, suggest_gimmicks
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, EnumValues
from bot.services.context import ActionContext
from bot.services.street import advancement, heroes
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street import modals
from bot.views.street.advancement import render_area_prompt, render_purchase, render_purchase_menu
from rules.street.advancement import Purchase
from rules.street.areas import RatedArea
from rules.street.game import STREET


class AdvancementCog(CampaignGroupCog, group_name="xp", group_description="Experience"):
    game = STREET

    @app_commands.command(name="spend", description="Turn XP into better gimmicks and ratings")
    @app_commands.describe(
        on="Leave out to see what you can afford",
        gimmick="Which gimmick",
        area="Which area",
        hero=HERO_DESCRIPTION,
    )
    async def spend_xp(
        self,
        interaction: Interaction,
        on: Transform[Purchase, EnumValues(Purchase)] | None = None,
        gimmick: Transform[str, Autocomplete(suggest_gimmicks)] | None = None,
        area: Transform[RatedArea, EnumValues(RatedArea)] | None = None,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            buyer = heroes.get_playable_hero(context, hero)
            if on is None:
                context.set_response(render_purchase_menu(context.reader, buyer))
            elif on is Purchase.GIMMICK:
                buyer = advancement.get_buyer(context, buyer.id, buyer.xp, on)
                context.set_response(modals.build_gimmick_purchase_modal(buyer))
            else:
                buyer = advancement.buy_advancement(context, buyer, on, gimmick, area)
                context.set_response(render_purchase(context.reader, buyer))

    @route("xp")
    def show_purchase_menu(self, context: ActionContext, hero_id: str) -> Card:
        hero = heroes.get_playable_hero_by_id(context, hero_id)
        return render_purchase_menu(context.reader, hero)

    @route("xp.rating")
    def raise_rating(
        self, context: ActionContext, hero_id: str, xp: int, _select_index: int, gimmick_id: str
    ) -> Card:
        hero = advancement.raise_rating(context, hero_id, xp, gimmick_id)
        return render_purchase(context.reader, hero)

    @route("xp.scope")
    def show_area_prompt(
        self, context: ActionContext, hero_id: str, _xp: int, _select_index: int, gimmick_id: str
    ) -> Card:
        return render_area_prompt(*heroes.get_hero_gimmick(context, hero_id, gimmick_id))

    @route("xp.widen")
    def widen_gimmick(
        self, context: ActionContext, hero_id: str, xp: int, gimmick_id: str, area: RatedArea
    ) -> Card:
        hero = advancement.widen_gimmick(context, hero_id, xp, gimmick_id, area)
        return render_purchase(context.reader, hero)

    @route("xp.level")
    def raise_level(self, context: ActionContext, hero_id: str, xp: int, area: RatedArea) -> Card:
        hero = advancement.raise_level(context, hero_id, xp, area)
        return render_purchase(context.reader, hero)

    @route("xp.gimmick")
    def open_gimmick_modal(self, context: ActionContext, hero_id: str, xp: int) -> Modal:
        buyer = advancement.get_buyer(context, hero_id, xp, Purchase.GIMMICK)
        return modals.build_gimmick_purchase_modal(buyer)

    @route("xp.buy")
    def submit_gimmick(
        self, context: ActionContext, values: ModalValues, hero_id: str, xp: int
    ) -> Card:
        hero = advancement.buy_gimmick(context, hero_id, xp, parse_gimmick(values, "new"))
        return render_purchase(context.reader, hero)
