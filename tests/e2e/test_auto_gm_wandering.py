"""Whatever the players do, the primary button of the resulting card works for its player."""

from collections import Counter
from random import Random

import pytest

from rules.house_rules import is_auto_gm_enabled
from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.city.neighborhoods import Neighborhood
from rules.street.hero_creation import ARCHETYPES
from tests.cogs.primary_walk import ERROR_TITLES, PROMPT_MENTION_PATTERN, list_primary_labels
from tests.e2e.story_play import find_button_owner, get_state

pytestmark = pytest.mark.auto_gm

SEEDS = range(6)
STEP_COUNT = 110
ACTION_WEIGHTS = {
    "click_any_button": 12,
    "roll_any_area": 5,
    "patrol_streets": 5,
    "patrol_neighborhood": 3,
    "show_card": 5,
    "lay_low": 1,
    "leave_scene": 2,
    "dismiss_foe": 2,
    "injure_hero": 2,
    "undo_action": 2,
    "adjust_roll": 2,
    "retire_hero": 1,
    "switch_channel": 1,
    "toggle_gm": 1,
    "toggle_auto_gm": 1,
}


class WanderingPlayers:
    """Each method that `ACTION_WEIGHTS` names acts as `self.user`, and returns the response."""

    def __init__(self, guild, seed):
        self.guild, self.rng = guild, Random(seed)
        self.channels = [guild.channel, guild.handle.create_text_channel("the-docks")]
        self.user, self.card, self.state = guild.ann, None, None
        self.history, self.press_counts = [], Counter()

    async def start_campaign(self):
        for user in (self.guild.bob, self.guild.ann):
            await user.slash("hero quick", archetype=self.rng.choice([*ARCHETYPES]))
        await self.guild.gm.slash("city generate")
        self.card = await self.user.slash("patrol")

    async def run_step(self):
        self.state = await get_state(self.guild)
        if not self.card.ephemeral:
            player = self.rng.choice([self.guild.ann, self.guild.ann, self.guild.bob])
            self.user = player.in_channel(self.user.channel)
        (action,) = self.rng.choices([*ACTION_WEIGHTS], [*ACTION_WEIGHTS.values()])
        card = await getattr(self, action)()
        self.history.append((action, self.user.actor.name, card))
        if card is None or card.message is None:
            card = await self.user.slash("sheet")
        self.card = card
        for _ in range(self.rng.randint(1, 3)):
            await self._press_primary()

    async def click_any_button(self):
        labels = self.card.buttons
        return await self.user.click(self.card, self.rng.choice(labels)) if labels else None

    async def roll_any_area(self):
        return await self.user.slash(f"roll {self.rng.choice([*Area])}")

    async def patrol_streets(self):
        return await self.user.slash("patrol")

    async def patrol_neighborhood(self):
        names = sorted(neighborhood.name for neighborhood in self.state.list_all(Neighborhood))
        return await self.user.slash("patrol", neighborhood=self.rng.choice(names or ["slum"]))

    async def show_card(self):
        commands = ["heal", "heal", "sheet", "scene show", "scene join", "badguy list", "pending"]
        return await self.user.slash(self.rng.choice(commands))

    async def lay_low(self):
        return await self.user.slash("laylow", weeks=self.rng.randint(1, 4))

    async def leave_scene(self):
        if self.rng.random() < 0.5:
            return await self.user.slash("scene leave")
        return await self._run_as_referee("scene end")

    async def dismiss_foe(self):
        foes = sorted(self.state.list_all(BadGuy), key=lambda foe: (not foe.scene, foe.name))
        command = self.rng.choice(["badguy defeat", "badguy remove"])
        return await self._run_as_referee(command, name=foes[0].name) if foes else None

    async def injure_hero(self):
        column, count = self.rng.choice([("Guns", 3), ("Knives", 2), ("Fists", 4), ("Guns", 1)])
        await self.user.slash("gm injury", column=column, to=count)
        return await self.user.slash(self.rng.choice(["heal", "patrol", "sheet", "roll violence"]))

    async def undo_action(self):
        return await self.user.slash("undo")

    async def adjust_roll(self):
        if "Adjust" not in self.card.buttons:
            return None
        response = await self.user.click(self.card, "Adjust")
        modifier = self.rng.choice(["-6", "6"])
        return await self.user.submit(response, modifier=modifier) if response.modal else response

    async def retire_hero(self):
        await self.user.slash("hero retire")
        return await self.user.slash("hero quick", archetype=self.rng.choice([*ARCHETYPES]))

    async def switch_channel(self):
        self.channels.reverse()
        self.user = self.user.in_channel(self.channels[0])
        return await self.user.slash("patrol")

    async def toggle_gm(self):
        await self.guild.gm.slash("campaign gm", **({"nobody": True} if self.state.has_gm else {}))
        return await self.user.slash("patrol")

    async def toggle_auto_gm(self):
        mode = "off" if is_auto_gm_enabled(self.state) else "on"
        await self.guild.gm.slash("campaign settings", auto_gm=mode)
        return await self.user.slash("patrol")

    async def _run_as_referee(self, command, **options):
        """Run `command` as the player if there is no GM, and as the admin if that is refused."""
        if not self.state.has_gm:
            card = await self.user.slash(command, **options)
            if not card.markdown.startswith(ERROR_TITLES):
                return card
        await self.guild.gm.in_channel(self.user.channel).slash(command, **options)
        return await self.user.slash("patrol")

    async def _press_primary(self):
        if not (labels := list_primary_labels(self.card)):
            return
        card, label, state = self.card, self.rng.choice(labels), await get_state(self.guild)
        user = self._select_user(state, label).in_channel(self.user.channel)
        result = await user.click(card, label)
        self.history.append((label, user.actor.name, result))
        self.check_result(card, label, result)
        self.press_counts[state.has_gm, is_auto_gm_enabled(state)] += 1
        if result.message and user.id != self.guild.gm.id:
            self.user, self.card = user, result
        else:
            self.card = await self.user.slash("sheet")

    def check_result(self, card, label, result):
        assert not result.markdown.startswith(ERROR_TITLES), (card, label, self.history[-4:])

    def _select_user(self, state, label):
        """Return the user whom the card mentions, whose hero the button names, or who got it."""
        users = self.guild.ann, self.guild.bob, self.guild.gm
        if self.card.ephemeral:
            return self.user
        if "asks for a break" in self.card.text:
            return self.guild.gm
        if match := PROMPT_MENTION_PATTERN.search(self.card.markdown):
            return next(user for user in users if user.id == int(match[1]))
        return find_button_owner(state, self.card, label, users) or self.user


@pytest.mark.parametrize("seed", SEEDS)
async def test_primary_buttons_work_after_any_action(guild, seed):
    guild.dice.random.seed(seed)
    players = WanderingPlayers(guild, seed)
    await players.start_campaign()
    for _ in range(STEP_COUNT):
        await players.run_step()
    assert players.press_counts.total() > STEP_COUNT / 2
