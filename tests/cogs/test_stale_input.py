"""Components and modals that were made for a state that has since been replaced."""

import pytest

from bot.store.store import GENERATION_NOTE
from tests.database import dump_tables
from tests.exports import build_export, encode_export, import_file


@pytest.mark.parametrize("command", ["new", "use", "import"])
async def test_a_button_from_the_previous_campaign_is_rejected(guild, command):
    await guild.gm.slash("campaign new", name="Second")
    await guild.gm.slash("campaign new", name="First")
    await guild.ann.slash("hero quick")
    sheet = await guild.ann.slash("sheet")
    if command == "import":
        await import_file(guild, encode_export(build_export()))
    else:
        await guild.gm.slash(f"campaign {command}", name="Second" if command == "use" else "Third")

    expected = await dump_tables(guild.url)
    error_card = await guild.ann.click(sheet, "Patrol")
    assert error_card.ephemeral
    assert "That belongs to First" in error_card.text
    assert await dump_tables(guild.url) == expected

    await guild.gm.slash("campaign use", name="First")
    assert "Trouble" in (await guild.ann.click(sheet, "Patrol")).text


async def test_input_from_another_generation_is_rejected_and_typed_text_is_kept(guild):
    card = await guild.ann.slash("campaign settings", labels="as printed")
    modal = await guild.ann.slash("hero create")
    await guild.bot.store.set_note(GENERATION_NOTE, "a1b2")
    await guild.restart()

    assert "restored from a backup" in (await guild.ann.click(card, "Undo")).text
    selections = {"great": ["violence"], "good": ["sneak", "running"], "lousy": ["normal"]}
    error_card = await guild.ann.submit(modal, name="Nightjar", **selections)
    assert "restored from a backup" in error_card.text
    assert "Nightjar" in error_card.text
    new_card = await guild.ann.slash("campaign settings", labels="clean")
    assert "Undone" in (await guild.ann.click(new_card, "Undo")).text
