"""Modals write only changed fields, and discarding a preview's edits needs confirmation."""

import pytest

from rules.street.city.neighborhoods import Neighborhood
from tests.cogs.street.city.helpers import BURGLARY, LEAD
from tests.helpers import load_stored_state

NARROWS = {"neighborhood": "The Narrows"}
CONFLICT = "changed while your form was open"


async def get_narrows(driver):
    return (await load_stored_state(driver.table)).get_by_name(Neighborhood, "The Narrows")


async def open_table_modal(driver):
    return await driver.gm.slash("city table", **NARROWS)


async def edit_foe(driver, preview, **fields):
    return await driver.gm.submit(await driver.gm.click(preview, "Edit the crook"), **fields)


async def test_bad_guy_modal_merges_changes_and_refuses_conflict(driver):
    gm = driver.gm
    await driver.add_foe()
    card = await gm.slash("badguy edit", name="Eddie")
    first, second = await gm.click(card, "Edit"), await gm.click(card, "Edit")
    await gm.slash("badguy edit", name="Eddie", rating=4, traits="tough, gang")
    traits = (await driver.get_bad_guy()).traits
    await gm.submit(first, notes="first draft")
    error = await gm.submit(second, notes="second draft")
    assert CONFLICT in error.text
    assert "second draft" in error.text
    foe = await driver.get_bad_guy()
    assert (foe.rating, foe.traits, foe.notes) == (4, traits, "first draft")


async def test_turf_modal_writes_only_changed_fields(driver):
    modal = await driver.gm.click(await driver.grant_turf(), "Edit")
    await driver.grant_turf(hours="night", known=True)
    await driver.gm.submit(modal, case="the fire")
    (turf,) = (await get_narrows(driver)).turf
    assert (turf.hours, turf.is_known, turf.case) == ("night", True, "the fire")


async def test_turf_modal_does_not_recreate_removed_turf(driver):
    modal = await driver.gm.click(await driver.grant_turf(), "Edit")
    await driver.gm.slash("city turf", who="The Moth", remove=True, **NARROWS)
    assert "the fire" in (await driver.gm.submit(modal, case="the fire")).text
    assert (await get_narrows(driver)).turf == ()


async def test_table_conflict_keeps_whole_text_for_resubmission(driver):
    gm, text = driver.gm, "1-10 Law" + "\n" * 3_900 + "11-20 Escaped tiger"
    untouched, stale = await open_table_modal(driver), await open_table_modal(driver)
    await gm.submit(await open_table_modal(driver), lines="1-20 Assault")
    await gm.submit(untouched)
    error = await gm.submit(stale, lines=text)
    assert CONFLICT in error.text
    assert (await get_narrows(driver)).encounter_table.format_text() == "1-20 Assault"
    modal = await gm.click(error, "Fix it")
    assert modal.modal["components"][0]["component"]["value"] == text
    await gm.submit(modal)
    assert "Escaped tiger" in (await get_narrows(driver)).encounter_table.format_text()


async def test_corrected_table_does_not_overwrite_later_change(driver):
    gm = driver.gm
    modal = await gm.click(
        await gm.submit(await open_table_modal(driver), lines="1-9 Law"), "Fix it"
    )
    await gm.slash("city edit", kind="campus", **NARROWS)
    assert CONFLICT in (await gm.submit(modal, lines="1-20 Law")).text
    assert (await get_narrows(driver)).custom_table is None


async def test_long_table_for_removed_neighborhood_is_returned_as_file(driver):
    modal = await open_table_modal(driver)
    await driver.gm.slash("city remove", **NARROWS)
    text = "\n".join(f"{face} {'*' * 190}" for face in range(1, 21))
    error = await driver.gm.submit(modal, lines=text)
    assert "is gone" in error.text
    assert [attachment.size for attachment in error.message.attachments] == [len(text)]


async def test_preview_modals_write_only_changed_fields(driver):
    gm = driver.gm
    preview = await driver.run_city_patrol(*LEAD, by=gm, preview=True)
    first, second = [await gm.click(preview, "Edit the story") for _ in range(2)]
    await gm.submit(first, hook="A new hook")
    preview = await gm.submit(second, truth="A new truth")
    assert "A new hook" in preview.text
    await gm.click(preview, "Post")

    preview = await driver.run_patrol(1, by=gm, preview=True)
    first, second = [await gm.click(preview, "Edit the crook") for _ in range(2)]
    await gm.submit(first, name="Mister Quill")
    assert "Mister Quill" in (await gm.submit(second, notes="xyzzy")).text


@pytest.mark.parametrize(("faces", "options"), [((1,), {}), ((*BURGLARY, 1), NARROWS)])
async def test_picking_slot_keeps_edited_fields(driver, faces, options):
    preview = await driver.run_patrol(*faces, by=driver.gm, preview=True, **options)
    preview = await edit_foe(driver, preview, name="Mister Quill", notes="xyzzy", traits=["gang"])
    preview = await driver.gm.select(await driver.gm.select(preview, "mugger"), "mobster (Heat 13")
    await driver.gm.click(preview, "Post")
    foe = await driver.get_bad_guy("Mister Quill")
    assert (foe.notes, foe.traits) == ("xyzzy", ("gang",))
    assert "mobster" in preview.text
    assert foe.rating > 1


@pytest.mark.parametrize("label", ["Reroll", "Discard"])
async def test_losing_preview_edits_needs_confirmation(driver, label):
    gm = driver.gm
    preview = await edit_foe(driver, await driver.run_patrol(1, by=gm, preview=True), notes="xyzzy")
    preview = await gm.click(await gm.click(preview, label), "Keep")
    assert "xyzzy" in preview.text
    await gm.click(await gm.click(preview, label), label)
    assert (await gm.slash("patrol", preview=True)).text.startswith("### Preview")


async def test_new_preview_does_not_replace_edited_preview(driver):
    gm = driver.gm
    modal = await gm.click(
        await driver.run_city_patrol(*LEAD, by=gm, preview=True), "Edit the story"
    )
    await gm.submit(modal, hook="A new hook")
    error = await gm.slash("patrol", preview=True, **NARROWS)
    assert "A new hook" in (await gm.click(error, "Keep")).text
