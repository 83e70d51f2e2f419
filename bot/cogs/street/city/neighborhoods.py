"""The /city subcommands for the map and its neighborhoods."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.street.city.options import (
    NEIGHBORHOOD_DESCRIPTION,
    NOTES_DESCRIPTION,
    DangerOption,
    NeighborhoodOption,
    NpcOption,
    StoredNeighborhoodOption,
    TemplateOption,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import TextOption
from bot.services.context import ActionContext
from bot.services.street.city import neighborhoods, npcs
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.street.city import neighborhoods as views
from bot.views.street.city.npcs import render_private_report
from bot.views.street.city.overview import render_full_map, render_overview
from rules.errors import ActionError
from rules.street.city.city_generator import DEFAULT_CITY_SIZE, MAX_CITY_SIZE, MIN_CITY_SIZE
from rules.street.city.neighborhoods import (
    NeighborhoodUpdate,
    get_neighborhood,
    resolve_neighborhood,
)

KIND_DESCRIPTION = "What it is like, which sets its table"
DANGER_DESCRIPTION = "Minor trouble: 1 in 20, or 2, 3 or 4 in 10"
GANGS_DESCRIPTION = "Street gangs make rumbles likelier"


class NeighborhoodsCog(CampaignCog):
    @app_commands.command(name="show", description="See the map, or one neighborhood")
    @app_commands.describe(neighborhood=NEIGHBORHOOD_DESCRIPTION)
    async def show_city(
        self, interaction: Interaction, neighborhood: NeighborhoodOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            if neighborhood is None:
                card = render_overview(context.reader, neighborhoods.list_neighborhoods(context))
            else:
                selected = resolve_neighborhood(context.state, neighborhood)
                card = views.render_neighborhood(context.reader, selected)
            context.set_response(card)

    @route("city.page")
    def show_city_page(self, context: ActionContext, page: int) -> Card:
        stored = neighborhoods.list_neighborhoods(context)
        return render_overview(context.reader, stored, page).as_edit()

    @route("city.secrets")
    def show_secret_city_page(self, context: ActionContext, page: int) -> Card:
        stored = neighborhoods.list_neighborhoods(context, include_secrets=True)
        return render_overview(context.reader, stored, page, include_secrets=True).as_edit()

    @route("city.map")
    def show_full_map(self, context: ActionContext, include_secrets: bool) -> Card:
        stored = neighborhoods.list_neighborhoods(context, include_secrets=include_secrets)
        return render_full_map(context.reader, stored, include_secrets=include_secrets)

    @route("place.show")
    def show_neighborhood(self, context: ActionContext, neighborhood_id: str) -> Card:
        neighborhood = get_neighborhood(context.state, neighborhood_id)
        return views.render_neighborhood(context.reader, neighborhood)

    @route("place.notes")
    def show_neighborhood_notes(self, context: ActionContext, neighborhood_id: str) -> Card:
        neighborhood = neighborhoods.get_with_secrets(context, neighborhood_id)
        return views.render_neighborhood_notes(context.reader, neighborhood)

    @app_commands.command(
        name="leads",
        description="See the unsolved crimes, and the leads that nobody has followed up",
    )
    async def show_leads(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(views.render_leads(context.reader, 0))

    @route("city.leads")
    def show_leads_page(self, context: ActionContext, page: int) -> Card:
        return views.render_leads(context.reader, page)

    @app_commands.command(
        name="generate", description="GM: make up a city, with villains hidden in it"
    )
    @app_commands.describe(
        name="Leave out to be given one",
        size="How many neighborhoods",
        start_over="Replace the city that there is",
    )
    async def generate_city(
        self,
        interaction: Interaction,
        name: TextOption | None = None,
        size: Range[int, MIN_CITY_SIZE, MAX_CITY_SIZE] = DEFAULT_CITY_SIZE,
        start_over: bool = False,
    ) -> None:
        async with self.begin_action(interaction) as context:
            generated = neighborhoods.generate_city(context, name, size, start_over=start_over)
            context.set_response(render_overview(context.reader, generated))

    @route("city.generate")
    def generate_default_city(self, context: ActionContext) -> Card:
        generated = neighborhoods.generate_city(context, None, DEFAULT_CITY_SIZE, start_over=False)
        return render_overview(context.reader, generated)

    @app_commands.command(name="name", description="GM: name the city")
    @app_commands.describe(name="What to call it")
    async def rename_city(self, interaction: Interaction, name: TextOption) -> None:
        async with self.begin_action(interaction) as context:
            neighborhoods.rename_city(context, name)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="add", description="GM: add a neighborhood")
    @app_commands.describe(
        name="What it is called",
        kind=KIND_DESCRIPTION,
        danger=DANGER_DESCRIPTION,
        gangs=GANGS_DESCRIPTION,
    )
    async def add_neighborhood(
        self,
        interaction: Interaction,
        name: TextOption,
        kind: TemplateOption | None = None,
        danger: DangerOption | None = None,
        gangs: bool | None = None,
    ) -> None:
        update = NeighborhoodUpdate(None, kind, danger.danger if danger else None, gangs)
        async with self.begin_action(interaction) as context:
            added = neighborhoods.add_neighborhood(context, name, update)
            context.set_response(views.render_neighborhood(context.reader, added))

    @app_commands.command(name="edit", description="GM: change a neighborhood")
    @app_commands.describe(
        neighborhood=NEIGHBORHOOD_DESCRIPTION,
        new_name="What to call it now",
        kind=KIND_DESCRIPTION,
        danger=DANGER_DESCRIPTION,
        gangs=GANGS_DESCRIPTION,
        notes=NOTES_DESCRIPTION,
    )
    async def edit_neighborhood(
        self,
        interaction: Interaction,
        neighborhood: NeighborhoodOption,
        new_name: TextOption | None = None,
        kind: TemplateOption | None = None,
        danger: DangerOption | None = None,
        gangs: bool | None = None,
        notes: TextOption | None = None,
    ) -> None:
        update = NeighborhoodUpdate(new_name, kind, danger.danger if danger else None, gangs, notes)
        async with self.begin_action(interaction) as context:
            edited = neighborhoods.edit_neighborhood(context, neighborhood, update)
            context.set_response(views.render_neighborhood_notes(context.reader, edited))

    @app_commands.command(
        name="remove",
        description="GM: remove a neighborhood, or a villain, organization, gang or NPC hero",
    )
    @app_commands.describe(neighborhood="With its turf", who="One of the cast")
    async def remove_neighborhood_or_npc(
        self,
        interaction: Interaction,
        neighborhood: StoredNeighborhoodOption | None = None,
        who: NpcOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if neighborhood is not None and who is None:
                neighborhoods.remove_neighborhood(context, neighborhood)
                context.set_response(render_report(context.reader))
            elif who is not None and neighborhood is None:
                npcs.remove_npc(context, who)
                context.set_response(render_private_report(context.reader))
            else:
                raise ActionError(
                    "Give either neighborhood or who. "
                    "To take away turf, use /city turf with remove."
                )
