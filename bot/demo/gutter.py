"""The demo's opening scene of Gutterpunk."""

from bot.demo.simulated_guild import SimulatedGuild

WELCOME = (
    "You are the GM, and Ann's punk, Wren, has landed a blow. Press **Torso** below. "
    "Then switch to Ann or Bob with **Viewing as**, at the top, and type `/sheet` or `/help`."
)


async def play_opening_scene(guild: SimulatedGuild) -> None:
    """Create two punks and a foe, and leave a hit pending for the GM to choose its location."""
    gm, ann, bob = guild.gm, guild.ann, guild.bob
    await gm.slash("campaign new", name="The Lower City", game="Gutterpunk")
    await gm.slash("campaign gm")
    guild.dice.queue_faces(14)
    await ann.slash("gutter quick", archetype="cutpurse")
    guild.dice.queue_faces(15, 3, 2)
    await bob.slash("gutter quick", archetype="witch")
    guild.dice.queue_faces(11)
    await ann.slash("gutter check", ability="dexterity", skill="pickpocket", difficulty=14)
    await ann.slash("gutter pockets", copper=6)
    await gm.slash("gutter foe", name="Knuckles Malone", dodge=1, unarmed=3, tough=True)
    await bob.slash("gutter cast", magic="low", spell="Every lamp in the alley goes out")
    guild.dice.queue_faces(16)
    await ann.slash("gutter attack", target="Knuckles Malone")
