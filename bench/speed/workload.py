"""A workload of common actions on many guilds: the steps that the automatic GM advises."""

import asyncio
from collections import defaultdict
from functools import partial
from itertools import chain
from random import Random

from bench.fake_discord import BotResponse, FakeDiscord
from bench.speed.user import BenchmarkUser, get_route, is_error_response

HEROES_PER_GUILD = 4
IMPROVISED_BY_VIOLENCE_LABEL = {"Do violence": False, "Grab a weapon and swing": True}


class Workload:
    """Each guild continues from its last response, and runs one action at a time."""

    def __init__(self, fake_discord: FakeDiscord, guild_indexes: range) -> None:
        self.fake_discord, self.guild_indexes = fake_discord, guild_indexes
        self.last_responses: dict[int, BotResponse] = {}
        self.guilds_awaiting_sheet: set[int] = set()
        self.latencies: defaultdict[str, list[float]] = defaultdict(list)
        self.guild_locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # Each guild once and then in random order, so that the guilds' states diverge.
        self.guild_schedule = chain(
            guild_indexes, iter(partial(Random(0).choice, guild_indexes), None)
        )

    async def add_hero(self, number: int) -> BotResponse:
        user_index, index = divmod(number, len(self.guild_indexes))
        return await BenchmarkUser(
            self.fake_discord, self.guild_indexes[index], user_index + 1
        ).run_command_checked("hero quick", archetype="brawler")

    async def run_next_action(self, _number: int = 0) -> BotResponse:
        guild_index = next(self.guild_schedule)
        async with self.guild_locks[guild_index]:
            name, response = await self._run_action(guild_index)
        if is_error_response(response):  # errors are fast, and would bias the latencies
            raise RuntimeError(f"{name} failed: {response.text}")
        self.latencies[name].append(response.latency)
        return response

    async def _run_action(self, guild_index: int) -> tuple[str, BotResponse]:
        """Take the advised step, by command if it is a patrol or an attack, or else by button."""
        user = BenchmarkUser(self.fake_discord, guild_index, 1)
        if guild_index in self.guilds_awaiting_sheet:
            self.guilds_awaiting_sheet.remove(guild_index)
            return "/sheet", await user.slash("sheet")
        card = self.last_responses.get(guild_index)
        button = card.primary_button if card else None
        if card is None or button is None or get_route(button) == "patrol":
            name, response = "/patrol", await user.slash("patrol")
            self.guilds_awaiting_sheet.add(guild_index)
        elif get_route(button) == "roll" and button["label"] in IMPROVISED_BY_VIOLENCE_LABEL:
            improvised = IMPROVISED_BY_VIOLENCE_LABEL[button["label"]]
            name, response = (
                "/roll violence",
                await user.slash("roll violence", improvised=improvised),
            )
        else:
            name, response = "a click", await user.use_component(card, button)
        self.last_responses[guild_index] = response
        return name, response
