"""/badguy finds a secret bad guy for the GM, and for nobody else."""

from rules.street.traits import Trait


async def test_the_gm_can_show_and_edit_a_secret_bad_guy(driver):
    gm = driver.gm
    await gm.slash("badguy add", name="The Moth", secret=True)
    assert await gm.autocomplete("badguy show", "name") == ["The Moth"]
    card = await gm.slash("badguy show", name="the moth")
    assert (card.ephemeral, "GM notes: The Moth" in card.text) == (True, True)
    card = await gm.slash("badguy edit", name="The Moth", traits="tough, speedy", rating=3)
    assert (card.ephemeral, "tough, speedy" in card.text) == (True, True)
    assert "takes only" in (await gm.slash("badguy edit", name="The Moth", found=True)).text
    assert "/scene add" in (await gm.slash("badguy defeat", name="The Moth")).text
    assert "Moth" not in await driver.get_public_text()
    assert "tough" not in (await gm.click(card, "Bring into the scene")).text
    foe = await driver.get_bad_guy("The Moth")
    assert (foe.rating, foe.traits, foe.revealed) == (3, (Trait.TOUGH, Trait.SPEEDY), ())


async def test_a_secret_bad_guy_can_be_added_with_no_traits(driver):
    await driver.gm.slash("badguy add", name="The Moth", rating=3, traits="none", secret=True)
    await driver.gm.slash("scene add", badguy="The Moth")
    assert (await driver.get_bad_guy("The Moth")).traits == ()


async def test_a_player_cannot_tell_whether_a_secret_bad_guy_exists(driver):
    async def list_responses():
        commands = ("badguy show", "badguy edit", "badguy defeat", "badguy remove")
        texts = [(await driver.ann.slash(command, name="The Moth")).text for command in commands]
        return [*texts, await driver.ann.autocomplete("badguy show", "name")]

    expected = await list_responses()
    await driver.gm.slash("badguy add", name="The Moth", secret=True)
    assert await list_responses() == expected
    card = await driver.gm.slash("badguy remove", name="The Moth")
    assert (card.ephemeral, "is gone" in card.text) == (True, True)
