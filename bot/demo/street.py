"""The demo's Street Level table with a GM: a city, one defeated foe and one active foe."""

from bot.demo.simulated_guild import SimulatedGuild

WELCOME = (
    "You are Ann, playing Nightjar. Press **Do violence** below, or type `/sheet`, `/city show` "
    "or `/help`. Switch to Bob or the GM with **Viewing as**, at the top."
)

NEIGHBORHOODS = {
    "The Narrows": "slum",
    "The Docks": "waterfront",
    "Mint Street": "financial",
    "Belvedere": "wealthy",
    "Rust End": "better days",
    "Lantern Hill": "chinatown",
    "College Hill": "campus",
}


async def play_opening_scene(guild: SimulatedGuild) -> None:
    ann, bob, gm, dice = guild.ann, guild.bob, guild.gm, guild.dice
    await gm.slash("campaign new", name="The Long Night")
    await gm.slash("campaign gm")
    await _build_city(guild)
    await bob.slash("hero quick", archetype="detective", name="Gumshoe")
    await ann.slash("hero quick", archetype="brawler", name="Nightjar")
    await gm.slash("gm heat", hero="Nightjar", to=6)

    dice.queue_faces(10, 1, 3, 6, 5)  # no major encounter; an assault by a mugger
    mugger = await ann.slash("patrol", neighborhood="The Narrows")
    dice.queue_faces(4, 3, 2, 1)
    await ann.click(await ann.click(mugger, "Do violence"), "Trade 1")
    await ann.slash("city show")

    dice.queue_faces(10, 10, 10, 2, 13, 6)  # a quiet block, then a crime
    await bob.click(await ann.slash("patrol", neighborhood="The Docks"), "Join")


async def _build_city(guild: SimulatedGuild) -> None:
    """Create a city with two known and two hidden turf assignments."""
    gm = guild.gm
    await gm.slash("city name", name="Port Mercy")
    for name, kind in NEIGHBORHOODS.items():
        await gm.slash("city add", name=name, kind=kind, gangs=kind == "slum")
    await gm.slash("city cast", name="The Lamplighter", role="NPC hero")
    for npc_name, role, neighborhood, turf_options in (
        ("The Tin Saints", "gang", "The Narrows", {"known": True}),
        ("The Combine", "organization", "The Docks", {"known": True}),
        ("The Combine", "organization", "Mint Street", {"case": "the phony twenties"}),
        ("The Pallbearer", "villain", "Rust End", {"hours": "night", "case": "the empty coffin"}),
    ):
        await gm.slash(
            "city turf", who=npc_name, role=role, neighborhood=neighborhood, **turf_options
        )
