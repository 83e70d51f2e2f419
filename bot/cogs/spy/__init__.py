"""The commands and components of the Simple Spy System."""

from bot.cogs.game_ui import GameUI
from bot.cogs.spy.agents import AgentsCog
from bot.cogs.spy.bluffs import BluffsCog
from bot.cogs.spy.choices import ChoicesCog
from bot.cogs.spy.opponents import OpponentsCog
from bot.cogs.spy.rolls import RollsCog
from bot.interactions.cog import CampaignGroupCog
from bot.views.spy.agents import render_newcomer, render_sheet
from bot.views.spy.pending import list_pending
from rules.spy.game import SPY


class SpyCog(
    RollsCog,
    AgentsCog,
    OpponentsCog,
    ChoicesCog,
    BluffsCog,
    CampaignGroupCog,
    name="spy",
    description="The Simple Spy System: agents, rolls and bluffs",
):
    game = SPY


GAME_UI = GameUI(
    cogs=(SpyCog,),
    render_sheet=render_sheet,
    render_newcomer=render_newcomer,
    list_pending=list_pending,
    help_topic="spy",
)
