"""A simulated guild that runs the real bot, for the demo, the tests and the screenshots."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

import discord
import simcord

from bot.client import Bot
from bot.demo.simulated_user import SimulatedUser
from bot.store.store import Store
from rules.dice import Dice


class ScriptedDice(Dice):
    """Dice that return the queued faces first, and seeded random faces after that."""

    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self.script: deque[int] = deque()

    def queue_faces(self, *faces: int) -> None:
        self.script.extend(faces)

    def roll(self, sides: int) -> int:
        if not self.script:
            return super().roll(sides)
        if not 1 <= (face := self.script.popleft()) <= sides:
            raise ValueError(f"queued face {face} is out of range for a d{sides}")
        return face


class SimulatedGuild:
    """`gm` has Manage Server, and is the GM once appointed. `ann` and `bob` are plain members."""

    def __init__(self, env: simcord.Env, url: str, bot: Bot, dice: ScriptedDice) -> None:
        self.env, self.url, self.bot, self.dice = env, url, bot, dice
        self.handle = env.create_guild("The Long Night")
        self.channel = self.handle.create_text_channel("the-city")
        admins = self.handle.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm = self.add_user("GM", admins)
        self.ann = self.add_user("Ann")
        self.bob = self.add_user("Bob")

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, seed: int = 1) -> AsyncIterator[SimulatedGuild]:
        dice = ScriptedDice(seed)
        bot = await _create_bot(url, dice)
        env = simcord.Env(bot, settle_timeout=30)
        env.backend.bot_user.name = "Street Level"
        await env.start()
        _restore_error_handler(bot)
        guild = cls(env, url, bot, dice)
        try:
            await env.settle()
            yield guild
        finally:
            await env.shutdown()
            await guild.bot.store.close()
        env.raise_errors()

    def add_user(self, name: str, *roles: simcord.RoleHandle) -> SimulatedUser:
        return SimulatedUser(
            self.handle.add_member(self.env.create_user(name), roles=roles), self.channel
        )

    async def restart(self) -> None:
        """Replace the bot with a new instance that shares only the database."""
        await self.bot.store.close()
        self.bot = await _create_bot(self.url, self.dice)
        await self.env.restart_bot(self.bot)
        _restore_error_handler(self.bot)


def _restore_error_handler(bot: Bot) -> None:
    """Replace SimCord's handler, which reports even an `ActionError` as a crash.

    The bot's own handler logs a real crash as an error, which fails a test.
    """
    bot.tree.error(bot.dispatcher.handle_error)


async def _create_bot(url: str, dice: Dice) -> Bot:
    store = Store(url)
    await store.open()
    return Bot(store, dice, shard_count=1)
