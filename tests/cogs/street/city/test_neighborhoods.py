"""/city: generation, neighborhoods and encounter tables."""

import pytest

from rules.street.city import neighborhoods, turf
from rules.street.city.neighborhoods import TURF_LIMIT, Neighborhood, Turf
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.city.templates import TEMPLATES
from tests.helpers import get_alt_text, load_stored_state, load_undoable_documents

EDITS = [
    ("city generate", {"start_over": True}),
    ("city name", {"name": "Gault"}),
    ("city add", {"name": "waterfront"}),
    ("city edit", {"neighborhood": "The Narrows", "danger": "sleepy"}),
    ("city edit", {"neighborhood": "campus", "notes": "haunted"}),
    ("city cast", {"name": "The Eel", "role": "villain"}),
    ("city turf", {"who": "The Moth", "neighborhood": "barrio"}),
    ("city turf", {"who": "The Moth", "neighborhood": "The Narrows", "remove": True}),
    ("city remove", {"neighborhood": "The Narrows"}),
    ("city remove", {"who": "The Moth"}),
]


async def get_narrows(driver):
    return (await load_stored_state(driver.table)).get_by_name(Neighborhood, "The Narrows")


async def submit_table(driver, text):
    modal = await driver.gm.slash("city table", neighborhood="The Narrows")
    return await driver.gm.submit(modal, lines=text)


async def test_generated_city_shows_no_secrets(solo):
    card = await solo.ann.click(await solo.ann.slash("city show"), "Make up a city")
    assert (card.ephemeral, len(card.option_labels)) == (False, 9)
    hidden = [
        who.name
        for who in (await load_stored_state(solo.table)).list_all(CityNpc)
        if not who.is_known
    ]
    public, notes = await solo.get_public_text(), await solo.ann.click(card, "GM notes")
    assert hidden
    assert [name for name in hidden if name in public or name not in notes.text] == []
    assert "**Unsolved**" in public
    assert "has a city already" in (await solo.ann.slash("city generate")).text


@pytest.mark.parametrize(("size", "parts"), [(20, 1), (21, 2), (40, 2)])
async def test_a_large_city_is_mapped_in_parts_that_follow_the_list(solo, size, parts):
    ann, listed, maps = solo.ann, [], set()
    card = await ann.slash("city generate", size=size)
    for _ in range(2 * parts):
        assert all(name in get_alt_text(card) for name in card.option_labels)
        assert ("Whole map" in card.buttons) == (parts > 1)
        listed += card.option_labels
        maps.add(get_alt_text(card))
        card = await ann.click(card, "More") if "More ›" in card.buttons else None
    assert (card, len({*listed}), len(maps)) == (None, size, parts)


async def test_full_map_omits_secrets(driver):
    await driver.gm.slash("city generate", size=21, start_over=True)
    public = await driver.ann.slash("city show")
    notes = await driver.gm.click(public, "GM notes")
    known, all_ = (
        await driver.ann.click(public, "Whole map"),
        await driver.gm.click(notes, "Whole map"),
    )
    assert (known.ephemeral, all_.ephemeral) == (False, True)
    assert "with 21 districts" in get_alt_text(known)
    hidden = [
        who.name
        for who in (await load_stored_state(driver.table)).list_all(CityNpc)
        if not who.is_known
    ]
    assert not any(name in get_alt_text(known) for name in hidden)
    assert any(name in get_alt_text(all_) for name in hidden)


async def test_every_change_requires_gm_and_can_be_undone(driver):
    await driver.grant_turf()
    before = await load_undoable_documents(driver.table)
    for command, options in EDITS:
        assert "Only the GM" in (await driver.ann.slash(command, **options)).text, command
        card = await driver.gm.slash(command, **options)
        assert await load_undoable_documents(driver.table) != before, card
        await driver.gm.click(card, "Undo")
        assert await load_undoable_documents(driver.table) == before, command
    assert "Moth" not in await driver.get_public_text()


async def test_players_cannot_open_gm_notes(driver):
    overview = await driver.ann.slash("city show")
    cards = [
        overview,
        await driver.ann.select(overview, "The N"),
        await driver.ann.slash("city who"),
    ]
    for card in cards:
        assert "Only the GM" in (await driver.ann.click(card, "GM notes")).text
    assert "Only the GM" in (await driver.ann.slash("city table", neighborhood="slum")).text


