"""With no GM appointed, a plain member can neither read nor destroy a restricted secret."""

import pytest

from rules.street.bad_guys import BadGuy
from rules.street.city.npcs import CityNpc
from tests.cogs.street.city.helpers import LEAD, MAJOR, NO_MAJOR
from tests.cogs.street.helpers import HIT
from tests.exports import import_file, read_attachment
from tests.helpers import get_alt_text, load_stored_state, load_undoable_documents

NARROWS = {"neighborhood": "The Narrows"}
SECRETS = ("Moth", "xyzzy", "speedy", "Escaped tiger")


def assert_no_secrets(*responses):
    for response in responses:
        assert not [
            text for text in SECRETS if text in str((response.components, response.modal))
        ], response


def assert_restricted(response):
    assert_no_secrets(response)
    assert response.modal is None
    assert "/campaign gm" in response.text, response


async def remove_gm(driver):
    await driver.gm.slash("campaign gm", nobody=True)
    assert "Only the GM" not in (await driver.ann.slash("city name", name="Gault")).text


@pytest.fixture
async def admin_city(solo):
    """Create a restricted secret of every type, in a campaign with no GM."""
    await solo.gm.slash("city add", name="The Narrows", kind="slum")
    await solo.gm.slash("city edit", notes="xyzzy", **NARROWS)
    await solo.gm.slash("badguy add", name="The Moth", notes="xyzzy", secret=True)
    await solo.grant_turf(aggressive=True)
    await solo.gm.slash("city cast", name="The Eel", role="villain", known=True, notes="xyzzy")
    await solo.add_foe(traits="speedy", notes="xyzzy", here=False)
    return solo


async def test_city_lists_and_maps_omit_restricted_secrets(admin_city):
    ann = admin_city.ann
    await ann.slash("city add", name="Docks", kind="waterfront")
    overview = await ann.click(await ann.slash("city show"), "GM notes")
    npc_list = await ann.click(await ann.slash("city who"), "GM notes")
    assert_no_secrets(overview, npc_list)
    assert "Moth" not in get_alt_text(overview)
    assert "/campaign gm" in overview.text
    assert_restricted(await ann.select(overview, "The Narrows"))
    assert "GM notes: Docks" in (await ann.select(overview, "Docks")).text
    admin_overview = await admin_city.gm.click(await ann.slash("city show"), "GM notes")
    assert "Moth" in get_alt_text(admin_overview)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("badguy edit", {"name": "Eddie"}),
        ("badguy edit", {"name": "Eddie", "revealed": "all"}),
        ("badguy remove", {"name": "Eddie"}),
        ("city cast", {"name": "The Eel"}),
        ("city remove", {"who": "The Eel"}),
        ("city remove", NARROWS),
        ("city edit", {"notes": "mine", **NARROWS}),
        ("city table", NARROWS),
        ("city turf", {"who": "Eddie", **NARROWS}),
        ("city turf", {"who": "Eddie", "remove": True, **NARROWS}),
        ("city generate", {"start_over": True}),
        ("patrol", {"preview": True, **NARROWS}),
    ],
)
async def test_command_on_restricted_document_is_refused(admin_city, command, options):
    before = await load_undoable_documents(admin_city.table)
    assert_restricted(await admin_city.ann.slash(command, **options))
    assert await load_undoable_documents(admin_city.table) == before


async def test_member_edits_public_fields_of_restricted_neighborhood(admin_city):
    card = await admin_city.ann.slash("city edit", danger="sleepy", **NARROWS)
    assert "sleepy" in card.text
    assert_no_secrets(card)
    assert_restricted(await admin_city.ann.click(card, "GM notes"))


@pytest.mark.parametrize(
    ("command", "option", "options"),
    [
        ("city cast", "name", {}),
        ("city cast", "name", {"role": "gang"}),
        ("city cast", "new_name", {"name": "Rats"}),
        ("city remove", "who", {}),
        ("city turf", "who", {"neighborhood": "campus"}),
        ("city turf", "who", {"neighborhood": "campus", "role": "gang"}),
        ("scene add", "badguy", {}),
    ],
)
async def test_secret_name_gets_same_response_as_unused_name(solo, command, option, options):
    await solo.ann.slash("city cast", name="Rats", role="gang")
    await solo.gm.slash("badguy add", name="Moth", secret=True)
    secret = await solo.ann.slash(command, **options, **{option: "Moth"})
    unused = await solo.ann.slash(command, **options, **{option: "Wasp"})
    assert secret.text.replace("Moth", "Wasp") == unused.text


