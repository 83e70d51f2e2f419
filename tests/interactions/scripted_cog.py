"""A cog that responds with whatever a test has put in `script`."""

import discord
from discord import app_commands

from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete
from bot.services.context import ActionContext
from bot.services.unit_of_work import GuildContext
from bot.views.message import Button, Card
from bot.views.modal import Modal, ModalValues, TextInput

MODAL = Modal("Name it", ("test.named",), [TextInput("name", "Name")])
FailingName = app_commands.Transform[str, Autocomplete(lambda _: 1 / 0)]
script = []


def run_script(context):
    if isinstance(response := script.pop(), Exception):
        raise response
    context.transaction.record_event("Pow.")
    return response


class ScriptedCog(CampaignCog):
    @app_commands.command(name="perform")
    async def handle_command(self, interaction: discord.Interaction):
        async with self.begin_action(interaction) as context:
            context.set_response(run_script(context))

    @app_commands.command(name="pick")
    async def echo_name(self, interaction: discord.Interaction, name: FailingName):
        async with self.begin_guild_action(interaction) as context:
            context.set_response(Card(name))

    @route("test.perform")
    def handle_button(self, context: ActionContext):
        return run_script(context)

    @route("test.select")
    def handle_select(self, context: ActionContext, _value: str):
        return run_script(context)

    @route("test.named")
    def handle_modal(self, context: ActionContext, _values: ModalValues):
        return run_script(context)

    @route("test.pop")
    def pop_response(self, _context: GuildContext):
        """Respond without database access, so that responses start in delivery order."""
        return script.pop()


async def run_scripted_command(guild, response):
    script.append(response)
    return await guild.ann.slash("perform")


async def click_scripted_button(guild, card, response):
    script.append(response)
    return await guild.ann.click(card, "Go")


async def post_button_card(guild, *, private=False):
    card = Card("Old", rows=[[Button("Go", ("test.perform",))]], ephemeral=private)
    return await run_scripted_command(guild, card)


def list_public_messages(guild):
    return [m for m in guild.env.backend.messages[guild.channel.id].values() if not m.flags & 64]


async def count_scripted_entries(guild):
    return (await guild.gm.slash("journal")).text.count("Pow.")
