import pytest


async def test_every_die_is_shown_and_added(guild):
    guild.dice.queue_faces(5, 2, 3)
    card = await guild.ann.slash("dice", dice="2d6 + 1 - d4")
    assert not card.ephemeral
    assert "2d6+1-1d4 = 5" in card.text
    assert "5 2 + 1 − 3" in card.text


async def test_a_secret_roll_is_only_in_the_gms_journal(guild):
    guild.dice.queue_faces(17)
    card = await guild.ann.slash("dice", dice="d20", secret=True)
    assert card.ephemeral
    journal = (await guild.gm.slash("journal")).text
    assert "17 = 17" in journal
    assert "🔒 marks" in journal
    assert "d20" not in (await guild.bob.slash("journal")).text


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("2x6", "can't read"), ("101d6", "1 to 100 dice"), ("d1", "2 to 1000 sides"), ("7", "has 0")],
)
async def test_invalid_notation_is_rejected_with_the_cause(guild, dice, cause):
    error_card = await guild.ann.slash("dice", dice=dice)
    assert error_card.ephemeral
    assert cause in error_card.text
    assert "Nothing has happened" in (await guild.ann.slash("journal")).text


async def test_the_largest_roll_fits_a_card(guild):
    guild.dice.queue_faces(*[1000] * 100)
    card = await guild.ann.slash("dice", dice="100d1000")
    assert card.text.count("1000") == 101


async def test_undo_after_a_dice_roll_undoes_that_roll(guild):
    await guild.ann.slash("campaign settings", labels="as printed")
    await guild.ann.slash("dice", dice="d8")
    assert "Dice, 1d8" in (await guild.ann.slash("undo")).text


async def test_roll_again_repeats_the_notation_for_the_clicking_user(guild):
    card = await guild.ann.slash("dice", dice="-1 + 2d6")
    guild.dice.queue_faces(6, 5)
    repeated = await guild.bob.click(card, "Roll again")
    assert "-1+2d6 = 10" in repeated.text
    assert f"<@{guild.bob.id}>" in repeated.text
    secret = await guild.ann.slash("dice", dice="d20", secret=True)
    assert (await guild.ann.click(secret, "Roll again")).ephemeral
    assert not (await guild.ann.slash("dice", dice="+".join(["1d6"] * 50))).buttons
