"""Steps that several of the spy tests share."""


async def overrule_roll(guild, card, **values):
    return await guild.gm.submit(await guild.gm.click(card, "Overrule"), **values)
