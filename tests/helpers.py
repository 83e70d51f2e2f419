"""Read stored state, send duplicate or stale clicks, and inspect responses."""

import asyncio

import discord
from simcord import InteractionResult
from simcord.backend import serializers
from simcord.interactions import base_payload

from bot.demo.simulated_user import CapturedResponse
from bot.store.store import Store
from rules.documents import Draft
from rules.state import StateReader
from rules.street.game import STREET


async def load_stored_state(guild, campaign=None):
    """Load a campaign's documents from the database, through a new store with empty caches."""
    store = Store(guild.url)
    try:
        server = await store.load_server(guild.handle.id)
        bound_id = server.bindings.get(guild.channel.id)
        (match,) = (
            c
            for c in server.campaigns.values()
            if (c.name == campaign if campaign else c.id == bound_id if bound_id else c.is_default)
        )
        return StateReader((await store.load_campaign(match.id)).index)
    finally:
        await store.close()


async def load_undoable_documents(guild):
    """Return every stored document except drafts, by kind and id."""
    documents = (await load_stored_state(guild)).index.list_documents()
    return {(d.KIND, d.id): d for d in documents if not isinstance(d, Draft)}


def get_initial_documents():
    """Return what `load_undoable_documents` returns for a new Street Level campaign."""
    return {(d.KIND, d.id): d for d in STREET.initial_documents}


async def click_concurrently(guild, *clicks):
    """Deliver the (user, response, label) `clicks` at once, even if a message has changed."""
    backend, records = guild.env.backend, []
    for user, response, label in clicks:
        message = backend.get_message(user.channel.id, response.message.id)
        record, payload = base_payload(
            backend,
            type=3,
            channel_id=user.channel.id,
            guild_id=user.actor.guild.id,
            user_id=user.id,
            data={"custom_id": response.get_button_id(label), "component_type": 2},
        )
        record.source_message_id = message.id
        payload["message"] = dict(serializers.message_payload(backend, message))
        backend.emit("INTERACTION_CREATE", payload)
        records.append(record)
    await asyncio.sleep(0)
    await guild.env.settle()
    return [CapturedResponse(InteractionResult(guild.env, record)) for record in records]


async def click_stale(guild, user, response, label):
    """Click a button of `response`, even if its message has since been edited."""
    (result,) = await click_concurrently(guild, (user, response, label))
    return result


async def open_thread(guild, parent):
    """Create a thread in `parent`, or a post if `parent` is a forum."""
    with guild.env.time_context():
        channel = await guild.bot.fetch_channel(parent.id)
        is_forum = isinstance(channel, discord.ForumChannel)
        options = {"content": "Go."} if is_forum else {"type": discord.ChannelType.public_thread}
        await channel.create_thread(name="rooftops", **options)
    await guild.env.settle()
    return parent.threads[-1]


def list_mentioned_ids(guild):
    """Return the ids in the `allowed_mentions` of the bot's last request."""
    payload = guild.env.http_requests[-1].json
    mentions = payload.get("data", payload)["allowed_mentions"]
    assert not mentions["parse"]
    return [int(id_) for id_ in (*mentions.get("users", ()), *mentions.get("roles", ()))]


def get_alt_text(response):
    (gallery,) = (component for component in response.components if "items" in component)
    return gallery["items"][0]["description"]
