"""Shared helpers for the Gutterpunk tests."""

from rules.gutter.fighters import get_fighter_by_name
from tests.helpers import load_stored_state


async def load_fighter(guild, name):
    return get_fighter_by_name(await load_stored_state(guild), name)


async def start_draft(user, name="Moth", **values):
    return await user.submit(await user.slash("gutter create"), name=name, **values)


async def submit_draft_modal(user, draft, button, **values):
    """Submit the modal that `button` opens. An int in `values` selects that bonus."""
    selections = {key: [str(n)] if isinstance(n, int) else n for key, n in values.items()}
    return await user.submit(await user.click(draft, button), **selections)


async def add_trait(user, trait_type, name, effect=""):
    modal = await user.click(await user.slash("gutter traits"), f"Add {trait_type}")
    return await user.submit(modal, name=name, effect=effect)


def get_mentioned_ids(response):
    messages = (response.result.response, *response.result.followups)
    return {id_ for message in messages if message for id_ in message._message.ping_user_ids}
