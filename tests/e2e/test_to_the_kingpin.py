"""Play a whole campaign, up to the Kingpin's defeat, with commands and components only."""


async def fight_until_scene_ends(guild, card, *fighters):
    """Have `fighters` roll sixes and choose the most damage in turn, until the scene ends."""
    for user in fighters * 10:
        guild.dice.script.clear()
        guild.dice.queue_faces(6, 6, 6, 6)
        response = await user.click(card, "Do violence")
        if "Hit hard: deal 0" in str(response.buttons):
            response = await user.click(response, "Hit hard")
            guild.dice.queue_faces(6, 6, 6, 6)
            response = await user.click(response, "Grab a weapon")
        choice = next(
            label for label in response.buttons if label.startswith(("Hit hard", "Trade 2"))
        )
        response = await user.click(response, choice)
        if "Killed: gone for good" in response.buttons:
            response = await user.click(response, "Killed")
        if "The scene is over" in response.text:
            guild.dice.script.clear()
            return response
    raise AssertionError(f"the fight never ended: {response}")


async def investigate_lead(guild, lead):
    """Have Bob investigate `lead`, and return the card of the bad guy that he finds."""
    card = await guild.bob.slash("roll figure", target=lead, dice="6 6 6 6")
    assert "is found" in card.text, card
    await guild.bob.click(card, "One use: +2 violence")
    name = card.text.partition("looks into ")[2].partition("\n")[0]
    return await guild.ann.slash("badguy show", name=name)


async def spend_xp_on_gimmick(guild):
    while "kung-fu" in str((menu := await guild.ann.slash("xp spend")).option_labels):
        await guild.ann.select(menu, "kung-fu +")


async def test_a_whole_campaign(guild):
    ann, bob, gm = guild.ann, guild.bob, guild.gm
    await gm.slash("campaign new", name="The Long Night")
    await gm.slash("campaign gm")
    await ann.slash("hero quick", archetype="brawler")
    modal = await bob.slash("hero create")
    card = await bob.submit(
        modal, name="Gumshoe", great=["figure"], good=["violence", "tell"], lousy=["running"]
    )
    card = await bob.submit(
        await bob.click(card, "Gimmick 1"),
        name="sap",
        scope=["violence"],
        rating=["2"],
        weapon=["yes"],
    )
    card = await bob.submit(await bob.click(card, "Gimmick 2"), name="contacts", scope=["figure"])
    await bob.click(card, "Finish")

    for rung in ("Car thief", "Bodega robber", "Mobster"):  # sixes bump up through filled slots
        guild.dice.queue_faces(6)
        patrol = await ann.slash("patrol")
        assert rung in patrol.text
        await bob.click(patrol, "Join")
        await fight_until_scene_ends(guild, patrol, ann, bob)
        await spend_xp_on_gimmick(guild)

    request = await gm.slash("gm call", area="beating", hero="Nightjar")
    guild.dice.queue_faces(1, 1, 1)
    injury_card = await ann.click(await ann.click(request, "Take a beating"), "Grit teeth")
    assert "Fists" in injury_card.text
    guild.dice.queue_faces(6, 6, 6)
    await ann.click(await ann.click(injury_card, "Heal"), "Rest a day")

    ladder = await bob.slash("badguy list")
    assert "investigate the mobster (Heat 19-24 list)" in ladder.text
    foe_card = await investigate_lead(guild, "mobster (Heat 19-24, 6)")
    await guild.restart()
    await fight_until_scene_ends(guild, foe_card, ann, bob)
    await spend_xp_on_gimmick(guild)

    assert "Nobody will talk" in (await bob.slash("roll figure", target="Kingpin")).text
    await fight_until_scene_ends(
        guild, await investigate_lead(guild, "mobster (Heat 25+, 5)"), ann, bob
    )
    await spend_xp_on_gimmick(guild)
    victory = await fight_until_scene_ends(guild, await investigate_lead(guild, "Kingpin"), ann)

    assert "THE KINGPIN FALLS" in victory.text
    assert "Gumshoe and Nightjar" in victory.text
    assert "The Kingpin fell in week 1, day 2" in (await bob.slash("badguy list")).text
    assert "Trouble" in (await ann.click(victory, "Patrol")).text


async def test_a_solo_session_needs_one_command_and_no_text_input(guild):
    ann = guild.ann
    guild.dice.queue_faces(5)
    patrol = await ann.click(await ann.slash("patrol"), "Brawler")
    guild.dice.queue_faces(1, 1, 2, 1)
    missed = await ann.click(patrol, "Do violence")
    guild.dice.queue_faces(2, 2, 1)
    rallied = await ann.click(await ann.click(missed, "Take a beating"), "Wade in")
    guild.dice.queue_faces(6, 5, 1, 1)
    won = await ann.click(await ann.click(rallied, "Do violence"), "Hit hard")
    assert all(expected in won.text for expected in ("is subdued", "XP 0 → 1", "Heat 1 → 2"))
    guild.dice.queue_faces(6, 5, 1)
    rested = await ann.click(await ann.click(won, "Heal"), "Rest a day")
    assert "Fists 2 → 0" in rested.text
    assert "Trouble" in (await ann.click(rested, "Patrol")).text
