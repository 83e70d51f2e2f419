"""The cogs and view callbacks that a game provides to the shared commands."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.interactions.cog import CampaignCog
from bot.services.context import ReadContext
from bot.views.message import Card
from bot.views.pending import PendingChoiceSummary
from rules.types import FrozenStruct


class GameUI(FrozenStruct):
    cogs: Sequence[type[CampaignCog]]
    render_sheet: Callable[[ReadContext, Any], Card]
    """Render the sheet of one of the game's characters."""
    render_newcomer: Callable[[ReadContext], Card]
    """Render the offer of a character to a user who has none."""
    list_pending: Callable[[ReadContext], Sequence[PendingChoiceSummary]]
    """List the campaign's pending choices, for /pending."""
    help_topic: str
