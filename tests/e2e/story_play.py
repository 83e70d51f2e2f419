"""Press the buttons of the automatic GM's cards, each as the player whom the card is for."""

import re

from rules.state import StateReader
from rules.street.heroes import Hero
from tests.cogs.primary_walk import ERROR_TITLES, list_primary_labels

MAX_CHAPTER_PRESS_COUNT = 900
_ADDRESSEE_PATTERN = re.compile(r"<@(\d+)>, (?:your roll|this one is yours)")


async def get_state(guild):
    """Return the state of the channel's campaign from the bot's cache, for use on every step."""
    server = await guild.bot.store.load_server(guild.handle.id)
    default_id = next(campaign.id for campaign in server.campaigns.values() if campaign.is_default)
    campaign = server.campaigns[server.bindings.get(guild.channel.id, default_id)]
    state = StateReader((await guild.bot.store.load_campaign(campaign.id)).index)
    state.has_gm = campaign.has_gm
    return state


def find_button_owner(state, card, label, users):
    """Return the one of `users` whose hero the button `label` names, if any."""
    custom_id = card.get_button_id(label)
    owner_ids = {hero.owner for hero in state.list_all(Hero) if hero.id in custom_id}
    return next((user for user in users if user.id in owner_ids), None)


class StoryPlayers:
    """Players who press only a card's primary button, and take turns on a shared one."""

    def __init__(self, guild, *users):
        self.guild, self.users, self.turn_count = guild, users, 0
        self.cards, self.last_user = [], users[0]

    async def press_primary(self, card):
        labels = list_primary_labels(card)
        assert len(labels) == 1, (self.cards[-2:], card)
        (label,) = labels
        user = self.last_user = self._select_user(await get_state(self.guild), card, label)
        result = await user.click(card, label)
        assert result.modal is None, f"{label!r} needs typing on {card}"
        assert not result.markdown.startswith(ERROR_TITLES), (label, card, result)
        self.cards.append(result)
        return result

    async def play_until(self, card, predicate):
        """Press primary buttons until `predicate(card, state)` is true, and return that card."""
        for _ in range(MAX_CHAPTER_PRESS_COUNT):
            if predicate(card, await get_state(self.guild)):
                return card
            card = await self.press_primary(card)
        raise AssertionError(f"no match after {MAX_CHAPTER_PRESS_COUNT} presses: {card}")

    async def play_to_epilogue(self, card):
        return await self.play_until(card, lambda card, _: card.text.startswith("### Epilogue"))

    def _select_user(self, state, card, label):
        if card.ephemeral:
            return self.last_user
        if owner := find_button_owner(state, card, label, self.users):
            return owner
        if match := _ADDRESSEE_PATTERN.search(card.markdown):
            return next(user for user in self.users if user.id == int(match[1]))
        self.turn_count += 1
        return self.users[self.turn_count % len(self.users)]