async def test_bad_guy_notes_are_restricted_on_every_card(admin_city):
    ann = admin_city.ann
    scene = await ann.slash("scene add", badguy="Eddie")
    notes = await ann.click(scene, "GM notes")
    assert_restricted(notes)
    assert_restricted(await ann.select(notes, "Eddie"))
    assert "xyzzy" in (await admin_city.gm.click(scene, "GM notes")).text


async def test_bad_guy_derived_from_restricted_villain_is_restricted(admin_city):
    scene = await admin_city.ann.slash("scene add", badguy="The Eel")
    assert_restricted(await admin_city.ann.click(scene, "GM notes"))
    assert (await admin_city.get_bad_guy("The Eel")).notes == "xyzzy"


async def test_members_patrol_of_restricted_neighborhood_is_restricted(admin_city):
    card = await admin_city.run_city_patrol(*MAJOR)
    assert_restricted(await admin_city.ann.click(card, "GM notes"))
    assert "Moth" in (await admin_city.gm.click(card, "GM notes")).text


async def test_repeated_patrol_keeps_admins_hunt_target_restricted(solo):
    await solo.ann.slash("city add", name="The Narrows", kind="slum")
    preview = await solo.run_city_patrol(*LEAD, by=solo.gm, hunting="xyzzy", preview=True)
    card = await solo.gm.click(preview, "Post")
    repeated = await solo.click_with_dice(solo.ann, card, "Patrol here again", *LEAD)
    assert_restricted(await solo.ann.click(repeated, "GM notes"))


async def test_admins_change_restricts_members_villain_wherever_it_appears(solo):
    ann = solo.ann
    await ann.slash("city add", name="The Narrows", kind="slum")
    await ann.slash("city cast", name="Wasp", role="villain", known=False)
    await ann.slash("city turf", who="Wasp", known=False, **NARROWS)
    lead = await solo.run_city_patrol(*NO_MAJOR, *LEAD)
    assert "Wasp" in (await ann.click(lead, "GM notes")).text
    await solo.gm.slash("city cast", name="Wasp", new_name="The Moth", notes="xyzzy")
    assert_restricted(await ann.click(lead, "GM notes"))
    overview = await ann.click(await ann.slash("city show"), "GM notes")
    assert_no_secrets(overview, await ann.select(overview, "The Narrows"))


async def test_admins_turf_for_members_bad_guy_is_not_removed_with_him(solo):
    await solo.ann.slash("badguy add", name="Eddie")
    await solo.gm.slash("city turf", who="Eddie", neighborhood="slum")
    assert_restricted(await solo.ann.slash("badguy remove", name="Eddie"))


async def test_members_namesake_does_not_replace_restricted_villain(admin_city):
    await admin_city.ann.slash("badguy add", name="The Moth")
    await admin_city.ann.slash("badguy defeat", name="The Moth")
    card = await admin_city.run_city_patrol(*MAJOR)
    await admin_city.ann.click(card, "Spring it")
    foes = (await load_stored_state(admin_city.table)).list_all(BadGuy)
    assert [foe.notes for foe in foes if "Moth" in foe.name and foe.is_at_large] == ["xyzzy"]


async def test_villains_notes_survive_merge_with_gms_namesake(driver):
    await driver.gm.slash("badguy add", name="The Moth", notes="xyzzy", secret=True)
    await driver.add_foe("The Moth", here=False)
    await driver.gm.slash("scene add", badguy="The Moth")
    assert "xyzzy" in str(await load_undoable_documents(driver.table))


async def test_members_preview_omits_file_of_restricted_slot_holder(solo):
    await solo.add_foe(rung="mobster (Heat 25+, 6)", traits="speedy", notes="xyzzy", here=False)
    await solo.update_hero(heat=25)
    preview = await solo.run_patrol(6, preview=True)
    assert "Eddie" in preview.text
    assert_restricted(preview)
    assert_restricted(await solo.ann.click(preview, "Edit the crook"))


async def test_secrets_generated_under_gm_stay_restricted_after_gm_is_removed(driver):
    card = await driver.run_patrol(1)
    await remove_gm(driver)
    assert_restricted(await driver.ann.click(card, "GM notes"))
    assert_restricted(await driver.ann.click(card, "Edit"))


async def test_former_gm_cannot_undo_restricted_secret(solo):
    await solo.gm.slash("campaign gm", member=solo.bob)
    await solo.bob.slash("badguy add", name="The Moth", notes="xyzzy", secret=True)
    await remove_gm(solo)
    assert_restricted(await solo.bob.slash("undo"))
    assert (await load_stored_state(solo.table)).get_by_name(CityNpc, "The Moth").notes == "xyzzy"


