"""Produce the files that a card uploads."""

import asyncio
import logging

from bot.fair_queue import FairQueue
from bot.interactions import rate_limits
from bot.services.context import Caller
from bot.views.markdown import format_subtext
from bot.views.message import Card, ImageAttachment
from rules.types import replace

log = logging.getLogger(__name__)

THUMBNAIL_TIMEOUT_SECONDS = 0.25  # allows for the first render, which imports Pillow

_IMAGE_QUEUE = FairQueue()


async def build_attachments(
    card: Card, caller: Caller, *, allow_thumbnail: bool
) -> tuple[Card, dict[str, bytes]]:
    """Return `card` and its files by name. An image that cannot be rendered is left out of both."""
    contents = {card.file.name: card.file.content} if card.file else {}
    if card.thumbnail:
        if allow_thumbnail and (png := await _render_thumbnail(card.thumbnail, caller)):
            contents[card.thumbnail.name] = png
        else:
            card = replace(card, thumbnail=None)
    if card.image:
        try:
            rate_limits.IMAGES.consume(caller.server_id, caller.user_id)
            async with _IMAGE_QUEUE.acquire(caller.server_id):
                contents[card.image.name] = await asyncio.to_thread(card.image.render)
        except rate_limits.RateLimitError as error:
            notice = format_subtext(f"The image is left out. {error}")
            card = replace(
                card, image=None, lines=[notice, *card.lines]
            )  # truncation drops the end
        except Exception:  # the action is saved, and the card's text has the image's information
            log.exception("An image could not be rendered")
            card = replace(card, image=None)
    return card, contents


async def _render_thumbnail(thumbnail: ImageAttachment, caller: Caller) -> bytes | None:
    """Return the PNG, or None if the renderer is busy, times out or fails.

    A thumbnail never queues, so it needs no rate limit.
    """
    if _IMAGE_QUEUE.is_busy:
        return None
    try:
        async with _IMAGE_QUEUE.acquire(caller.server_id):
            render = asyncio.to_thread(thumbnail.render)
            return await asyncio.wait_for(render, THUMBNAIL_TIMEOUT_SECONDS)
    except TimeoutError:
        log.debug("A thumbnail took over %s seconds to render", THUMBNAIL_TIMEOUT_SECONDS)
    except Exception:
        log.exception("A thumbnail could not be rendered")
    return None
