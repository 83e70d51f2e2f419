"""Actions that dead or unconscious punks cannot take, and choices that a ruling closes."""

import pytest

from tests.cogs.gutter.helpers import load_fighter, submit_draft_modal
from tests.helpers import load_undoable_documents


async def kill_punk(guild, name):
    await guild.gm.click(await guild.gm.slash("gutter set", target=name, hits=3), "Dies")


@pytest.mark.parametrize(
    ("user", "command", "options"),
    [
        ("ann", "pockets", {"food": -1}),
        ("ann", "give", {"to": "Old Cinder", "copper": 1}),
        ("ann", "check", {}),
        ("ann", "edit", {}),
        ("bob", "give", {"to": "Eel", "copper": 1}),
        ("gm", "pockets", {"character": "Eel", "copper": 1}),
        ("gm", "scrounge", {"character": "Eel"}),
        ("gm", "honor", {"character": "Eel"}),
    ],
)
async def test_a_dead_punk_neither_acts_nor_receives(party_guild, user, command, options):
    await party_guild.ann.slash("gutter quick", archetype="preacher", name="Eel")
    for name in ("Eel", "Old Cinder"):
        await party_guild.gm.slash("gutter set", target=name, copper=5, food=5)
    await kill_punk(party_guild, "Eel")
    before = await load_undoable_documents(party_guild)
    assert (
        "Eel is dead"
        in (await getattr(party_guild, user).slash(f"gutter {command}", **options)).text
    )
    assert await load_undoable_documents(party_guild) == before


async def test_a_dead_punk_is_not_offered_or_switched_to(party_guild):
    ann = party_guild.ann
    await ann.slash("gutter pockets", food=2)
    stale_card = await ann.slash("gutter pockets")
    await kill_punk(party_guild, "Wren")
    assert "Wren is dead" in (await ann.click(stale_card, "Eat")).text
    assert not (await ann.slash("gutter pockets")).buttons
    assert await party_guild.gm.autocomplete("gutter give", "to") == ["Old Cinder"]
    await ann.slash("gutter quick", archetype="grifter")
    assert "Wren is dead" in (await ann.slash("gutter switch", character="Wren")).text


async def test_a_dead_punk_earns_no_miracle(gm_guild):
    await gm_guild.ann.slash("gutter quick", archetype="preacher", name="Eel")
    modal = await gm_guild.gm.click(await gm_guild.ann.slash("gutter pray"), "Task first")
    task = await gm_guild.gm.submit(modal)
    await kill_punk(gm_guild, "Eel")
    assert "Eel is dead" in (await gm_guild.gm.click(task, "Task done")).text
    assert not (await gm_guild.ann.slash("gutter faith")).buttons


async def test_only_the_gm_changes_an_unconscious_punks_pockets(party_guild):
    await party_guild.gm.slash("gutter set", target="Wren", strain=2, copper=5)
    assert "out cold" in (await party_guild.ann.slash("gutter pockets", copper=-1)).text
    assert (
        "out cold" in (await party_guild.ann.slash("gutter give", to="Old Cinder", copper=1)).text
    )
    await party_guild.gm.slash("gutter pockets", character="Wren", copper=-5)
    assert (await load_fighter(party_guild, "Wren")).copper == 0


@pytest.mark.parametrize(
    ("target", "command", "options"),
    [
        ("Rat", "set", {"target": "Rat", "hits": 3}),
        ("Rat", "set", {"target": "Wren", "strain": 2}),
        ("Old Cinder", "retire", {"character": "Old Cinder"}),
    ],
)
async def test_a_ruling_closes_an_attack_that_can_no_longer_be_rolled(
    party_guild, target, command, options
):
    await party_guild.ann.slash("gutter attack", target=target, extra="dexterity")
    card = await party_guild.gm.slash(f"gutter {command}", **options)
    assert "Nothing is waiting" in (await party_guild.gm.slash("pending")).text
    assert "no longer applies" in card.text


async def test_removing_a_foe_closes_every_choice_about_it_and_says_so(party_guild):
    await party_guild.ann.slash("gutter attack", target="Rat", extra="dexterity")
    await party_guild.bob.slash("gutter attack", target="Rat", dice="20")
    card = await party_guild.gm.click(
        await party_guild.gm.slash("gutter foe", name="Rat"), "Remove"
    )
    assert "Nothing is waiting" in (await party_guild.gm.slash("pending")).text
    assert card.text.count("no longer applies") == 2


@pytest.mark.parametrize("strain", [0, 2])
async def test_setting_strain_closes_the_knockout_prompt(party_guild, strain):
    for _ in range(2):
        await party_guild.bob.slash("gutter cast", magic="high")
    await party_guild.gm.slash("gutter set", target="Old Cinder", strain=strain)
    assert "Nothing is waiting" in (await party_guild.gm.slash("pending")).text


async def test_an_edit_closes_the_choices_that_relied_on_the_old_build(gm_guild):
    await gm_guild.ann.slash("gutter quick", archetype="preacher", name="Eel")
    await gm_guild.ann.slash("gutter pray")
    await gm_guild.ann.slash("gutter check", ability="brawn", extra="charisma")
    draft = await gm_guild.gm.slash("gutter edit", character="Eel")
    await gm_guild.gm.click(
        await submit_draft_modal(gm_guild.gm, draft, "Advantages", advantages=[]), "Finish"
    )
    assert "Nothing is waiting" in (await gm_guild.gm.slash("pending")).text


async def test_an_old_head_injury_is_reported_once(gm_guild):
    await gm_guild.gm.slash("gutter quick", archetype="witch", name="Ash")
    draft = await gm_guild.gm.slash("gutter edit")
    await gm_guild.gm.click(
        await submit_draft_modal(gm_guild.gm, draft, "Advantages", disadvantages=["head"]), "Finish"
    )
    await gm_guild.gm.slash("gutter cast", magic="high")
    card = await gm_guild.gm.slash("gutter hit", target="Ash", location="head")
    assert "takes a hit" in card.text
    assert "feels like two" not in card.text


async def test_a_player_cannot_cancel_a_hit_by_retiring(party_guild):
    hit = await party_guild.gm.slash("gutter attack", character="Rat", target="Wren", dice="20")
    assert "unanswered hit" in (await party_guild.ann.slash("gutter retire")).text
    assert not (await load_fighter(party_guild, "Wren")).is_retired
    await party_guild.gm.click(hit, "Head")
    assert "retires" in (await party_guild.ann.slash("gutter retire")).text


async def test_the_roster_shows_a_dead_punk_as_dead(party_guild):
    await kill_punk(party_guild, "Wren")
    roster = await party_guild.ann.slash("gutter list")
    assert next(line for line in roster.text.splitlines() if "Wren" in line).endswith("dead")
