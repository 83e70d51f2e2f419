"""The baseline: a discord.py bot that sends a roll-sized card, with no rules and no storage."""

import os

import discord
from discord import app_commands, ui


class BaselineBot(discord.Client):
    async def setup_hook(self) -> None:
        await tree.sync()


client = BaselineBot(intents=discord.Intents.none(), max_messages=None, guild_ready_timeout=0)
tree = app_commands.CommandTree(client)
roll_group = app_commands.Group(name="roll", description="Roll")
tree.add_command(roll_group)


@roll_group.command(name="violence", description="Do violence")
async def roll_violence(interaction: discord.Interaction) -> None:
    view = ui.LayoutView(timeout=None).add_item(
        ui.Container(
            ui.TextDisplay("### Nightjar does violence\n5 + 2 + 1 + 1 (kung-fu) = **9**, mixed"),
            ui.TextDisplay("Choose a consequence.\n-# Heat 4 · unhurt · has the upper hand"),
            ui.ActionRow(*(ui.Button(label=f"Choice {n}", custom_id=f"c:{n}") for n in range(3))),
        )
    )
    view.stop()  # keeps it out of discord.py's view store
    await interaction.response.send_message(view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
