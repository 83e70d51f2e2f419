"""The cogs. Each declares commands and routes, calls a service, and responds with a view."""

from bot.cogs.campaigns import CampaignsCog
from bot.cogs.characters import CharactersCog
from bot.cogs.dice import DiceCog
from bot.cogs.game_registry import GAME_UIS
from bot.cogs.help import HelpCog
from bot.cogs.journal import JournalCog
from bot.cogs.oracle import OracleCog
from bot.cogs.pending import PendingCog
from bot.cogs.privacy import PrivacyCog
from bot.cogs.undo import UndoCog
from bot.interactions.cog import CampaignCog

COGS: tuple[type[CampaignCog], ...] = (
    *(cog for game_ui in GAME_UIS.values() for cog in game_ui.cogs),
    CampaignsCog,
    CharactersCog,
    DiceCog,
    HelpCog,
    JournalCog,
    OracleCog,
    PendingCog,
    PrivacyCog,
    UndoCog,
)
