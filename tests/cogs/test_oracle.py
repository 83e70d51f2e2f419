"""/oracle."""

import pytest

from bot.demo import OPENING_SCENES
from rules.games import GAMES
from rules.oracle import TWIST_FACE
from tests.cogs.test_privacy import erase
from tests.database import dump_tables
from tests.exports import import_file, read_attachment

QUESTION = "Is the skylight open?"


async def ask_oracle(guild, user, *faces, question=QUESTION, **options):
    guild.dice.queue_faces(*faces)
    return await user.slash("oracle", question=question, **options)


@pytest.mark.parametrize(
    ("faces", "options", "expected_title"),
    [
        ((11, 3), {}, "Yes"),
        ((10, 3), {}, "No"),
        ((7, 1), {"likelihood": "likely"}, "Yes, but…"),
        ((18, 6), {"likelihood": "long shot"}, "No, and…"),
    ],
)
async def test_card_shows_the_answer_and_both_dice(guild, faces, options, expected_title):
    card = await ask_oracle(guild, guild.ann, *faces, **options)
    assert not card.ephemeral
    assert card.text.startswith(f"### {expected_title}\n> {QUESTION}")
    assert f"d20 {faces[0]} " in card.text
    assert f"d6 {faces[1]} " in card.text
    assert "Twist" not in card.text
    assert QUESTION in (await guild.bob.slash("journal")).text


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_twist_uses_a_named_line_of_the_campaigns_game(guild, game):
    await OPENING_SCENES[game](guild)
    text = (await ask_oracle(guild, guild.ann, 12, TWIST_FACE)).text
    table = GAMES[game].twist_table
    assert any(
        all(part in text for part in line.split("{name}")) for line in table.character + table.foe
    )


async def test_secret_answer_is_only_in_the_gms_journal_even_after_import(guild):
    assert (await ask_oracle(guild, guild.ann, 12, TWIST_FACE, secret=True)).ephemeral
    _, export = await read_attachment(await guild.gm.slash("campaign export"))
    for _ in range(2):
        gm_journal = (await guild.gm.slash("journal")).text
        player_journal = (await guild.bob.slash("journal")).text
        for expected in ("Oracle", QUESTION, "Twist"):
            assert expected in gm_journal
            assert expected not in player_journal
        assert "now plays" in (await import_file(guild, export)).text


async def test_erasure_deletes_a_question_that_the_gm_has_undone(guild):
    await guild.gm.slash("campaign gm")
    await ask_oracle(guild, guild.ann, 12, 3)
    assert (await guild.ann.slash("undo")).ephemeral
    assert "Oracle, toss-up" in (await guild.gm.slash("undo")).text
    assert "skylight" in str(await dump_tables(guild.url))
    await erase(guild.ann)
    assert "skylight" not in str(await dump_tables(guild.url))


async def test_erasure_deletes_a_twist_that_names_the_users_character(guild):
    await guild.bob.slash("hero quick", name="Gumshoe")
    assert "Gumshoe" in (await ask_oracle(guild, guild.ann, 12, TWIST_FACE)).text
    await erase(guild.bob)
    journal = (await guild.ann.slash("journal")).text
    assert QUESTION in journal
    assert "Gumshoe" not in str(await dump_tables(guild.url))


async def test_twist_never_names_a_secret_villain(guild):
    await guild.gm.slash("campaign gm")
    await guild.gm.slash("badguy add", name="Mister Hush", secret=True)
    await guild.gm.slash("badguy add", name="Eddie")
    assert "Eddie" in (await guild.ann.slash("journal")).text
    assert "Mister Hush" in (await guild.gm.slash("journal")).text
    for _ in range(10):
        assert "Eddie" in (await ask_oracle(guild, guild.gm, 12, TWIST_FACE)).text


async def test_question_and_name_are_shown_literally(guild):
    await guild.ann.slash("hero quick", name="*{x}*")
    card = await ask_oracle(guild, guild.ann, 12, TWIST_FACE, question="Is @everyone **in**?")
    assert "Is @everyone **in**?" in card.text
    assert "*{x}*" in card.text


@pytest.mark.parametrize("question", ["???", "\u200b"])
async def test_question_without_words_is_rejected(guild, question):
    card = await ask_oracle(guild, guild.ann, question=question)
    assert card.ephemeral
    assert "has no words" in card.text
    assert "Nothing has happened" in (await guild.ann.slash("journal")).text
