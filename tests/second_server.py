"""A second simulated server, for tests of isolation and fairness between servers."""

import discord

from bot.demo.simulated_user import SimulatedUser


async def create_other_admin(guild):
    """Add a server to the simulation, and return a member of it who has Manage Server."""
    other_guild = guild.env.create_guild("Elsewhere")
    role = other_guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    member = other_guild.add_member(guild.env.create_user("Zed"), roles=[role])
    admin = SimulatedUser(member, other_guild.create_text_channel("general"))
    await guild.env.settle()
    return admin
