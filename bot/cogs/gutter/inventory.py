"""/gutter pockets and /gutter give."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.gutter.options import PUNK_DESCRIPTION, ItemOption, RecipientOption
from bot.cogs.options import PlayableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.gutter import inventory
from bot.services.gutter.fighters import get_playable_punk, get_viewed_punk
from bot.views.components import render_report
from bot.views.gutter import inventory as views
from bot.views.message import Card
from rules.gutter.fighters import Punk
from rules.types import NUMBER_LIMIT

DELTA_DESCRIPTION = "Gained or, with a minus, spent"
ITEM_DESCRIPTION = "Something that you carry"


class InventoryCog(CampaignCog):
    @app_commands.command(name="pockets", description="See or change your copper, food and gear")
    @app_commands.describe(
        copper=DELTA_DESCRIPTION,
        food=DELTA_DESCRIPTION,
        take="Something to pick up",
        drop=ITEM_DESCRIPTION,
        character=PUNK_DESCRIPTION,
    )
    async def show_or_update_inventory(
        self,
        interaction: Interaction,
        copper: Range[int, -NUMBER_LIMIT, NUMBER_LIMIT] = 0,
        food: Range[int, -NUMBER_LIMIT, NUMBER_LIMIT] = 0,
        take: TextOption | None = None,
        drop: ItemOption | None = None,
        character: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if copper or food or take or drop:
                punk = get_playable_punk(context, character)
                inventory.update_inventory(
                    context, punk, copper=copper, food=food, added_item=take, removed_item=drop
                )
                context.set_response(render_report(context.reader))
            else:
                punk = get_viewed_punk(context, character)
                context.set_response(views.render_inventory(punk))

    @route("gutter.pockets")
    def show_inventory_by_id(self, context: ActionContext, punk_id: str) -> Card:
        return views.render_inventory(context.state.get(Punk, punk_id))

    @route("gutter.eat")
    def eat_food(self, context: ActionContext, punk_id: str) -> Card:
        inventory.eat_food(context, get_playable_character_by_id(context, Punk, punk_id))
        return render_report(context.reader)

    @app_commands.command(name="give", description="Hand copper, food or an item to another punk")
    @app_commands.describe(
        to="Which punk",
        copper="How much",
        food="How much",
        item=ITEM_DESCRIPTION,
        character=PUNK_DESCRIPTION,
    )
    async def transfer_inventory(
        self,
        interaction: Interaction,
        to: RecipientOption,
        copper: Range[int, 1, NUMBER_LIMIT] | None = None,
        food: Range[int, 1, NUMBER_LIMIT] | None = None,
        item: ItemOption | None = None,
        character: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            sender = get_playable_punk(context, character)
            inventory.transfer_inventory(context, sender, to, copper or 0, food or 0, item)
            context.set_response(render_report(context.reader))
