"""/badguy, and the components of its cards."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.street.modal_parsers import parse_bad_guy_update
from bot.cogs.street.options import (
    FOE_DESCRIPTION,
    RUNG_DESCRIPTION,
    FoeOption,
    ManagedFoeOption,
    RungOption,
    suggest_traits,
)
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.street import bad_guys
from bot.services.street.city import lookups
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street import bad_guys as views
from bot.views.street.city.npcs import render_npc_notes
from bot.views.street.ladder import render_ladder
from rules.street.bad_guy_edits import BadGuyUpdate, FateOption
from rules.street.bad_guys import MAX_RATING, BadGuy
from rules.street.game import STREET

MAX_INJURIES = 2 * MAX_RATING
FIELD_DESCRIPTIONS = {
    "rating": "Injuries to drop them, and their traits' size",
    "traits": "Parted by commas, or none",
    "trade": "What they are, like fence or hit man",
    "notes": "For the GM's eyes",
}

RatingOption = Range[int, 1, MAX_RATING]
TraitsOption = Transform[str, Autocomplete(suggest_traits)]


class BadGuysCog(
    CampaignGroupCog, group_name="badguy", group_description="The ladder, and the crooks on it"
):
    game = STREET

    @app_commands.command(
        name="list", description="See the ladder, and the next rung on the way to the Kingpin"
    )
    async def show_ladder(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_ladder(context.reader))

    @route("foe.list")
    def show_public_list(self, context: ActionContext, page: int) -> Card:
        by_name = bad_guys.get_name_index(context, include_secrets=False)
        return views.render_bad_guy_list(context.reader, by_name, page, include_secrets=False)

    @route("foe.secrets")
    def show_secret_list(self, context: ActionContext, page: int) -> Card:
        by_name = bad_guys.get_name_index(context, include_secrets=True)
        return views.render_bad_guy_list(context.reader, by_name, page, include_secrets=True)

    @app_commands.command(name="show", description="See what is known about a bad guy")
    @app_commands.describe(name=FOE_DESCRIPTION)
    async def show_bad_guy(self, interaction: Interaction, name: ManagedFoeOption) -> None:
        async with self.begin_action(interaction) as context:
            if villain := lookups.find_cast_villain(context, name):
                context.set_response(render_npc_notes(context.reader, villain))
            else:
                foe = context.state.get_by_name(BadGuy, name)
                context.set_response(views.render_bad_guy(context.reader, foe))

    @route("foe.show")
    def show_by_id(self, context: ActionContext, foe_id: str) -> Card:
        return views.render_bad_guy(context.reader, context.state.get(BadGuy, foe_id))

    @route("foe.file")
    def show_gm_notes(self, context: ActionContext, foe_id: str) -> Card:
        return views.render_gm_notes(context.reader, bad_guys.get_for_notes(context, foe_id))

    @app_commands.command(
        name="add", description="GM: make a bad guy of your own, or fill a slot of the list"
    )
    @app_commands.describe(
        name="Leave out to be given one",
        rung=RUNG_DESCRIPTION,
        here="Bring them into this channel's scene",
        secret="Keep even the name from the players, for now",
        **FIELD_DESCRIPTIONS,
    )
    async def add_bad_guy(
        self,
        interaction: Interaction,
        name: TextOption | None = None,
        rating: RatingOption | None = None,
        traits: TraitsOption | None = None,
        trade: TextOption | None = None,
        rung: RungOption | None = None,
        notes: TextOption | None = None,
        here: bool = False,
        secret: bool = False,
    ) -> None:
        update = BadGuyUpdate(name=name, rating=rating, traits=traits, trade=trade, notes=notes)
        async with self.begin_action(interaction) as context:
            if secret:
                npc = bad_guys.add_secret_bad_guy(context, rung, update, joins_scene=here)
                context.set_response(render_npc_notes(context.reader, npc))
            else:
                foe = bad_guys.add_bad_guy(context, rung, update, joins_scene=here)
                context.set_response(views.render_added_bad_guy(context.reader, foe))

    @app_commands.command(name="edit", description="GM: change a bad guy, or reveal what you like")
    @app_commands.describe(
        name=FOE_DESCRIPTION,
        new_name="What to call them now",
        revealed="Traits the players know, or all",
        sized_up="Whether the players know the rating",
        injuries="Marked so far",
        found="Whether they can be confronted",
        **FIELD_DESCRIPTIONS,
    )
    async def edit_bad_guy(
        self,
        interaction: Interaction,
        name: ManagedFoeOption,
        new_name: TextOption | None = None,
        rating: RatingOption | None = None,
        traits: TraitsOption | None = None,
        revealed: TraitsOption | None = None,
        sized_up: bool | None = None,
        injuries: Range[int, 0, MAX_INJURIES] | None = None,
        found: bool | None = None,
        trade: TextOption | None = None,
        notes: TextOption | None = None,
    ) -> None:
        update = BadGuyUpdate(
            new_name, rating, traits, revealed, trade, notes, injuries, found, sized_up
        )
        async with self.begin_action(interaction) as context:
            if villain := lookups.find_cast_villain(context, name):
                villain = bad_guys.edit_cast_villain(context, villain, update)
                context.set_response(render_npc_notes(context.reader, villain))
            else:
                foe = bad_guys.edit_by_name(context, name, update)
                context.set_response(views.render_gm_notes(context.reader, foe))

    @route("foe.edit")
    def open_edit_modal(self, context: ActionContext, foe_id: str) -> Modal:
        return views.build_edit_modal(bad_guys.get_for_editing(context, foe_id))

    @route("foe.revise")
    def submit_edit_modal(self, context: ActionContext, values: ModalValues, foe_id: str) -> Card:
        modal = views.build_edit_modal(bad_guys.get_for_editing(context, foe_id))
        foe = bad_guys.edit_by_id(context, foe_id, parse_bad_guy_update(values.merge_with(modal)))
        return views.render_gm_notes(context.reader, foe).as_edit()

    @app_commands.command(name="defeat", description="GM: settle a bad guy's fate without a roll")
    @app_commands.describe(name=FOE_DESCRIPTION, fate="Subdued, unless you say otherwise")
    async def set_fate(
        self,
        interaction: Interaction,
        name: FoeOption,
        fate: Transform[FateOption, EnumValues(FateOption)] = FateOption.SUBDUED,
    ) -> None:
        async with self.begin_action(interaction) as context:
            bad_guys.set_fate(context, name, fate)
            context.set_response(views.render_fate(context.reader))

    @app_commands.command(name="remove", description="GM: delete a bad guy, and empty their slot")
    @app_commands.describe(name=FOE_DESCRIPTION)
    async def remove_bad_guy(self, interaction: Interaction, name: ManagedFoeOption) -> None:
        async with self.begin_action(interaction) as context:
            bad_guys.remove_bad_guy(context, name)
            context.set_response(render_report(context.reader))
