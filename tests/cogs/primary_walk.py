"""Play by pressing only primary buttons, each as the user that its card addresses."""

import re
from random import Random

from bot.views.message import ButtonStyle

ERROR_TITLES = ("### Hold it", "### Something went wrong")
PROMPT_MENTION_PATTERN = re.compile(r"\*\* <@(\d+)>")


def list_primary_labels(card):
    return [c["label"] for c in card.components if c.get("style") == ButtonStyle.PRIMARY]


async def press_primary_buttons(guild, card, seed, step_count, submit_modal=None):
    """Play as Ann from `card`, assert that no press is refused, and return the labels pressed."""
    rng, user, pressed_labels = Random(seed), guild.ann, []
    users_by_id = {member.id: member for member in (guild.ann, guild.bob, guild.gm)}
    while len(pressed_labels) < step_count and (labels := list_primary_labels(card)):
        if match := PROMPT_MENTION_PATTERN.search(card.markdown):
            user = users_by_id[int(match[1])]
        elif not (card.ephemeral or "?**" in card.markdown):  # a prompt omits its caller's mention
            user = guild.ann
        pressed_labels.append(rng.choice(labels))
        card = await user.click(card, pressed_labels[-1])
        if card.modal:
            card = await submit_modal(user, card, rng)
        assert not card.markdown.startswith(ERROR_TITLES), (pressed_labels, card)
    return pressed_labels