async def test_duplicate_name_is_rejected_on_every_route(driver):
    gm = driver.gm
    await gm.slash("city add", name="campus")
    assert "taken" in (await gm.slash("city add", name="the  narrows!", kind="poor")).text
    assert (
        "taken" in (await gm.slash("city edit", neighborhood="campus", new_name="THE NARROWS")).text
    )
    assert "blank" in (await gm.slash("city add", name="\u200b", kind="poor")).text
    assert "what kind" in (await gm.slash("city add", name="Uptown")).text
    assert "Did you mean Slum" in (await gm.slash("city add", name="Uptown", kind="slumm")).text


async def test_new_template_sets_danger_unless_custom(driver):
    edit = {"neighborhood": "The Narrows"}
    card = await driver.gm.slash("city edit", kind="wealthy", notes="xyzzy", **edit)
    assert (card.ephemeral, (await get_narrows(driver)).danger) == (True, 4)
    await driver.gm.slash("city edit", danger="sleepy", **edit)
    await driver.gm.slash("city edit", kind="poor", **edit)
    assert (await get_narrows(driver)).danger == 1
    assert "xyzzy" not in await driver.get_public_text()


@pytest.mark.parametrize(
    "text",
    [
        "1-10 Assault\n11-19 Grand Theft Auto\n20 Escaped tiger",
        "\ufeff20: Escaped tiger\r\n\r\n 1 \u2013 10\tASSAULT \r\n11\u201419 gta\r\n",
    ],
)
async def test_table_parsing_ignores_formatting(driver, text):
    assert "Escaped tiger *(your own)*" in (await submit_table(driver, text)).text
    lines = (await get_narrows(driver)).encounter_table.format_text()
    assert lines == "1-10 Assault\n11-19 Grand Theft Auto\n20 Escaped tiger"
    card = await driver.run_city_patrol(1, 20)
    assert card.text.startswith("### Escaped tiger")
    assert "Add a bad guy" in card.buttons


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-4 Assault\n9-20 Law", "Nothing covers 5-8"),
        ("\n1-9 Assault\n8-20 Law", "line 3 cover 8-9"),
    ],
)
async def test_rejected_table_reopens_with_submitted_text(driver, text, message):
    error = await submit_table(driver, text)
    assert message in error.text
    assert (await get_narrows(driver)).custom_table is None
    await driver.table.restart()
    modal = await driver.gm.click(error, "Fix it")
    assert modal.modal["components"][0]["component"]["value"] == text
    assert "not Assault" in (await driver.gm.submit(modal, lines="1-20 Asault")).text


async def test_empty_table_restores_template_table(driver):
    await submit_table(driver, "1-20 Assault")
    await submit_table(driver, " ")
    assert (await get_narrows(driver)).encounter_table == TEMPLATES["slum"].encounter_table


async def test_buttons_of_removed_neighborhood_report_removal(driver):
    card = await driver.ann.slash("city show", neighborhood="The Narrows")
    await driver.gm.slash("city remove", neighborhood="the narrows")
    assert "neighborhood is gone" in (await driver.ann.click(card, "Patrol by night")).text


async def test_largest_city_paginates_and_every_card_renders(driver):
    def build(state):
        npcs = [
            state.put(
                CityNpc(id=f"v{n}", name=f"{n} {'*' * 55}", role=NpcRole.VILLAIN, is_known=True)
            )
            for n in range(TURF_LIMIT)
        ]
        for n in range(Neighborhood.LIMIT - 1):
            neighborhood = neighborhoods.build_from_template("slum", f"n{n}", f"{n:02} {'_' * 57}")
            for who in npcs:
                held = Turf(
                    holder_id=who.id, is_aggressive=True, is_known=True, case=f"{n} {who.name}"[:60]
                )
                neighborhood = turf.grant_turf(state, neighborhood, who, held)

    await driver.update_state(build)
    gm = driver.gm
    assert "limit of 100" in (await gm.slash("city add", name="campus")).text
    assert len(await gm.autocomplete("patrol", "neighborhood")) == 25
    first = await gm.slash("city show")
    assert "more than fits" not in first.text
    detail_card = await gm.select(first, "00")
    assert len((await gm.click(detail_card, "GM notes")).option_labels) == TURF_LIMIT
    assert "Page 2 of 10" in (await gm.click(first, "More")).text
    assert "Page 1 of" in (await gm.slash("city leads")).text
    files = await gm.click(await gm.slash("city who"), "GM notes")
    offer = await gm.click(await gm.select(files, "0 "), "Give turf")
    assert len(offer.option_labels) == Neighborhood.LIMIT
    assert "Turf: The Narrows" in (await gm.select(offer, "The Narrows")).text
