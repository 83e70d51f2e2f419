"""Send an interaction's response, deferring it if it could miss Discord's 3-second deadline."""

import asyncio
import io
import logging
from collections.abc import Mapping

import aiohttp
import discord

from bot.interactions import renderer
from bot.interactions.attachments import build_attachments
from bot.interactions.custom_id import Scope
from bot.services.context import Caller
from bot.views import errors
from bot.views.message import Card, Mention
from bot.views.modal import Modal

log = logging.getLogger(__name__)

DEFER_TIMEOUT_SECONDS = 1.8  # the rest of the 3 seconds is for the deferral to reach Discord
MIN_UPLOAD_RATE = 64_000  # bytes per second; the slowest uplink that an upload allows for
MIN_THUMBNAIL_SECONDS = 0.5  # before the deferral; covers a thumbnail's render and its upload
UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK, ALREADY_ACKNOWLEDGED = 10062, 10015, 40060
INVALID_FORM_BODY = 50035
CONNECTION_ERRORS = (aiohttp.ClientError, OSError)

type Response = Card | Modal


class Responder:
    def __init__(
        self, interaction: discord.Interaction, caller: Caller, age: float, *, is_under_load: bool
    ) -> None:
        """Start the deferral timer for an interaction that Discord created `age` seconds ago."""
        self.interaction, self.caller = interaction, caller
        self.message_id: int | None = None
        """The message that shows the response, once it has been sent."""
        self.is_expired = False
        self._is_under_load = is_under_load
        # `interaction.response` caches the same object, which forms a reference cycle.
        self._response = discord.InteractionResponse(interaction)
        self._is_acknowledged = False
        self._is_placeholder_private: bool | None = None
        """The visibility of the "thinking" message that awaits an edit. None if there is none."""
        self._has_stale_select = _may_follow_select(interaction)
        self._deferral: asyncio.Task[None] | None = None
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(DEFER_TIMEOUT_SECONDS - age, self.start_deferral)
        if age >= DEFER_TIMEOUT_SECONDS:
            self.start_deferral()

    def start_deferral(self) -> asyncio.Task[None]:
        """Defer before the response is known, and therefore in private.

        Deferring a component shows nothing, and leaves its message free to be edited.
        """
        self._timer.cancel()
        if self._deferral is None:
            is_thinking = self.interaction.message is None
            self._deferral = asyncio.create_task(self._defer(is_thinking, is_private=True))
        return self._deferral

    async def send(self, response: Response, scope: Scope) -> None:
        """Send `response`. The action is already saved, so a failure here is only reported."""
        contents: Mapping[str, bytes] = {}
        if isinstance(response, Card) and (response.file or response.image or response.thumbnail):
            response, contents = await build_attachments(
                response,
                self.caller,
                allow_thumbnail=not self._is_under_load and self._can_send_thumbnail(),
            )
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        try:
            try:
                await self._send_response(response, scope, contents)
            except CONNECTION_ERRORS:  # discord.py does not retry on a closed idle connection
                await self._send_response(response, scope, contents)
        except discord.HTTPException as error:
            await self._report_failure(error, scope)
        except CONNECTION_ERRORS as error:
            log.warning("Could not reach Discord with a response: %s", type(error).__name__)

    def _can_send_thumbnail(self) -> bool:
        """Return whether an optional upload can neither cause a deferral nor be refused."""
        remaining_seconds = self._timer.when() - asyncio.get_running_loop().time()
        return (
            self._deferral is None
            and remaining_seconds >= MIN_THUMBNAIL_SECONDS
            and self.interaction.app_permissions.attach_files
        )

    async def _defer(self, is_thinking: bool, is_private: bool) -> None:
        for _ in range(2):
            try:
                await self._response.defer(ephemeral=is_private, thinking=is_thinking)
            except CONNECTION_ERRORS:
                continue
            except discord.HTTPException as error:
                if error.code != ALREADY_ACKNOWLEDGED:  # that code means the first attempt arrived
                    log.warning("Discord refused a deferral: %s", error)
                    self.is_expired = error.code == UNKNOWN_INTERACTION
                    return
            self._is_acknowledged = True
            self._is_placeholder_private = is_private if is_thinking else None
            return

    async def _send_response(
        self, response: Response, scope: Scope, contents: Mapping[str, bytes]
    ) -> None:
        if isinstance(response, Card):
            await self._send_card(response, scope, contents)
        elif self._is_acknowledged:  # a modal must be the first response
            card = errors.render_action_error("The form took too long to open. Try again.")
            await self._send_card(card, scope, {})
        else:
            await self._response.send_modal(renderer.render_modal(response, scope))
            self._is_acknowledged = True
            await self._reset_select()

    async def _send_card(self, card: Card, scope: Scope, contents: Mapping[str, bytes]) -> None:
        source = self.interaction.message
        is_edit = card.is_edit and source is not None and source.flags.ephemeral == card.ephemeral
        if not is_edit:
            await self._reset_select()
        if contents and not self._is_acknowledged:
            upload_seconds = sum(map(len, contents.values())) / MIN_UPLOAD_RATE
            if asyncio.get_running_loop().time() + upload_seconds > self._timer.when():
                await self._defer(not is_edit, card.ephemeral)

        view = renderer.render_card(card, scope)
        files = [discord.File(io.BytesIO(content), name) for name, content in contents.items()]
        if is_edit:
            await self._edit_message(view, files)
        else:
            await self._send_message(view, files, card)
        renderer.release_view(view)
        self._is_acknowledged = True
        if is_edit and card.mention:
            await self._send_mention(card.mention)

    async def _edit_message(self, view: discord.ui.LayoutView, files: list[discord.File]) -> None:
        if self._is_acknowledged:
            await self.interaction.edit_original_response(view=view, attachments=files)
        else:
            await self._response.edit_message(view=view, attachments=files)
        self.message_id = self.interaction.message.id if self.interaction.message else None

    async def _send_message(
        self, view: discord.ui.LayoutView, files: list[discord.File], card: Card
    ) -> None:
        interaction, mentions = self.interaction, _allow_mention(card.mention)
        if not self._is_acknowledged:
            callback = await self._response.send_message(
                view=view, files=files, ephemeral=card.ephemeral, allowed_mentions=mentions
            )
            self.message_id = callback.message_id
        elif self._is_placeholder_private == card.ephemeral:
            message = await interaction.edit_original_response(view=view, attachments=files)
            self.message_id = message.id
            if card.mention and not card.ephemeral:
                await self._send_mention(card.mention)
        else:
            if self._is_placeholder_private is not None:  # the first follow-up would only edit it
                await interaction.edit_original_response(content="Done.")
                self._is_placeholder_private = None
            followup = await interaction.followup.send(
                view=view,
                files=files,
                ephemeral=card.ephemeral,
                allowed_mentions=mentions,
                wait=True,
            )
            self.message_id = followup.id

    async def _reset_select(self) -> None:
        """Edit a used select's message. Until then, a client cannot send the same option again."""
        if not (self._has_stale_select and self.interaction.message):
            return
        self._has_stale_select = False
        view = renderer.copy_view(self.interaction.message)
        try:
            if self._is_acknowledged:
                await self.interaction.edit_original_response(view=view)
            else:
                await self._response.edit_message(view=view)
                self._is_acknowledged = True
        except discord.HTTPException as error:
            log.info("Could not reset a select: %s", error)

    async def _send_mention(self, mention: Mention) -> None:
        """Send `mention` in a message of its own, because one added by an edit notifies nobody."""
        try:
            await self.interaction.followup.send(
                f"{mention}, your call.", allowed_mentions=_allow_mention(mention)
            )
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            log.warning("A card was sent, but its mention was not: %s", error)

    async def _report_failure(self, error: discord.HTTPException, scope: Scope) -> None:
        """Log `error` and, if the interaction can still be answered, tell the user the cause."""
        level = logging.ERROR if error.code == INVALID_FORM_BODY else logging.WARNING
        log.log(level, "Discord refused a response: %s", error)
        is_closed = error.code in (UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK, ALREADY_ACKNOWLEDGED)
        if is_closed or error.status >= 500 or error.status == 429:  # discord.py has retried those
            return
        missing = self._list_missing_permissions() if error.status == 403 else []
        try:
            await self._send_card(errors.render_send_failure(error.text, missing), scope, {})
        except (discord.HTTPException, *CONNECTION_ERRORS) as second_error:
            log.warning("Discord refused the error message too: %s", second_error)

    def _list_missing_permissions(self) -> list[str]:
        send = "send_messages_in_threads" if self.caller.parent_id else "send_messages"
        granted, required = self.interaction.app_permissions, ("view_channel", send, "attach_files")
        return [name.replace("_", " ").title() for name in required if not getattr(granted, name)]


def _may_follow_select(interaction: discord.Interaction) -> bool:
    """Return whether `interaction` is a select's, or a modal's that a select may have opened.

    Discord does not promise that a message can be edited after a modal response, so the modal's
    submission resets the select again.
    """
    if interaction.type is discord.InteractionType.modal_submit and interaction.message:
        items = renderer.copy_view(interaction.message).walk_children()
        return any(isinstance(item, discord.ui.Select) for item in items)
    return "values" in (interaction.data or ())


def _allow_mention(mention: Mention | None) -> discord.AllowedMentions:
    allowed = discord.AllowedMentions.none()
    if mention:
        setattr(allowed, "roles" if mention.is_role else "users", [discord.Object(mention.id)])
    return allowed
