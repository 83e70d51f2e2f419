"""The /gutter command group."""

from bot.cogs.game_ui import GameUI
from bot.cogs.gutter.creation import CreationCog
from bot.cogs.gutter.custom_traits import CustomTraitsCog
from bot.cogs.gutter.faith import FaithCog
from bot.cogs.gutter.finds import FindsCog
from bot.cogs.gutter.foes import FoesCog
from bot.cogs.gutter.inventory import InventoryCog
from bot.cogs.gutter.magic import MagicCog
from bot.cogs.gutter.rolls import RollsCog
from bot.cogs.gutter.wounds import WoundsCog
from bot.interactions.cog import CampaignGroupCog
from bot.services.gutter.fighters import NoActorError
from bot.views.gutter.components import render_actor_prompt
from bot.views.gutter.creation import render_newcomer
from bot.views.gutter.pending import list_pending
from bot.views.gutter.sheet import render_sheet
from rules.gutter.game import GUTTER


class GutterCog(
    CreationCog,
    CustomTraitsCog,
    FaithCog,
    FindsCog,
    FoesCog,
    InventoryCog,
    MagicCog,
    RollsCog,
    WoundsCog,
    CampaignGroupCog,
    group_name="gutter",
    group_description="Gutterpunk: low on cash, low on luck",
):
    game = GUTTER
    error_views = {NoActorError: lambda _context, _error: render_actor_prompt()}


GAME_UI = GameUI(
    cogs=[GutterCog],
    render_sheet=render_sheet,
    render_newcomer=render_newcomer,
    list_pending=list_pending,
    help_topic="gutterpunk",
)
