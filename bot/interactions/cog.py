"""The base classes of the bot's cogs."""

import inspect
from contextlib import AbstractAsyncContextManager
from typing import ClassVar

import discord
from discord.ext import commands

from bot.interactions.component_router import ROUTE_ATTRIBUTE
from bot.interactions.dispatcher import InteractionDispatcher
from bot.interactions.error_handler import ErrorViews
from bot.interactions.request import GuildInteractionContext, InteractionContext, get_request
from rules.game import Game


class CampaignCog(commands.Cog):
    """A cog whose commands and `@route` methods run in a campaign's transaction."""

    game: ClassVar[Game | None] = None
    """If set, the cog's commands, routes and autocompletes work only in campaigns of this game."""
    error_views: ClassVar[ErrorViews] = {}

    def __init__(self, dispatcher: InteractionDispatcher) -> None:
        self.dispatcher = dispatcher

    async def cog_load(self) -> None:
        for name, function in inspect.getmembers_static(type(self), inspect.isfunction):
            if route := getattr(function, ROUTE_ATTRIBUTE, None):
                self.dispatcher.router.add_route(route, getattr(self, name), self.game)
        for cls in type(self).__mro__:
            self.dispatcher.error_handler.views.update(vars(cls).get("error_views", {}))
        for command in self.walk_app_commands():
            command.extras["game"] = self.game

    def begin_action(
        self, interaction: discord.Interaction
    ) -> AbstractAsyncContextManager[InteractionContext]:
        """Open the channel's campaign. On exit, commit the action and send its response.

        An exception discards the action, and reaches `ErrorHandler` through the command tree.
        """
        return get_request(interaction).begin_action(self.game)

    def begin_guild_action(
        self, interaction: discord.Interaction
    ) -> AbstractAsyncContextManager[GuildInteractionContext]:
        """Begin an action that opens no campaign. On exit, send its response."""
        return get_request(interaction).begin_guild_action()


class CampaignGroupCog(CampaignCog, commands.GroupCog):
    """A `CampaignCog` whose commands are the subcommands of one group."""
