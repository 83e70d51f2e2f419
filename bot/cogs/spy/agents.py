"""/spy quick, create, edit, switch, retire and list, and the sheet's components."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import PlayableCharacterOption, SwitchableCharacterOption
from bot.cogs.spy.options import AGENT_DESCRIPTION
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services import characters
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.spy import agents
from bot.views.characters import render_roster
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.spy.agents import render_sheet
from bot.views.spy.modals import build_agent_modal, build_trait_modal
from rules.spy.agents import Archetype
from rules.spy.sheet import Agent, TraitType


class AgentsCog(CampaignCog):
    @app_commands.command(name="quick", description="Take a ready-made agent")
    @app_commands.describe(archetype="What they are good at", name="What to call them")
    async def create_from_template(
        self,
        interaction: Interaction,
        archetype: Transform[Archetype, EnumValues(Archetype)] | None = None,
        name: TextOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            agent = agents.create_from_template(context, archetype, name)
            context.set_response(render_sheet(context.reader, agent, is_undoable=True))

    @app_commands.command(
        name="create", description="Write your own agent: talents, skills and specialties"
    )
    async def create_agent(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(build_agent_modal())

    @app_commands.command(name="edit", description="Change an agent's name, traits or dossier")
    @app_commands.describe(agent=AGENT_DESCRIPTION)
    async def edit_agent(
        self, interaction: Interaction, agent: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(build_agent_modal(agents.get_playable_agent(context, agent)))

    @app_commands.command(
        name="switch",
        description="Play another of your agents, bring one back, or claim one that nobody owns",
    )
    @app_commands.describe(agent="Who to play")
    async def switch_agent(
        self, interaction: Interaction, agent: SwitchableCharacterOption
    ) -> None:
        async with self.begin_action(interaction) as context:
            active_agent = characters.switch_character(context, Agent, agent)
            context.set_response(render_sheet(context.reader, active_agent, is_undoable=True))

    @app_commands.command(
        name="retire", description="Bring an agent in from the cold. The sheet is kept"
    )
    @app_commands.describe(agent=AGENT_DESCRIPTION)
    async def retire_agent(
        self, interaction: Interaction, agent: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            agents.retire_agent(context, agent)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="list", description="See every agent in the campaign")
    async def list_agents(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_roster(characters.list_roster(context), 0))

    @route("spy.quick")
    def create_first_agent(self, context: ActionContext, archetype: Archetype) -> Card:
        agent = agents.create_first_agent(context, archetype)
        return render_sheet(context.reader, agent, is_undoable=True)

    @route("spy.create")
    def open_create_modal(self, context: ActionContext) -> Modal:
        return build_agent_modal()

    @route("spy.created")
    def submit_create_modal(self, context: ActionContext, values: ModalValues) -> Card:
        agent = agents.create_agent(context, *_parse_agent_modal(values))
        return render_sheet(context.reader, agent, is_undoable=True)

    @route("spy.edit")
    def open_edit_modal(self, context: ActionContext, agent_id: str) -> Modal:
        return build_agent_modal(get_playable_character_by_id(context, Agent, agent_id))

    @route("spy.edited")
    def submit_edit_modal(self, context: ActionContext, values: ModalValues, agent_id: str) -> Card:
        agent = get_playable_character_by_id(context, Agent, agent_id)
        values = values.merge_with(build_agent_modal(agent))
        agent = agents.update_agent(context, agent_id, *_parse_agent_modal(values))
        return render_sheet(context.reader, agent, is_undoable=True).as_edit()

    @route("spy.enhance")
    def open_trait_modal(self, context: ActionContext, agent_id: str, trait_key: str) -> Modal:
        agent = get_playable_character_by_id(context, Agent, agent_id)
        return build_trait_modal(agent, agent.get_trait(trait_key))

    @route("spy.enhanced")
    def submit_trait_modal(
        self, context: ActionContext, values: ModalValues, agent_id: str, trait_key: str
    ) -> Card:
        agent = get_playable_character_by_id(context, Agent, agent_id)
        values = values.merge_with(build_trait_modal(agent, agent.get_trait(trait_key)))
        agent = agents.enhance_trait(
            context,
            agent_id,
            trait_key,
            name=values.get_text("name"),
            enhancements=values.get_selections("enhancements"),
            custom=values.get_text("custom"),
        )
        return render_sheet(context.reader, agent, is_undoable=True).as_edit()

    @route("spy.sheet")
    def show_sheet_page(self, context: ActionContext, agent_id: str, page_index: int) -> Card:
        agent = context.state.get(Agent, agent_id)
        return render_sheet(context.reader, agent, page_index).as_edit()


def _parse_agent_modal(values: ModalValues) -> tuple[str, dict[TraitType, str], str]:
    trait_lists = {trait_type: values.get_text(trait_type.lower()) for trait_type in TraitType}
    return values.get_text("name"), trait_lists, values.get_text("dossier")
