"""The demo's opening scene of the Simple Spy System: a getaway, and a bluff to answer."""

from bot.demo.simulated_guild import SimulatedGuild

WELCOME = (
    "You are the GM, and Ann's agent, Dominic Vane, may be bluffing. Press **Call** below. "
    "Then switch to Ann or Bob with **Viewing as**, at the top, and type `/sheet` or `/help`."
)


async def play_opening_scene(guild: SimulatedGuild) -> None:
    gm, ann, bob = guild.gm, guild.ann, guild.bob
    await gm.slash("campaign new", name="The Monte Carlo Drop", game="Simple Spy System")
    await gm.slash("campaign gm")
    await ann.slash("spy quick", archetype="gambler")
    await bob.slash("spy quick", archetype="driver")

    guild.dice.queue_faces(4, 6, 3)
    roll = await bob.slash("spy roll", difficulty=10, traits="Reflexes, Driving")
    modal = await bob.click(roll, "Propose")
    proposal = await bob.submit(modal, effect="The Colonel's men follow a bread van to Nice.")
    await gm.click(proposal, "Approve")

    guild.dice.queue_faces(2)
    traits = "Nerve, Cards, Casinos"
    bluff = await ann.slash("spy roll", difficulty=15, traits=traits, enhancement="Deceptive")
    await ann.click(bluff, "Claim 5")
