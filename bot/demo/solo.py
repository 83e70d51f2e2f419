"""The demo's solo campaign of Street Level, which opens as a foe attacks."""

from random import Random

from bot.demo.simulated_guild import SimulatedGuild
from bot.demo.simulated_user import CapturedResponse
from rules.dice import Dice
from rules.state import StateTransaction
from rules.street.areas import Area
from rules.street.auto_gm import director
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.roll_documents import RollRequest

WELCOME = "You are Nightjar, and the bot is the GM. Press **Take a beating** below, or try `/help`."

CANDIDATE_SEEDS = range(100, 1_000)
"""Excludes the guild's initial seed, which would generate the same ids again."""


async def play_opening_scene(guild: SimulatedGuild) -> None:
    await play_to_ambush(guild)
    guild.dice.random.seed()  # The visitor's rolls are not predetermined.


async def play_to_ambush(guild: SimulatedGuild) -> CapturedResponse:
    """Win the first scene, in which no foe moves first, and start the second."""
    ann, dice = guild.ann, guild.dice
    await guild.gm.slash("campaign new", name="The Long Night")
    await ann.slash("hero quick", archetype="brawler", name="Nightjar")
    dice.queue_faces(1)  # a vandal
    vandal = await ann.slash("patrol")
    dice.queue_faces(6, 5, 4, 2)
    await ann.click(await ann.click(vandal, "Do violence"), "Hit hard")

    dice.random.seed(await _find_ambush_seed(guild))
    return await ann.slash("patrol")


async def _find_ambush_seed(guild: SimulatedGuild) -> int:
    """Return a seed with which the next scene is an attack by a foe whom one hit can defeat."""
    (campaign_id,) = (await guild.bot.store.load_server(guild.handle.id)).campaigns
    campaign = await guild.bot.store.load_campaign(campaign_id)
    for seed in CANDIDATE_SEEDS:
        dry_run = StateTransaction(campaign.index, Dice(Random(seed)))
        (hero,) = dry_run.list_all(Hero)
        encounter = director.continue_story(dry_run, hero, guild.channel.id).encounter
        foe = dry_run.find(BadGuy, encounter.foe_id if encounter else None)
        request = dry_run.find(RollRequest, hero.id)
        if foe and foe.get_injury_limit() == 1 and request and request.area is Area.BEATING:
            return seed
    raise LookupError(f"no seed in {CANDIDATE_SEEDS} starts a scene with an attack")
