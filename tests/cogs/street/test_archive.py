"""A long campaign archives its oldest finished bad guys, and the journal keeps them."""

import pytest

from rules.street import encounters
from rules.street.bad_guys import BadGuy, Fate
from rules.street.city.neighborhoods import Neighborhood, Turf
from rules.street.city.npcs import CityNpc, NpcRole
from rules.street.heroes import Hero
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.traits import Trait
from rules.types import replace
from tests.exports import import_file, read_attachment
from tests.helpers import load_stored_state, load_undoable_documents


async def fill_to_limit(street, **fields):
    """Add bad guys up to the limit. By default they were defeated after any that exist."""

    def add_bad_guys(state):
        for index in range(len(state.get_name_index(BadGuy)), BadGuy.LIMIT):
            defaults = {"rating": 1, "fate": Fate.SUBDUED, "bust": 100 + index}
            foe = BadGuy(id=f"zzz{index:04}", name=f"Thug {index}", **defaults | fields)
            state.changes[BadGuy, foe.id] = foe

    await street.update_state(add_bad_guys)


async def add_defeated(street, name="Eddie", **options):
    await street.add_foe(name, here=False, **options)
    await street.gm.slash("badguy defeat", name=name, fate="killed")


async def get_names(street):
    return {foe.name for foe in (await load_stored_state(street.table)).list_all(BadGuy)}


async def test_a_patrol_at_the_limit_archives_the_oldest_defeat_and_undo_restores_it(street):
    await add_defeated(street)
    await fill_to_limit(street)
    before = await load_undoable_documents(street.table)
    card = await street.ann.slash("patrol")
    assert not card.ephemeral, card
    names = await get_names(street)
    assert (len(names), "Eddie" in names) == (BadGuy.LIMIT, False)
    await street.gm.slash("undo")
    assert await load_undoable_documents(street.table) == before


async def test_an_archived_history_is_found_by_name_paged_and_exported(street):
    await street.add_foe("Eddie", here=False)
    for rating in (*range(3, 10), 4):
        await street.gm.slash("badguy edit", name="Eddie", rating=rating)
    await street.gm.slash("badguy defeat", name="Eddie", fate="killed")
    await fill_to_limit(street)
    await street.add_foe("Lou", here=False)
    assert "Eddie" not in await get_names(street)

    public_history = await street.ann.slash("journal", badguy="eddie")
    assert "Eddie is killed!" in public_history.text
    assert "is changed" not in public_history.text
    _, content = await read_attachment(await street.gm.slash("campaign export"))
    assert "now plays" in (await import_file(street.table, content, name="Moved")).text
    history = await street.gm.slash("journal", badguy="Eddie")
    assert "Eddie (crook, rating 4, killed) is archived" in history.text
    assert "Word on the street: Eddie" in (await street.gm.click(history, "Older")).text
    assert "no bad guy" in (await street.ann.slash("journal", badguy="Nobody Special")).text


async def test_an_archived_history_stays_reachable_when_its_name_is_reused(street):
    await add_defeated(street)
    await fill_to_limit(street)
    await street.add_foe("Lou", here=False)
    await street.add_foe("Eddie", here=False)
    current = await street.ann.slash("journal", badguy="Eddie")
    assert "killed" not in current.text
    assert "Eddie is killed!" in (await street.ann.select(current, current.option_labels[0])).text


async def test_the_new_bad_guy_is_the_headline_of_the_entry(street):
    await fill_to_limit(street)
    await street.add_foe("Lou", here=False)
    await street.gm.slash("undo")
    assert ": Word on the street: Lou" in (await street.gm.slash("journal")).text
    assert (await street.gm.slash("journal", badguy="Thug 0")).option_labels == []


@pytest.mark.parametrize(
    "reason", ["notes", "slot", "kingpin", "turf", "villain", "at large", "modifier", "found"]
)
async def test_bad_guy_in_use_is_not_archived(street, reason):
    await add_defeated(street)
    await street.gm.slash("city generate")

    def add_dependency(state):
        foe = state.get_by_name(BadGuy, "Eddie")
        neighborhood = state.list_all(Neighborhood)[0]
        state.put(
            {
                "notes": replace(foe, notes="Knows the mayor."),
                "slot": replace(foe, rung="t0f1", holds_slot=True),
                "kingpin": replace(foe, rung="kingpin"),
                "turf": neighborhood.with_turf(Turf(holder_id=foe.id, is_aggressive=True)),
                "villain": CityNpc(id="villain", name="Eddie", role=NpcRole.VILLAIN),
                "at large": replace(foe, fate=None, met=True),
                "found": replace(foe, fate=None, met=True, found=True),
                "modifier": state.list_all(Hero)[0].with_modifier(
                    Modifier(amount=-1, source=ModifierSource.EXPECTED, target=foe.target)
                ),
            }[reason]
        )

    await street.update_state(add_dependency)
    filler_fields = {"fate": None, "met": True} if reason == "found" else {}
    await fill_to_limit(street, **filler_fields)
    await street.add_foe("Lou", here=False)
    assert {"Eddie", "Lou"} <= await get_names(street)


async def test_without_defeats_an_escaped_bad_guy_is_archived_with_secrets_hidden(street):
    await fill_to_limit(street, fate=None, bust=0, met=True, traits=(Trait.HARD_TO_KILL,))
    await street.add_foe("Lou", here=False)
    history = await street.ann.slash("journal", badguy="Thug 0")
    assert "Thug 0 (crook, at large) is archived" in history.text
    assert Trait.HARD_TO_KILL not in history.text
    assert "rating" not in history.text
    assert Trait.HARD_TO_KILL in (await street.gm.slash("journal", badguy="Thug 0")).text


async def test_bad_guys_that_nobody_has_met_are_never_archived(street):
    await fill_to_limit(street, fate=None, bust=0)
    assert "limit of 2,000" in (await street.gm.slash("badguy add", name="Lou")).text


async def test_a_villain_can_be_revealed_at_the_limit(street):
    await fill_to_limit(street)
    villain = CityNpc(id="villain", name="Doctor Dusk", role=NpcRole.VILLAIN)
    await street.update_state(lambda state: encounters.reveal_holder(state, state.put(villain)))
    assert "Doctor Dusk" in await get_names(street)


async def test_an_archived_name_may_contain_parentheses(street):
    await add_defeated(street, "Eddie (the Elder)")
    await fill_to_limit(street)
    await street.add_foe("Lou", here=False)
    history = await street.ann.slash("journal", badguy="Eddie (the Elder)")
    assert "The file on Eddie (the Elder)\n" in history.text.replace("\\", "")


async def test_redo_archives_the_same_bad_guy_again(street):
    await add_defeated(street)
    await fill_to_limit(street)
    await street.add_foe("Lou", here=False)
    expected = await load_undoable_documents(street.table)
    await street.gm.click(await street.gm.slash("undo"), "Redo")
    assert await load_undoable_documents(street.table) == expected
    assert "Eddie is killed!" in (await street.ann.slash("journal", badguy="Eddie")).text


async def test_a_duplicate_name_is_refused_even_if_its_holder_is_next_to_be_archived(street):
    await add_defeated(street)
    await fill_to_limit(street)
    assert "is taken" in (await street.gm.slash("badguy add", name="Eddie")).text
