"""The state of one interaction while it is handled, and the transaction that it runs in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord

from bot.interactions import renderer
from bot.interactions.custom_id import Scope
from bot.interactions.responder import Responder, Response
from bot.interactions.sent_cards import SentCardCache
from bot.services.context import ActionContext, ReadContext
from bot.services.unit_of_work import GuildContext
from bot.views.message import Card
from bot.views.modal import ModalValues
from rules.errors import ActionError
from rules.game import Game
from rules.types import replace


@dataclass(slots=True)
class InteractionContext(ActionContext):
    """An action's context, with the response to send after the action is committed."""

    response: Response | None = None

    def set_response(self, response: Response) -> None:
        self.response = response


@dataclass(slots=True)
class GuildInteractionContext(GuildContext):
    """A guild's context, with the response to send when the command ends."""

    response: Response | None = None

    def set_response(self, response: Response) -> None:
        self.response = response


@dataclass(slots=True)
class Request:
    interaction: discord.Interaction
    guild_context: GuildInteractionContext
    responder: Responder
    sent_cards: SentCardCache
    campaign_id: str = ""
    """The campaign that a component names or, once an action begins, the one that it runs in."""
    modal_values: ModalValues | None = None
    reader: ReadContext | None = None
    """The campaign's state after a failed action, for the error's card."""

    @property
    def scope(self) -> Scope:
        return Scope(self.campaign_id, self.guild_context.store.generation)

    async def respond(self, response: Response) -> None:
        await self.responder.send(response, self.scope)

    @asynccontextmanager
    async def begin_action(self, game: Game | None) -> AsyncIterator[InteractionContext]:
        """Run an action in the channel's campaign, commit it, and then send its response.

        The response is built before the commit, so an action whose card fails saves nothing.
        """
        action = self.guild_context.begin_action(self.campaign_id, InteractionContext)
        async with action as context:
            self.campaign_id = context.campaign.id
            _require_game(context, game)
            try:
                yield context
            except ActionError:
                context.transaction.rollback()
                self.reader = context.reader
                raise
            response = _require_response(context.response)
        await self.respond(response)
        if isinstance(response, Card) and context.transaction.events:
            await self._update_sent_cards(context, response)

    @asynccontextmanager
    async def begin_guild_action(self) -> AsyncIterator[GuildInteractionContext]:
        """Run an action that opens no campaign, and then send its response."""
        yield self.guild_context
        await self.respond(_require_response(self.guild_context.response))

    async def _update_sent_cards(self, context: InteractionContext, card: Card) -> None:
        """Record the card that was sent. After an undo or redo, edit the entry's earlier cards."""
        reversed_entry = context.revision and context.revision.reverses
        number = reversed_entry.number if reversed_entry else context.entry_number
        entry_key = (self.campaign_id, number)
        if reversed_entry:
            view = renderer.render_card(replace(card, thumbnail=None), self.scope)  # no upload
            for message_id in self.sent_cards.find_message_ids(entry_key, card.ephemeral):
                if message_id != self.responder.message_id:
                    await self.sent_cards.edit_card(message_id, view)
        if sent_id := self.responder.message_id:
            self.sent_cards.add_card(self.interaction.followup, sent_id, entry_key, card.ephemeral)


def get_request(interaction: discord.Interaction) -> Request:
    """Return the request that `InteractionDispatcher.accept_interaction` attached."""
    request: Request = interaction.extras["request"]
    return request


def _require_response(response: Response | None) -> Response:
    if response is None:
        raise AssertionError("the handler did not call set_response")
    return response


def _require_game(context: ReadContext, game: Game | None) -> None:
    current = context.campaign.game
    if game not in (None, current):
        raise ActionError(
            f"That is for {game.title}, and this channel plays {current.title}. "
            f"{current.command_hint}"
        )
