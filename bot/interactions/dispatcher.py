"""Accept each interaction once, and pass it to the command tree or the component router."""

import asyncio
import logging

import discord

from bot.interactions.clock import DiscordClock
from bot.interactions.component_router import ComponentRouter
from bot.interactions.error_handler import ErrorHandler
from bot.interactions.request import GuildInteractionContext, Request, get_request
from bot.interactions.request_parser import parse_caller
from bot.interactions.responder import Responder
from bot.interactions.sent_cards import SentCardCache
from bot.store.store import Store
from rules.dice import Dice

log = logging.getLogger(__name__)

RESPONSE_DEADLINE_SECONDS = 3

LOAD_THRESHOLD = 8
"""With more interactions in flight, responses omit their thumbnails, whose rendering takes CPU."""


class InteractionDispatcher:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.store, self.dice = store, dice
        self.router = ComponentRouter()
        self.error_handler = ErrorHandler()
        self.clock = DiscordClock()
        self.in_flight_ids: set[int] = set()
        self._sent_cards = SentCardCache()

    async def accept_interaction(self, interaction: discord.Interaction) -> bool:
        """Attach a `Request` to `interaction`. Return false if it is a duplicate or has expired."""
        guild_context = GuildInteractionContext(parse_caller(interaction), self.store, self.dice)
        if interaction.type is discord.InteractionType.autocomplete:
            interaction.extras["guild_context"] = guild_context
            return True
        if interaction.id in self.in_flight_ids:
            return False
        if task := asyncio.current_task():  # discord.py runs each interaction in a task of its own
            self.in_flight_ids.add(interaction.id)
            task.add_done_callback(lambda _: self._release_interaction(interaction))

        age = self.clock.observe_timestamp(interaction.created_at.timestamp())
        is_under_load = len(self.in_flight_ids) > LOAD_THRESHOLD
        responder = Responder(interaction, guild_context.caller, age, is_under_load=is_under_load)
        if age > RESPONSE_DEADLINE_SECONDS:
            # A resumed gateway session replays missed events. Discord's answer to a deferral shows
            # whether this one can still be answered, so a wrong estimate never drops an action.
            await responder.start_deferral()
            if responder.is_expired:
                log.info("Dropped an expired interaction, which was %.0f seconds old.", age)
                return False
            self.clock.reset()
        request = Request(interaction, guild_context, responder, self._sent_cards)
        interaction.extras["request"] = request
        return True

    async def dispatch_component(self, interaction: discord.Interaction) -> None:
        """Handle a button, a select or a modal submission."""
        if await self.accept_interaction(interaction):
            try:
                await self.router.dispatch_request(get_request(interaction))
            except Exception as error:  # noqa: BLE001 - the error handler logs it
                await self.handle_error(interaction, error)

    async def handle_error(self, interaction: discord.Interaction, error: Exception) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            log.warning("Autocomplete failed: %s", error)
        else:
            await self.error_handler.handle_error(get_request(interaction), error)

    def _release_interaction(self, interaction: discord.Interaction) -> None:
        self.in_flight_ids.discard(interaction.id)
        interaction.extras.clear()  # breaks the reference cycle with its `Request`
