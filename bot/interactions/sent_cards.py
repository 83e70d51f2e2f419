"""Remember which message reports each journal entry, so that an undo can mark that message."""

import logging

import discord
from cachetools import TTLCache

from bot.interactions.responder import CONNECTION_ERRORS
from rules.types import FrozenStruct

log = logging.getLogger(__name__)

TOKEN_LIFETIME_SECONDS = 15 * 60  # an interaction's token can edit its messages for this long
MAX_SENT_CARDS = 2_000

type EntryKey = tuple[str, int]  # a campaign's id and a journal entry's number


class _SentCard(FrozenStruct):
    entry_key: EntryKey
    is_private: bool
    webhook: discord.Webhook


class SentCardCache:
    def __init__(self) -> None:
        # Keyed by message id, so a later entry that edits the same message replaces the earlier.
        self._cards: TTLCache[int, _SentCard, float] = TTLCache(
            MAX_SENT_CARDS, TOKEN_LIFETIME_SECONDS
        )

    def add_card(
        self, webhook: discord.Webhook, message_id: int, entry_key: EntryKey, is_private: bool
    ) -> None:
        self._cards[message_id] = _SentCard(entry_key, is_private, webhook)

    def find_message_ids(self, entry_key: EntryKey, is_private: bool) -> list[int]:
        """Return the messages that report an entry and may show a card with that visibility."""
        return [
            message_id
            for message_id, card in self._cards.items()
            if card.entry_key == entry_key and card.is_private >= is_private
        ]

    async def edit_card(self, message_id: int, view: discord.ui.LayoutView) -> None:
        try:
            if card := self._cards.get(message_id):
                await card.webhook.edit_message(message_id, view=view, attachments=[])
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            log.info("Could not mark the card of an undone or redone action: %s", error)
