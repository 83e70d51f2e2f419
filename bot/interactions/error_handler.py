"""The one error handler: it turns an exception from any command or component into a card."""

import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from msgspec import ValidationError

from bot.interactions.request import Request
from bot.services.context import ReadContext
from bot.store.errors import StoreError
from bot.views import errors
from bot.views.message import Card
from rules.errors import ActionError
from rules.types import parse_validation_error

log = logging.getLogger(__name__)

type ErrorViews = dict[type[ActionError], Callable[[ReadContext, Any], Card]]


class ErrorHandler:
    def __init__(self) -> None:
        self.views: ErrorViews = {}
        """The errors that have a card of their own, such as one with a button that resolves it."""

    async def handle_error(self, request: Request, error: Exception) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        try:
            card = self._render_error(request, error)
        except Exception:
            log.exception("An error's card could not be built")
            card = errors.render_internal_error()
        await request.respond(card)

    def _render_error(self, request: Request, error: Exception) -> Card:
        typed_texts = request.modal_values.texts.values() if request.modal_values else ()
        match error:
            case ActionError() if request.reader and type(error) in self.views:
                return self.views[type(error)](request.reader, error)
            case ActionError():
                return errors.render_action_error(str(error), typed_texts=typed_texts)
            case ValidationError():  # a stored field's bound, which no rule checked first
                field, reason = parse_validation_error(error)
                name = field.lstrip("[0123456789].").replace("_", " ")  # without an event's index
                message = f"That is past a limit on {name}. {reason}."
                return errors.render_action_error(message, typed_texts=typed_texts)
            case StoreError():
                log.warning("The database failed: %s", error)
                return errors.render_database_error(typed_texts)
            case app_commands.TransformerError(type=discord.AppCommandOptionType.user):
                return errors.render_action_error(
                    f"{error.value} is not in this server. Pick someone who is."
                )
            case (
                app_commands.CommandNotFound()
                | app_commands.CommandSignatureMismatch()
                | app_commands.TransformerError()
            ):
                log.warning("Discord has an outdated command. Try `street-level doctor`: %s", error)
                return errors.render_action_error(
                    "That command has changed. Reload Discord and try again."
                )
        log.error("An interaction failed", exc_info=error)
        return errors.render_internal_error(typed_texts)
