"""The /gm subcommands and buttons that allow, request or modify a hero's next roll."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import PlayableCharacterOption
from bot.cogs.street.options import (
    TARGET_DESCRIPTION,
    ModifierOption,
    TargetOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.street import gm_heroes, heroes
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.street import roll_requests
from bot.views.street.gm_heroes import render_modifier_list
from rules.street.areas import Area

AreaOption = Transform[Area, EnumValues(Area)]


class GmRollsCog(CampaignCog):
    @app_commands.command(name="allow", description="Allow one roll in a locked area")
    @app_commands.describe(area="Which area", hero="Which hero")
    async def allow_roll(
        self,
        interaction: Interaction,
        area: AreaOption,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            hero_id = gm_heroes.get_authorized_hero(context, hero).id
            updated_hero = gm_heroes.allow_locked_area(context, hero_id, area)
            card = roll_requests.render_unlock_granted(context.reader, updated_hero, area)
            context.set_response(card)

    @route("gm.allow")
    def grant_unlock(self, context: ActionContext, hero_id: str, area: Area) -> Card:
        hero = gm_heroes.allow_locked_area(context, hero_id, area)
        return roll_requests.render_unlock_granted(context.reader, hero, area).as_edit()

    @route("gm.ask")
    def request_unlock(self, context: ActionContext, hero_id: str, area: Area) -> Card:
        hero = heroes.get_playable_hero_by_id(context, hero_id)
        return roll_requests.render_unlock_request(context.reader, hero, area)

    @app_commands.command(
        name="call", description="Call for a roll, such as a beating when a bad guy attacks"
    )
    @app_commands.describe(area="Which area", hero="Which hero", target=TARGET_DESCRIPTION)
    async def request_roll(
        self,
        interaction: Interaction,
        area: AreaOption,
        hero: PlayableCharacterOption | None = None,
        target: TargetOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            request = gm_heroes.request_roll(context, hero, area, target)
            context.set_response(roll_requests.render_roll_request(context.reader, request))

    @route("gm.withdraw")
    def withdraw_roll_request(self, context: ActionContext, hero_id: str) -> Card:
        gm_heroes.withdraw_roll_request(context, hero_id)
        return render_report(context.reader).as_edit()

    @app_commands.command(
        name="modifier", description="Add a modifier to a hero's next roll, or delete a stale one"
    )
    @app_commands.describe(
        amount="Leave out to list and delete them",
        note="What the card calls it",
        target=TARGET_DESCRIPTION,
        area="Only a roll in this area",
        hero="Which hero",
    )
    async def add_or_list_modifiers(
        self,
        interaction: Interaction,
        amount: ModifierOption | None = None,
        note: TextOption | None = None,
        target: TargetOption | None = None,
        area: AreaOption | None = None,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if amount is None:
                selected_hero = gm_heroes.get_authorized_hero(context, hero)
                context.set_response(render_modifier_list(selected_hero))
            else:
                gm_heroes.add_modifier(context, hero, amount, note, target, area)
                context.set_response(render_report(context.reader))

    @route("gm.modifier")
    def delete_modifier(
        self, context: ActionContext, hero_id: str, _select_index: int, checksum: str
    ) -> Card:
        gm_heroes.delete_modifier(context, hero_id, checksum)
        return render_report(context.reader)
