"""Discord's payloads, with only the fields that discord.py requires.

Guilds are indexed from 0. In each, user index 0 is the owner and the others are ordinary members.
"""

import itertools
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

type Json = dict[str, Any]

APP_ID = 900_000_000_000_000_001
TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.standin.not-a-real-token"  # noqa: S105
TIMESTAMP = "2026-01-01T00:00:00+00:00"
MEMBER_PERMISSIONS = 0x408004CC40  # view, send (in threads too), embed, attach, use commands
ADMIN_PERMISSIONS = (1 << 51) - 1
EPOCH_MS = 1_420_070_400_000

_snowflake_counter = itertools.count()


def generate_snowflake() -> int:
    """Return a unique id that encodes the current time, as Discord's ids do."""
    return (time.time_ns() // 10**6 - EPOCH_MS) << 22 | next(_snowflake_counter) % (1 << 22)


def get_guild_id(guild_index: int) -> int:
    return (190_000_000_000 + guild_index) << 22


def get_role_id(guild_index: int) -> int:
    """Return the id of the guild's only role besides @everyone. No member has it."""
    return get_guild_id(guild_index) + 2


def get_user_id(guild_index: int, user_index: int) -> int:
    return 700_000_000_000_000_000 + guild_index * 100 + user_index


def build_user(id_: int) -> Json:
    return {
        "id": str(id_),
        "username": f"u{id_ % 10**6}",
        "discriminator": "0",
        "avatar": None,
        "global_name": None,
        "bot": id_ == APP_ID,
    }


def build_member(id_: int, permissions: int = MEMBER_PERMISSIONS) -> Json:
    return {
        "user": build_user(id_),
        "roles": [],
        "joined_at": TIMESTAMP,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str(permissions),
    }


def build_role(id_: int, name: str) -> Json:
    return {
        "id": str(id_),
        "name": name,
        "position": 0,
        "color": 0,
        "colors": {"primary_color": 0},
        "permissions": str(MEMBER_PERMISSIONS),
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "flags": 0,
    }


def build_channel(guild_index: int) -> Json:
    return {
        "id": str(get_guild_id(guild_index) + 1),
        "guild_id": str(get_guild_id(guild_index)),
        "type": 0,
        "name": "city",
        "position": 0,
        "permission_overwrites": [],
    }


def build_partial_guild(guild_index: int) -> Json:
    return {
        "id": str(get_guild_id(guild_index)),
        "name": f"guild {guild_index}",
        "icon": None,
        "features": [],
    }


def build_guild(guild_index: int) -> Json:
    return build_partial_guild(guild_index) | {
        "owner_id": str(get_user_id(guild_index, 0)),
        "unavailable": False,
        "member_count": 1,
        "roles": [
            build_role(get_guild_id(guild_index), "@everyone"),
            build_role(get_role_id(guild_index), "Referees"),
        ],
        "members": [build_member(APP_ID)],
        "channels": [build_channel(guild_index)],
        "emojis": [],
        "stickers": [],
        "threads": [],
    }


def build_application() -> Json:
    return {
        "id": str(APP_ID),
        "name": "bot",
        "description": "",
        "flags": 0,
        "icon": None,
        "bot_public": False,
        "owner": build_user(1),
        "bot_require_code_grant": False,
        "verify_key": "",
    }


def build_interaction(guild_index: int, user_index: int, app_permissions: int) -> Json:
    """Build the fields that all interaction types share."""
    id_ = generate_snowflake()
    guild_id = str(get_guild_id(guild_index))
    channel = build_channel(guild_index)
    return {
        "id": str(id_),
        "application_id": str(APP_ID),
        "token": f"interaction-token-{id_}",
        "version": 1,
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "channel_id": channel["id"],
        "channel": channel,
        "locale": "en-US",
        "context": 0,
        "entitlements": [],
        "member": build_member(
            get_user_id(guild_index, user_index),
            MEMBER_PERMISSIONS if user_index else ADMIN_PERMISSIONS,
        ),
        "app_permissions": str(app_permissions),
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": guild_id},
    }


def build_message(message_id: int, channel_id: str, data: Json, files: Mapping[str, bytes]) -> Json:
    """Build the message that Discord returns for `data`, with component ids and attachment URLs."""
    attachments = {name: _build_attachment(name, len(content)) for name, content in files.items()}
    for node in iter_json_objects(data.get("components")):
        if attachment := attachments.get(node.get("url", "").removeprefix("attachment://")):
            node |= {key: attachment[key] for key in ("url", "proxy_url")}
            node["attachment_id"] = attachment["id"]
    created_at = datetime.fromtimestamp(((message_id >> 22) + EPOCH_MS) / 1000, UTC)
    components = (node for node in iter_json_objects(data.get("components")) if "type" in node)
    for number, component in enumerate(components, 1):
        component.setdefault("id", number)
    return {
        "id": str(message_id),
        "channel_id": channel_id,
        "type": 20,
        "author": build_user(APP_ID),
        "content": data.get("content") or "",
        "timestamp": created_at.isoformat(),
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": list(attachments.values()),
        "pinned": False,
        "embeds": data.get("embeds") or [],
        "components": data.get("components") or [],
        "flags": data.get("flags") or 0,
    }


def _build_attachment(filename: str, size: int) -> Json:
    id_ = str(generate_snowflake())
    url = f"https://cdn.invalid/attachments/{id_}/{filename}"
    return {"id": id_, "filename": filename, "size": size, "url": url, "proxy_url": url}


def iter_json_objects(node: Any) -> Iterator[Json]:
    """Yield every object nested in `node`, depth first."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from iter_json_objects(child)
