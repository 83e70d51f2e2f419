"""A case is closed by a clue that names its holder, or by the holder's defeat."""

from tests.cogs.street.city.helpers import NO_MAJOR

CASE = "the Pier 9 fire"


async def is_listed(driver):
    return CASE in (await driver.ann.slash("city leads")).text


async def test_a_clue_closes_the_hunted_case_once(driver):
    await driver.grant_turf(case=CASE)
    card = await driver.run_city_patrol(*NO_MAJOR, 10, hunting=CASE)
    assert f"Case closed: The Moth was behind {CASE}." in card.text
    assert not await is_listed(driver)
    await driver.gm.slash("city turf", who="The Moth", neighborhood="The Narrows", hours="day")
    assert not await is_listed(driver)
    assert "Case closed" not in (await driver.gm.slash("badguy defeat", name="The Moth")).text


async def test_a_new_case_on_the_same_turf_is_unsolved(driver):
    await driver.grant_turf(case="the mint job")
    assert (
        "Case closed" in (await driver.run_city_patrol(*NO_MAJOR, 10, hunting="the mint job")).text
    )
    await driver.gm.slash("city turf", who="The Moth", neighborhood="The Narrows", case=CASE)
    assert await is_listed(driver)


async def test_the_defeat_of_the_last_holder_closes_the_case_until_it_is_undone(driver):
    for name in ("Eddie", "Sal"):
        await driver.add_foe(name, here=False)
        await driver.gm.slash("city turf", who=name, neighborhood="The Narrows", case=CASE)
    assert CASE not in (await driver.gm.slash("badguy defeat", name="Eddie")).text
    assert await is_listed(driver)
    card = await driver.gm.slash("badguy defeat", name="Sal")
    assert f"Case closed: Sal was behind {CASE}." in card.text
    assert not await is_listed(driver)
    await driver.gm.click(card, "Undo")
    assert await is_listed(driver)
