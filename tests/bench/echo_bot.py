"""A bot that echoes its input, to test how discord.py parses the fake server's payloads."""

import io
import os

import discord
from discord import app_commands, ui

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
client.setup_hook = tree.sync


@tree.command()
async def echo(interaction, member: discord.Member, role: discord.Role, file: discord.Attachment):
    copy = discord.File(io.BytesIO(await file.read()), file.filename)
    await interaction.response.send_message(f"{member.id} {role.id}", file=copy, ephemeral=True)
    await interaction.followup.send("and more")


@tree.command(name="servers")
async def count_guilds(interaction):
    guild_ids = {guild.id async for guild in client.fetch_guilds(limit=None)}
    await interaction.response.send_message(str(len(guild_ids)))


class NameModal(ui.Modal, title="Who?"):
    name = ui.Label(text="Name", component=ui.TextInput(custom_id="name"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(self.name.component.value, view=DirectionView())


class DirectionView(ui.View):
    @ui.select(options=[discord.SelectOption(label="left")])
    async def select_direction(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0])


@tree.command(name="ask")
async def open_modal(interaction, about: str = ""):
    await interaction.response.send_modal(NameModal())


@open_modal.autocomplete("about")
async def suggest_uppercase(_interaction, text):
    return [app_commands.Choice(name=text.upper(), value=text)]


client.run(os.environ["DISCORD_TOKEN"])
