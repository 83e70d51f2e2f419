"""Route buttons, selects and modal submissions to cog methods by their `custom_id`.

discord.py's `DynamicItem` does this for buttons and selects, but not for modals.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import ValidationError, convert

from bot.interactions.custom_id import parse_custom_id
from bot.interactions.request import Request
from bot.interactions.request_parser import parse_modal_values
from bot.interactions.responder import Response
from bot.services.unit_of_work import GuildContext
from bot.views.modal import ModalValues
from rules.errors import ActionError
from rules.game import Game
from rules.types import FrozenStruct

type Handler = Callable[..., Response | Awaitable[Response]]

ROUTE_ATTRIBUTE = "component_route"


class UnknownRouteError(ActionError):
    """A `custom_id` has a route or arguments that no handler accepts."""


class StaleGenerationError(ActionError):
    """A component was sent before the database was restored from a backup."""


def route[H: Handler](name: str) -> Callable[[H], H]:
    """Declare a cog method as the handler of the components and modals whose route is `name`.

    The method's first parameter is an `ActionContext` or a `GuildContext`. A modal's handler takes
    its `ModalValues` next. The remaining parameters receive the route's arguments and then a
    select's value, converted by their annotations. The method returns the response.
    """

    def decorate(method: H) -> H:
        setattr(method, ROUTE_ATTRIBUTE, name)
        return method

    return decorate


class RouteHandler(FrozenStruct):
    callback: Handler
    game: Game | None
    requires_campaign: bool
    is_modal: bool
    argument_types: Any
    """A `tuple[...]` of the annotations of the route's arguments."""

    async def invoke_callback(self, *arguments: object) -> Response:
        response = self.callback(*arguments)
        return await response if inspect.isawaitable(response) else response


class ComponentRouter:
    def __init__(self) -> None:
        self.handlers: dict[str, RouteHandler] = {}

    def add_route(self, name: str, callback: Handler, game: Game | None) -> None:
        if name in self.handlers:
            raise ValueError(f"the route {name!r} has two handlers")
        parameters = inspect.signature(callback).parameters.values()
        context_type, *types = (parameter.annotation for parameter in parameters)
        argument_types = tuple(type_ for type_ in types if type_ is not ModalValues)
        self.handlers[name] = RouteHandler(
            callback,
            game,
            requires_campaign=context_type is not GuildContext,
            is_modal=ModalValues in types,
            argument_types=tuple[argument_types],  # type: ignore[valid-type]
        )

    async def dispatch_request(self, request: Request) -> None:
        data: Any = request.interaction.data
        custom_id = parse_custom_id(data["custom_id"])
        if "components" in data:
            request.modal_values = parse_modal_values(data, custom_id.digests)
        if custom_id.scope.generation != request.scope.generation:
            raise StaleGenerationError(
                "That is from before the bot's data was restored from a backup, so it no longer "
                "applies. Run the command again, or try /pending."
            )
        try:
            handler = self.handlers[custom_id.route]
            values = [value or None for value in (*custom_id.arguments, *data.get("values", ()))]
            arguments = convert(values, handler.argument_types, strict=False)
        except KeyError, ValidationError:
            raise UnknownRouteError(
                "That button is from an older version of the bot. "
                "Run the command again, or try /pending."
            ) from None
        if handler.is_modal:
            arguments = (request.modal_values, *arguments)

        if handler.requires_campaign:
            request.campaign_id = custom_id.scope.campaign_id
            async with request.begin_action(handler.game) as context:
                context.set_response(await handler.invoke_callback(context, *arguments))
        else:
            await request.respond(await handler.invoke_callback(request.guild_context, *arguments))