async def test_adjust_does_not_copy_restricted_traits_into_unrestricted_bad_guy(driver):
    card = await driver.roll("sneak", HIT, target="mugger")
    await remove_gm(driver)
    before = await load_undoable_documents(driver.table)
    assert_restricted(await driver.ann.submit(await driver.ann.click(card, "Adjust"), modifier="1"))
    assert await load_undoable_documents(driver.table) == before


async def test_admins_roll_does_not_restrict_members_bad_guy(solo):
    await solo.add_hero("Idler", solo.gm)
    await solo.ann.slash("badguy add", name="Eddie", traits="speedy, tough", here=True)
    assert "speedy" in (await solo.gm.slash("roll chase", dice=HIT, target="Eddie")).text
    await solo.ann.slash("scene join")
    assert "tough" in (await solo.ann.slash("badguy edit", name="Eddie")).text
    await solo.gm.slash("badguy edit", name="Eddie", notes="xyzzy")
    assert_restricted(await solo.ann.slash("badguy edit", name="Eddie"))


async def test_document_without_secrets_restricts_nothing(solo):
    await solo.add_foe(here=False)
    await solo.gm.slash("badguy edit", name="Eddie", sized_up=True)
    await solo.gm.slash("city add", name="The Narrows", kind="slum")
    assert "mine" in (await solo.ann.slash("badguy edit", name="Eddie", notes="mine")).text
    assert "mine" in (await solo.bob.slash("city edit", notes="mine", **NARROWS)).text
    assert "off the map" in (await solo.ann.slash("city remove", **NARROWS)).text


async def test_generating_city_keeps_secret_bad_guy(solo):
    await solo.gm.slash("badguy add", name="Mister Quill", secret=True)
    card = await solo.ann.click(await solo.ann.slash("city show"), "Make up a city")
    assert len(card.option_labels) == 9
    old_ids = {npc.id for npc in (await load_stored_state(solo.table)).list_all(CityNpc)}
    await solo.gm.slash("city turf", who="Mister Quill", neighborhood=card.option_labels[0])
    assert len((await solo.gm.slash("city generate", start_over=True)).option_labels) == 9
    npcs = (await load_stored_state(solo.table)).list_all(CityNpc)
    assert [npc.name for npc in npcs if npc.id in old_ids] == ["Mister Quill"]


async def test_imported_secrets_are_restricted(solo):
    assert "xyzzy" in (await solo.ann.slash("badguy add", name="Eddie", notes="xyzzy")).text
    _, content = await read_attachment(await solo.gm.slash("campaign export"))
    assert b"is_unrestricted" not in content
    await import_file(solo.table, content, name="Moved")
    assert_restricted(await solo.ann.slash("badguy edit", name="Eddie"))


async def test_member_reads_replaces_and_restores_own_city(solo):
    ann = solo.ann
    notes = await ann.click(await ann.slash("city generate"), "GM notes")
    assert "🔒" in notes.text
    assert "/campaign gm" not in notes.text
    before = await load_undoable_documents(solo.table)
    await ann.slash("city generate", start_over=True)
    assert await load_undoable_documents(solo.table) != before
    await ann.slash("undo")
    assert await load_undoable_documents(solo.table) == before


@pytest.mark.parametrize(
    ("command", "option"),
    [("city cast", "name"), ("city turf", "who"), ("scene add", "badguy"), ("patrol", "hunting")],
)
async def test_autocomplete_omits_restricted_names(admin_city, command, option):
    suggestions = await admin_city.ann.autocomplete(command, option, "The")
    assert "The Eel" in suggestions
    assert "The Moth" not in suggestions


async def test_gms_hunt_for_secret_name_is_previewed_privately(driver):
    """The response is ephemeral, because Discord shows a command's options under a public one."""
    await driver.gm.slash("badguy add", name="The Moth", secret=True)
    preview = await driver.run_city_patrol(*LEAD, by=driver.gm, hunting="the moth")
    assert preview.ephemeral
    card = await driver.gm.click(preview, "Post")
    assert not card.ephemeral
    assert "moth" not in card.text.lower()
    assert not (await driver.run_city_patrol(*LEAD, by=driver.gm, hunting="Wasp")).ephemeral
    assert not (await driver.run_city_patrol(*LEAD, hunting="The Moth")).ephemeral
