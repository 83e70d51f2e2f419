"""The discord.py client, with the store and the cogs."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from random import SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.interactions.dispatcher import InteractionDispatcher
from bot.store.store import Store
from rules.dice import Dice

log = logging.getLogger(__name__)

COMMANDS_DIGEST_NOTE = "commands"  # the key of the digest of the last synced commands
SHUTDOWN_TIMEOUT_SECONDS = 20
COMPONENT_INTERACTIONS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class CommandTree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction[Bot]) -> bool:
        return await self.client.dispatcher.accept_interaction(interaction)


class Bot(commands.AutoShardedBot):
    """The bot. The caller opens `store` before starting it, and closes `store` afterwards."""

    def __init__(
        self,
        store: Store,
        dice: Dice | None = None,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        *,
        syncs_commands: bool = True,
    ) -> None:
        self.store = store
        self.dispatcher = InteractionDispatcher(store, dice or Dice(SystemRandom()))
        self._syncs_commands = syncs_commands and (shard_ids is None or 0 in shard_ids)
        super().__init__(
            commands.when_mentioned,  # required, though the bot has no text commands
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents.none(),  # an interaction carries its channel and member
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            guild_ready_timeout=0,  # without the guilds intent, no GUILD_CREATE follows READY
            http_trace=self.dispatcher.clock.create_http_trace(),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is discord.py's default
        )
        self.tree.error(self.dispatcher.handle_error)

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    @staticmethod
    def build_invite_url(application_id: int) -> str:
        return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)

    def build_command_payload(self) -> list[dict[str, Any]]:
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def load_cogs(self) -> None:
        for cog_class in COGS:
            await self.add_cog(cog_class(self.dispatcher))

    async def setup_hook(self) -> None:
        await self.load_cogs()
        if self._syncs_commands:
            await self._sync_if_changed()
        log.info("Invite the bot to a server: %s", self.build_invite_url(self.application_id or 0))

    async def on_ready(self) -> None:
        self.store.resize_cache(len(self.guilds))
        log.info("Connected as %s. Servers: %d.", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in COMPONENT_INTERACTIONS:
            await self.dispatcher.dispatch_component(interaction)

    async def drain_interactions(self) -> None:
        """Stop receiving interactions, and wait until those in flight have been answered."""
        in_flight_ids = self.dispatcher.in_flight_ids
        try:
            async with asyncio.timeout(SHUTDOWN_TIMEOUT_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while True:
                    await asyncio.sleep(0.05)  # the latest interactions' tasks may not have started
                    if not in_flight_ids:
                        return
        except TimeoutError:
            log.warning("Stopped with %d interactions unanswered.", len(in_flight_ids))

    async def _sync_if_changed(self) -> None:
        """Sync only after a change, because Discord rate-limits the creation of commands."""
        payload = self.build_command_payload()
        digest = hashlib.sha256(json.dumps([self.application_id, payload]).encode()).hexdigest()
        if await self.store.find_note(COMMANDS_DIGEST_NOTE) == digest:
            return
        try:
            await self.tree.sync()
        except (discord.RateLimited, discord.HTTPException) as error:
            log.warning("Discord keeps its old commands until the next start: %s", error)
        else:
            await self.store.set_note(COMMANDS_DIGEST_NOTE, digest)
            log.info("Synced %d commands with Discord.", len(payload))
